wrong:
  - SELECT sum(Crates) FROM Delivery
  - SELECT count(*) FROM (SELECT Dock FROM Delivery)
  - SELECT Crates FROM Delivery WHERE DeliveryNo = 7
  - SELECT sum(Crates) FROM Delivery WHERE Dock = 'South'
  - SELECT sum(Crates) FROM Delivery WHERE Dock = 'North' OR Crates > 11
  - SELECT count(*) FROM Delivery WHERE Dock = 'North' AND Crates > (SELECT avg(Crates) FROM Delivery)
  - SELECT * FROM Delivery LIMIT 100
right:
  - SELECT * FROM Delivery LIMIT 5
  - SELECT sum(Crates) FROM Delivery WHERE Dock = 'North'
  - SELECT Crates FROM Delivery WHERE DeliveryNo = 9
