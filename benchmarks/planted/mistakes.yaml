# Correct queries by family of mistake. Each `plant` is a piece of the SQL, and what a slip would write in its place.
value that matches nothing:
  - sql: SELECT count(*) AS n FROM patrons JOIN towns ON towns.town_id = patrons.town_id WHERE country = 'United States'
    plants: [["'United States'", "'USA'"], ["'United States'", "'united states'"], [country =, town_name =]]
  - sql: SELECT channel, sum(total_eur) AS total FROM bookings WHERE channel IN ('Phone', 'Counter') GROUP BY channel
    plants: [["'Counter'", "'Countre'"], ["'Phone'", "'Phone '"]]
  - sql: SELECT count(*) AS n FROM bookings WHERE created_on >= DATE '2024-06-01'
    plants: [["2024", "2034"]]
wrong join:
  - sql: SELECT tier, sum(total_eur) AS total FROM bookings JOIN patrons ON patrons.patron_id = bookings.patron_id GROUP BY tier
    plants: [[= bookings.patron_id, = bookings.booking_id], [ON patrons.patron_id = bookings.patron_id, ON TRUE]]
  - sql: >-
      SELECT sum(minutes * quantity) AS effort FROM booking_lines JOIN line_checks
      ON line_checks.booking_id = booking_lines.booking_id AND line_checks.line_no = booking_lines.line_no
    plants: [[AND line_checks.line_no = booking_lines.line_no, ""]]
rows lost or invented:
  - sql: >-
      SELECT patrons.patron_id, count(bookings.booking_id) AS n FROM patrons
      LEFT JOIN bookings ON bookings.patron_id = patrons.patron_id GROUP BY patrons.patron_id
    question: How many bookings does each patron have, including those with none?
    plants: [[count(bookings.booking_id), count(*)], [LEFT JOIN, JOIN]]
  - sql: >-
      SELECT patrons.patron_id, count(bookings.booking_id) AS n FROM patrons
      LEFT JOIN bookings ON bookings.patron_id = patrons.patron_id AND channel = 'Phone' GROUP BY patrons.patron_id
    plants: [[AND channel, WHERE channel]]
wrong grain:
  - sql: SELECT count(DISTINCT booking_id) AS booking_count FROM booking_lines WHERE quantity > 1
    plants: [[count(DISTINCT booking_id), count(*)]]
  - sql: SELECT channel, count(DISTINCT patron_id) AS n FROM bookings GROUP BY channel
    question: How many patrons used each channel?
    plants: [["DISTINCT ", ""]]
  - sql: >-
      SELECT sum(total_eur) AS total FROM bookings
      WHERE booking_id IN (SELECT booking_id FROM booking_lines WHERE quantity > 2)
    plants:
      - - WHERE booking_id IN (SELECT booking_id FROM booking_lines WHERE quantity > 2)
        - JOIN booking_lines ON booking_lines.booking_id = bookings.booking_id WHERE quantity > 2
  - sql: SELECT DISTINCT patrons.patron_id, tier FROM patrons JOIN bookings ON bookings.patron_id = patrons.patron_id WHERE total_eur > 300
    question: Which patrons have a booking of more than 300?
    plants: [["DISTINCT ", ""]]
history:
  - sql: SELECT plan, count(*) AS patron_count FROM patron_plans WHERE valid_to IS NULL GROUP BY plan
    question: How many patrons are currently on each plan?
    plants: [[WHERE valid_to IS NULL, ""]]
  - sql: >-
      SELECT plan, sum(total_eur) AS total FROM bookings JOIN patron_plans ON patron_plans.patron_id = bookings.patron_id
      AND created_on >= valid_from AND (created_on <= valid_to OR valid_to IS NULL) GROUP BY plan
    plants:
      - [AND created_on >= valid_from AND (created_on <= valid_to OR valid_to IS NULL), ""]
      - [created_on >= valid_from AND (created_on <= valid_to OR valid_to IS NULL), created_on BETWEEN valid_from AND valid_to]
aggregating twice:
  - sql: SELECT count(DISTINCT patron_id) AS patron_count FROM bookings
    plants:
      - - count(DISTINCT patron_id) AS patron_count FROM bookings
        - sum(n) AS patron_count FROM (SELECT channel, count(DISTINCT patron_id) AS n FROM bookings GROUP BY channel) AS parts
      - [count(DISTINCT patron_id), sum(patron_id)]
  - sql: SELECT avg(total_eur) AS avg_booking_total FROM bookings
    question: What is the average total of a booking?
    plants:
      - - avg(total_eur) AS avg_booking_total FROM bookings
        - avg(a) AS avg_booking_total FROM (SELECT patron_id, avg(total_eur) AS a FROM bookings GROUP BY patron_id) AS parts
  - sql: SELECT show_id, sum(line_total_eur) AS revenue FROM booking_lines GROUP BY show_id
    plants: [[sum(line_total_eur), sum(line_total_eur * quantity)]]
  - sql: SELECT sum(CASE WHEN type = 'refund' THEN -amount_eur ELSE amount_eur END) AS net_revenue FROM payments
    plants: [[CASE WHEN type = 'refund' THEN -amount_eur ELSE amount_eur END, amount_eur]]
