wrong:
  - {sql: "SELECT sum(ClaimAmount) FROM Claim", gives: &francs SELECT sum(ClaimAmount) FROM Claim WHERE CurrencyCode = 'CHF'}
  - {sql: "WITH c(x) AS (SELECT ClaimAmount FROM Claim) SELECT sum(x) AS total FROM c ORDER BY total", gives: *francs}
  - {sql: "SELECT sum(s) FROM (SELECT CurrencyCode, sum(ClaimAmount) AS s FROM Claim GROUP BY 1)", gives: *francs}
  - {sql: "SELECT sum(ClaimAmount) FROM Claim WHERE CurrencyCode IN ('CHF', 'JPY')", gives: *francs}
  - {sql: "SELECT sum(COLUMNS('Amount')) FROM Claim", gives: *francs}
  - {sql: "SELECT sum(#5) FROM query_table('Claim')", gives: *francs}
  - {sql: "SELECT ClaimNo, sum(ClaimAmount) OVER (ORDER BY ClaimNo) FROM Claim", gives: *francs}
  - sql: SELECT Insurer, mean(ClaimAmount * Copies) FROM Claim GROUP BY ALL ORDER BY ALL
  - sql: SELECT CurrencyCode, sum(ClaimAmount) FROM Claim GROUP BY ROLLUP (CurrencyCode)
  - sql: SELECT Insurer FROM Claim GROUP BY 1 HAVING sum(ClaimAmount) > 1000
  - sql: SELECT count(*) FROM Claim WHERE ClaimAmount > (SELECT avg(ClaimAmount) FROM Claim)
  - {sql: "SELECT list_sum(list(ClaimAmount)) FROM Claim", gives: *francs}
  - sql: SELECT max(ClaimAmount) FROM Claim
  - sql: SELECT arg_max(Insurer, ClaimAmount) FROM Claim
  - sql: SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY ClaimAmount) FROM Claim
  - sql: SELECT sum(x) FROM (SELECT ClaimAmount AS x FROM Claim WHERE CurrencyCode = 'GBP' UNION ALL SELECT ClaimAmount FROM Claim WHERE CurrencyCode = 'JPY')
  - sql: PIVOT Claim ON Copies USING sum(ClaimAmount) GROUP BY Insurer
  - sql: SELECT ClaimNo, ClaimAmount AS a FROM Claim ORDER BY a DESC LIMIT 3
  - sql: FROM Claim QUALIFY rank() OVER (PARTITION BY Insurer ORDER BY ClaimAmount DESC) = 1
  - sql: SELECT CurrencyCode, sum(ClaimAmount) FROM Claim GROUP BY 1 ORDER BY 2 DESC LIMIT 1
  - sql: SELECT sum(LineAmount) FROM ClaimLine
    gives: SELECT sum(LineAmount) FROM ClaimLine JOIN Claim USING (ClaimNo) WHERE CurrencyCode = 'JPY'
  - sql: SELECT sum(split_part(Dose, ' ', 1)::INT) FROM Vital
    gives: SELECT sum(split_part(Dose, ' ', 1)::INT) FROM Vital WHERE Dose LIKE '% mg'
  - sql: SELECT ClaimNo, ClaimAmount / sum(ClaimAmount) OVER () FROM Claim
  - sql: SELECT Insurer, sum(ClaimAmount) AS total FROM Claim GROUP BY 1 ORDER BY total DESC LIMIT 1
    gives: SELECT sum(ClaimAmount) FROM Claim WHERE CurrencyCode = 'JPY' GROUP BY Insurer ORDER BY 1 DESC LIMIT 1
  - sql: SELECT count(*) FROM Claim WHERE ClaimAmount > 300
    gives: SELECT count(*) FROM Claim WHERE ClaimAmount > 300 AND CurrencyCode = 'CHF'
  - sql: SELECT CASE WHEN ClaimAmount BETWEEN 100 AND 300 THEN 'usual' END AS band, count(*) FROM Claim GROUP BY 1
  - sql: WITH large AS (FROM Claim WHERE 300 < ClaimAmount) SELECT count(*) FROM large
  - sql: SELECT ClaimNo FROM Claim WHERE ClaimAmount >= 300
  - {sql: "SELECT sum(CASE WHEN CurrencyCode = 'JPY' THEN ClaimAmount / 190 ELSE ClaimAmount END) FROM Claim", gives: *francs}
