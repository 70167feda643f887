wrong:
  - {sql: "SELECT sum(DinerId) AS diners FROM Meal", gives: "SELECT count(DISTINCT DinerId) FROM Meal"}
  - {sql: "SELECT sum(d) AS meals FROM (SELECT DinerId AS d FROM Meal)", gives: "SELECT count(*) FROM Meal"}
  - sql: SELECT ClinicNo, sum(VisitNo) FROM Visit GROUP BY 1
    gives: SELECT count(*) FROM Visit WHERE ClinicNo = 11
right:
  - SELECT sum(MealId) AS checksum FROM Meal
  - SELECT max(MealId), sum(CASE WHEN DinerId = 810001 THEN 1 ELSE 0 END) FROM Meal
