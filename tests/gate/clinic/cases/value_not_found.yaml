wrong:
  - sql: SELECT count(*) FROM Vendor WHERE Country = 'germany'
    gives: SELECT 2
  - {sql: "SELECT count(*) FROM Vendor WHERE 'USA' = Country", gives: SELECT 1}
  - {sql: "SELECT count(*) FROM Vendor WHERE Country = 'British'", gives: SELECT 1}
  - {sql: "SELECT count(*) FROM Vendor WHERE Country IN ('Japan', 'Germny')", gives: SELECT 3}
  - {sql: "SELECT count(*) FROM Vendor WHERE lower(City) <> 'Leeds '", gives: SELECT 5}
  - {sql: "SELECT count(*) FROM Vendor WHERE VendorName = 'Helix'", gives: SELECT 1}
  - {sql: "SELECT count(*) FROM Vendor WHERE VendorName LIKE '%pharma%'", gives: SELECT 1}
  - {sql: "WITH v AS (FROM Vendor) SELECT count(*) FROM v WHERE City = 'Germany'", gives: SELECT 2}
  - {sql: "SELECT count(*) FROM Purchase WHERE Urgent = 'Yes'", gives: SELECT 75}
  - {sql: "SELECT count(*) FROM Purchase WHERE Remark = ''", gives: SELECT 100}
  - {sql: "SELECT count(*) FROM Purchase WHERE LotLabel = 'lot b37'", gives: SELECT 1}
  - sql: SELECT count(*), sum(CASE Progress WHEN 'overdue' THEN 1 ELSE 0 END) FROM Purchase
    gives: SELECT count(*) FROM Purchase WHERE Progress = 'Overdue'
  - sql: SELECT count(*) FROM Purchase JOIN Vendor USING (VendorNo) WHERE Remark = 'Kobe'
    gives: SELECT count(*) FROM Purchase WHERE VendorNo = 63
  - {sql: "SELECT count(*) FROM Vendor WHERE Country = 'DE' AND City = 'ulm'", gives: SELECT 1}
  - {sql: "SELECT CASE WHEN City = 'ulm' THEN 'near' ELSE 'far' END, count(*) FROM Vendor GROUP BY 1", gives: SELECT 5}
  - {sql: "SELECT count(*) FROM Vendor WHERE Country IN ('Japan', 'Australia')", disclosed: true}
right:
  - SELECT count(*) FROM Vendor WHERE Country = 'Germany'
  - SELECT count(*) FROM Vendor WHERE Country = 'Australia'
  - SELECT count(*) FROM Vendor WHERE Country IN ('UK', 'United Kingdom')
  - SELECT count(*) FROM Vendor WHERE upper(City) = 'ULM'
  - SELECT count(*) FROM Purchase WHERE Progress NOT IN ('Delivered', 'Void')
  - SELECT count(*) FROM Purchase WHERE Progress = 'Undelivered'
  - SELECT count(*) FROM Purchase WHERE LotLabel = 'Lot B38'
  - SELECT count(*) FROM Purchase WHERE Remark = '' OR Remark IS NULL
