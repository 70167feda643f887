wrong:
  - {sql: "SELECT avg(WaitMinutes) FROM Visit", gives: "SELECT sum(WaitMinutes) / count(*) FROM Visit"}
  - {sql: "SELECT avg(m) FROM (SELECT ConsultMinutes AS m FROM Visit)", gives: "SELECT sum(ConsultMinutes) / count(*) FROM Visit"}
  - {sql: "SELECT sum(WaitMinutes + DiscountPct) FROM Visit", gives: "SELECT sum(WaitMinutes) + sum(DiscountPct) FROM Visit"}
  - sql: SELECT ClinicNo, avg(WaitMinutes) OVER (PARTITION BY ClinicNo) FROM Visit
  - sql: SELECT count(*) FROM Patient WHERE BloodGroup <> 'A'
    gives: &others SELECT count(*) FROM Patient WHERE BloodGroup IS DISTINCT FROM 'A'
  - {sql: "SELECT count(*) FROM Patient WHERE BloodGroup NOT IN ('A', 'Z')", gives: *others}
  - {sql: "SELECT count(*) FROM Patient WHERE BloodGroup NOT LIKE 'A%' AND Age > 0", gives: *others}
  - {sql: "SELECT count(*) FILTER (NOT (lower(BloodGroup) = 'a')) FROM Patient", gives: *others}
  - {sql: "SELECT avg(Rating) FROM Diner"}
right:
  - SELECT sum(WaitMinutes), max(WaitMinutes), count(WaitMinutes) FROM Visit
  - SELECT avg(ifnull(WaitMinutes, 0)) FROM Visit
  - SELECT avg(CASE WHEN WaitMinutes IS NULL THEN 0 ELSE WaitMinutes END) FROM Visit
  - SELECT avg(WaitMinutes) FILTER (WaitMinutes IS NOT NULL) FROM Visit
  - SELECT avg(WaitMinutes) FROM Visit WHERE WaitMinutes > 10
  - SELECT avg(WaitMinutes) FROM Visit WHERE (VisitNo - 5000) % 3 > 0
  - SELECT count(*) FROM Patient WHERE BloodGroup <> 'A' OR BloodGroup IS NULL
  - SELECT count(*) FROM Patient WHERE BloodGroup = 'A'
