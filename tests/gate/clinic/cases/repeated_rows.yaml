wrong:
  - sql: SELECT ChemistNo, ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel = 'web'
    meant: SELECT ChemistNo, ChemistName FROM Chemist SEMI JOIN (FROM Basket WHERE Channel = 'web') USING (ChemistNo)
  - sql: &names SELECT ChemistName FROM Basket b, Chemist c WHERE b.ChemistNo = c.ChemistNo
    question: Which chemists have ordered?
    meant: SELECT ChemistName FROM Chemist SEMI JOIN Basket USING (ChemistNo)
  - sql: |
      WITH flagged AS (SELECT c.ChemistNo, BasketNo IS NOT NULL AS ordered FROM Chemist c LEFT JOIN Basket USING (ChemistNo))
      SELECT * FROM flagged
    meant: SELECT ChemistNo, ChemistNo IN (SELECT ChemistNo FROM Basket) FROM Chemist
  - {sql: *names, disclosed: true}
right:
  - SELECT ChemistName, PlacedOn FROM Chemist JOIN Basket USING (ChemistNo)
  - SELECT DISTINCT ChemistName FROM Chemist JOIN Basket USING (ChemistNo)
  - SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) ORDER BY PostageGBP DESC, BasketNo LIMIT 20
  - SELECT ChemistNo FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE BasketNo IS NULL
  - SELECT BasketNo FROM Basket JOIN Chemist USING (ChemistNo)
