wrong:
  - SELECT count(*) FROM Scale
  - SELECT sum(Entries) FROM Turnstile
  - SELECT Courier FROM Courier
  - SELECT max(Checked) FROM Fridge
right:
  - SELECT count(*) FROM Turnstile
  - SELECT Van, sum(Trips) FROM Courier GROUP BY 1
  - SELECT max(Reading) FROM Fridge
