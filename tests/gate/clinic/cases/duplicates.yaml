wrong:
  - {sql: "SELECT sum(Kilometres) FROM Transport", gives: "SELECT sum(Kilometres) FROM (SELECT DISTINCT * FROM Transport)"}
  - {sql: "WITH t AS (SELECT TripDate FROM Transport) SELECT count(*) FROM t", gives: SELECT 100}
  - sql: SELECT month(TripDate), count(TripNo) FROM Transport GROUP BY 1
right:
  - SELECT count(*) FROM Patient_at_Clinic
  - SELECT max(Kilometres), count(DISTINCT TripNo) FROM Transport
  - SELECT sum(Kilometres) FROM (SELECT DISTINCT * FROM Transport)
  - SELECT sum(Kilometres) FROM (SELECT DISTINCT ON (TripNo) * FROM Transport)
  - SELECT sum(km) FROM (SELECT TripNo, max(Kilometres) AS km FROM Transport GROUP BY 1)
  - SELECT TripNo, count(*) FROM Transport GROUP BY 1 HAVING count(*) > 1
  - SELECT count(*) - count(DISTINCT TripNo) FROM Transport
  - SELECT sum(Kilometres) FROM Transport WHERE TripNo BETWEEN 2 AND 8
