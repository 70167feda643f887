wrong:
  - sql: |
      WITH m AS (SELECT date_trunc('month', ServedOn) AS m, count(*) AS n FROM Meal WHERE DinerId = 810001 GROUP BY 1)
      SELECT m, lag(n, 1, 0) OVER w AS previous_month FROM m WINDOW w AS (ORDER BY m)
  - sql: |
      SELECT ServedOn::DATE AS d, sum(count(*)) OVER (ORDER BY d ROWS 6 PRECEDING) AS last_7_days FROM Meal WHERE Till = 'Kiosk'
      GROUP BY 1 ORDER BY 1 DESC LIMIT 1
    gives: |
      SELECT count(*) FROM Meal WHERE Till = 'Kiosk' AND ServedOn > (SELECT max(ServedOn) - 7 FROM Meal WHERE Till = 'Kiosk')
  - sql: |
      SELECT DinerId, y, m, n - lag(n) OVER (PARTITION BY DinerId ORDER BY y, m) AS mom
      FROM (SELECT DinerId, year(ServedOn) AS y, month(ServedOn) AS m, count(*) AS n FROM Meal GROUP BY ALL)
  - sql: SELECT m, lead(n) OVER (ORDER BY m) FROM (SELECT strftime(ServedOn, '%Y-%m') AS m, count(*) AS n FROM Meal WHERE DinerId = 810001 GROUP BY 1)
    disclosed: true
right:
  - SELECT m, lag(n) OVER (ORDER BY m) AS previous_month FROM (SELECT date_trunc('month', ServedOn) AS m, count(*) AS n FROM Meal GROUP BY 1)
  - SELECT ServedOn, ServedOn - lag(ServedOn) OVER (ORDER BY ServedOn) AS days_between FROM Meal WHERE DinerId = 810001
  - SELECT ServedOn, lag(Quantity) OVER (ORDER BY ServedOn) AS previous FROM Meal WHERE DinerId = 810001
