-- The clinics' canteen, from July 2022 to 10 March 2025.
CREATE MACRO serving(seed, n) AS (('0x' || md5(seed::VARCHAR)[:8])::BIGINT % n);

-- Two diners are called Diner 1. The first three joined on the same, last day.
CREATE TABLE Diner AS
SELECT 810000 + i AS DinerId, 'Diner ' || CASE WHEN i = 30 THEN 1 ELSE i END AS DinerName,
    CASE WHEN i <= 22 THEN 'Wards' WHEN i <= 28 THEN 'Office' ELSE 'Porters' END AS Crew,
    DATE '2022-06-30' - (greatest(i, 3) * 13)::INT AS JoinedOn, (1 + i % 12) || '.' || (i % 11) || '.0' AS AppVersion,
    CASE WHEN i % 3 > 0 THEN 1 + i / 8 END AS Rating, 11.5 + i % 7 AS PayPerHour
FROM range(1, 31) AS t(i);

CREATE TABLE Meal AS
SELECT 820000 + i AS MealId, 810001 + serving('d' || i, 30) AS DinerId,
    CASE WHEN i = 900 THEN DATE '2025-03-10' ELSE DATE '2022-07-14' + (i * 969 // 900)::INT END AS ServedOn,
    CASE WHEN i % 9 = 0 THEN 'refund' ELSE 'sale' END AS EntryType, ['Hall', 'Kiosk', 'Hall'][1 + serving('c' || i, 3)] AS Till,
    Quantity, UnitPriceGBP, Quantity * UnitPriceGBP AS AmountGBP
FROM (SELECT i, 1 + serving('q' || i, 4) AS Quantity, 2.5 + serving('p' || i, 6) AS UnitPriceGBP FROM range(1, 901) AS t(i));

CREATE TABLE Kitty AS
SELECT 830000 + i AS KittyId, DATE '2024-01-13' + serving(i, 25)::INT AS BookedOn,
    CASE WHEN i % 3 = 0 THEN 'withdrawal' ELSE 'deposit' END AS MovementType, 5.5 + i % 7 AS AmountGBP,
    sum(5.5 + i % 7) OVER (ORDER BY i) AS CumulativeGBP, 3 + i % 5 AS UniqueGivers
FROM range(1, 41) AS t(i);
