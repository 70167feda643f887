wrong:
  - sql: SELECT max(AppVersion) FROM Diner
  - {sql: "SELECT count(*) FROM Diner WHERE AppVersion >= '9.0.0'", gives: "SELECT count(*) FROM Diner WHERE (DinerId - 810000) % 12 >= 8"}
  - sql: SELECT count(*) FROM (SELECT strftime(ServedOn, '%d/%m/%Y') AS d FROM Meal) WHERE d BETWEEN '15/01/2025' AND '20/02/2025'
    gives: SELECT count(*) FROM Meal WHERE ServedOn BETWEEN '2025-01-15' AND '2025-02-20'
  - sql: SELECT strftime(ServedOn, '%b %Y') AS m, count(*) FROM Meal GROUP BY 1 ORDER BY m DESC LIMIT 1
    gives: SELECT count(*) FROM Meal WHERE ServedOn >= '2025-03-01'
  - sql: SELECT year(ServedOn) || '-' || month(ServedOn) AS m, sum(count(*)) OVER (ORDER BY m) FROM Meal GROUP BY 1
    gives: SELECT count(*) FROM Meal WHERE ServedOn < '2022-08-01'
  - {sql: "SELECT max(year(ServedOn)::VARCHAR || '-' || month(ServedOn)::VARCHAR) FROM Meal WHERE year(ServedOn) = 2023"}
  - {sql: "SELECT dayname(ServedOn) AS d, count(*) FROM Meal GROUP BY 1 ORDER BY 1", disclosed: true}
  - {sql: "SELECT count(*) FROM (SELECT Invited::VARCHAR AS t FROM Screening) WHERE t > '100'", gives: SELECT 10}
right:
  - SELECT max(strftime(ServedOn, '%Y-%m')), min(DinerName) FROM Meal JOIN Diner USING (DinerId)
  - SELECT AppVersion FROM Diner WHERE AppVersion LIKE '9.%' ORDER BY 1
  - {sql: "SELECT DISTINCT dayname(ServedOn) FROM Meal ORDER BY 1", question: "List the days alphabetically."}
