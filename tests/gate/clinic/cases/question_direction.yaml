wrong:
  - sql: SELECT NetGBP FROM Purchase ORDER BY NetGBP DESC LIMIT 1
    question: What did the cheapest purchase cost?
    gives: &least SELECT min(NetGBP) FROM Purchase
  - {sql: "SELECT max(NetGBP) FROM Purchase", question: "What is the lowest cost?", gives: *least}
  - {sql: "SELECT PurchaseNo FROM Purchase QUALIFY rank() OVER (ORDER BY OrderedOn) = 1", question: "The most recent purchase", gives: SELECT 400150}
  - {sql: "SELECT PurchaseNo FROM Purchase ORDER BY OrderedOn", question: "Purchases in descending order of date"}
right:
  - {sql: "SELECT PurchaseNo FROM Purchase ORDER BY OrderedOn LIMIT 1", question: "Which purchase has waited longest?"}
  - {sql: "SELECT PurchaseNo FROM Purchase ORDER BY OrderedOn LIMIT 1", question: "Which purchase is the oldest?"}
  - {sql: "SELECT max(Age) FROM Patient", question: "How old is the oldest patient?"}
  - {sql: "SELECT max(NetGBP) FROM Purchase WHERE Quantity >= 5", question: "The highest cost of at least 5 items"}
