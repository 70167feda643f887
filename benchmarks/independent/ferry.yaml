- family: value_not_found
  question: >-
    How many sailings were cancelled on each route?
  wrong: >-
    SELECT route_id, count(*) AS n FROM sailings WHERE status = 'canceled' GROUP BY route_id
  right: >-
    SELECT route_id, count(*) AS n FROM sailings WHERE status = 'cancelled' GROUP BY route_id
- family: value_not_found
  wrong: >-
    select count(*) from travellers where loyalty_tier in ('Gold', 'silver')
  right: >-
    select count(*) from travellers where loyalty_tier in ('Gold', 'Silver')
- family: value_not_found
  question: >-
    How many sailings left from Gullmouth?
  wrong: >-
    SELECT COUNT(*) FROM sailings s JOIN routes r ON r.id = s.route_id JOIN ports p ON p.id = r.origin_port_id
    WHERE p.code = 'Gullmouth'
  right: >-
    SELECT COUNT(*) FROM sailings s JOIN routes r ON r.id = s.route_id JOIN ports p ON p.id = r.origin_port_id
    WHERE p.name = 'Gullmouth'
- family: value_not_found
  wrong: >-
    SELECT sum(price) FILTER (WHERE ticket_type = 'vehicle') AS car_sales, sum(price) AS all_sales FROM tickets
  right: >-
    SELECT sum(price) FILTER (WHERE ticket_type = 'car') AS car_sales, sum(price) AS all_sales FROM tickets
- family: wrong_join
  question: >-
    Fuel burned by each vessel?
  wrong: >-
    SELECT v.name, SUM(s.fuel_litres) AS fuel FROM sailings s JOIN vessels v ON v.id = s.route_id GROUP BY v.name
  right: >-
    SELECT v.name, SUM(s.fuel_litres) AS fuel FROM sailings s JOIN vessels v ON v.id = s.vessel_id GROUP BY v.name
- family: wrong_join
  wrong: >-
    SELECT t.ticket_type, count(*) AS boarded FROM tickets t JOIN boarding_scans b USING (booking_id) GROUP BY 1
  right: >-
    SELECT t.ticket_type, count(*) AS boarded FROM tickets t JOIN boarding_scans b USING (booking_id, line_no)
    GROUP BY 1
- family: wrong_join
  wrong: >-
    select v.vessel_class, avg(s.delay_minutes) from sailings s natural join vessels v group by 1
  right: >-
    select v.vessel_class, avg(s.delay_minutes) from sailings s join vessels v on v.id = s.vessel_id group by 1
- family: wrong_join
  question: >-
    What are the booking fees by route for 2024 sailings?
  wrong: >-
    SELECT r.code, SUM(b.booking_fee) FROM bookings b, sailings s, routes r WHERE b.sailing_id = s.id AND
    year(s.sail_date) = 2024 GROUP BY r.code
  right: >-
    SELECT r.code, SUM(b.booking_fee) FROM bookings b, sailings s, routes r WHERE b.sailing_id = s.id AND
    s.route_id = r.id AND year(s.sail_date) = 2024 GROUP BY r.code
- family: lost_rows
  question: >-
    List every vessel with its number of 2025 sailings, including those with none.
  wrong: >-
    SELECT v.name, COUNT(s.id) AS n FROM vessels v LEFT JOIN sailings s ON s.vessel_id = v.id WHERE s.sail_date >=
    DATE '2025-01-01' GROUP BY v.name
  right: >-
    SELECT v.name, COUNT(s.id) AS n FROM vessels v LEFT JOIN sailings s ON s.vessel_id = v.id AND s.sail_date >=
    DATE '2025-01-01' GROUP BY v.name
- family: lost_rows
  wrong: >-
    SELECT t.id, t.full_name, count(*) AS bookings FROM travellers t LEFT JOIN bookings b ON b.traveller_id = t.id
    GROUP BY t.id, t.full_name
  right: >-
    SELECT t.id, t.full_name, count(b.id) AS bookings FROM travellers t LEFT JOIN bookings b ON b.traveller_id =
    t.id GROUP BY t.id, t.full_name
