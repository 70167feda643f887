-- The clinics' dispensary, which supplies chemists. The last four have never ordered, and some are in no borough.
CREATE TABLE Borough AS SELECT i AS BoroughNo, ['Ashby', 'Brook', 'Colne', 'Denton', 'Elm'][i] AS BoroughName FROM range(1, 6) AS t(i);

CREATE TABLE Chemist AS
SELECT i AS ChemistNo, 'Chemist ' || i AS ChemistName, CASE WHEN i % 7 > 0 THEN 1 + i % 4 END AS BoroughNo,
    ['urgent', 'routine'][1 + i % 2] AS Priority
FROM range(1, 31) AS t(i);

CREATE TABLE Basket AS
SELECT i AS BasketNo, 1 + pick('bc' || i, 26) AS ChemistNo, DATE '2024-01-01' + pick('bd' || i, 360)::INT AS PlacedOn,
    ['web', 'phone', 'counter'][1 + pick('bh' || i, 3)] AS Channel, ['urgent', 'routine'][1 + pick('bu' || i, 2)] AS Priority,
    2 + pick('bp' || i, 700) / 100 AS PostageGBP
FROM range(1, 121) AS t(i);

CREATE TABLE Remedy AS SELECT 'RM' || chr(64 + i::INT) AS RemedyCode, 'Remedy ' || i AS RemedyName FROM range(1, 13) AS t(i);

CREATE TABLE BasketLine AS
SELECT BasketNo, n AS LineNo, 'RM' || chr(65 + pick('lr' || BasketNo || '-' || n, 12)::INT) AS RemedyCode,
    1 + pick('lq' || BasketNo || '-' || n, 9) AS Packs, 5 + pick('lt' || BasketNo || '-' || n, 9000) / 100 AS LineTotalGBP
FROM Basket, range(1, 5) AS t(n) WHERE n <= 1 + BasketNo % 4 ORDER BY 1, 2;

-- The packing bench types some codes in small letters.
CREATE TABLE Parcel AS
SELECT 8000 + row_number() OVER (ORDER BY BasketNo, LineNo) AS ParcelNo, BasketNo, LineNo,
    CASE WHEN BasketNo % 3 = 0 THEN lower(RemedyCode) ELSE RemedyCode END AS RemedyCode, 40 + 7 * Packs AS Grams
FROM BasketLine WHERE (BasketNo + LineNo) % 3 > 0;

-- A version ends on the day that the next begins.
CREATE TABLE TariffHistory AS
SELECT 600 + 3 * ChemistNo + n AS TariffNo, ChemistNo, ['basic', 'plus', 'full'][1 + pick('tb' || ChemistNo || n, 3)] AS Band,
    20 + pick('tf' || ChemistNo || '-' || n, 60) AS FeeGBP, DATE '2023-12-14' + (130 * n)::INT AS ValidFrom,
    CASE WHEN n < ChemistNo % 3 THEN DATE '2023-12-14' + (130 * n + 130)::INT END AS ValidTo
FROM Chemist, range(3) AS t(n) WHERE n <= ChemistNo % 3 ORDER BY 1;

CREATE TABLE Tender AS
SELECT 300 + i AS TenderNo, n AS Revision, ['opened', 'sent', 'won'][n] AS Stage, 100 + pick('qv' || i || '-' || n, 900) AS BidGBP
FROM range(1, 41) AS a(i), range(1, 4) AS b(n) WHERE n <= 1 + i % 3 ORDER BY 1, 2;

CREATE TABLE Posting AS
SELECT 4000 + i AS PostingNo, ['Rent', 'Power', 'Stock'][1 + i % 3] AS Heading,
    CASE WHEN i % 4 > 0 THEN ['Annex', 'Van'][1 + i % 2] END AS Scheme, 10 + pick('ps' || i, 400) AS SpentGBP
FROM range(1, 61) AS t(i);

CREATE TABLE PortalClick AS
SELECT 40000 + i AS ClickId, 7700 + pick('pu' || i, 35) AS UserId, ['home', 'search', 'help'][1 + i % 3] AS Page FROM range(1, 151) AS t(i);

-- Two foreign keys to one table.
CREATE TABLE Ferry AS SELECT 50 + i AS FerryNo, 'Ferry ' || i AS FerryName FROM range(1, 6) AS t(i);

CREATE TABLE Errand AS
SELECT 900 + i AS ErrandNo, 51 + pick('eo' || i, 5) AS OutboundFerryNo, 51 + pick('ed' || i, 5) AS InboundFerryNo FROM range(1, 61) AS t(i);

-- Other ways to keep history: a flag, and an end in the far future on each version's last day.
CREATE TABLE Pharmacist AS
SELECT 10 * i + n AS PharmacistKey, 6600 + i AS RegisterId, 20 + pick('ph' || i || '-' || n, 20) AS WeeklyHours,
    CASE WHEN n = 1 + i % 2 THEN 'Y' ELSE 'N' END AS IsCurrent
FROM range(1, 21) AS a(i), range(1, 3) AS b(n) WHERE n <= 1 + i % 2 ORDER BY 1;

CREATE TABLE Licence AS
SELECT ChemistNo, DATE '2023-12-14' + (200 * n)::INT AS EffectiveFrom,
    CASE WHEN n = 0 THEN DATE '2023-12-14' + 199 ELSE DATE '9999-12-31' END AS EffectiveTo, 1 + pick('li' || ChemistNo || n, 5) AS Counters
FROM Chemist, range(2) AS t(n) ORDER BY 1, 2;

-- A scanner pads the basket's number with zeros. But 01 and 1 are two shelves, so 001 could be either.
CREATE TABLE Sticker AS
SELECT 7000 + i AS StickerNo, printf('%05d', i) AS Barcode, ['01', '1', '001', 'B2'][1 + i % 4] AS Place FROM range(1, 41) AS t(i);

CREATE TABLE Shelf AS FROM (VALUES ('01', 3), ('1', 5), ('B2', 4)) AS t(ShelfCode, Tiers);
