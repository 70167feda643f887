wrong:
  - sql: SELECT DinerName, count(*) FROM Meal JOIN Diner USING (DinerId) GROUP BY 1
    gives: &one SELECT count(*) FROM Meal WHERE DinerId = 810030
  - sql: |
      WITH m AS (SELECT upper(d.DinerName) AS who, MealId FROM Meal AS m, Diner AS d WHERE d.DinerId = m.DinerId)
      SELECT who, count(MealId) FROM m GROUP BY ALL
    gives: *one
  - sql: SELECT DinerName, sum(n) FROM Diner JOIN (SELECT DinerId, count(*) AS n FROM Meal GROUP BY 1) USING (DinerId) GROUP BY 1
    gives: *one
right:
  - SELECT DinerName, count(*) FROM Diner GROUP BY 1 HAVING count(*) > 1
  - SELECT DinerName, count(*) FROM Meal JOIN Diner USING (DinerId) GROUP BY DinerName, Meal.DinerId
  - SELECT DinerName, count(*) FROM Meal JOIN Diner USING (DinerId) WHERE Crew = 'Wards' GROUP BY 1
  - SELECT Crew, count(*) FROM Meal JOIN Diner USING (DinerId) GROUP BY 1
