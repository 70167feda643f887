wrong:
  - sql: SELECT count(*) FILTER (Progress = 'Open') AS open_ones, count(*) FILTER (Progress = 'Open') AS overdue_ones FROM Purchase
    gives: SELECT count(*) FROM Purchase WHERE Progress = 'Overdue'
  - sql: SELECT count_if(year(OrderedOn) = 2023) AS in_2023, count_if(year(OrderedOn) = 2023) AS in_2024 FROM Purchase
    gives: SELECT count(*) FROM Purchase WHERE year(OrderedOn) = 2024
  - sql: SELECT min(NetGBP) AS min_net, min(NetGBP) AS max_net FROM Purchase
    gives: SELECT max(NetGBP) FROM Purchase
  - sql: SELECT sum(NetGBP) AS net, sum(NetGBP) AS freight FROM Purchase
    gives: SELECT sum(FreightGBP) FROM Purchase
  - {sql: "SELECT sum(Quantity) AS ordered, sum(Quantity) AS received FROM Purchase", disclosed: true}
right:
  - SELECT sum(NetGBP) AS net, sum(FreightGBP) AS freight FROM Purchase
  - SELECT VendorNo AS a, VendorNo AS b, count(*) FROM Purchase GROUP BY 1
