wrong:
  - sql: SELECT CASE WHEN Rating >= 8 THEN 'good' WHEN Rating >= 5 THEN 'fair' ELSE 'poor' END, count(*) FROM Purchase GROUP BY 1
    gives: SELECT count(*) FROM Purchase WHERE Rating < 5
  - sql: SELECT sum(CASE WHEN Rating > 4 THEN 0 ELSE 1 END) FROM Purchase
    gives: SELECT count(*) FROM Purchase WHERE Rating < 5
right:
  - SELECT CASE WHEN Rating >= 8 THEN 'good' ELSE 'other' END, count(*) FROM Purchase GROUP BY 1
  - SELECT CASE WHEN Rating >= 8 THEN 'good' ELSE 'poor' END, count(*) FROM Purchase WHERE Rating > 0 GROUP BY 1
  - SELECT sum(CASE WHEN Rating > 4 THEN 1 ELSE 0 END) FROM Purchase
