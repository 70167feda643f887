wrong:
  - sql: SELECT year(ServedOn), week(ServedOn), count(*) FROM Meal GROUP BY 1, 2
  - sql: SELECT strftime(ServedOn, '%Y-W%V'), count(*) FROM Meal GROUP BY 1
  - sql: SELECT count(*) FROM Meal WHERE extract(year FROM ServedOn) = 2024 AND extract(week FROM ServedOn) = 1
    gives: SELECT count(*) FROM Meal WHERE ServedOn BETWEEN '2024-01-01' AND '2024-01-07'
right:
  - SELECT isoyear(ServedOn), week(ServedOn), count(*) FROM Meal GROUP BY 1, 2
  - SELECT strftime(ServedOn, '%Y-%W'), count(*) FROM Meal GROUP BY 1
  - SELECT year(ServedOn), week(ServedOn), count(*) FROM Meal WHERE month(ServedOn) = 6 GROUP BY 1, 2
