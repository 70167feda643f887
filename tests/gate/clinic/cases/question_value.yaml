wrong:
  - sql: SELECT count(*) FROM Purchase
    question: How many purchases are overdue?
    gives: &overdue SELECT count(*) FROM Purchase WHERE Progress = 'Overdue'
  - {sql: "SELECT count(*) FROM Purchase WHERE Progress = 'Open'", question: "How many overdue purchases?", gives: *overdue}
  - sql: SELECT sum(NetGBP) FROM Purchase
    question: What did we spend with vendors in Japan?
    gives: SELECT sum(NetGBP) FROM Purchase WHERE VendorNo = 63
  - {sql: "SELECT count(*) FROM Vendor", question: "How many vendors are outside Germany?", gives: SELECT 4}
  - {sql: "SELECT count(*) FROM Purchase", question: "How many purchases have the label 'Lot B37'?", gives: SELECT 1}
right:
  - {sql: "SELECT count(*) FROM Purchase WHERE Progress = 'Overdue'", question: "How many purchases are overdue?"}
  - {sql: "SELECT sum(NetGBP) FROM Purchase WHERE VendorNo = 63", question: "What did we spend in Japan?"}
  - {sql: "SELECT Progress, count(*) FROM Purchase GROUP BY 1", question: "How many are open, and how many overdue?"}
  - {sql: "SELECT count(*) FROM Vendor WHERE Country = 'United Kingdom'", question: "How many vendors are British?"}
  - {sql: "SELECT count(*) FROM Purchase WHERE Progress <> 'Delivered'", question: "How many are still open?"}
