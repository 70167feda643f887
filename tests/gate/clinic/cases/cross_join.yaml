wrong:
  - sql: SELECT ChemistName, max(PostageGBP) FROM Chemist, Basket GROUP BY 1
    meant: &joined SELECT ChemistName, max(PostageGBP) FROM Chemist JOIN Basket USING (ChemistNo) GROUP BY 1
  - sql: SELECT ChemistName, max(PostageGBP) FROM Chemist c JOIN Basket b ON b.ChemistNo = b.ChemistNo GROUP BY 1
    meant: *joined
  - sql: SELECT count(*) FROM Borough o, Chemist c, Basket b WHERE b.ChemistNo = c.ChemistNo AND BoroughName = 'Brook'
    meant: &brook SELECT count(*) FROM Basket JOIN Chemist USING (ChemistNo) WHERE BoroughNo = 2
  - {sql: "SELECT count(*) FROM Borough, Basket WHERE BoroughName = 'Brook'", meant: *brook}
  - {sql: "SELECT ChemistName, max(PostageGBP) FROM Chemist CROSS JOIN Basket GROUP BY 1", disclosed: true}
right:
  - *joined
  - SELECT BasketNo, PostageGBP / total FROM Basket, (SELECT sum(PostageGBP) AS total FROM Basket)
  - SELECT ChemistName, RemedyName FROM Chemist CROSS JOIN Remedy
  - {sql: "SELECT ChemistName, BoroughName FROM Chemist, Borough", question: List every combination of chemist and borough.}
  - |
    SELECT ChemistName, k.Channel, count(b.BasketNo) FROM Chemist c CROSS JOIN (SELECT DISTINCT Channel FROM Basket) k
    LEFT JOIN Basket b ON b.ChemistNo = c.ChemistNo AND b.Channel = k.Channel GROUP BY 1, 2
