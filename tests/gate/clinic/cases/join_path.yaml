wrong:
  - sql: &by_clinic SELECT DistrictName, sum(BillGBP) FROM Visit JOIN Clinic USING (ClinicNo) JOIN District USING (DistrictNo) GROUP BY 1
    question: &open What did each district bill?
    gives: &by_patient SELECT sum(BillGBP) FROM Visit JOIN Patient USING (PatientNo) WHERE DistrictNo = 2
  - sql: SELECT DistrictName, sum(BillGBP) FROM District JOIN Clinic USING (DistrictNo) JOIN Visit USING (ClinicNo) GROUP BY 1
    question: *open
    gives: *by_patient
  - sql: |
      SELECT sum(BillGBP) FROM Visit v, Clinic c, District d
      WHERE v.ClinicNo = c.ClinicNo AND c.DistrictNo = d.DistrictNo AND DistrictName = 'Uplands'
    question: What did Uplands bill?
    gives: *by_patient
  - sql: |
      WITH billed AS (SELECT BillGBP, DistrictNo FROM Visit LEFT JOIN Clinic USING (ClinicNo))
      SELECT DistrictName, sum(BillGBP) FROM billed LEFT JOIN District USING (DistrictNo) GROUP BY 1
    question: *open
    gives: *by_patient
  - sql: &by_origin SELECT FerryName, count(*) FROM Errand JOIN Ferry ON FerryNo = OutboundFerryNo GROUP BY 1
    question: How many errands has each ferry?
right:
  - {sql: *by_origin, question: "How many errands depart on each ferry?"}
  - sql: SELECT FerryName, count(*) FROM Errand JOIN Ferry ON FerryNo = OutboundFerryNo WHERE InboundFerryNo = 52 GROUP BY 1
    question: Count the errands of ferry 52 for each other ferry.
  - *by_clinic
  - {sql: *by_clinic, question: "What was billed, by the district of the clinic?"}
  - {sql: "SELECT DistrictName, count(*) FROM Patient JOIN District USING (DistrictNo) GROUP BY 1", question: "Who lives where?"}
