wrong:
  - sql: SELECT DinerId FROM Diner GROUP BY DinerId ORDER BY count(*) DESC LIMIT 1
  - sql: SELECT MealId, count(DinerId) AS n FROM Meal JOIN Diner USING (DinerId) GROUP BY 1 ORDER BY n DESC LIMIT 3
right:
  - SELECT DinerId FROM Diner JOIN Meal USING (DinerId) GROUP BY DinerId ORDER BY count(*) DESC LIMIT 1
  - SELECT Crew FROM Diner GROUP BY Crew ORDER BY count(*) DESC LIMIT 1