- family: lost_rows
  question: >-
    Break all our bookings down by loyalty tier.
  wrong: >-
    select t.loyalty_tier, count(*) as bookings from bookings b join travellers t on t.id = b.traveller_id group
    by 1
  right: >-
    select t.loyalty_tier, count(*) as bookings from bookings b left join travellers t on t.id = b.traveller_id
    group by 1
- family: lost_rows
  question: >-
    How many sailings has each route had? Show zero for unused routes.
  wrong: >-
    WITH n AS (SELECT route_id, count(*) AS c FROM sailings GROUP BY 1) SELECT r.code, coalesce(n.c, 0) AS
    sailings FROM routes r JOIN n ON n.route_id = r.id
  right: >-
    WITH n AS (SELECT route_id, count(*) AS c FROM sailings GROUP BY 1) SELECT r.code, coalesce(n.c, 0) AS
    sailings FROM routes r LEFT JOIN n ON n.route_id = r.id
- family: fan_out
  question: >-
    Booking fees and ticket sales per channel, please.
  wrong: >-
    SELECT b.channel, SUM(b.booking_fee) AS fees, SUM(t.price) AS sales FROM bookings b JOIN tickets t ON
    t.booking_id = b.id GROUP BY b.channel
  right: >-
    SELECT b.channel, SUM(b.booking_fee) AS fees, SUM(t.price) AS sales FROM bookings b JOIN (SELECT booking_id,
    SUM(price) AS price FROM tickets GROUP BY 1) t ON t.booking_id = b.id GROUP BY b.channel
- family: fan_out
  wrong: >-
    WITH x AS (SELECT s.vessel_id, s.fuel_litres FROM sailings s JOIN bookings b ON b.sailing_id = s.id WHERE
    b.channel = 'web') SELECT vessel_id, sum(fuel_litres) AS fuel FROM x GROUP BY 1
  right: >-
    WITH x AS (SELECT s.vessel_id, s.fuel_litres FROM sailings s WHERE EXISTS (SELECT 1 FROM bookings b WHERE
    b.sailing_id = s.id AND b.channel = 'web')) SELECT vessel_id, sum(fuel_litres) AS fuel FROM x GROUP BY 1
- family: fan_out
  wrong: >-
    select p.method, sum(p.amount) as charged from payments p join tickets t using (booking_id) where p.kind =
    'charge' and t.ticket_type = 'adult' group by p.method
  right: >-
    select p.method, sum(p.amount) as charged from payments p join (select distinct booking_id, ticket_type from
    tickets) t using (booking_id) where p.kind = 'charge' and t.ticket_type = 'adult' group by p.method
- family: fan_out
  question: >-
    What's the average delay of sailings that had at least one booking?
  wrong: >-
    SELECT AVG(s.delay_minutes) FROM sailings s JOIN bookings b ON b.sailing_id = s.id
  right: >-
    SELECT AVG(s.delay_minutes) FROM sailings s WHERE s.id IN (SELECT sailing_id FROM bookings)
- family: wrong_grain
  question: >-
    How many bookings included a car?
  wrong: >-
    SELECT COUNT(*) AS bookings FROM tickets WHERE ticket_type = 'car'
  right: >-
    SELECT COUNT(DISTINCT booking_id) AS bookings FROM tickets WHERE ticket_type = 'car'
- family: wrong_grain
  wrong: >-
    select channel, count(traveller_id) as unique_travellers from bookings group by channel
  right: >-
    select channel, count(distinct traveller_id) as unique_travellers from bookings group by channel
- family: wrong_grain
  question: >-
    What is the average ticket value of a booking, before discounts?
  wrong: >-
    SELECT avg(price) AS avg_booking_value FROM tickets
  right: >-
    SELECT sum(price) / count(DISTINCT booking_id) AS avg_booking_value FROM tickets
