wrong:
  - sql: SELECT count(*) FROM Patient WHERE CoverType = 'private'
    gives: &private SELECT count(*) FROM Patient WHERE CoverType ILIKE 'private'
  - {sql: "SELECT count(*) FROM (SELECT CoverType AS c FROM Patient) WHERE c IN ('Private', 'PRIVATE')", gives: *private}
  - {sql: "SELECT count(*) FROM Patient WHERE CoverType LIKE 'PRI%'", gives: *private}
  - {sql: "SELECT sum(CASE CoverType WHEN 'PRIVATE' THEN 1 END) FROM Patient", gives: *private}
  - {sql: "SELECT count(*) FROM Patient WHERE CoverType <> 'Private'", gives: "SELECT count(*) FROM Patient WHERE lower(CoverType) <> 'private'"}
  - {sql: "SELECT count(DISTINCT CoverType) FROM Patient", gives: SELECT 3}
  - sql: SELECT DISTINCT CoverType FROM Patient
  - sql: SELECT CoverType, avg(Age) FROM Patient GROUP BY ALL
right:
  - *private
  - SELECT upper(trim(CoverType)), count(*) FROM Patient GROUP BY 1
  - SELECT FullName, CoverType FROM Patient WHERE CoverType IN ('Private', 'private', 'PRIVATE')
  - SELECT count(*) FROM Patient WHERE CoverType = 'Public'
  - SELECT FullName, CoverType FROM Patient ORDER BY CoverType
