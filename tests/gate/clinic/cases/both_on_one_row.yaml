wrong:
  - sql: SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel = 'web' AND Channel = 'phone'
    meant: &both |
      SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel = 'web'
      INTERSECT SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel = 'phone'
  - sql: &either SELECT DISTINCT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel IN ('web', 'phone')
    question: &asked Which chemists ordered by both web and phone?
    meant: *both
  - sql: SELECT count(DISTINCT ChemistNo) FROM Basket WHERE PostageGBP < 3 AND PostageGBP > 8
    meant: SELECT count(*) FROM (SELECT ChemistNo FROM Basket WHERE PostageGBP < 3 INTERSECT SELECT ChemistNo FROM Basket WHERE PostageGBP > 8)
  - sql: SELECT sum(PostageGBP) FROM Basket WHERE Channel = 'web' AND Channel = 'phone'
    meant: &total SELECT sum(PostageGBP) FROM Basket WHERE Channel IN ('web', 'phone')
  - sql: SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel IN ('web', 'phone') GROUP BY 1
    question: *asked
    meant: *both
right:
  - {sql: *either, question: "For web and phone baskets, show who ordered, in both cases by name"}
  - *either
  - {sql: *both, question: *asked}
  - {sql: *total, question: "What was the postage for both web and phone?"}
  - sql: SELECT ChemistNo FROM Basket WHERE Channel IN ('web', 'phone') GROUP BY 1 HAVING count(DISTINCT Channel) = 2
    question: *asked
  - SELECT count(*) FROM Basket WHERE PostageGBP > 3 AND PostageGBP < 8
