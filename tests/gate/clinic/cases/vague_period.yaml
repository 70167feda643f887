wrong:
  - sql: SELECT count(*) FROM Meal
    question: How many meals have we served recently?
    gives: SELECT count(*) FROM Meal WHERE ServedOn > DATE '2025-03-10' - 30
  - {sql: "SELECT Crew, count(*) FROM Diner JOIN Meal USING (DinerId) GROUP BY 1", question: "Which crews eat here these days?"}
right:
  - {sql: "SELECT count(*) FROM Meal WHERE ServedOn > '2025-02-01'", question: "How many meals have we served recently?"}
  - {sql: "SELECT max(MealId) FROM Meal", question: "Which is the most recent meal?"}
