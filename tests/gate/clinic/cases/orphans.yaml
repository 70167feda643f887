wrong:
  - {sql: "SELECT sum(Tablets) FROM Prescription JOIN Visit USING (VisitNo)", gives: &all SELECT sum(Tablets) FROM Prescription, disclosed: true}
  - {sql: "SELECT sum(Tablets) FROM Visit v, Prescription p WHERE v.VisitNo = p.VisitNo", gives: *all, disclosed: true}
  - {sql: "SELECT sum(Tablets) FROM Visit LEFT JOIN Prescription USING (VisitNo)", gives: *all, disclosed: true}
  - sql: WITH p AS (SELECT VisitNo, sum(Tablets) AS n FROM Prescription GROUP BY 1) SELECT sum(n) FROM Visit JOIN p USING (VisitNo)
    gives: *all
    disclosed: true
  - sql: SELECT ClinicNo, count(*) FROM Prescription JOIN Visit USING (VisitNo) GROUP BY 1
    gives: SELECT count(*) FROM Prescription ANTI JOIN Visit USING (VisitNo)
    disclosed: true
  - sql: SELECT ClinicName, sum(Tablets) FROM Prescription JOIN Visit USING (VisitNo) JOIN Clinic USING (ClinicNo) GROUP BY 1
    gives: SELECT sum(Tablets) FROM Prescription ANTI JOIN Visit USING (VisitNo)
    disclosed: true
  - sql: SELECT sum(Tablets) FROM Clinic JOIN Visit USING (ClinicNo) JOIN Prescription USING (VisitNo)
    gives: *all
    disclosed: true
  - sql: SELECT sum(Tablets) FROM Prescription JOIN Visit USING (VisitNo)
    question: What do the tablets of all prescriptions come to?
    meant: *all
right:
  - SELECT sum(Tablets) FROM Prescription LEFT JOIN Visit USING (VisitNo)
  - SELECT sum(Tablets) FROM Visit RIGHT JOIN Prescription USING (VisitNo)
  - SELECT sum(Tablets) FROM Prescription JOIN Visit USING (VisitNo) WHERE ClinicNo = 12
  - SELECT VisitNo, sum(Tablets) FROM Visit LEFT JOIN Prescription USING (VisitNo) GROUP BY 1
  - SELECT count(*) FROM Prescription ANTI JOIN Visit USING (VisitNo)
  - SELECT count(*) FROM Patient p JOIN Patient g ON p.GuardianPatientNo = g.PatientNo
