wrong:
  - sql: SELECT avg(DonationAmount) FROM Donation
  - sql: WITH d AS (SELECT sum(DonationAmount) AS total FROM Donation) SELECT round(total) FROM d
right:
  - SELECT sum(BillGBP) FROM Visit
  - SELECT count(DonationAmount) FROM Donation
  - SELECT DonationNo FROM Donation WHERE DonationAmount > (SELECT avg(DonationAmount) FROM Donation)
  - SELECT max(DonationAmount) / sum(DonationAmount) FROM Donation
