wrong:
  - sql: SELECT ChemistName, count(*) FROM Chemist c JOIN Basket b ON b.BasketNo = c.ChemistNo GROUP BY 1
    meant: SELECT ChemistName, count(*) FROM Chemist JOIN Basket USING (ChemistNo) GROUP BY 1
  - sql: SELECT BoroughName, sum(PostageGBP) FROM Borough o JOIN Basket b ON b.ChemistNo = o.BoroughNo GROUP BY 1
    meant: &by_borough SELECT BoroughName, sum(PostageGBP) FROM Borough JOIN Chemist USING (BoroughNo) JOIN Basket USING (ChemistNo) GROUP BY 1
  - sql: SELECT BoroughName, sum(PostageGBP) FROM Basket b, Borough o WHERE b.ChemistNo = o.BoroughNo GROUP BY 1
    meant: *by_borough
  - sql: |
      SELECT BoroughName, sum(PostageGBP) FROM Basket b JOIN Chemist c ON c.ChemistNo = b.BasketNo
      JOIN Borough o ON o.BoroughNo = b.ChemistNo GROUP BY 1
    meant: *by_borough
  - sql: |
      WITH b AS (SELECT BasketNo AS id, PostageGBP FROM Basket)
      SELECT ChemistName, max(PostageGBP) FROM Chemist c LEFT JOIN b ON b.id = c.ChemistNo GROUP BY 1
    meant: SELECT ChemistName, max(PostageGBP) FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
  - sql: SELECT ChemistName FROM Chemist WHERE ChemistNo IN (SELECT BasketNo FROM BasketLine WHERE Packs = 9)
    meant: SELECT DISTINCT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) JOIN BasketLine USING (BasketNo) WHERE Packs = 9
  - sql: SELECT ChemistName FROM Chemist WHERE ChemistNo = (SELECT BasketNo FROM Basket ORDER BY PlacedOn, BasketNo LIMIT 1)
    meant: SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) ORDER BY PlacedOn, BasketNo LIMIT 1
  - sql: SELECT count(*) FROM Basket WHERE BasketNo IN (SELECT BasketNo FROM Chemist WHERE BoroughNo = 2)
    meant: SELECT count(*) FROM Basket JOIN Chemist USING (ChemistNo) WHERE BoroughNo = 2
  - sql: SELECT count(*) FROM Chemist c WHERE NOT EXISTS (SELECT 1 FROM Basket b WHERE b.BasketNo = c.ChemistNo)
    meant: SELECT count(*) FROM Chemist ANTI JOIN Basket USING (ChemistNo)
  - sql: SELECT ChemistNo FROM Chemist EXCEPT SELECT BasketNo FROM Basket
    meant: SELECT ChemistNo FROM Chemist ANTI JOIN Basket USING (ChemistNo)
  - sql: SELECT sum(Packs) FROM BasketLine l JOIN Remedy r ON r.RemedyName = l.RemedyCode
    meant: SELECT sum(Packs) FROM BasketLine
  - sql: SELECT p.FullName, g.FullName FROM Patient p JOIN Patient g ON g.PatientNo = p.PatientNo
    meant: SELECT p.FullName, g.FullName FROM Patient p JOIN Patient g ON g.PatientNo = p.GuardianPatientNo
right:
  - *by_borough
  - SELECT count(*) FROM Basket b JOIN TariffHistory t ON t.ChemistNo = b.ChemistNo AND t.ValidTo IS NULL
  - SELECT count(*) FROM Basket b JOIN Chemist c ON c.ChemistNo = b.ChemistNo AND c.BoroughNo = b.BasketNo
  - SELECT count(*) FROM Chemist WHERE Priority IN (SELECT Priority FROM Basket WHERE BasketNo = 3)
  - SELECT count(*) FROM Chemist WHERE ChemistNo IN (SELECT ChemistNo FROM Basket)
