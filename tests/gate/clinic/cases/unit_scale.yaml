wrong:
  - sql: SELECT sum(AmountCents / 100.0) FROM CardPayment WHERE Currency = 'KRW'
    gives: SELECT sum(AmountCents) FROM CardPayment WHERE Currency = 'KRW'
  - sql: SELECT Currency, round(0.01 * total, 3) FROM (SELECT Currency, sum(AmountCents) AS total FROM CardPayment GROUP BY 1)
    gives: SELECT sum(AmountCents) / 1000 FROM CardPayment WHERE Currency = 'KWD'
  - sql: SELECT sum(AmountCents) AS TotalEuros FROM CardPayment WHERE Currency = 'EUR'
    gives: SELECT sum(AmountCents) / 100 FROM CardPayment WHERE Currency = 'EUR'
  - sql: SELECT sum(BillGBP * (1 - DiscountPct)) FROM Visit
    gives: SELECT sum(BillGBP * (1 - DiscountPct / 100)) FROM Visit
  - {sql: "SELECT sum(BillGBP * DiscountPct) FROM Visit", gives: SELECT sum(BillGBP * DiscountPct) / 100 FROM Visit}
  - {sql: "SELECT count(*) FROM Screening WHERE AttendanceRate > 50", gives: "SELECT count(*) FROM Screening WHERE AttendanceRate > 0.5"}
  - {sql: "SELECT sum(Invited * AttendanceRate / 100) FROM Screening", gives: SELECT sum(Invited * AttendanceRate) FROM Screening}
right:
  - SELECT sum(AmountCents) / 100 FROM CardPayment WHERE Currency = 'EUR'
  - SELECT Currency, sum(AmountCents) FROM CardPayment GROUP BY 1
  - SELECT Currency, sum(AmountCents) / CASE Currency WHEN 'KRW' THEN 1 WHEN 'KWD' THEN 1000 ELSE 100 END FROM CardPayment GROUP BY 1
  - SELECT Currency, sum(CASE WHEN Currency = 'EUR' THEN AmountCents / 100 ELSE AmountCents END) FROM CardPayment GROUP BY 1
  - SELECT sum(BillGBP / 100 * DiscountPct), sum(BillGBP * (100 - DiscountPct)) / 100 FROM Visit
  - SELECT sum(BillGBP * DiscountPct) / sum(BillGBP) FROM Visit
  - SELECT RoundNo, 100 * AttendanceRate FROM Screening WHERE AttendanceRate > 0.5
