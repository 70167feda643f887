wrong:
  - {sql: "SELECT sum(Posts) FROM Staffing", gives: SELECT 240}
  - {sql: "WITH s AS (SELECT Posts FROM Staffing) SELECT avg(Posts) FROM s", gives: SELECT 40}
  - {sql: "SELECT count(*) FROM Staffing", gives: SELECT 6}
  - {sql: "SELECT Team, Posts / sum(Posts) OVER () FROM Staffing", gives: SELECT 0.5}
  - {sql: "SELECT Team, Posts FROM Staffing ORDER BY Posts DESC LIMIT 1", gives: SELECT 120}
right:
  - SELECT sum(Posts) FROM Staffing WHERE Team NOT LIKE '%Total'
  - SELECT sum(Posts) FROM Staffing WHERE Team = 'Grand Total'
  - SELECT Team, sum(Posts) FROM Staffing GROUP BY 1 ORDER BY 2
  - SELECT min(Posts) FROM Staffing
  - FROM Staffing
