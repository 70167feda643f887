wrong:
  - {sql: "SELECT min(HeartRate) FROM Vital", gives: "SELECT min(HeartRate) FROM Vital WHERE HeartRate > 0"}
  - sql: WITH v AS (FROM Vital) SELECT Ward, round(avg(HeartRate), 1) FROM v GROUP BY 1
    gives: SELECT round(avg(HeartRate), 1) FROM Vital WHERE HeartRate > 0 AND Ward = 'North'
  - {sql: "SELECT count(*) FROM Vital WHERE HeartRate < 60", gives: "SELECT count(*) FROM Vital WHERE HeartRate BETWEEN 0 AND 59"}
  - sql: SELECT VitalNo FROM Vital ORDER BY HeartRate, VitalNo LIMIT 3
  - sql: SELECT avg(EndsOn - StartsOn) FROM Contract
    gives: SELECT avg(EndsOn - StartsOn) FROM Contract WHERE year(EndsOn) < 9999
  - sql: SELECT max(EndsOn) FROM Contract
  - {sql: "SELECT sum(HeartRate) / count(*) FROM Vital", gives: "SELECT avg(HeartRate) FROM Vital WHERE HeartRate > 0"}
right:
  - SELECT avg(nullif(HeartRate, -99)) FROM Vital
  - SELECT avg(HeartRate), count(*) FROM Vital WHERE HeartRate <> -99
  - SELECT avg(CASE WHEN HeartRate < 0 THEN NULL ELSE HeartRate END) FROM Vital
  - SELECT avg(HeartRate) FROM Vital WHERE Ward = 'South'
  - SELECT count(HeartRate) FROM Vital WHERE HeartRate = -99
  - SELECT HeartRate, count(*) FROM Vital GROUP BY 1 ORDER BY 1
  - SELECT count(*) FROM Contract WHERE EndsOn > DATE '2024-01-01'
