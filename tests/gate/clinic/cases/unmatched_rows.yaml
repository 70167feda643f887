wrong:
  - sql: SELECT ChemistName, coalesce(n, 0) FROM Chemist JOIN (SELECT ChemistNo, count(*) AS n FROM Basket GROUP BY 1) USING (ChemistNo)
    meant: &zeros SELECT ChemistName, count(BasketNo) FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
  - sql: &inner SELECT ChemistName, count(*) FROM Basket JOIN Chemist USING (ChemistNo) GROUP BY 1
    question: How many baskets has each chemist, including those with none?
    meant: *zeros
  - sql: SELECT ChemistName, coalesce(sum(PostageGBP), 0) FROM Chemist JOIN Basket USING (ChemistNo) WHERE Channel = 'web' GROUP BY 1
    meant: SELECT ChemistName, coalesce(sum(PostageGBP) FILTER (Channel = 'web'), 0) FROM Chemist LEFT JOIN Basket USING (ChemistNo) GROUP BY 1
  - sql: SELECT ChemistName, coalesce(BoroughName, 'None') FROM Chemist JOIN Borough USING (BoroughNo)
    meant: SELECT ChemistName, coalesce(BoroughName, 'None') FROM Chemist LEFT JOIN Borough USING (BoroughNo)
  - sql: SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) WHERE BasketNo IS NULL
    meant: &none SELECT ChemistName FROM Chemist ANTI JOIN Basket USING (ChemistNo)
  - {sql: "SELECT ChemistName FROM Chemist JOIN Basket USING (ChemistNo) GROUP BY 1 HAVING count(*) = 0", meant: *none}
  - sql: SELECT ChemistName, count(*) FROM Chemist c, Basket b WHERE b.ChemistNo = c.ChemistNo GROUP BY 1
    question: Baskets per chemist, including chemists that have no baskets
    meant: *zeros
  - {sql: *inner, question: Count the baskets of every chemist., disclosed: true}
  - {sql: "SELECT BoroughName, count(*) FROM Chemist JOIN Borough USING (BoroughNo) GROUP BY 1", disclosed: true}
right:
  - *inner
  - {sql: *inner, question: "For all chemists that have ordered, how many baskets?"}
  - SELECT count(*) FROM Chemist JOIN Borough USING (BoroughNo) WHERE BoroughName = 'Brook'
  - SELECT count(*) FROM Chemist JOIN (FROM Borough WHERE BoroughName = 'Brook') USING (BoroughNo)
  - SELECT coalesce(sum(PostageGBP), 0) FROM Chemist JOIN Basket USING (ChemistNo)
  - SELECT BasketNo, coalesce(BoroughNo, 0) FROM Basket JOIN Chemist USING (ChemistNo)
