wrong:
  - sql: SELECT sum(Quantity) FROM Purchase WHERE year(OrderedOn) = 2022
    question: &asked What quantity did we order in 2023?
    gives: &that_year SELECT sum(Quantity) FROM Purchase WHERE year(OrderedOn) = 2023
  - {sql: "SELECT sum(Quantity) FROM Purchase WHERE OrderedOn >= '2022-01-01' AND OrderedOn < '2023-01-01'", question: *asked, gives: *that_year}
  - {sql: "SELECT sum(Quantity) FROM Purchase", question: *asked, gives: *that_year}
  - sql: SELECT count(*) FROM Purchase WHERE OrderedOn >= DATE '2023-01-01'
    question: How many purchases came after 2023?
    gives: SELECT count(*) FROM Purchase WHERE year(OrderedOn) > 2023
right:
  - {sql: "SELECT sum(Quantity) FROM Purchase WHERE OrderedOn > '2022-12-31' AND OrderedOn < '2024-01-01'", question: *asked}
  - {sql: "SELECT sum(Quantity) FROM Purchase WHERE strftime(OrderedOn, '%Y-%m') LIKE '2023%'", question: *asked}
  - {sql: "SELECT count(*) FROM Purchase WHERE OrderedOn >= '2024-01-01'", question: "How many came after 2023?"}
  - {sql: "SELECT count(*) FROM Purchase WHERE year(OrderedOn) = 2022", question: "How many came in the year before 2023?"}
