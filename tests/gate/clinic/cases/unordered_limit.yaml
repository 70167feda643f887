wrong:
  - sql: SELECT RoundNo, Invited FROM Screening LIMIT 1
    question: Which round invited the most people?
    gives: SELECT max(Invited) FROM Screening
  - sql: SELECT DinerId, count(*) FROM Meal GROUP BY 1 LIMIT 3
    question: Who are the top 3 diners?
    gives: SELECT max(n) FROM (SELECT count(*) AS n FROM Meal GROUP BY DinerId)
  - {sql: "SELECT DinerId, count(*) FROM Meal GROUP BY 1 LIMIT 3", disclosed: true}
right:
  - SELECT * FROM Meal LIMIT 5
  - {sql: "SELECT Crew, count(*) FROM Diner GROUP BY 1 LIMIT 10", question: "Which crews are the largest?"}
  - sql: SELECT RoundNo, Invited FROM Screening WHERE Invited = (SELECT max(Invited) FROM Screening) LIMIT 1
    question: Which round invited the most people?
