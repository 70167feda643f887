wrong:
  - sql: SELECT count(*) FROM Purchase
    question: How many urgent purchases are there?
    meant: SELECT count(*) FROM Purchase WHERE Urgent = 'Y'
  - sql: SELECT sum(WordCount) FROM Note
    question: How long are the non-deleted notes together?
    meant: SELECT sum(WordCount) FROM Note WHERE NOT IsDeleted
  - sql: SELECT VendorName, count(PurchaseNo) FROM Vendor LEFT JOIN Purchase USING (VendorNo) GROUP BY 1
    question: Count the urgent purchases from each vendor.
    meant: SELECT VendorName, count(*) FILTER (Urgent = 'Y') FROM Vendor JOIN Purchase USING (VendorNo) GROUP BY 1
right:
  - {sql: "SELECT count(*) FROM Purchase WHERE Urgent = 'Y'", question: "How many urgent purchases are there?"}
  - {sql: "SELECT count(*) FROM Purchase", question: "This is urgent: how many purchases are there?"}
  - {sql: "SELECT count(*) FROM Note", question: "How many notes are there, including deleted notes?"}
