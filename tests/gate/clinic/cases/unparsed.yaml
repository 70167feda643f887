wrong:
  - sql: SELECT avg(Potassium) FROM Vital
  - sql: SELECT Ward, sum(k) FROM (SELECT Ward, Potassium AS k FROM Vital) GROUP BY 1
  - sql: SELECT count(*) FROM Vital WHERE Potassium > 5
  - sql: SELECT sum(TRY_CAST(replace(Dose, ' mg', '') AS INT)) FROM Vital
right:
  - SELECT count(*) FROM Vital
  - SELECT avg(Potassium) FROM Vital WHERE VitalNo < 25
  - SELECT sum(TRY_CAST(replace(Dose, ' mg', '') AS INT)) FROM Vital WHERE Dose LIKE '% mg'
