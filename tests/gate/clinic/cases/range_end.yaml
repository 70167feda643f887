wrong:
  - sql: SELECT count(*) FROM Alarm WHERE RaisedAt <= '2024-05-31'
    gives: SELECT count(*) FROM Alarm WHERE RaisedAt < '2024-06-01'
  - sql: SELECT count(*) FROM Visit WHERE ArrivedAt BETWEEN DATE '2024-03-01' AND DATE '2024-03-20'
    gives: &march SELECT count(*) FROM Visit WHERE ArrivedAt >= '2024-03-01' AND ArrivedAt < '2024-03-21'
  - {sql: "SELECT count(*) FROM Visit WHERE ArrivedAt >= '2024-03-01' AND '2024-03-20 00:00:00' >= ArrivedAt", gives: *march}
  - sql: |
      WITH span AS (SELECT min(FiledOn) AS a, max(FiledOn) AS z FROM Claim)
      SELECT count(*) FROM Visit, span WHERE ArrivedAt BETWEEN a AND z
    gives: *march
  - sql: SELECT count(*) FROM Visit WHERE ArrivedAt = '2024-03-20'
    gives: SELECT count(*) FROM Visit WHERE ArrivedAt::DATE = '2024-03-20'
right:
  - *march
  - SELECT count(*) FROM Visit WHERE ArrivedAt::DATE BETWEEN '2024-03-01' AND '2024-03-20'
  - SELECT count(*) FROM Visit WHERE date_trunc('day', ArrivedAt) <= '2024-03-20'
  - SELECT count(*) FROM Visit WHERE ArrivedAt BETWEEN '2024-03-01' AND '2024-03-20 23:59:59'
  - SELECT count(*) FROM Visit WHERE ArrivedAt BETWEEN '2024-03-01' AND '2024-04-01'
  - SELECT count(*) FROM Claim WHERE FiledOn <= '2024-03-10'
