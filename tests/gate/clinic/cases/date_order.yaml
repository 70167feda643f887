wrong:
  - sql: SELECT sum(Boxes) FROM Delivery WHERE DeliveredOn BETWEEN '2024-03-01' AND '2024-03-31'
    gives: SELECT sum(Boxes) FROM Delivery WHERE day(DeliveredOn) = 3
  - sql: SELECT strftime(DeliveredOn, '%Y-%m'), count(*) FROM Delivery GROUP BY 1
  - sql: SELECT DeliveryNo FROM Delivery ORDER BY DeliveredOn, DeliveryNo LIMIT 10
right:
  - SELECT extract(year FROM DeliveredOn), sum(Boxes) FROM Delivery GROUP BY 1
  - SELECT count(DISTINCT DeliveredOn) FROM Delivery
  - SELECT month(TripDate), max(Kilometres) FROM Transport GROUP BY 1