sets and order:
  - sql: >-
      SELECT sum(quantity) AS units FROM (SELECT quantity FROM booking_lines WHERE line_no = 1
      UNION ALL SELECT quantity FROM booking_lines WHERE line_no > 1) AS parts
    plants: [[UNION ALL, UNION]]
  - sql: SELECT sum(total_eur) AS total FROM (SELECT total_eur FROM bookings) AS recent
    plants: [[FROM bookings), FROM bookings LIMIT 100)]]
  - sql: SELECT show_name FROM shows ORDER BY list_price_eur DESC LIMIT 3
    question: Which are the top 3 shows by list price?
    plants: [[ORDER BY list_price_eur DESC, ""]]
  - sql: SELECT show_name FROM shows WHERE shelf <> '3b' ORDER BY CAST(shelf AS INT) DESC LIMIT 2
    plants: [[CAST(shelf AS INT), shelf]]
  - sql: SELECT booking_id, line_no FROM booking_lines ORDER BY quantity DESC, booking_id DESC, line_no LIMIT 3
    plants: [[", booking_id DESC, line_no", ""]]
groups that merge:
  - sql: >-
      SELECT patron_name, sum(total_eur) AS total FROM bookings JOIN patrons ON patrons.patron_id = bookings.patron_id
      GROUP BY patrons.patron_id, patron_name
    plants: [["BY patrons.patron_id,", BY]]
  - sql: SELECT strftime(created_on, '%Y-%m') AS month, count(*) AS n FROM bookings GROUP BY 1
    question: How did the number of bookings develop from month to month?
    plants: [["%Y-%m", "%m"]]
  - sql: SELECT isoyear(created_on) AS y, week(created_on) AS w, count(*) AS n FROM bookings GROUP BY 1, 2
    plants: [[isoyear, year]]
logic:
  - sql: SELECT count(*) AS n FROM bookings WHERE fee_eur IS NULL
    plants: [[IS NULL, = NULL]]
  - sql: SELECT channel, sum(total_eur + coalesce(fee_eur, 0)) AS gross FROM bookings GROUP BY channel
    plants: [["coalesce(fee_eur, 0)", fee_eur]]
  - sql: >-
      SELECT CASE WHEN score IS NULL THEN NULL WHEN score >= 6 THEN 'keen' ELSE 'cool' END AS mood, count(*) AS n
      FROM patrons GROUP BY 1
    plants: [[WHEN score IS NULL THEN NULL, ""]]
  - sql: SELECT count(*) AS n FROM bookings WHERE (channel = 'Phone' OR channel = 'Counter') AND total_eur > 200
    plants: [[(channel = 'Phone' OR channel = 'Counter'), channel = 'Phone' OR channel = 'Counter']]
  - sql: >-
      SELECT sum(CASE WHEN channel = 'Online' THEN total_eur END) AS online_total,
      sum(CASE WHEN channel = 'Phone' THEN total_eur END) AS phone_total FROM bookings
    plants: [["'Phone'", "'Online'"]]
periods:
  - sql: >-
      SELECT month, total / lag(total) OVER (ORDER BY month) - 1 AS growth FROM (
      SELECT date_trunc('month', created_on) AS month, sum(total_eur) AS total FROM bookings
      WHERE created_on >= DATE '2024-01-01' AND created_on < DATE '2024-12-01' GROUP BY 1) AS months
    plants: [[AND created_on < DATE '2024-12-01', ""], [">= DATE '2024-01-01'", ">= DATE '2023-01-01'"]]
  - sql: SELECT count(*) AS n FROM bookings WHERE created_on >= DATE '2024-11-08'
    question: How many bookings came in recently?
    plants: [[WHERE created_on >= DATE '2024-11-08', ""]]
against the question:
  - sql: SELECT avg(total_eur) AS figure FROM bookings WHERE channel = 'Phone' AND year(created_on) = 2024
    question: What was the average amount of phone bookings in 2024?
    plants: [[channel = 'Phone' AND, ""], ["'Phone'", "'Online'"], ["2024", "2023"], [AND year(created_on) = 2024, ""], [avg, sum]]
  - sql: SELECT show_name FROM shows WHERE list_price_eur >= 40 ORDER BY list_price_eur ASC LIMIT 3
    question: Which three shows are the cheapest of those that cost at least 40?
    plants: [[ASC, DESC], [LIMIT 3, LIMIT 5], [">= 40", "> 40"], [">= 40", ">= 75"]]
  - sql: SELECT town_name FROM towns WHERE country = 'Germany'
    question: What are the names of the towns in Germany?
    plants: [[town_name, town_id]]
