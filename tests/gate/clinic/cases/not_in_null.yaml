wrong:
  - sql: SELECT count(*) FROM Patient WHERE PatientNo NOT IN (SELECT GuardianPatientNo FROM Patient)
    gives: &others SELECT count(*) FROM Patient p WHERE NOT EXISTS (FROM Patient c WHERE c.GuardianPatientNo = p.PatientNo)
  - {sql: "SELECT count(*) FROM Patient WHERE PatientNo <> ALL (SELECT GuardianPatientNo FROM Patient)", gives: *others}
  - sql: WITH g AS (SELECT DISTINCT GuardianPatientNo AS n FROM Patient) SELECT count(*) FROM Patient WHERE NOT (PatientNo IN (FROM g))
    gives: *others
  - sql: SELECT count(*) FROM Patient WHERE PatientNo NOT IN (SELECT v.PatientNo FROM Patient LEFT JOIN Visit v USING (PatientNo))
    gives: SELECT count(*) FROM Patient ANTI JOIN Visit USING (PatientNo)
  - {sql: "SELECT count(*) FROM Patient WHERE PatientNo NOT IN (101, NULL)", gives: SELECT 79}
  - {sql: "SELECT count(*) FROM Patient WHERE NOT (PatientNo = ANY (SELECT GuardianPatientNo FROM Patient))", gives: *others}
right:
  - SELECT count(*) FROM Patient WHERE PatientNo NOT IN (SELECT GuardianPatientNo FROM Patient WHERE GuardianPatientNo IS NOT NULL)
  - SELECT count(*) FROM Patient WHERE PatientNo IN (SELECT GuardianPatientNo FROM Patient)
  - SELECT count(*) FROM Patient WHERE PatientNo NOT IN (SELECT PatientNo FROM Visit)
  - *others
