wrong:
  - sql: &second SELECT count(*) FROM Visit WHERE extract(quarter FROM ArrivedAt) = 2
    question: How many visits were there in the second quarter?
    rules: &april [{fiscal_year_starts: 4}]
    gives: &fiscal SELECT count(*) FROM Visit WHERE month(ArrivedAt) IN (7, 8, 9)
  - {sql: "SELECT count(*) FROM Visit WHERE ArrivedAt >= '2024-04-01' AND ArrivedAt < '2024-07-01'", question: "Visits in Q2 2024?", rules: *april, gives: *fiscal}
  - {sql: "SELECT count(*) FROM Visit WHERE month(ArrivedAt) IN (4, 5, 6)", question: "Visits in Q2?", rules: *april, gives: *fiscal}
  - {sql: "SELECT date_trunc('year', ArrivedAt), count(*) FROM Visit GROUP BY 1", question: "Visits per year?", disclosed: true}
  - {sql: "SELECT count(*) FROM Visit WHERE year(ArrivedAt) = 2024", question: "Visits in FY2024?", disclosed: true}
  - sql: SELECT count(*) FROM Visit WHERE ArrivedAt >= '2024-04-01' AND ArrivedAt < '2024-07-01'
    question: How many visits were there last quarter?
    rules: [{fiscal_year_starts: 2}]
    gives: SELECT count(*) FROM Visit WHERE month(ArrivedAt) IN (5, 6, 7)
right:
  - *second
  - {sql: *second, question: "How many visits were there in calendar Q2?"}
  - {sql: *second, question: "How many visits were there from April to June?"}
  - {sql: "SELECT count(*) FROM Visit WHERE ArrivedAt >= '2024-07-01' AND ArrivedAt < '2024-10-01'", question: "Visits in fiscal Q2?"}
  - {sql: "SELECT count(*) FROM Patient WHERE Age > 40", question: "How many patients are over 40 years old?"}
