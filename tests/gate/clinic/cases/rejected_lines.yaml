wrong:
  - SELECT sum(Crates) FROM Unloading
  - SELECT count(*) FROM (SELECT Dock FROM Unloading)
  - SELECT Crates FROM Unloading WHERE UnloadingNo = 7
  - SELECT sum(Crates) FROM Unloading WHERE Dock = 'South'
  - SELECT sum(Crates) FROM Unloading WHERE Dock = 'North' OR Crates > 11
  - SELECT count(*) FROM Unloading WHERE Dock = 'North' AND Crates > (SELECT avg(Crates) FROM Unloading)
  - SELECT * FROM Unloading LIMIT 100
right:
  - SELECT * FROM Unloading LIMIT 5
  - SELECT sum(Crates) FROM Unloading WHERE Dock = 'North'
  - SELECT Crates FROM Unloading WHERE UnloadingNo = 9
