wrong:
  - sql: SELECT sum(NetGBP) FROM Purchase
    question: What is the average cost of a purchase?
    gives: &mean SELECT avg(NetGBP) FROM Purchase
  - {sql: "SELECT sum(NetGBP) AS avg_net FROM Purchase", gives: *mean}
  - {sql: "SELECT avg(NetGBP) FROM Purchase", question: "What is the total cost?", gives: SELECT sum(NetGBP) FROM Purchase}
  - {sql: "SELECT count(*) FROM Purchase", question: "What is the total quantity?", gives: SELECT sum(Quantity) FROM Purchase}
  - {sql: "SELECT count(*) FROM Purchase GROUP BY VendorNo HAVING count(*) > 1", question: "How many vendors have repeat purchases?", gives: SELECT 6}
  - {sql: "SELECT max(NetGBP) FROM Purchase GROUP BY Urgent", question: "What is the highest cost?", gives: SELECT max(NetGBP) FROM Purchase}
  - sql: SELECT count(WordCount) FROM Note WHERE NOT IsDeleted
    question: How many words do the notes have?
    meant: SELECT sum(WordCount) FROM Note WHERE NOT IsDeleted
right:
  - {sql: "SELECT sum(NetGBP) / count(*) FROM Purchase", question: "What is the average cost?"}
  - {sql: "SELECT avg(n) FROM (SELECT sum(NetGBP) AS n FROM Purchase GROUP BY VendorNo)", question: "The average total by vendor"}
  - {sql: "SELECT count(*) FROM Purchase GROUP BY Urgent", question: "How many purchases are there for each urgency?"}
  - {sql: "SELECT count(*) FROM Purchase", question: "What is the total number of purchases?"}
