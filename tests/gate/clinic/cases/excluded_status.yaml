wrong:
  - {sql: "SELECT count(*) FROM Visit", gives: "SELECT count(*) FROM Visit WHERE VisitStatus <> 'Cancelled'"}
  - sql: SELECT sum(CostGBP) FROM Treatment JOIN (FROM Visit) USING (VisitNo)
    gives: SELECT sum(CostGBP) FROM Treatment JOIN Visit USING (VisitNo) WHERE VisitStatus <> 'Cancelled'
  - {sql: "SELECT avg(WordCount) FROM Note", gives: "SELECT avg(WordCount) FROM Note WHERE NOT IsDeleted"}
right:
  - SELECT count(*) FROM Visit WHERE VisitStatus = 'Cancelled'
  - SELECT VisitStatus, sum(BillGBP) FROM Visit GROUP BY ALL
  - SELECT avg((VisitStatus = 'Cancelled')::INT) FROM Visit
  - SELECT sum(WordCount) FROM Note WHERE NOT IsDeleted
  - SELECT count(*) FILTER (IsDeleted) / count(*) FROM Note
  - SELECT VisitNo FROM Visit WHERE ClinicNo = 12
