wrong:
  - sql: SELECT count(*) FROM Vendor WHERE Country = 'Peru'
    gives: SELECT 6
  - sql: SELECT sum(NetGBP) FROM Purchase WHERE Urgent = 'Y' AND OrderedOn >= '2031-01-01'
    gives: SELECT sum(NetGBP) FROM Purchase WHERE Urgent = 'Y'
  - sql: SELECT VendorNo FROM Purchase GROUP BY 1 HAVING count(*) > 500
  - sql: SELECT count(*), count(*) FILTER (year(OrderedOn) = 2031) FROM Purchase
right:
  - SELECT count(*) FROM Vendor WHERE Country = 'Japan'
  - SELECT Urgent, count(*) FILTER (Quantity > 500) FROM Purchase GROUP BY 1
  - {sql: "SELECT * FROM Purchase WHERE Quantity < 0", question: "Are there any negative quantities?"}