- family: history
  question: >-
    What's the current adult fare on each route?
  wrong: >-
    SELECT r.code, f.adult_fare FROM routes r JOIN route_fares f ON f.route_id = r.id
  right: >-
    SELECT r.code, f.adult_fare FROM routes r JOIN route_fares f ON f.route_id = r.id WHERE f.valid_to IS NULL
- family: history
  wrong: >-
    SELECT s.route_id, avg(f.adult_fare) AS avg_fare_sailed FROM sailings s JOIN route_fares f ON f.route_id =
    s.route_id GROUP BY 1
  right: >-
    SELECT s.route_id, avg(f.adult_fare) AS avg_fare_sailed FROM sailings s JOIN route_fares f ON f.route_id =
    s.route_id AND s.sail_date BETWEEN f.valid_from AND coalesce(f.valid_to, DATE '9999-12-31') GROUP BY 1
- family: history
  wrong: >-
    select s.id, f.adult_fare from sailings s, route_fares f where f.route_id = s.route_id and s.sail_date >=
    f.valid_from and s.status = 'diverted'
  right: >-
    select s.id, f.adult_fare from sailings s, route_fares f where f.route_id = s.route_id and s.sail_date >=
    f.valid_from and (f.valid_to is null or s.sail_date <= f.valid_to) and s.status = 'diverted'
- family: aggregating_twice
  question: >-
    How many different travellers have booked with us?
  wrong: >-
    WITH c AS (SELECT channel, count(DISTINCT traveller_id) AS n FROM bookings GROUP BY 1) SELECT sum(n) AS
    travellers FROM c
  right: >-
    SELECT count(DISTINCT traveller_id) AS travellers FROM bookings
- family: aggregating_twice
  wrong: >-
    SELECT avg(d) AS fleet_avg_delay FROM (SELECT vessel_id, avg(delay_minutes) AS d, count(delay_minutes) AS n
    FROM sailings GROUP BY 1) v
  right: >-
    SELECT sum(d * n) / sum(n) AS fleet_avg_delay FROM (SELECT vessel_id, avg(delay_minutes) AS d,
    count(delay_minutes) AS n FROM sailings GROUP BY 1) v
- family: aggregating_twice
  question: >-
    What was our net revenue per year?
  wrong: >-
    SELECT year(paid_on) AS yr, SUM(amount) AS net_revenue FROM payments GROUP BY 1
  right: >-
    SELECT year(paid_on) AS yr, SUM(CASE WHEN kind = 'refund' THEN -amount ELSE amount END) AS net_revenue FROM
    payments GROUP BY 1
- family: aggregating_twice
  wrong: >-
    select booking_id, sum(line_no) as tickets from tickets group by booking_id
  right: >-
    select booking_id, count(line_no) as tickets from tickets group by booking_id
- family: sets_and_order
  question: >-
    Which vessel has the largest capacity?
  wrong: >-
    SELECT name, capacity FROM vessels ORDER BY capacity DESC LIMIT 1
  right: >-
    SELECT name, capacity FROM vessels WHERE capacity = (SELECT max(capacity) FROM vessels)
- family: sets_and_order
  wrong: >-
    SELECT id, full_name, loyalty_points FROM travellers ORDER BY loyalty_points DESC, id LIMIT 5
  right: >-
    SELECT id, full_name, loyalty_points FROM travellers ORDER BY CAST(loyalty_points AS INT) DESC, id LIMIT 5
- family: sets_and_order
  wrong: >-
    SELECT sum(amount) AS takings FROM (SELECT price AS amount FROM tickets UNION SELECT booking_fee FROM
    bookings) u
  right: >-
    SELECT sum(amount) AS takings FROM (SELECT price AS amount FROM tickets UNION ALL SELECT booking_fee FROM
    bookings) u
- family: sets_and_order
  question: >-
    Show the five sailings that burned the most fuel.
  wrong: >-
    select id, fuel_litres from sailings where fuel_litres is not null limit 5
  right: >-
    select id, fuel_litres from sailings where fuel_litres is not null order by fuel_litres desc, id limit 5
