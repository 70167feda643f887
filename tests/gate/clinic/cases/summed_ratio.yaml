wrong:
  - sql: SELECT sum(rate) FROM (SELECT Season, sum(Attended) / sum(Invited) AS rate FROM Screening GROUP BY 1)
    gives: &rate SELECT sum(Attended) / sum(Invited) FROM Screening
  - {sql: "SELECT sum(Attended / nullif(Invited, 0)) AS attendance_rate FROM Screening", gives: *rate}
  - sql: SELECT sum(a) AS avg_pay FROM (SELECT avg(PayPerHour) AS a FROM Diner GROUP BY Crew)
    gives: SELECT avg(PayPerHour) FROM Diner
  - {sql: "SELECT sum(a) AS one_of_each FROM (SELECT avg(PayPerHour) AS a FROM Diner GROUP BY Crew)", disclosed: true}
right:
  - SELECT sum(pct) FROM (SELECT count(*) / sum(count(*)) OVER () AS pct FROM Diner GROUP BY Crew)
  - SELECT sum(pct) FROM (SELECT count(*) / (SELECT count(*) FROM Diner) AS pct FROM Diner GROUP BY Crew)
  - SELECT sum(Invited / t.n) AS pct FROM Screening, (SELECT sum(Invited) AS n FROM Screening) AS t
  - SELECT sum(PayPerHour / 60) AS per_minute FROM Diner
