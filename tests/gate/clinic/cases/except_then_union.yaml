wrong:
  - sql: |
      SELECT FerryNo FROM Ferry EXCEPT SELECT OutboundFerryNo FROM Errand WHERE ErrandNo = 901
      UNION SELECT InboundFerryNo FROM Errand WHERE ErrandNo = 902 ORDER BY 1
    meant: &bracketed |
      SELECT FerryNo FROM Ferry EXCEPT (
        SELECT OutboundFerryNo FROM Errand WHERE ErrandNo = 901 UNION SELECT InboundFerryNo FROM Errand WHERE ErrandNo = 902)
  - sql: |
      SELECT count(*) FROM (
        SELECT FerryNo FROM Ferry EXCEPT SELECT OutboundFerryNo FROM Errand UNION SELECT InboundFerryNo FROM Errand) AS idle
    meant: SELECT 0
right:
  - *bracketed
  - (SELECT FerryNo FROM Ferry EXCEPT SELECT OutboundFerryNo FROM Errand) UNION SELECT InboundFerryNo FROM Errand
  - SELECT FerryNo FROM Ferry EXCEPT SELECT OutboundFerryNo FROM Errand UNION SELECT FerryNo FROM Ferry WHERE FerryNo = 51
