wrong:
  - {sql: "SELECT avg(AttendanceRate) FROM Screening", gives: &overall SELECT sum(Attended) / sum(Invited) FROM Screening, disclosed: true}
  - {sql: "SELECT avg(r) FROM (SELECT Attended::DOUBLE / nullif(Invited, 0) AS r FROM Screening)", gives: *overall, disclosed: true}
  - {sql: "SELECT avg(CASE WHEN Invited > 0 THEN Attended / Invited END) FROM Screening", gives: *overall, disclosed: true}
  - sql: SELECT Season, avg(100.0 * Attended / Invited) FROM Screening GROUP BY 1
    gives: SELECT 100 * sum(Attended) / sum(Invited) FROM Screening WHERE Season = 'Spring'
    disclosed: true
  - sql: SELECT avg(r) FROM (SELECT sum(Attended) / sum(Invited) AS r FROM Screening GROUP BY RoundNo % 3)
    gives: *overall
    disclosed: true
  - {sql: "SELECT avg(AttendanceRate) AS overall_rate FROM Screening", gives: *overall}
right:
  - *overall
  - SELECT avg(Attended / 7) FROM Screening
  - SELECT RoundNo, avg(AttendanceRate) FROM Screening GROUP BY 1
  - SELECT avg(ClaimAmount / CASE CurrencyCode WHEN 'JPY' THEN 190 WHEN 'CHF' THEN 1.1 ELSE 1 END) FROM Claim
