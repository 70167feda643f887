wrong:
  - sql: SELECT CASE WHEN Quantity > 10 THEN 'some' WHEN Quantity > 25 THEN 'many' ELSE 'few' END, count(*) FROM Purchase GROUP BY 1
    gives: SELECT count(*) FROM Purchase WHERE Quantity > 25
  - sql: SELECT sum(CASE WHEN Quantity <= 20 THEN 1 WHEN Quantity < 5 THEN 0 END) FROM Purchase
    gives: SELECT count(*) FROM Purchase WHERE Quantity BETWEEN 5 AND 20
right:
  - SELECT CASE WHEN Quantity > 25 THEN 'many' WHEN Quantity > 10 THEN 'some' ELSE 'few' END FROM Purchase
  - SELECT CASE WHEN Quantity < 5 THEN 'few' WHEN Quantity > 25 THEN 'many' ELSE 'some' END FROM Purchase