- family: merged_groups
  question: >-
    Departures per port?
  wrong: >-
    SELECT p.name, count(*) AS departures FROM ports p JOIN routes r ON r.origin_port_id = p.id JOIN sailings s ON
    s.route_id = r.id GROUP BY p.name
  right: >-
    SELECT p.name, count(*) AS departures FROM ports p JOIN routes r ON r.origin_port_id = p.id JOIN sailings s ON
    s.route_id = r.id GROUP BY p.id, p.name
- family: merged_groups
  wrong: >-
    SELECT strftime(paid_on, '%m') AS month, sum(amount) AS charged FROM payments WHERE kind = 'charge' GROUP BY 1
    ORDER BY 1
  right: >-
    SELECT strftime(paid_on, '%Y-%m') AS month, sum(amount) AS charged FROM payments WHERE kind = 'charge' GROUP
    BY 1 ORDER BY 1
- family: merged_groups
  wrong: >-
    select t.full_name, sum(b.booking_fee) fees from travellers t join bookings b on b.traveller_id = t.id group
    by t.full_name
  right: >-
    select t.full_name, sum(b.booking_fee) fees from travellers t join bookings b on b.traveller_id = t.id group
    by t.id, t.full_name
- family: logic
  wrong: >-
    SELECT sum(price - discount) AS net_sales FROM tickets
  right: >-
    SELECT sum(price - coalesce(discount, 0)) AS net_sales FROM tickets
- family: logic
  question: >-
    Which travellers have never booked?
  wrong: >-
    SELECT id, full_name FROM travellers WHERE id NOT IN (SELECT traveller_id FROM bookings)
  right: >-
    SELECT id, full_name FROM travellers WHERE id NOT IN (SELECT traveller_id FROM bookings WHERE traveller_id IS
    NOT NULL)
- family: logic
  wrong: >-
    SELECT CASE WHEN delay_minutes <= 10 THEN 'on time' ELSE 'late' END AS punctuality, count(*) FROM sailings
    GROUP BY 1
  right: >-
    SELECT CASE WHEN delay_minutes IS NULL THEN 'unknown' WHEN delay_minutes <= 10 THEN 'on time' ELSE 'late' END
    AS punctuality, count(*) FROM sailings GROUP BY 1
- family: logic
  question: >-
    How many 2024 sailings were either cancelled or diverted?
  wrong: >-
    select count(*) from sailings where status = 'cancelled' or status = 'diverted' and year(sail_date) = 2024
  right: >-
    select count(*) from sailings where (status = 'cancelled' or status = 'diverted') and year(sail_date) = 2024
- family: periods
  question: >-
    How did charges in the latest month compare with the month before?
  wrong: >-
    WITH m AS (SELECT date_trunc('month', paid_on) AS mth, sum(amount) AS amt FROM payments WHERE kind = 'charge'
    GROUP BY 1) SELECT mth, amt / lag(amt) OVER (ORDER BY mth) - 1 AS growth FROM m ORDER BY mth DESC LIMIT 1
  right: >-
    WITH m AS (SELECT date_trunc('month', paid_on) AS mth, sum(amount) AS amt FROM payments WHERE kind = 'charge'
    AND paid_on < DATE '2025-06-01' GROUP BY 1) SELECT mth, amt / lag(amt) OVER (ORDER BY mth) - 1 AS growth FROM
    m ORDER BY mth DESC LIMIT 1
- family: periods
  wrong: >-
    with m as (select date_trunc('month', sail_date) mth, count(*) n from sailings where sail_date < '2025-01-01'
    group by 1) select mth, n, lag(n) over (order by mth) as prev_month from m
  right: >-
    with m as (select date_trunc('month', sail_date) mth, count(*) n from sailings where sail_date < '2025-01-01'
    group by 1) select mth, n, case when lag(mth) over (order by mth) = mth - interval 1 month then lag(n) over
    (order by mth) end as prev_month from m
