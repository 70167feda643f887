wrong:
  - {sql: "SELECT DinerId FROM Diner ORDER BY JoinedOn DESC LIMIT 1", gives: SELECT 810003}
  - {sql: "SELECT JoinedOn, DinerId FROM Diner ORDER BY 1 DESC FETCH FIRST 2 ROWS ONLY", gives: SELECT 810003}
  - {sql: "SELECT DinerId FROM Diner QUALIFY row_number() OVER (PARTITION BY Crew ORDER BY JoinedOn DESC) = 1", gives: SELECT 810003}
  - sql: WITH r AS (SELECT DinerId, row_number() OVER (ORDER BY JoinedOn DESC) AS n FROM Diner) SELECT DinerId FROM r WHERE n <= 2
  - sql: SELECT count(*) FROM Meal WHERE DinerId = (SELECT DinerId FROM Diner ORDER BY JoinedOn DESC LIMIT 1)
    gives: SELECT count(*) FROM Meal WHERE DinerId <= 810003
  - sql: SELECT PayPerHour, count(*) AS n FROM Diner GROUP BY 1 ORDER BY n DESC LIMIT 1
right:
  - SELECT DinerId FROM Diner ORDER BY JoinedOn DESC LIMIT 3
  - SELECT JoinedOn FROM Diner ORDER BY JoinedOn DESC LIMIT 1
  - SELECT Crew FROM Diner ORDER BY JoinedOn DESC LIMIT 1
  - SELECT DinerName FROM Diner ORDER BY JoinedOn DESC, DinerId LIMIT 1
