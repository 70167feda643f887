wrong:
  - sql: SELECT VendorName, City FROM Vendor
    question: List the name, country and city of every vendor.
    meant: SELECT VendorName, Country, City FROM Vendor
  - sql: SELECT p.LotLabel FROM Purchase p JOIN Vendor v USING (VendorNo) WHERE Quantity > 28
    question: What are the lot labels and the cities for purchases of more than 28?
    meant: SELECT LotLabel, City FROM Purchase JOIN Vendor USING (VendorNo) WHERE Quantity > 28
right:
  - {sql: "SELECT VendorName, Country, City FROM Vendor", question: "List the name, country and city of every vendor."}
  - {sql: "SELECT VendorName, City || ', ' || Country FROM Vendor", question: "Show the name, city and country of vendors."}
  - {sql: "SELECT VendorName FROM Vendor WHERE City = 'Ulm'", question: "Find the name and city of the vendor in Ulm."}
  - {sql: "SELECT VendorName FROM Vendor", question: "List the names of vendors, whatever their country and city."}
