wrong:
  - sql: SELECT sum(LineTotalGBP) FROM Parcel p JOIN BasketLine l ON l.BasketNo = p.BasketNo
    meant: &packed SELECT sum(LineTotalGBP) FROM Parcel JOIN BasketLine USING (BasketNo, LineNo)
  - sql: WITH p AS (SELECT BasketNo FROM Parcel) SELECT sum(LineTotalGBP) FROM BasketLine JOIN p USING (BasketNo)
    meant: *packed
  - sql: SELECT sum(LineTotalGBP) FROM BasketLine l, Parcel p WHERE l.LineNo = p.LineNo
    meant: *packed
  - sql: |
      WITH a AS (SELECT ChemistNo, Channel, count(*) AS n FROM Basket GROUP BY 1, 2),
      b AS (SELECT ChemistNo, Channel, max(PostageGBP) AS most FROM Basket GROUP BY 1, 2)
      SELECT a.ChemistNo, a.Channel, n, most FROM a JOIN b ON a.ChemistNo = b.ChemistNo
    meant: SELECT ChemistNo, Channel, count(*), max(PostageGBP) FROM Basket GROUP BY 1, 2
right:
  - *packed
  - SELECT sum(LineTotalGBP) FROM Basket JOIN BasketLine USING (BasketNo)
  - SELECT count(*) FROM BasketLine a JOIN BasketLine b ON a.BasketNo = b.BasketNo AND a.RemedyCode < b.RemedyCode
  - SELECT p.LineNo, l.LineNo, Packs FROM Parcel p JOIN BasketLine l USING (BasketNo)
  - SELECT ParcelNo, Packs FROM Parcel p JOIN BasketLine l ON l.BasketNo = p.BasketNo AND l.LineNo = 1