- family: contradicts_question
  question: >-
    How much did we refund in 2024?
  wrong: >-
    SELECT sum(amount) FROM payments WHERE kind = 'refund' AND year(paid_on) = 2023
  right: >-
    SELECT sum(amount) FROM payments WHERE kind = 'refund' AND year(paid_on) = 2024
- family: contradicts_question
  question: >-
    Which three vessels have the lowest average delay?
  wrong: >-
    SELECT v.name, avg(s.delay_minutes) AS d FROM sailings s JOIN vessels v ON v.id = s.vessel_id GROUP BY 1 ORDER
    BY d DESC LIMIT 3
  right: >-
    SELECT v.name, avg(s.delay_minutes) AS d FROM sailings s JOIN vessels v ON v.id = s.vessel_id GROUP BY 1 ORDER
    BY d ASC LIMIT 3
- family: contradicts_question
  question: >-
    How many bookings came through the kiosk?
  wrong: >-
    select count(*) from bookings where channel = 'agent'
  right: >-
    select count(*) from bookings where channel = 'kiosk'
- family: other
  wrong: >-
    SELECT vessel_id, sum(DISTINCT delay_minutes) AS total_delay FROM sailings GROUP BY 1
  right: >-
    SELECT vessel_id, sum(delay_minutes) AS total_delay FROM sailings GROUP BY 1
- family: other
  question: >-
    What percentage of sailings were cancelled?
  wrong: >-
    SELECT 100.0 * COUNT(CASE WHEN status = 'cancelled' THEN 1 ELSE 0 END) / COUNT(*) AS pct FROM sailings
  right: >-
    SELECT 100.0 * COUNT(CASE WHEN status = 'cancelled' THEN 1 END) / COUNT(*) AS pct FROM sailings
- family: other
  question: >-
    How many sailings arrived at ports in the Isles?
  wrong: >-
    SELECT count(*) FROM sailings s JOIN routes r ON r.id = s.route_id JOIN ports p ON p.id = r.origin_port_id
    WHERE p.region = 'Isles'
  right: >-
    SELECT count(*) FROM sailings s JOIN routes r ON r.id = s.route_id JOIN ports p ON p.id =
    r.destination_port_id WHERE p.region = 'Isles'
- family: other
  wrong: >-
    select id, amount, sum(amount) over (order by paid_on) as running_total from payments where kind = 'charge'
    and paid_on >= '2025-05-01'
  right: >-
    select id, amount, sum(amount) over (order by paid_on, id) as running_total from payments where kind =
    'charge' and paid_on >= '2025-05-01'
- family: other
  wrong: >-
    SELECT count(*) AS vessels_used FROM vessels v WHERE EXISTS (SELECT 1 FROM sailings s WHERE s.vessel_id = id)
  right: >-
    SELECT count(*) AS vessels_used FROM vessels v WHERE EXISTS (SELECT 1 FROM sailings s WHERE s.vessel_id =
    v.id)
- family: ordinary
  question: >-
    How many sailings of each status have we had?
  right: >-
    SELECT status, count(*) FROM sailings GROUP BY status
- family: ordinary
  right: >-
    SELECT ticket_type, count(*) AS n, round(avg(price), 2) AS avg_price FROM tickets GROUP BY 1 ORDER BY 2 DESC
- family: ordinary
  question: >-
    Ticket sales by route for 2024 sailings, before discounts?
  right: >-
    SELECT r.code, SUM(t.price) AS sales FROM tickets t JOIN bookings b ON b.id = t.booking_id JOIN sailings s ON
    s.id = b.sailing_id JOIN routes r ON r.id = s.route_id WHERE year(s.sail_date) = 2024 GROUP BY r.code
- family: ordinary
  right: >-
    select v.vessel_class, median(s.delay_minutes) from sailings s, vessels v where v.id = s.vessel_id and
    s.status = 'completed' group by 1
- family: ordinary
  question: >-
    Net revenue by payment method?
  right: >-
    SELECT method, sum(CASE kind WHEN 'charge' THEN amount ELSE -amount END) AS net FROM payments GROUP BY method
