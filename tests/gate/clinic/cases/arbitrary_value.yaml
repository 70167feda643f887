wrong:
  - sql: SELECT max(Invited), any_value(RoundNo) FROM Screening GROUP BY Season
    gives: SELECT arg_max(RoundNo, Invited) FROM Screening
  - {sql: "SELECT Crew, first(PayPerHour) FROM Diner GROUP BY 1", question: "What is each crew paid?"}
  - {sql: "SELECT any_value(Crew), count(*) FROM Diner", disclosed: true}
right:
  - SELECT DinerId, any_value(DinerName), count(*) FROM Meal JOIN Diner USING (DinerId) GROUP BY 1
  - SELECT Crew, first(DinerName ORDER BY DinerId) FROM Diner GROUP BY 1
  - SELECT Crew, any_value(DinerName) AS example FROM Diner GROUP BY 1
  - SELECT JoinedOn, any_value(Crew) FROM Diner GROUP BY 1
