wrong:
  - sql: SELECT sum(AmountGBP) AS net FROM Meal
    gives: &net SELECT sum(if(EntryType = 'refund', -AmountGBP, AmountGBP)) FROM Meal
  - sql: SELECT sum(t) FROM (SELECT EntryType, sum(Quantity * UnitPriceGBP) AS t FROM Meal GROUP BY 1)
    question: What was our revenue?
    gives: *net
  - {sql: "SELECT sum(AmountGBP) - sum(AmountGBP) FILTER (EntryType = 'refund') AS kept FROM Meal", gives: *net}
  - {sql: "SELECT sum(AmountGBP) FROM Meal WHERE EntryType IN ('sale', 'refund')", gives: *net, disclosed: true}
  - sql: SELECT sum(AmountGBP) AS balance FROM Kitty
    gives: SELECT sum(if(MovementType = 'deposit', AmountGBP, -AmountGBP)) FROM Kitty
right:
  - SELECT EntryType, sum(AmountGBP) AS revenue FROM Meal GROUP BY 1
  - SELECT sum(AmountGBP) AS revenue FROM Meal WHERE EntryType <> 'refund'
  - SELECT sum(AmountGBP) AS refunded FROM Meal WHERE EntryType LIKE 'ref%'
  - SELECT sum(AmountGBP) AS gross_volume FROM Meal
  - SELECT sum(AmountGBP) FROM Kitty
