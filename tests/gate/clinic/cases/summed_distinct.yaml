wrong:
  - sql: SELECT sum(n) FROM (SELECT ServedOn, count(DISTINCT DinerId) AS n FROM Meal GROUP BY 1)
    gives: &diners SELECT count(DISTINCT DinerId) FROM Meal
  - sql: |
      WITH m AS (SELECT year(ServedOn) AS y, Till, count(*) AS meals, count(DISTINCT DinerId) AS diners FROM Meal GROUP BY ALL)
      SELECT y, sum(meals) AS meals, sum(diners) AS diners FROM m GROUP BY y
    gives: SELECT count(DISTINCT DinerId) FROM Meal WHERE year(ServedOn) = 2025
  - sql: SELECT max(n), sum(n) AS unique_diners FROM (SELECT count(DISTINCT DinerId) AS n FROM Meal GROUP BY Till)
    gives: *diners
  - sql: SELECT sum(n) FROM (SELECT count(DISTINCT DinerId) FILTER (Quantity = 4 AND UnitPriceGBP < 3) AS n FROM Meal GROUP BY Till)
    gives: SELECT count(DISTINCT DinerId) FROM Meal WHERE Quantity = 4 AND UnitPriceGBP < 3
  - {sql: "SELECT sum(UniqueGivers) FROM Kitty", disclosed: true}
right:
  - SELECT sum(n) FROM (SELECT Till, count(DISTINCT MealId) AS n FROM Meal GROUP BY 1)
  - SELECT sum(n) FROM (SELECT Crew, count(DISTINCT DinerId) AS n FROM Meal JOIN Diner USING (DinerId) GROUP BY 1)
  - SELECT sum(n) / count(*) FROM (SELECT ServedOn, count(DISTINCT DinerId) AS n FROM Meal GROUP BY 1)
  - SELECT sum(n) AS diner_days FROM (SELECT ServedOn, count(DISTINCT DinerId) AS n FROM Meal GROUP BY 1)
