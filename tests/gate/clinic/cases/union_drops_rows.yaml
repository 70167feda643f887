wrong:
  - sql: SELECT sum(AmountGBP) FROM (SELECT AmountGBP FROM Kitty UNION SELECT PayPerHour FROM Diner)
    gives: SELECT sum(AmountGBP) + (SELECT sum(PayPerHour) FROM Diner) FROM Kitty
  - sql: |
      WITH k AS (SELECT AmountGBP FROM Kitty WHERE MovementType = 'deposit' UNION SELECT AmountGBP FROM Kitty WHERE AmountGBP > 9)
      SELECT sum(AmountGBP) FROM k
    gives: SELECT sum(AmountGBP) FROM Kitty WHERE MovementType = 'deposit' OR AmountGBP > 9
  - sql: SELECT count(*) FROM (SELECT 'diner' AS kind, Crew FROM Diner UNION SELECT 'meal', Till FROM Meal)
    gives: SELECT 930
  - {sql: "SELECT Crew, count(*) FROM (SELECT Crew FROM Diner UNION SELECT Till FROM Meal) GROUP BY 1", gives: SELECT 22}
  - {sql: "SELECT AmountGBP FROM Kitty UNION SELECT PayPerHour FROM Diner", disclosed: true}
right:
  - SELECT count(*) FROM (SELECT Crew FROM Diner UNION SELECT Till FROM Meal)
  - SELECT count(*) FROM (SELECT DinerId FROM Meal WHERE Till = 'Hall' UNION SELECT DinerId FROM Meal WHERE Quantity = 1)
  - SELECT max(AmountGBP) FROM (SELECT AmountGBP FROM Kitty UNION SELECT PayPerHour FROM Diner)
  - |
    SELECT sum(AmountGBP) FROM (
      SELECT KittyId, AmountGBP FROM Kitty WHERE MovementType = 'deposit' UNION SELECT KittyId, AmountGBP FROM Kitty WHERE AmountGBP > 9)
