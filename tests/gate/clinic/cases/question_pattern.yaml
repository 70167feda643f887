wrong:
  - sql: SELECT VendorName FROM Vendor WHERE VendorName LIKE 'P%'
    question: Which vendors have a P in their name?
    meant: SELECT VendorName FROM Vendor WHERE VendorName LIKE '%P%'
  - sql: SELECT VendorName FROM Vendor WHERE VendorName LIKE '%P%'
    question: Which vendors' names start with P?
    meant: SELECT VendorName FROM Vendor WHERE VendorName LIKE 'P%'
right:
  - {sql: "SELECT VendorName FROM Vendor WHERE VendorName LIKE 'P%'", question: "Which names begin with P?"}
  - {sql: "SELECT VendorName FROM Vendor WHERE VendorName LIKE 'P%'", question: "Which start with P, or contain it first?"}
  - {sql: "SELECT VendorName FROM Vendor WHERE VendorName LIKE '%Labs'", question: "Which vendors are labs?"}
