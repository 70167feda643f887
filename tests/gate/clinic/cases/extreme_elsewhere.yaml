wrong:
  - sql: &unreached SELECT PurchaseNo FROM Purchase WHERE OrderedOn < DATE '2022-06-13' AND PurchaseNo = (SELECT max(PurchaseNo) FROM Purchase)
    meant: SELECT max(PurchaseNo) FROM Purchase WHERE OrderedOn < DATE '2022-06-13'
  - sql: |
      SELECT DISTINCT c.ChemistName FROM Chemist c JOIN Basket b ON b.ChemistNo = c.ChemistNo
      WHERE c.ChemistNo = (SELECT max(ChemistNo) FROM Chemist)
    meant: SELECT ChemistName FROM Chemist WHERE ChemistNo = (SELECT max(ChemistNo) FROM Basket)
right:
  - {sql: *unreached, question: "Was the last purchase ordered before 13 June 2022?"}
  - SELECT PurchaseNo FROM Purchase WHERE Quantity > 0 AND NetGBP = (SELECT max(NetGBP) FROM Purchase)
