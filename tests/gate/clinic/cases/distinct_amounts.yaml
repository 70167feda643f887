wrong:
  - {sql: "SELECT sum(DISTINCT Quantity) FROM Purchase", gives: SELECT sum(Quantity) FROM Purchase}
  - {sql: "SELECT sum(DISTINCT Age) FROM Patient JOIN District USING (DistrictNo)", gives: SELECT sum(Age) FROM Patient}
right:
  - SELECT avg(DISTINCT Quantity) AS mean_of_different_sizes FROM Purchase
  - SELECT sum(DISTINCT Quantity) FROM Purchase WHERE PurchaseNo = 400001