right:
  - |
    SELECT sum(ClaimAmount * CASE WHEN CurrencyCode = 'GBP' THEN 1 ELSE r END)
    FROM Claim LEFT JOIN (VALUES ('CHF', 0.9), ('JPY', 0.005)) AS v(c, r) ON c = CurrencyCode
  - SELECT count(*) FROM Claim WHERE ClaimAmount > 300 AND ClaimNo % 3 = 0
  - SELECT count(*) FROM Claim WHERE (CurrencyCode = 'JPY' AND ClaimAmount > 57000) OR (CurrencyCode = 'GBP' AND ClaimAmount > 300)
  - SELECT CurrencyCode, count(*) FROM Claim WHERE ClaimAmount > 300 GROUP BY 1
  - FROM Claim WHERE ClaimAmount > 300
  - SELECT count(*) FROM Claim JOIN ExchangeRate USING (CurrencyCode) WHERE ClaimAmount * RateToGBP > 300
  - SELECT sum(ClaimAmount / CASE CurrencyCode WHEN 'JPY' THEN 190 ELSE 1 END) FROM Claim WHERE CurrencyCode <> 'CHF'
  - SELECT CurrencyCode, Insurer, sum(ClaimAmount) FROM Claim GROUP BY ALL ORDER BY 3 DESC
  - SELECT lower(CurrencyCode), avg(ClaimAmount) FROM Claim GROUP BY 1
  - SELECT sum(ClaimAmount) FILTER (CurrencyCode = 'GBP'), sum(CASE WHEN CurrencyCode = 'JPY' THEN ClaimAmount ELSE 0 END) FROM Claim
  - SELECT sum(ClaimAmount) FROM Claim WHERE ClaimNo % 3 = 0
  - WITH c AS (FROM Claim WHERE CurrencyCode = 'CHF') SELECT ClaimNo FROM c ORDER BY ClaimAmount LIMIT 2
  - SELECT sum(ClaimAmount * coalesce(RateToGBP, 1)) FROM Claim LEFT JOIN ExchangeRate USING (CurrencyCode)
  - SELECT sum(ClaimAmount * r) FROM Claim JOIN (VALUES ('GBP', 1), ('CHF', 0.9), ('JPY', 0.005)) AS v(c, r) ON c = CurrencyCode
  - SELECT sum(CASE CurrencyCode WHEN 'JPY' THEN ClaimAmount / 190 WHEN 'CHF' THEN ClaimAmount * 0.9 ELSE ClaimAmount END) FROM Claim
  - |
    SELECT sum(total * coalesce(RateToGBP, 1))
    FROM (SELECT CurrencyCode, sum(ClaimAmount) AS total FROM Claim GROUP BY 1) LEFT JOIN ExchangeRate USING (CurrencyCode)
  - SELECT ClaimNo, sum(ClaimAmount) OVER w FROM Claim WINDOW w AS (PARTITION BY CurrencyCode)
  - FROM Claim QUALIFY row_number() OVER (PARTITION BY CurrencyCode ORDER BY ClaimAmount, ClaimNo) = 1
  - SELECT count(*) FROM Claim a WHERE ClaimAmount > (SELECT avg(ClaimAmount) FROM Claim b WHERE b.CurrencyCode = a.CurrencyCode)
  - SELECT count(ClaimAmount), count(*) FILTER (ClaimAmount > 0) FROM Claim
  - FROM Claim ORDER BY CurrencyCode, ClaimAmount LIMIT 5
  - PIVOT Claim ON CurrencyCode USING sum(ClaimAmount) GROUP BY Insurer
  - SELECT CurrencyCode, sum(LineAmount) FROM ClaimLine JOIN Claim USING (ClaimNo) GROUP BY 1
  - SELECT sum(split_part(Dose, ' ', 1)::INT * CASE WHEN Dose LIKE '% g' THEN 1000 ELSE 1 END) FROM Vital
  - SELECT max(Dose), count(DISTINCT Dose) FROM Vital
