wrong:
  - {sql: "SELECT count(*) FROM (SELECT * FROM Meal LIMIT 200)", gives: SELECT 900}
  - sql: WITH m AS (SELECT MealId FROM Meal LIMIT 5) SELECT MealId FROM m ORDER BY MealId DESC
    gives: SELECT max(MealId) FROM Meal
  - {sql: "SELECT count(*) FROM Meal WHERE DinerId IN (SELECT DinerId FROM Diner LIMIT 10)", gives: SELECT 900}
  - {sql: "SELECT count(*) FROM (SELECT * FROM Meal ORDER BY MealId LIMIT 500)", gives: SELECT 900, disclosed: true}
  - sql: SELECT MealId FROM (SELECT MealId, Till FROM Meal ORDER BY MealId DESC LIMIT 8) WHERE Till = 'Kiosk'
    question: What are the last 8 meals at the kiosk?
    disclosed: true
right:
  - SELECT count(*) FROM (SELECT * FROM Meal LIMIT 1000)
  - SELECT count(*) FROM (SELECT * FROM Meal LIMIT 100) AS meal_sample
  - SELECT sum(Invited) FROM (SELECT Invited FROM Screening ORDER BY Invited DESC LIMIT 3)
  - SELECT MealId FROM (SELECT * FROM Meal LIMIT 10)
  - SELECT count(*) FROM Meal WHERE DinerId = (SELECT DinerId FROM Diner WHERE DinerName = 'Diner 7' LIMIT 1)
