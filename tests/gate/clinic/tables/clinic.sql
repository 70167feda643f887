-- A made-up group of clinics. Each table is exported as a CSV file and loaded like any other.
CREATE MACRO pick(seed, n) AS (('0x' || md5(seed::VARCHAR)[:8])::BIGINT % n);

CREATE TABLE District AS
SELECT i AS DistrictNo, ['Harbour', 'Uplands', 'Old Town', 'Riverside'][i] AS DistrictName FROM range(1, 5) AS t(i);

-- Two ways lead from a visit to a district: by its clinic and by its patient.
CREATE TABLE Clinic AS SELECT 10 + i AS ClinicNo, 'Clinic ' || chr(64 + i::INT) AS ClinicName, 1 + i % 4 AS DistrictNo FROM range(1, 9) AS t(i);

CREATE TABLE Patient AS
SELECT 100 + i AS PatientNo, 'Patient ' || i AS FullName, 1 + pick('d' || i, 4) AS DistrictNo,
    ['Private', 'Private', 'Private', 'private', 'PRIVATE', 'Public', 'Public', 'Military'][1 + pick('c' || i, 8)] AS CoverType,
    CASE WHEN i % 4 > 0 THEN ['A', 'B', 'O'][1 + i % 3] END AS BloodGroup,
    CASE WHEN i % 5 = 0 THEN 101 + pick('g' || i, 80) END AS GuardianPatientNo,
    18 + pick('a' || i, 60) AS Age
FROM range(1, 81) AS t(i);

CREATE TABLE Visit AS
SELECT 5000 + i AS VisitNo, 101 + pick('p' || i, 75) AS PatientNo, 11 + pick('k' || i, 8) AS ClinicNo,
    TIMESTAMP '2024-01-01' + INTERVAL (pick('t' || i, 525600)) MINUTE AS ArrivedAt,
    ['Seen', 'Seen', 'Seen', 'Seen', 'Referred', 'Referred', 'Cancelled'][1 + pick('s' || i, 7)] AS VisitStatus,
    ((4000 + pick('b' || i, 20000)) / 100)::DECIMAL(9, 2) AS BillGBP,
    CASE WHEN i % 3 > 0 THEN 5 + pick('w' || i, 50) END AS WaitMinutes,
    CASE WHEN i % 12 > 0 THEN 10 + pick('m' || i, 30) END AS ConsultMinutes,
    [0, 5, 10, 15, 25][1 + pick('r' || i, 5)] AS DiscountPct
FROM range(1, 401) AS t(i);

CREATE TABLE Treatment AS
SELECT 20000 + i AS TreatmentNo, 5001 + pick('tv' || i, 360) AS VisitNo, ['Scan', 'Dressing', 'Injection'][1 + i % 3] AS Kind,
    1 + pick('tq' || i, 4) AS Doses, ((500 + pick('tc' || i, 4000)) / 100)::DECIMAL(9, 2) AS CostGBP
FROM range(1, 801) AS t(i);

CREATE TABLE Patient_at_Clinic AS SELECT 101 + i AS PatientNo, 11 + i % 8 AS ClinicNo FROM range(11) AS t(i) UNION ALL SELECT 101, 12;

-- One prescription in ten is for a visit that is not in the data.
CREATE TABLE Prescription AS
SELECT 70000 + i AS PrescriptionNo, CASE WHEN i % 10 = 0 THEN 9000 + i ELSE 5001 + pick('pv' || i, 400) END AS VisitNo,
    7 + pick('pd' || i, 60) AS Tablets
FROM range(1, 301) AS t(i);

CREATE TABLE Claim AS
SELECT 900 + i AS ClaimNo, DATE '2024-03-01' + (i % 20)::INT AS FiledOn, ['Aster', 'Birch', 'Cedar', 'Dahlia'][1 + i % 4] AS Insurer,
    ['GBP', 'CHF', 'JPY'][1 + i % 3] AS CurrencyCode,
    ((50 + pick('ca' || i, 400)) * [1, 1, 190][1 + i % 3])::DECIMAL(12, 2) AS ClaimAmount, 1 + i % 2 AS Copies
FROM range(1, 121) AS t(i);

CREATE TABLE ClaimLine AS
SELECT 3000 + i AS ClaimLineNo, 901 + pick('cl' || i, 120) AS ClaimNo, (10 + pick('lp' || i, 900) / 10)::DECIMAL(9, 2) AS LineAmount
FROM range(1, 241) AS t(i);

CREATE TABLE ExchangeRate AS FROM (VALUES ('CHF', 0.9), ('JPY', 0.005)) AS t(CurrencyCode, RateToGBP);

