wrong:
  - sql: SELECT sum(t) FROM (SELECT sum(Invited) OVER (ORDER BY RoundNo) AS t FROM Screening)
    gives: &invited SELECT sum(Invited) FROM Screening
  - {sql: "SELECT sum(t) FROM (SELECT sum(Invited) OVER (PARTITION BY Season) AS t FROM Screening)", gives: *invited}
  - sql: WITH d AS (SELECT sum(count(*)) OVER (ORDER BY BookedOn) AS t FROM Kitty GROUP BY BookedOn) SELECT sum(t) FROM d
    gives: SELECT count(*) FROM Kitty
  - {sql: "SELECT sum(CumulativeGBP) FROM Kitty", gives: "SELECT max(CumulativeGBP) FROM Kitty", disclosed: true}
right:
  - SELECT max(t) FROM (SELECT sum(Invited) OVER (ORDER BY RoundNo) AS t FROM Screening)
  - SELECT sum(t) FROM (SELECT DISTINCT Season, sum(Invited) OVER (PARTITION BY Season) AS t FROM Screening)
  - SELECT sum(t) FROM (SELECT RoundNo, sum(Invited) OVER (PARTITION BY Season ORDER BY RoundNo) AS t FROM Screening) WHERE RoundNo > 28
