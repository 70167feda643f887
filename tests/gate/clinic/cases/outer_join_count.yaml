wrong:
  - sql: SELECT ChemistName, count(*) FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
    meant: &matches SELECT ChemistName, count(BasketNo) FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
  - {sql: "SELECT ChemistName, sum(1) AS n FROM Basket RIGHT JOIN Chemist USING (ChemistNo) GROUP BY 1", meant: *matches}
  - {sql: "SELECT ChemistName, count(c.ChemistNo) AS baskets FROM Chemist c LEFT JOIN Basket USING (ChemistNo) GROUP BY 1", meant: *matches}
  - sql: WITH j AS (SELECT ChemistName FROM Chemist LEFT JOIN Basket USING (ChemistNo)) SELECT ChemistName, count(1) FROM j GROUP BY 1
    meant: *matches
  - sql: SELECT count(*) AS baskets FROM Chemist LEFT JOIN Basket USING (ChemistNo)
    meant: SELECT count(*) FROM Basket
  - sql: SELECT ChemistName FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1 HAVING count(*) = 0
    meant: SELECT ChemistName FROM Chemist ANTI JOIN Basket USING (ChemistNo)
right:
  - *matches
  - SELECT BoroughName, count(*) FROM Chemist LEFT JOIN Borough USING (BoroughNo) GROUP BY 1
  - SELECT BoroughNo, count(*) FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE BasketNo IS NULL GROUP BY 1
  - SELECT ChemistName, count(*) AS joined_rows FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