-- No rate for yen on the 5th, and two for francs on the 8th.
CREATE TABLE DailyRate AS
SELECT DATE '2024-03-01' + i::INT AS RateDate, code AS CurrencyCode, per + i / 100 AS PerGBP
FROM range(20) AS t(i), (VALUES ('CHF', 1.1), ('JPY', 190)) AS r(code, per) WHERE NOT (code = 'JPY' AND i = 4)
UNION ALL SELECT DATE '2024-03-08', 'CHF', 1.5;

CREATE TABLE CardPayment AS
SELECT i AS PaymentNo, 1000 + pick('cp' || i, 90000) AS AmountCents, ['EUR', 'KRW', 'KWD'][1 + i % 3] AS Currency FROM range(1, 91) AS t(i);

CREATE TABLE Donation AS SELECT i AS DonationNo, 20 + pick('dn' || i, 8000) / 100 AS DonationAmount FROM range(1, 61) AS t(i);

CREATE TABLE Research AS
SELECT i AS GrantNo, CASE WHEN i % 70 = 0 THEN 900000 + i ELSE 900 + pick('gr' || i, 500) END AS AwardGBP FROM range(1, 211) AS t(i);

CREATE TABLE Vital AS
SELECT i AS VitalNo, ['North', 'South'][1 + i % 2] AS Ward,
    CASE WHEN i % 14 = 0 THEN -99 ELSE 55 + pick('hr' || i, 50) END AS HeartRate,
    CASE WHEN i % 25 = 0 THEN 'haemolysed' ELSE (3 + pick('po' || i, 25) / 10)::VARCHAR END AS Potassium,
    CASE WHEN i % 2 = 0 THEN (1 + i % 5) || ' g' ELSE (100 + pick('do' || i, 800)) || ' mg' END AS Dose
FROM range(1, 281) AS t(i);

CREATE TABLE Contract AS
SELECT i AS ContractNo, DATE '2020-01-13' + (i * 9)::INT AS StartsOn,
    CASE WHEN i % 5 = 0 THEN DATE '9999-12-31' ELSE DATE '2022-01-13' + (i * 11)::INT END AS EndsOn
FROM range(1, 81) AS t(i);

CREATE TABLE Delivery AS
SELECT i AS DeliveryNo, printf('%02d/%02d/2024', 1 + pick('dd' || i, 12), 1 + pick('dm' || i, 12)) AS DeliveredOn, 1 + pick('dq' || i, 40) AS Boxes
FROM range(1, 101) AS t(i);

CREATE TABLE Alarm AS
SELECT i AS AlarmNo, strftime(TIMESTAMP '2024-05-25' + INTERVAL (pick('al' || i, 20000)) MINUTE, '%Y-%m-%dT%H:%M:%S') || ['+10:00', '-07:00'][1 + i % 2] AS RaisedAt
FROM range(1, 151) AS t(i);

CREATE TABLE Stock AS
SELECT item AS ItemNo, DATE '2024-06-01' + day::INT AS CountedOn, 200 * item + pick('st' || item || '-' || day, 20) AS QuantityOnHand
FROM range(1, 7) AS a(item), range(20) AS b(day) ORDER BY CountedOn, ItemNo;

CREATE TABLE Screening AS
SELECT i AS RoundNo, ['Spring', 'Autumn'][1 + i % 2] AS Season, Invited, Attended, round(Attended / Invited, 4) AS AttendanceRate
FROM (
    SELECT i, CASE WHEN i % 3 = 0 THEN 9000 + i ELSE 40 + i END AS Invited,
        CASE WHEN i % 3 = 0 THEN 900 + pick('sc' || i, 300) ELSE 25 + pick('sd' || i, 12) END AS Attended
    FROM range(1, 31) AS t(i)
);

CREATE TABLE Staffing AS
WITH parts AS (
    SELECT unnest(['Nursing', 'Surgery', 'Pharmacy', 'Imaging', 'Reception', 'Cleaning']) AS Team, unnest([120, 35, 18, 22, 14, 31]) AS Posts
)
FROM parts UNION ALL SELECT 'Grand Total', sum(Posts) FROM parts;

CREATE TABLE Transport AS
SELECT i AS TripNo, DATE '2024-02-13' + i::INT AS TripDate, 3 + pick('tr' || i, 9000) / 100 AS Kilometres
FROM (FROM range(1, 101) UNION ALL FROM range(1, 101, 8)) AS t(i);

CREATE TABLE Note AS SELECT i AS NoteNo, 20 + pick('no' || i, 300) AS WordCount, i % 6 = 0 AS IsDeleted FROM range(1, 91) AS t(i);
