wrong:
  - sql: SELECT avg(a) AS overall_pay FROM (SELECT Crew, avg(PayPerHour) AS a FROM Diner GROUP BY 1)
    gives: &pay SELECT avg(PayPerHour) FROM Diner
  - sql: WITH c AS (SELECT round(avg(PayPerHour), 2) AS a FROM Diner GROUP BY Crew) SELECT avg(a) FROM c
    question: What does a diner earn on average?
    gives: *pay
  - {sql: "SELECT avg(a) FROM (SELECT avg(PayPerHour) AS a FROM Diner GROUP BY Crew)", disclosed: true}
  - sql: SELECT avg(a) FROM (SELECT avg(PayPerHour) AS a FROM Diner GROUP BY Crew)
    question: What is the average pay of a typical crew?
    disclosed: true
right:
  - SELECT avg(a) AS unweighted_pay FROM (SELECT avg(PayPerHour) AS a FROM Diner GROUP BY Crew)
  - SELECT avg(n) FROM (SELECT count(*) AS n FROM Diner GROUP BY Crew)
  - SELECT sum(a * n) / sum(n) FROM (SELECT avg(PayPerHour) AS a, count(*) AS n FROM Diner GROUP BY Crew)
