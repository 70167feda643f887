wrong:
  - sql: SELECT sum(AmountGBP * Quantity) FROM Meal WHERE EntryType = 'sale'
    gives: &sales SELECT sum(AmountGBP) FROM Meal WHERE EntryType = 'sale'
  - sql: SELECT sum(Quantity * 1.2 * AmountGBP) / 1.2 FROM Meal WHERE EntryType = 'sale'
    gives: *sales
  - sql: WITH m AS (SELECT Quantity AS q, Quantity * UnitPriceGBP AS t FROM Meal WHERE EntryType = 'sale') SELECT sum(q * t) FROM m
    gives: *sales
right:
  - SELECT sum(UnitPriceGBP * Quantity) FROM Meal WHERE EntryType = 'sale'
  - SELECT sum(AmountGBP * Quantity) / sum(Quantity) FROM Meal WHERE EntryType = 'sale'
