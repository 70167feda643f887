wrong:
  - sql: SELECT RemedyName, sum(Grams) FROM Parcel JOIN Remedy USING (RemedyCode) GROUP BY 1
    meant: &folded SELECT RemedyName, sum(Grams) FROM Parcel p JOIN Remedy r ON upper(p.RemedyCode) = r.RemedyCode GROUP BY 1
  - sql: SELECT RemedyName, sum(Grams) FROM Remedy r, Parcel p WHERE r.RemedyCode = p.RemedyCode GROUP BY 1
    meant: *folded
  - sql: SELECT count(*) FROM Parcel WHERE RemedyCode IN (SELECT RemedyCode FROM Remedy)
    meant: SELECT count(*) FROM Parcel
  - sql: SELECT count(*) FROM Sticker JOIN Basket ON CAST(BasketNo AS VARCHAR) = Barcode
    meant: SELECT count(*) FROM Sticker
right:
  - SELECT count(*) FROM Shelf WHERE ShelfCode IN (SELECT Place FROM Sticker)
  - SELECT StickerNo, Tiers FROM Sticker LEFT JOIN Shelf ON ShelfCode = Place
  - *folded
  - SELECT RemedyName, sum(Packs) FROM BasketLine JOIN Remedy USING (RemedyCode) GROUP BY 1
  - SELECT sum(Grams) FROM Parcel JOIN Remedy USING (RemedyCode) WHERE BasketNo = 7
