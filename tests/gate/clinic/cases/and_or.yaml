wrong:
  - sql: SELECT count(*) FROM Purchase WHERE Progress = 'Open' OR Progress = 'Overdue' AND Quantity > 20
    gives: &both SELECT count(*) FROM Purchase WHERE Progress <> 'Delivered' AND Quantity > 20
  - sql: SELECT count(*) FILTER (Quantity > 20 AND Progress = 'Open' OR Progress = 'Overdue') FROM Purchase
    question: How many open or overdue purchases are for more than 20?
    gives: *both
  - sql: SELECT count(*) FROM Purchase p, Vendor v WHERE p.VendorNo = v.VendorNo AND Quantity > 28 OR City = 'Ulm'
    gives: SELECT count(*) FROM Purchase WHERE Quantity > 28 OR VendorNo = 66
  - {sql: "SELECT count(*) FROM Purchase WHERE Urgent = 'Y' AND Quantity > 20 OR Progress = 'Open'", disclosed: true}
right:
  - SELECT count(*) FROM Purchase WHERE Progress = 'Open' OR (Progress = 'Overdue' AND Quantity > 20)
  - SELECT count(*) FROM Purchase WHERE Progress = 'Open' AND Urgent = 'Y' OR Urgent = 'N' AND Progress = 'Overdue'
  - SELECT count(*) FROM Purchase WHERE Quantity < 3 OR Quantity > 10 AND Quantity < 20
  - sql: SELECT count(*) FROM Purchase WHERE Progress = 'Overdue' OR Progress = 'Open' AND Quantity > 20
    question: Count all that are overdue, together with the large ones that are open.
