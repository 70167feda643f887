-- For the checks of values, of logic, and of the question.
CREATE TABLE Vendor AS FROM (VALUES
    (61, 'Northway Medical Supplies', 'United Kingdom', 'Leeds'), (62, 'Helix Labs', 'Germany', 'Bonn'),
    (63, 'Okuda Optics', 'Japan', 'Kobe'), (64, 'Prairie Gloves', 'United States', 'Omaha'),
    (65, 'Alder Pharma', 'Austria', 'Graz'), (66, 'Brook Linen', 'Germany', 'Ulm')
) AS t(VendorNo, VendorName, Country, City);

CREATE TABLE Purchase AS
SELECT 400000 + i AS PurchaseNo, 61 + pick('pv' || i, 6) AS VendorNo,
    DATE '2022-01-13' + (i * 7)::INT AS OrderedOn,
    ['Open', 'Delivered', 'Delivered', 'Overdue'][1 + pick('ps' || i, 4)] AS Progress,
    ['Y', 'N'][1 + i % 2] AS Urgent, 'Lot ' || chr(65 + (i % 26)::INT) || (i * 37) AS LotLabel,
    1 + pick('pq' || i, 30) AS Quantity, (100 + pick('pn' || i, 900))::DECIMAL(9, 2) AS NetGBP,
    CASE WHEN i % 4 > 0 THEN (5 + pick('pf' || i, 40))::DECIMAL(9, 2) END AS FreightGBP,
    CASE WHEN i % 6 > 0 THEN 1 + pick('pr' || i, 10) END AS Rating,
    CASE WHEN i % 3 = 0 THEN 'Call first' END AS Remark
FROM range(1, 151) AS t(i);

CREATE TABLE Van AS SELECT 70 + i AS VanNo, 4 + i * 2 AS Stretchers FROM range(1, 6) AS t(i);
CREATE TABLE Callout AS
SELECT 600000 + i AS CalloutNo, CASE WHEN i % 7 > 0 THEN 71 + i % 5 END AS VanNo, DATE '2024-01-13' + i::INT AS CalledOn
FROM range(1, 61) AS t(i);
