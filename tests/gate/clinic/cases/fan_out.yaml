wrong:
  - {sql: "SELECT sum(Stretchers) FROM Callout JOIN Van USING (VanNo)", disclosed: true}
  - {sql: "SELECT count(*), count(Van.VanNo) FROM Callout LEFT JOIN Van ON Van.VanNo = Callout.VanNo", disclosed: true}
  - sql: SELECT sum(BillGBP) FROM Visit JOIN Treatment USING (VisitNo)
    gives: &once SELECT sum(BillGBP) FROM Visit WHERE VisitNo IN (SELECT VisitNo FROM Treatment)
  - {sql: "SELECT sum(v.BillGBP) FROM Treatment t, Visit v WHERE t.VisitNo = v.VisitNo", gives: *once}
  - {sql: "SELECT sum(BillGBP) FROM Visit NATURAL JOIN Treatment", gives: *once}
  - {sql: "SELECT BillGBP.sum() FROM (Visit JOIN Treatment USING (VisitNo))", gives: *once}
  - {sql: "WITH a AS (FROM Visit), b AS (FROM a JOIN Treatment USING (VisitNo)) SELECT sum(BillGBP) FROM b", gives: *once}
  - {sql: "SELECT DISTINCT sum(BillGBP) OVER () FROM Visit JOIN Treatment USING (VisitNo)", gives: *once}
  - {sql: "SELECT (SELECT sum(BillGBP) FROM Visit JOIN Treatment USING (VisitNo))", gives: *once}
  - sql: SELECT avg(Age) FROM Patient JOIN Visit USING (PatientNo)
    gives: SELECT avg(Age) FROM Patient SEMI JOIN Visit USING (PatientNo)
  - sql: SELECT quantile_cont(Age, 0.3) FROM Patient JOIN Visit USING (PatientNo)
    gives: SELECT quantile_cont(Age, 0.3) FROM Patient SEMI JOIN Visit USING (PatientNo)
  - sql: SELECT count(v.VisitNo) FROM Visit v JOIN Treatment t ON t.VisitNo = v.VisitNo
    gives: &visits SELECT count(DISTINCT VisitNo) FROM Treatment
  - {sql: "SELECT count(*) AS VisitCount FROM Visit JOIN Treatment USING (VisitNo)", gives: *visits}
  - {sql: "SELECT count(*) FROM Visit JOIN Treatment USING (VisitNo)", question: "How many visits had a treatment?", gives: *visits}
  - sql: SELECT count(*) FROM Visit JOIN Treatment USING (VisitNo) JOIN Prescription USING (VisitNo)
    gives: SELECT count(*) FROM Treatment SEMI JOIN Prescription USING (VisitNo)
  - sql: SELECT sum(CostGBP) FROM Visit LEFT JOIN Treatment USING (VisitNo) LEFT JOIN Prescription USING (VisitNo)
    gives: SELECT sum(CostGBP) FROM Treatment
  - sql: SELECT Kind, sum(BillGBP) FILTER (Doses > 1) FROM Visit JOIN Treatment USING (VisitNo) GROUP BY ALL
    gives: SELECT sum(BillGBP) FROM Visit WHERE VisitNo IN (SELECT VisitNo FROM Treatment WHERE Doses > 1 AND Kind = 'Scan')
  - sql: SELECT sum(CASE WHEN Kind = 'Scan' THEN BillGBP ELSE 0 END) FROM Visit JOIN Treatment USING (VisitNo)
    gives: SELECT sum(BillGBP) FROM Visit WHERE VisitNo IN (SELECT VisitNo FROM Treatment WHERE Kind = 'Scan')
  - sql: SELECT PatientNo FROM Visit JOIN Treatment USING (VisitNo) GROUP BY 1 HAVING sum(BillGBP) > 1200
  - sql: |
      SELECT sum(n) FROM (SELECT VisitNo, count(*) AS n FROM Prescription GROUP BY 1) p JOIN Treatment USING (VisitNo)
    gives: SELECT count(*) FROM Prescription SEMI JOIN Treatment USING (VisitNo)
  - sql: |
      SELECT sum(x) FROM (SELECT BillGBP AS x FROM Visit JOIN Treatment USING (VisitNo) UNION ALL SELECT CostGBP FROM Treatment)
    gives: SELECT (SELECT sum(CostGBP) FROM Treatment) + sum(BillGBP) FROM Visit SEMI JOIN Treatment USING (VisitNo)
  - sql: SELECT 'visits', sum(BillGBP) FROM Visit JOIN Treatment USING (VisitNo) UNION ALL SELECT 'none', 0
    gives: *once
  - sql: SELECT sum(Posts) FROM Staffing, District WHERE Team = 'Nursing'
    gives: SELECT 120
  - sql: SELECT sum(BillGBP - CostGBP) FROM Visit JOIN Treatment USING (VisitNo)
    gives: SELECT sum(BillGBP) - (SELECT sum(CostGBP) FROM Treatment) FROM Visit SEMI JOIN Treatment USING (VisitNo)
  - sql: SELECT sum(DISTINCT Age) FROM Patient JOIN Visit USING (PatientNo)
    gives: SELECT sum(Age) FROM Patient SEMI JOIN Visit USING (PatientNo)
  - sql: |
      SELECT ClinicName, sum(BillGBP), max(BillGBP) FROM Treatment JOIN Visit USING (VisitNo) JOIN Clinic USING (ClinicNo)
      WHERE Kind = 'Scan' OR Doses > 3 GROUP BY 1
    gives: |
      SELECT max(BillGBP) FROM Visit WHERE ClinicNo = 11 AND VisitNo IN (SELECT VisitNo FROM Treatment WHERE Kind = 'Scan' OR Doses > 3)
  - sql: SELECT sum(BillGBP), count(*) FROM Visit JOIN Treatment USING (VisitNo)
    gives: SELECT count(*) FROM Treatment
  - sql: SELECT sum(PostageGBP) / count(*) FROM Basket JOIN BasketLine USING (BasketNo) WHERE ChemistNo = 3
    meant: SELECT avg(PostageGBP) FROM Basket WHERE ChemistNo = 3
  - sql: SELECT count(*) AS n_web_baskets FROM Basket JOIN BasketLine USING (BasketNo) WHERE Channel = 'web'
    meant: SELECT count(*) FROM Basket WHERE Channel = 'web'
  - sql: SELECT ChemistNo FROM Basket JOIN BasketLine USING (BasketNo) GROUP BY 1 HAVING count(*) > 6
    question: Who placed more than 6 baskets?
    meant: SELECT ChemistNo FROM Basket GROUP BY 1 HAVING count(*) > 6