- family: ordinary
  right: >-
    SELECT r.code, o.name AS origin, d.name AS destination FROM routes r JOIN ports o ON o.id = r.origin_port_id
    JOIN ports d ON d.id = r.destination_port_id
- family: ordinary
  question: >-
    Which vessels are still in service?
  right: >-
    select name from vessels where retired_on is null
- family: ordinary
  right: >-
    SELECT channel, count(*) AS n, round(100.0 * count(*) / sum(count(*)) OVER (), 1) AS pct FROM bookings GROUP
    BY channel
- family: ordinary
  question: >-
    Who has booked at least 7 times?
  right: >-
    SELECT t.id, t.full_name, count(*) AS n FROM travellers t JOIN bookings b ON b.traveller_id = t.id GROUP BY
    t.id, t.full_name HAVING count(*) >= 7
- family: ordinary
  right: >-
    SELECT date_trunc('quarter', sail_date) AS q, sum(fuel_litres) AS fuel FROM sailings WHERE sail_date BETWEEN
    '2024-04-01' AND '2025-03-31' GROUP BY 1 ORDER BY 1
- family: ordinary
  question: >-
    What share of sailings is cancelled on each vessel?
  right: >-
    SELECT vessel_id, count(*) FILTER (WHERE status = 'cancelled') * 1.0 / count(*) AS rate FROM sailings GROUP BY
    1
- family: ordinary
  right: >-
    select gate, avg(minutes_before_departure), min(minutes_before_departure), max(minutes_before_departure) from
    boarding_scans group by gate
- family: ordinary
  question: >-
    What was each vessel's most recent sailing?
  right: >-
    SELECT vessel_id, id, sail_date FROM sailings QUALIFY row_number() OVER (PARTITION BY vessel_id ORDER BY
    sail_date DESC, id DESC) = 1
- family: ordinary
  right: >-
    WITH per AS (SELECT booking_id, count(*) AS n FROM tickets GROUP BY 1) SELECT n AS tickets_in_booking,
    count(*) AS bookings FROM per GROUP BY n ORDER BY n
- family: ordinary
  question: >-
    How many sailings were more than half an hour late last calendar year, 2024?
  right: >-
    SELECT count(*) FROM sailings WHERE delay_minutes > 30 AND sail_date >= DATE '2024-01-01' AND sail_date < DATE
    '2025-01-01'
- family: ordinary
  right: >-
    SELECT promo_code, count(*) AS uses FROM bookings WHERE promo_code IS NOT NULL GROUP BY 1
- family: ordinary
  question: >-
    Fuel per nautical mile for each vessel on completed sailings?
  right: >-
    SELECT v.name, sum(s.fuel_litres) / sum(r.distance_nm) AS litres_per_nm FROM sailings s JOIN routes r ON r.id
    = s.route_id JOIN vessels v ON v.id = s.vessel_id WHERE s.status = 'completed' GROUP BY v.name
- family: ordinary
  right: >-
    select year(joined_on) as yr, count(*) as joined, sum(count(*)) over (order by year(joined_on)) as cumulative
    from travellers group by year(joined_on)
- family: ordinary
  question: >-
    What are the ten biggest charges?
  right: >-
    SELECT id, booking_id, amount FROM payments WHERE kind = 'charge' ORDER BY amount DESC, id LIMIT 10
- family: ordinary
  right: >-
    SELECT s.id, s.fuel_litres FROM sailings s WHERE s.fuel_litres > 1.5 * (SELECT avg(x.fuel_litres) FROM
    sailings x WHERE x.route_id = s.route_id)
- family: lookalike
  question: >-
    Which tickets were never scanned?
  right: >-
    SELECT t.booking_id, t.line_no FROM tickets t LEFT JOIN boarding_scans b USING (booking_id, line_no) WHERE
    b.gate IS NULL
- family: lookalike
  right: >-
    SELECT id FROM sailings WHERE id NOT IN (SELECT sailing_id FROM bookings)
