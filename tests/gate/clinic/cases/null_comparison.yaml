wrong:
  - {sql: "SELECT count(*) FROM Purchase WHERE Remark = NULL", gives: SELECT 100}
  - {sql: "SELECT count(*) FILTER (NULL <> Remark) FROM Purchase", gives: SELECT 50}
  - {sql: "SELECT count(*) FROM Purchase WHERE Remark IN ('Call first', NULL)", gives: SELECT 150}
  - {sql: "SELECT sum(CASE Remark WHEN NULL THEN 1 ELSE 0 END) FROM Purchase", gives: SELECT 100}
right:
  - SELECT count(*) FROM Purchase WHERE Remark IS NULL
  - SELECT count(*) FROM Purchase WHERE Progress IN ('Open', NULL)