right:
  - SELECT Channel, count(b.BasketNo) AS line_count FROM Basket b JOIN BasketLine USING (BasketNo) GROUP BY 1
  - SELECT sum(LineTotalGBP) / count(b.BasketNo) AS spend_per_line FROM Basket b JOIN BasketLine USING (BasketNo)
  - {sql: "SELECT avg(Age) FROM Patient JOIN Visit USING (PatientNo)", question: "What is the average age per visit?"}
  - SELECT count(*) FILTER (Packs > 5) / nullif(count(b.BasketNo), 0) FROM Basket b JOIN BasketLine USING (BasketNo)
  - SELECT 100 * count(CASE WHEN Age > 50 THEN 1 END) / count(p.PatientNo) FROM Patient p JOIN Visit USING (PatientNo)
  - SELECT FullName, count(p.PatientNo) FROM Patient p JOIN Visit USING (PatientNo) GROUP BY 1
  - SELECT count(c.ClinicNo) FROM Clinic c JOIN Visit USING (ClinicNo) WHERE ClinicName = 'Clinic B'
  - SELECT Age, count(Age) FROM Patient JOIN Visit USING (PatientNo) GROUP BY 1
  - SELECT sum(Age - Doses) FROM Patient JOIN Visit USING (PatientNo) JOIN Treatment USING (VisitNo)
  - SELECT sum(CostGBP * Doses) FROM Visit JOIN Treatment USING (VisitNo) JOIN Patient USING (PatientNo)
  - SELECT sum(BillGBP * Doses) FROM Visit JOIN Treatment USING (VisitNo)
  - SELECT count(*), count(DISTINCT VisitNo), min(BillGBP) FROM Visit JOIN Treatment USING (VisitNo)
  - SELECT PatientNo, count(p.PatientNo) FROM Patient p JOIN Visit USING (PatientNo) GROUP BY 1
  - SELECT sum(BillGBP) FROM Visit v WHERE EXISTS (FROM Treatment t WHERE t.VisitNo = v.VisitNo)
  - SELECT sum(BillGBP) FROM Visit SEMI JOIN Treatment USING (VisitNo)
  - SELECT sum(BillGBP) FROM Visit JOIN (SELECT DISTINCT VisitNo FROM Treatment) USING (VisitNo)
  - SELECT sum(BillGBP) FROM (SELECT DISTINCT VisitNo, BillGBP FROM Visit JOIN Treatment USING (VisitNo))
  - WITH c AS (SELECT VisitNo, sum(CostGBP) AS cost FROM Treatment GROUP BY ALL) SELECT sum(BillGBP - cost) FROM Visit JOIN c USING (VisitNo)
  - SELECT sum(BillGBP / total) FROM Visit, (SELECT sum(BillGBP) AS total FROM Visit)
  - |
    SELECT sum(BillGBP) FROM (
      FROM Visit JOIN Treatment USING (VisitNo) QUALIFY row_number() OVER (PARTITION BY VisitNo ORDER BY TreatmentNo) = 1)
  - |
    SELECT sum(BillGBP / n) FROM (
      SELECT BillGBP, count(*) OVER (PARTITION BY VisitNo) AS n FROM Visit JOIN Treatment USING (VisitNo))
  - SELECT a.VisitNo, sum(b.BillGBP) FROM Visit a JOIN Visit b ON b.VisitNo <= a.VisitNo GROUP BY 1
  - SELECT count(*) FROM Patient a JOIN Patient b ON a.Age = b.Age AND a.PatientNo < b.PatientNo
  - SELECT sum(BillGBP), sum(n) FROM Visit v, LATERAL (SELECT count(*) AS n FROM Treatment t WHERE t.VisitNo = v.VisitNo)
