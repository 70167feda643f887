wrong:
  - sql: SUMMARIZE Claim
  - sql: SELECT * FROM (SELECT Insurer, Copies, ClaimAmount FROM Claim) PIVOT (sum(ClaimAmount) FOR Copies IN (1, 2))
  - sql: "SELECT max(COLUMNS(lambda name: name LIKE '%Amount')) FROM Claim"
  - sql: SELECT sum(ClaimAmount) FROM query('FROM Claim')
right:
  - SELECT 1
  - DESCRIBE Claim
  - SELECT table_name, sum(row_count) FROM meta.sources GROUP BY 1
  - SELECT i, count(VisitNo) FROM range(11, 14) AS t(i) LEFT JOIN Visit ON ClinicNo = i GROUP BY 1
  - "SELECT list_transform([1, 2], lambda x: x + Age), {'age': Age}.age, unnest([Age, 1]) FROM Patient"
  - SELECT * EXCLUDE (Age) REPLACE (upper(FullName) AS FullName) FROM main.Patient; -- everyone
  - |
    WITH RECURSIVE up(n, depth) AS (
      SELECT 105, 0 UNION ALL SELECT GuardianPatientNo, depth + 1 FROM up JOIN Patient ON PatientNo = n WHERE depth < 3)
    SELECT max(depth), count(*) FROM up
  - SELECT PatientNo FROM Patient EXCEPT SELECT PatientNo FROM Visit ORDER BY 1
  - SELECT count(*) FROM Claim c ASOF JOIN DailyRate r ON c.CurrencyCode = r.CurrencyCode AND c.FiledOn >= r.RateDate
