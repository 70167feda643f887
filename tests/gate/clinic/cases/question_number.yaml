wrong:
  - sql: SELECT count(*) FROM Purchase WHERE NetGBP > 300
    question: How many purchases cost more than 800?
    gives: &dear SELECT count(*) FROM Purchase WHERE NetGBP > 800
  - {sql: "SELECT count(*) FROM Purchase WHERE NetGBP < 800", question: "How many cost over £800?", gives: *dear}
  - sql: SELECT count(*) FROM Purchase WHERE Quantity > 20
    question: How many purchases are for twenty or more?
    gives: SELECT count(*) FROM Purchase WHERE Quantity >= 20
  - {sql: "SELECT PurchaseNo FROM Purchase ORDER BY NetGBP DESC, 1 LIMIT 10", question: "The top 3 purchases by cost"}
  - {sql: "SELECT PurchaseNo FROM Purchase ORDER BY NetGBP, 1", question: "The five cheapest purchases"}
right:
  - {sql: "SELECT count(*) FROM Purchase WHERE Quantity > 19", question: "How many are for at least 20?"}
  - {sql: "SELECT count(*) FROM Purchase WHERE NetGBP * 100 > 80000", question: "How many cost more than 800?"}
  - {sql: "SELECT count(*) FROM Purchase WHERE NetGBP <= 800", question: "How many did not cost more than 800?"}
  - {sql: "SELECT count(*) FROM Purchase WHERE NetGBP <= 800", question: "How many cost no more than 800?"}
  - {sql: "SELECT PurchaseNo FROM Purchase ORDER BY NetGBP DESC, 1 LIMIT 3", question: "The top three purchases"}
  - sql: |
      SELECT a.RemedyCode, b.RemedyCode FROM BasketLine a JOIN BasketLine b ON a.BasketNo = b.BasketNo AND a.RemedyCode < b.RemedyCode
      GROUP BY 1, 2 ORDER BY count(*) DESC, 1, 2 LIMIT 1
    question: Which two remedies are most often bought together?
