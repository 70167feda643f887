wrong:
  - sql: &closed SELECT sum(FeeGBP) FROM TariffHistory WHERE DATE '2024-06-01' BETWEEN ValidFrom AND ValidTo
    meant: &open SELECT sum(FeeGBP) FROM TariffHistory WHERE DATE '2024-06-01' BETWEEN ValidFrom AND coalesce(ValidTo, DATE '9999-01-01')
  - {sql: "SELECT sum(FeeGBP) FROM TariffHistory WHERE ValidFrom <= '2024-06-01' AND '2024-06-01' < ValidTo", meant: *open}
  - sql: SELECT count(*) FROM Basket b JOIN TariffHistory t ON t.ChemistNo = b.ChemistNo AND PlacedOn >= ValidFrom AND PlacedOn < ValidTo
    meant: SELECT count(*) FROM Basket
right:
  - *open
  - {sql: *closed, question: "What were the fees of the tariffs that held on 1 June 2024 and have since ended?"}
  - SELECT sum(FeeGBP) FROM TariffHistory WHERE ValidFrom <= '2024-06-01' AND (ValidTo > '2024-06-01' OR ValidTo IS NULL)
  - SELECT count(*) FROM TariffHistory WHERE ValidTo >= '2024-04-01' AND ValidTo < '2024-05-01'
