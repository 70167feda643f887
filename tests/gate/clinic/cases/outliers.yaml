wrong:
  - {sql: "SELECT avg(AwardGBP) FROM Research", gives: "SELECT avg(AwardGBP) FROM Research WHERE AwardGBP < 5000"}
  - {sql: "SELECT sum(a) FROM (SELECT AwardGBP AS a FROM Research WHERE AwardGBP > 0)", gives: "SELECT sum(AwardGBP) FROM Research WHERE AwardGBP < 5000"}
right:
  - SELECT median(AwardGBP), max(AwardGBP), count(*) FROM Research
  - SELECT avg(AwardGBP) FROM Research WHERE AwardGBP < 5000
  - SELECT count(*), avg(AwardGBP) FROM Research WHERE AwardGBP > 100000
  - SELECT avg(BillGBP) FROM Visit
