wrong:
  - {sql: "SELECT count(*) AS baskets FROM BasketLine", meant: &baskets SELECT count(DISTINCT BasketNo) FROM BasketLine}
  - {sql: "SELECT count(BasketNo) FROM BasketLine", question: "How many baskets are there?", meant: *baskets}
  - {sql: "SELECT count(*) AS active_users FROM PortalClick", meant: &users SELECT count(DISTINCT UserId) FROM PortalClick}
  - {sql: "SELECT count(*) FROM PortalClick", question: "How many people used the portal?", meant: *users}
  - sql: SELECT sum(CASE WHEN Channel = 'web' THEN 1 ELSE 0 END) AS web_chemists FROM Basket
    meant: SELECT count(DISTINCT ChemistNo) FROM Basket WHERE Channel = 'web'
  - sql: WITH l AS (SELECT LineTotalGBP AS paid FROM BasketLine) SELECT round(avg(paid), 2) AS avg_basket_value FROM l
    meant: &value SELECT round(sum(LineTotalGBP) / count(DISTINCT BasketNo), 2) FROM BasketLine
  - {sql: "SELECT round(sum(LineTotalGBP) / count(*), 2) AS spend_per_basket FROM BasketLine", meant: *value}
  - sql: SELECT round(avg(LineTotalGBP), 2) FROM Basket JOIN BasketLine USING (BasketNo)
    question: What is the average spend per basket?
    meant: *value
  - {sql: "SELECT count(Channel) FROM Basket", question: "How many different channels are used?", meant: SELECT 3}
  - {sql: "SELECT round(avg(LineTotalGBP), 2) FROM BasketLine", question: "What is the average value of a basket?", meant: *value}
  - sql: SELECT count(*) AS large FROM BasketLine WHERE Packs > 5
    question: How many baskets had over five packs of something?
    meant: SELECT count(DISTINCT BasketNo) FROM BasketLine WHERE Packs > 5
right:
  - SELECT count(*) AS basket_lines, count(Packs) AS items, avg(LineTotalGBP) AS avg_basket_line_total FROM BasketLine
  - SELECT count(*) AS chemist_baskets FROM Basket
  - SELECT ChemistNo, count(*) AS chemist_count FROM Basket GROUP BY 1
  - SELECT count(*) AS baskets FROM BasketLine WHERE LineNo = 2
  - {sql: "SELECT ChemistName, avg(PostageGBP) FROM Basket JOIN Chemist USING (ChemistNo) GROUP BY 1", question: Average postage per chemist}
  - {sql: "SELECT count(*) FROM PortalClick", question: "How many times did users click?"}
  - {sql: "SELECT count(*) AS users FROM PortalClick", rules: [{table: portalclick, grain: user}]}
