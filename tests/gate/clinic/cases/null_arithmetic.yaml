wrong:
  - sql: SELECT sum(NetGBP + FreightGBP) FROM Purchase
    gives: SELECT sum(NetGBP) + sum(FreightGBP) FROM Purchase
  - sql: WITH p AS (SELECT PurchaseNo, NetGBP + 1.2 * FreightGBP AS gross FROM Purchase) SELECT * FROM p
    gives: SELECT NetGBP FROM Purchase WHERE PurchaseNo = 400004
  - sql: |
      SELECT VendorNo, a.n + b.n FROM (SELECT VendorNo, sum(Quantity) AS n FROM Purchase GROUP BY 1) a
      LEFT JOIN (SELECT VendorNo, sum(Quantity) AS n FROM Purchase WHERE VendorNo > 62 GROUP BY 1) b USING (VendorNo)
    gives: SELECT sum(Quantity) FROM Purchase WHERE VendorNo = 61
  - {sql: "SELECT LotLabel || Remark FROM Purchase", disclosed: true}
right:
  - SELECT sum(NetGBP + coalesce(FreightGBP, 0)) FROM Purchase
  - SELECT sum(NetGBP + FreightGBP) FROM Purchase WHERE FreightGBP IS NOT NULL
  - SELECT sum(Quantity * FreightGBP) FROM Purchase
  - SELECT PurchaseNo, 10 - Rating FROM Purchase