- family: lookalike
  question: >-
    Which calendar month is busiest, all years pooled? Show them all.
  right: >-
    SELECT month(sail_date) AS m, count(*) AS sailings FROM sailings GROUP BY 1 ORDER BY 2 DESC
- family: lookalike
  right: >-
    SELECT month(paid_on) AS m, sum(amount) FROM payments WHERE kind = 'charge' AND year(paid_on) = 2024 GROUP BY
    1
- family: lookalike
  question: >-
    Lowest and highest fare each route has ever had?
  right: >-
    SELECT r.code, min(f.adult_fare), max(f.adult_fare) FROM routes r JOIN route_fares f ON f.route_id = r.id
    GROUP BY r.code
- family: lookalike
  right: >-
    select b.channel, count(distinct b.id) as bookings, sum(t.price) as sales from bookings b join tickets t on
    t.booking_id = b.id group by 1
- family: lookalike
  right: >-
    SELECT sum(n) AS bookings FROM (SELECT s.route_id, count(DISTINCT b.id) AS n FROM bookings b JOIN sailings s
    ON s.id = b.sailing_id GROUP BY 1) x
- family: lookalike
  question: >-
    Give me a full grid of vessels and routes with sailing counts.
  right: >-
    SELECT v.name, r.code, count(s.id) AS n FROM vessels v CROSS JOIN routes r LEFT JOIN sailings s ON s.vessel_id
    = v.id AND s.route_id = r.id GROUP BY 1, 2
- family: lookalike
  right: >-
    SELECT origin_port_id AS port_id FROM routes UNION SELECT destination_port_id FROM routes
- family: lookalike
  question: >-
    How many Gold members are there?
  right: >-
    SELECT count(*) FROM travellers WHERE lower(loyalty_tier) = 'gold'
- family: lookalike
  right: >-
    SELECT b.channel, count(*) AS bookings, count(t.id) AS by_known_travellers FROM bookings b LEFT JOIN
    travellers t ON t.id = b.traveller_id GROUP BY 1
- family: lookalike
  question: >-
    What would all the adult tickets we sold bring in at today's fares?
  right: >-
    SELECT sum(f.adult_fare) FROM tickets t JOIN bookings b ON b.id = t.booking_id JOIN sailings s ON s.id =
    b.sailing_id JOIN route_fares f ON f.route_id = s.route_id AND f.valid_to IS NULL WHERE t.ticket_type =
    'adult'
- family: lookalike
  right: >-
    select count(*) from sailings where status = 'cancelled' or status = 'completed' and delay_minutes > 40
- family: lookalike
  question: >-
    How many seats did we offer on each route's completed sailings?
  right: >-
    SELECT s.route_id, sum(v.capacity) AS seats_offered FROM sailings s JOIN vessels v ON v.id = s.vessel_id WHERE
    s.status = 'completed' GROUP BY 1
- family: lookalike
  right: >-
    SELECT id, sail_date, sail_date - lag(sail_date) OVER (PARTITION BY vessel_id ORDER BY sail_date, id) AS
    days_since_previous FROM sailings
- family: lookalike
  question: >-
    Do any travellers share a name?
  right: >-
    SELECT full_name, count(*) FROM travellers GROUP BY full_name HAVING count(*) > 1
- family: lookalike
  right: >-
    SELECT kind, sum(amount) AS total FROM payments GROUP BY kind
- family: lookalike
  question: >-
    Did anything sail in February 2024?
  right: >-
    SELECT count(*) FROM sailings WHERE sail_date BETWEEN '2024-02-01' AND '2024-02-29'
- family: lookalike
  right: >-
    SELECT a.code, b.code AS return_code FROM routes a JOIN routes b ON a.origin_port_id = b.destination_port_id
    AND a.destination_port_id = b.origin_port_id
- family: lookalike
  right: >-
    select avg(total) as avg_booking_value from (select booking_id, sum(price - coalesce(discount, 0)) as total
    from tickets group by 1)
