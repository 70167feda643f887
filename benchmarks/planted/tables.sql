-- A made-up box office. `generator.py` gives it other names for the other schemas.
CREATE MACRO pick(seed, n) AS (('0x' || md5(seed::VARCHAR)[:8])::BIGINT % n);

CREATE TABLE towns AS FROM (VALUES
    (1, 'Northgate', 'United Kingdom'), (2, 'Eastwick', 'United Kingdom'), (3, 'Lindenau', 'Germany'),
    (4, 'Valmont', 'France'), (5, 'Red Rock', 'United States'), (6, 'Sorrel Bay', 'United States')
) AS t(town_id, town_name, country);

-- Two patrons share a name, and the last ten have no bookings.
CREATE TABLE patrons AS
SELECT i AS patron_id, 'Person ' || chr(65 + (least(i, 59) % 26)::INT) || chr(97 + (least(i, 59) // 26)::INT) || 'x' AS patron_name,
    1 + pick('t' || i, 6) AS town_id, ['Bronze', 'Silver', 'Platinum'][1 + pick('r' || i, 3)] AS tier,
    CASE WHEN i % 5 > 0 THEN 1 + pick('s' || i, 10) END AS score
FROM range(1, 71) AS t(i);
UPDATE patrons SET patron_name = 'Person ' || patron_id || 'z' WHERE patron_id > 60;

CREATE TABLE shows AS
SELECT i AS show_id, 'Title ' || chr(64 + i::INT) AS show_name, ['Classic', 'Modern', 'Family'][1 + i % 3] AS category,
    (12 + 7 * i)::DECIMAL(9, 2) AS list_price_eur, CASE WHEN i = 3 THEN '3b' ELSE (i * i)::VARCHAR END AS shelf
FROM range(1, 15) AS t(i);

CREATE TABLE booking_lines AS
SELECT booking_id, line_no, show_id, quantity, unit_price_eur, quantity * unit_price_eur AS line_total_eur
FROM (
    SELECT b AS booking_id, n AS line_no, 1 + pick('w' || b || '-' || n, 12) AS show_id,
        1 + pick('q' || b || '-' || n, 5) AS quantity, (10 + pick('u' || b || '-' || n, 60))::DECIMAL(9, 2) AS unit_price_eur
    FROM range(1, 501) AS x(b), range(1, 5) AS y(n) WHERE n <= 1 + pick('n' || b, 4) ORDER BY b, n);

-- There are none in August 2023, and the last month has only begun.
CREATE TABLE bookings AS
SELECT booking_id, 1 + pick('p' || booking_id, 60) AS patron_id,
    day + CASE WHEN day >= DATE '2023-08-01' THEN 31 ELSE 0 END AS created_on,
    ['Online', 'Online', 'Phone', 'Counter'][1 + pick('c' || booking_id, 4)] AS channel, total_eur,
    CASE WHEN booking_id % 3 > 0 THEN (1 + pick('f' || booking_id, 9))::DECIMAL(9, 2) END AS fee_eur
FROM (
    SELECT booking_id, DATE '2023-01-01' + (booking_id * 676 // 500 - 1)::INT AS day, sum(line_total_eur)::DECIMAL(9, 2) AS total_eur
    FROM booking_lines GROUP BY 1 ORDER BY 1);

CREATE TABLE line_checks AS
SELECT booking_id, line_no, 1 + pick('k' || booking_id || '-' || line_no, 9) AS minutes FROM booking_lines;

CREATE TABLE payments AS
SELECT row_number() OVER () AS payment_id, * FROM (
    SELECT booking_id, 'payment' AS type, total_eur AS amount_eur FROM bookings
    UNION ALL SELECT booking_id, 'refund', (total_eur / 2)::DECIMAL(9, 2) FROM bookings WHERE booking_id % 9 = 0
    ORDER BY 1, 2);

CREATE TABLE patron_plans AS
SELECT p AS patron_id, ['Basic', 'Plus', 'Premium'][1 + pick('l' || p || '-' || v, 3)] AS plan,
    DATE '2022-06-01' + (300 * v + p)::INT AS valid_from,
    CASE WHEN v < p % 3 THEN DATE '2022-06-01' + (300 * v + 299 + p)::INT END AS valid_to
FROM range(1, 61) AS x(p), range(3) AS y(v) WHERE v <= p % 3 ORDER BY 1, 3;
