wrong:
  - sql: &unequal SELECT DISTINCT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel <> 'web'
    question: &never Which chemists have never ordered on the web?
    meant: &none SELECT ChemistName FROM Chemist ANTI JOIN (FROM Basket WHERE Channel = 'web') USING (ChemistNo)
  - sql: &outer SELECT DISTINCT ChemistName FROM Chemist LEFT JOIN Basket USING (ChemistNo) WHERE Channel != 'web' OR Channel IS NULL
    question: Chemists with no web baskets
    meant: *none
  - {sql: "SELECT ChemistName FROM Chemist WHERE ChemistNo IN (SELECT ChemistNo FROM Basket WHERE Channel NOT IN ('web'))", question: *never, meant: *none}
  - sql: SELECT ChemistName FROM Chemist c WHERE EXISTS (SELECT 1 FROM Basket b WHERE b.ChemistNo = c.ChemistNo AND Channel NOT LIKE 'web%')
    question: *never
    meant: *none
  - sql: |
      SELECT count(DISTINCT ChemistNo) FROM Chemist JOIN Basket USING (ChemistNo) JOIN BasketLine USING (BasketNo)
      JOIN Remedy USING (RemedyCode) WHERE RemedyName <> 'Remedy 3'
    question: How many chemists didn't buy Remedy 3?
    meant: SELECT count(*) FROM Chemist ANTI JOIN (FROM Basket JOIN BasketLine USING (BasketNo) WHERE RemedyCode = 'RMC') USING (ChemistNo)
  - sql: SELECT DISTINCT ChemistNo FROM Basket WHERE Channel <> 'web'
    question: *never
    meant: SELECT ChemistNo FROM Basket EXCEPT SELECT ChemistNo FROM Basket WHERE Channel = 'web'
  - {sql: *outer, disclosed: true}
right:
  - {sql: "SELECT BasketNo FROM Basket WHERE Channel <> 'web'", question: "Which did not come through the web?"}
  - *unequal
  - {sql: *unequal, question: "Which chemists have baskets that did not come through the web?"}
  - {sql: *none, question: *never}
  - {sql: "SELECT BasketNo FROM Basket JOIN Chemist USING (ChemistNo) WHERE ChemistName <> 'Chemist 2'", question: All except those of Chemist 2}
  - sql: SELECT BasketNo FROM Basket WHERE ChemistNo IN (SELECT ChemistNo FROM Chemist WHERE BoroughNo <> 2)
    question: Which did not go to borough 2?
