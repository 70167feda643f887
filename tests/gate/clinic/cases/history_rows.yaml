wrong:
  - sql: SELECT Band, sum(FeeGBP) FROM TariffHistory GROUP BY 1
    meant: &current SELECT Band, sum(FeeGBP) FROM TariffHistory WHERE ValidTo IS NULL GROUP BY 1
  - sql: SELECT ChemistName, Band AS current_band FROM Chemist JOIN TariffHistory USING (ChemistNo)
    meant: SELECT ChemistName, Band FROM Chemist JOIN TariffHistory USING (ChemistNo) WHERE ValidTo IS NULL
  - sql: SELECT Stage, count(*) AS tenders FROM Tender GROUP BY 1
    question: How many tenders are at each stage now?
    meant: &latest SELECT Stage, count(*) FROM (FROM Tender QUALIFY row_number() OVER (PARTITION BY TenderNo ORDER BY Revision DESC) = 1) GROUP BY 1
  - sql: SELECT BasketNo, Band FROM Basket JOIN TariffHistory USING (ChemistNo)
    meant: &as_of SELECT BasketNo, Band FROM Basket b ASOF JOIN TariffHistory t ON t.ChemistNo = b.ChemistNo AND PlacedOn >= ValidFrom
  - sql: SELECT BasketNo, Band FROM Chemist JOIN TariffHistory USING (ChemistNo) JOIN Basket USING (ChemistNo)
    meant: *as_of
  - sql: SELECT BasketNo, Band FROM Basket b JOIN TariffHistory t ON t.ChemistNo = b.ChemistNo AND PlacedOn >= ValidFrom
    meant: *as_of
  - {sql: "SELECT ChemistName, Band FROM Chemist JOIN TariffHistory USING (ChemistNo)", disclosed: true}
  - {sql: SELECT sum(WeeklyHours) FROM Pharmacist, meant: "SELECT sum(WeeklyHours) FROM Pharmacist WHERE IsCurrent = 'Y'"}
  - {sql: SELECT sum(Counters) FROM Licence, meant: SELECT sum(Counters) FROM Licence WHERE year(EffectiveTo) = 9999}
  - sql: SELECT BasketNo, Counters FROM Basket JOIN Licence USING (ChemistNo)
    meant: SELECT BasketNo, Counters FROM Basket JOIN Licence USING (ChemistNo) WHERE PlacedOn BETWEEN EffectiveFrom AND EffectiveTo
  - sql: SELECT sum(FeeGBP) FROM TariffHistory WHERE ValidFrom <= '2024-06-01'
    meant: SELECT sum(FeeGBP) FROM TariffHistory WHERE ValidFrom <= '2024-06-01' AND coalesce(ValidTo > '2024-06-01', true)
right:
  - SELECT TenderNo, count(*), max(BidGBP) FROM Tender GROUP BY 1
  - SELECT count(*) FROM Basket b WHERE EXISTS (SELECT 1 FROM TariffHistory t WHERE t.ChemistNo = b.ChemistNo AND Band = 'full')
  - SELECT count(*) FROM TariffHistory WHERE ValidFrom < '2024-06-01'
  - *current
  - *latest
  - *as_of
  - SELECT ChemistNo, count(*), max(FeeGBP) FROM TariffHistory GROUP BY 1
  - SELECT Band, FeeGBP FROM TariffHistory WHERE ChemistNo = 5
  - {sql: "SELECT avg(FeeGBP) FROM TariffHistory", question: "What is the average of the fees that we have ever charged?"}
