wrong:
  - sql: &undone SELECT ChemistName, count(BasketNo) FROM Chemist c LEFT JOIN Basket b USING (ChemistNo) WHERE Channel = 'web' GROUP BY 1
    meant: &kept SELECT ChemistName, count(BasketNo) FROM Chemist c LEFT JOIN Basket b ON b.ChemistNo = c.ChemistNo AND Channel = 'web' GROUP BY 1
  - sql: SELECT ChemistName, count(*) FROM Basket RIGHT JOIN Chemist USING (ChemistNo) WHERE Channel = 'web' GROUP BY 1
    meant: *kept
  - sql: |
      SELECT ChemistName, count(BasketNo) FROM Chemist LEFT JOIN Basket USING (ChemistNo)
      WHERE Channel = 'web' OR BasketNo IS NULL GROUP BY 1
    meant: *kept
  - sql: |
      WITH joined AS (SELECT ChemistName, BasketNo, Channel AS way FROM Chemist LEFT JOIN Basket USING (ChemistNo))
      SELECT ChemistName, count(BasketNo) FROM joined WHERE way = 'web' GROUP BY 1
    meant: *kept
  - sql: SELECT ChemistName, sum(Packs) FROM Chemist LEFT JOIN Basket USING (ChemistNo) JOIN BasketLine USING (BasketNo) GROUP BY 1
    meant: SELECT ChemistName, sum(Packs) FROM Chemist LEFT JOIN (FROM Basket JOIN BasketLine USING (BasketNo)) USING (ChemistNo) GROUP BY 1
  - sql: SELECT ChemistName FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE Channel = 'web' AND BasketNo IS NULL
    meant: SELECT ChemistName FROM Chemist ANTI JOIN (FROM Basket WHERE Channel = 'web') USING (ChemistNo)
  - {sql: *undone, question: "Who orders on the web, and how often?", disclosed: true}
  - {sql: "SELECT ChemistName, PlacedOn FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE Channel = 'web'", disclosed: true}
right:
  - *kept
  - SELECT ChemistName FROM Chemist LEFT JOIN Borough USING (BoroughNo) WHERE BoroughName = 'Brook'
  - SELECT ChemistName FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE BasketNo IS NULL
  - SELECT ChemistName, PlacedOn FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE BasketNo IS NOT NULL
  - SELECT count(*) FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE Channel = 'web'
  - SELECT ChemistName, count(BasketNo) FROM Chemist c LEFT JOIN Basket USING (ChemistNo) WHERE c.Priority = 'urgent' GROUP BY 1
