wrong:
  - sql: SELECT VendorNo, count(*) FROM Purchase GROUP BY 1
    question: List the name of each vendor with its count of purchases.
  - {sql: "SELECT VendorNo FROM Vendor WHERE City = 'Ulm'", question: "What is the name of the vendor in Ulm?"}
right:
  - {sql: "SELECT VendorNo, VendorName FROM Vendor", question: "What are the names of the vendors?"}
  - {sql: "SELECT VendorNo, count(*) FROM Purchase GROUP BY 1", question: "How many purchases does each vendor have?"}
