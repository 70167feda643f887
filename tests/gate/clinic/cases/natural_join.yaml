wrong:
  - sql: SELECT sum(PostageGBP) FROM Basket NATURAL JOIN Chemist
    meant: SELECT sum(PostageGBP) FROM Basket
  - sql: SELECT ChemistName, count(BasketNo) FROM Chemist NATURAL LEFT JOIN Basket GROUP BY 1
    meant: SELECT ChemistName, count(BasketNo) FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
right:
  - SELECT sum(Packs) FROM Basket NATURAL JOIN BasketLine
  - SELECT sum(PostageGBP) FROM Basket JOIN Chemist USING (ChemistNo, Priority)
