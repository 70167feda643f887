wrong:
  - sql: |
      WITH m AS (SELECT date_trunc('month', ServedOn) AS m, count(*) AS n FROM Meal WHERE ServedOn >= '2024-01-01' GROUP BY 1)
      SELECT m, n - lag(n) OVER (ORDER BY m) FROM m ORDER BY m DESC LIMIT 1
    gives: SELECT count(*) FILTER (month(ServedOn) = 2) - count(*) FILTER (month(ServedOn) = 1) FROM Meal WHERE year(ServedOn) = 2025
  - sql: SELECT count(*) FILTER (year(ServedOn) = 2025) / count(*) FILTER (year(ServedOn) = 2024) FROM Meal
    gives: &alike |
      SELECT count(*) FILTER (ServedOn >= '2025-01-01') / count(*) FILTER (ServedOn BETWEEN '2024-01-01' AND '2024-03-10') FROM Meal
  - sql: |
      SELECT (SELECT count(*) FROM Meal WHERE ServedOn >= '2025-01-01')
        / (SELECT count(*) FROM Meal WHERE ServedOn >= '2024-01-01' AND ServedOn < '2025-01-01')
    gives: *alike
  - sql: SELECT count(*) FILTER (year(ServedOn) = 2023) / count(*) FILTER (year(ServedOn) = 2022) FROM Meal
right:
  - SELECT count(*) FILTER (year(ServedOn) = 2024) / count(*) FILTER (year(ServedOn) = 2023) FROM Meal
  - SELECT count(*) FILTER (year(ServedOn) = 2025) / count(*) FILTER (year(ServedOn) = 2024) FROM Meal WHERE month(ServedOn) <= 2
  - SELECT date_trunc('month', ServedOn), count(*) FROM Meal GROUP BY 1
