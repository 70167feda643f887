wrong:
  - sql: SELECT sum(QuantityOnHand) FROM Stock
    gives: &last SELECT sum(QuantityOnHand) FROM Stock WHERE CountedOn = '2024-06-20'
  - {sql: "SELECT month(CountedOn), sum(QuantityOnHand) FROM Stock GROUP BY 1", gives: *last}
  - {sql: "SELECT sum(q) FROM (SELECT CountedOn, sum(QuantityOnHand) AS q FROM Stock GROUP BY 1)", gives: *last}
  - sql: SELECT ItemNo, sum(QuantityOnHand) FROM Stock WHERE CountedOn < '2024-06-10' GROUP BY 1
    gives: SELECT QuantityOnHand FROM Stock WHERE ItemNo = 2 AND CountedOn = '2024-06-09'
  - sql: SELECT CountedOn, sum(QuantityOnHand) OVER (PARTITION BY ItemNo ORDER BY CountedOn) FROM Stock
  - {sql: "SELECT sum(AttendanceRate) FROM Screening", gives: "SELECT sum(Attended) / sum(Invited) FROM Screening"}
  - {sql: "SELECT sum(DiscountPct) FROM Visit", gives: "SELECT avg(DiscountPct) FROM Visit"}
right:
  - SELECT CountedOn, sum(QuantityOnHand) FROM Stock GROUP BY 1
  - SELECT ItemNo, avg(QuantityOnHand), max(QuantityOnHand) FROM Stock GROUP BY 1
  - SELECT sum(QuantityOnHand) / count(DISTINCT CountedOn) FROM Stock
  - SELECT avg(q) FROM (SELECT sum(QuantityOnHand) AS q FROM Stock GROUP BY CountedOn)
  - SELECT sum(q) FROM (SELECT arg_max(QuantityOnHand, CountedOn) AS q FROM Stock GROUP BY ItemNo)
  - |
    SELECT sum(QuantityOnHand) FROM (
      FROM Stock WHERE day(CountedOn) < 9 + ItemNo QUALIFY row_number() OVER (PARTITION BY ItemNo ORDER BY CountedOn DESC) = 1)
  - SELECT sum(CASE CountedOn WHEN '2024-06-20' THEN QuantityOnHand ELSE 0 END) FROM Stock
  - SELECT sum(d) FROM (SELECT QuantityOnHand - lag(QuantityOnHand) OVER (PARTITION BY ItemNo ORDER BY CountedOn) AS d FROM Stock)
  - SELECT sum(AttendanceRate * Invited) / sum(Invited) FROM Screening
  - SELECT sum(PayPerHour) FROM Diner
