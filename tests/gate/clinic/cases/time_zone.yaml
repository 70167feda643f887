wrong:
  - sql: SELECT date_trunc('day', RaisedAt), count(*) FROM Alarm GROUP BY 1
  - sql: SELECT strftime(RaisedAt, '%Y-%m'), count(*) FROM Alarm GROUP BY ALL
  - sql: WITH a AS (SELECT RaisedAt AS t FROM Alarm) SELECT extract(hour FROM t), count(*) FROM a GROUP BY 1
  - sql: SELECT date_part('dow', RaisedAt), count(*) FROM Alarm GROUP BY 1
  - sql: SELECT count(*) FROM Alarm WHERE RaisedAt >= '2024-06-01'
right:
  - SELECT (RaisedAt AT TIME ZONE 'Australia/Brisbane')::DATE, count(*) FROM Alarm GROUP BY 1
  - SELECT hour(timezone('UTC', RaisedAt)), count(*) FROM Alarm GROUP BY 1
  - SELECT count(*) FROM Alarm WHERE RaisedAt < '2024-06-01 00:00:00+10'
  - SELECT year(RaisedAt), count(*), max(RaisedAt) - min(RaisedAt) FROM Alarm GROUP BY 1
  - SELECT ArrivedAt::DATE, count(*) FROM Visit GROUP BY 1
