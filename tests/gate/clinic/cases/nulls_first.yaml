wrong:
  - {sql: "SELECT Rating FROM Diner ORDER BY Rating DESC NULLS FIRST LIMIT 3", gives: &best "SELECT max(Rating) FROM Diner"}
  - {sql: "SELECT Rating FROM Diner QUALIFY rank() OVER (ORDER BY Rating DESC NULLS FIRST) = 1", gives: *best}
  - {sql: "SELECT Rating FROM Diner ORDER BY Rating NULLS FIRST LIMIT 1", disclosed: true}
right:
  - SELECT Rating FROM Diner ORDER BY Rating DESC LIMIT 3
  - SELECT Rating FROM Diner WHERE Rating > 0 ORDER BY Rating DESC NULLS FIRST LIMIT 3
  - SELECT Rating FROM Diner ORDER BY Rating DESC NULLS FIRST
