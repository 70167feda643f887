wrong:
  - sql: SELECT max(n) FROM (SELECT count(*) AS n FROM Meal GROUP BY extract(month FROM ServedOn))
    gives: SELECT max(n) FROM (SELECT count(*) AS n FROM Meal GROUP BY date_trunc('month', ServedOn))
  - sql: SELECT strftime(ServedOn, '%m') AS m, count(*) FROM Meal GROUP BY m ORDER BY m
    question: Show the monthly trend of meals.
    gives: &march SELECT count(*) FROM Meal WHERE ServedOn >= '2025-03-01'
  - {sql: "WITH m AS (SELECT monthname(ServedOn) AS m FROM Meal) SELECT m, count(*) FROM m GROUP BY m", gives: *march, disclosed: true}
  - {sql: "SELECT date_part('quarter', ServedOn), count(*) FROM Meal GROUP BY 1", disclosed: true}
right:
  - SELECT year(ServedOn), month(ServedOn), count(*) FROM Meal GROUP BY ALL
  - SELECT month(ServedOn), count(*) FROM Meal WHERE year(ServedOn) = 2023 GROUP BY 1
  - SELECT month(ServedOn), count(*) FROM Meal WHERE ServedOn >= '2024-06-01' GROUP BY 1
  - SELECT month(ServedOn) AS month_of_year, count(*) FROM Meal GROUP BY 1
