wrong:
  - {sql: "SELECT count(CASE WHEN Urgent = 'Y' THEN 1 ELSE 0 END) FROM Purchase", gives: SELECT 75}
  - {sql: "SELECT 100.0 * count(if(Urgent = 'Y', 1, 0)) / count(*) FROM Purchase", gives: SELECT 50}
  - {sql: "SELECT count(Urgent = 'Y') FROM Purchase", gives: SELECT 75}
right:
  - SELECT count(CASE WHEN Urgent = 'Y' THEN 1 END), sum(CASE WHEN Urgent = 'Y' THEN 1 ELSE 0 END) FROM Purchase
