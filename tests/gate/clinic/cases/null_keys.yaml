wrong:
  - sql: |
      WITH a AS (SELECT Heading, Scheme, count(*) AS n FROM Posting GROUP BY 1, 2),
      b AS (SELECT Heading, Scheme, sum(SpentGBP) AS spent FROM Posting GROUP BY 1, 2)
      SELECT a.Heading, a.Scheme, n, spent FROM a JOIN b USING (Heading, Scheme)
    meant: SELECT Heading, Scheme, count(*), sum(SpentGBP) FROM Posting GROUP BY 1, 2
  - sql: SELECT s.Scheme, sum(SpentGBP) FROM (SELECT DISTINCT Scheme FROM Posting) s LEFT JOIN Posting p ON p.Scheme = s.Scheme GROUP BY 1
    meant: SELECT Scheme, sum(SpentGBP) FROM Posting GROUP BY 1
  - sql: SELECT PostingNo, most FROM Posting JOIN (SELECT Scheme, max(SpentGBP) AS most FROM Posting GROUP BY 1) USING (Scheme)
    disclosed: true
right:
  - SELECT PostingNo, most FROM Posting JOIN (SELECT Heading, max(SpentGBP) AS most FROM Posting GROUP BY 1) USING (Heading)
  - SELECT a.ChemistName, b.ChemistName FROM Chemist a JOIN Chemist b ON a.BoroughNo = b.BoroughNo AND a.ChemistNo < b.ChemistNo
  - SELECT ChemistName, BoroughName FROM Chemist LEFT JOIN Borough USING (BoroughNo)
