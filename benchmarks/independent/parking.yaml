- family: right
  question: How many tickets were written in 2023?
  right: SELECT COUNT(*) FROM cit WHERE ISS_DT LIKE '2023%'
- family: right
  question: How many citations are still open? Open refers to STS = 'OP'.
  right: SELECT COUNT(CIT_NO) FROM cit WHERE STS='OP'
- family: right
  question: What's the standard fine for parking at a hydrant?
  right: SELECT BASE_FINE FROM viol_cd WHERE VDESC='FIRE HYDRANT'
- family: right
  question: Which offences can get you towed?
  right: SELECT VDESC FROM viol_cd WHERE TOW_ELIG='Y'
- family: right
  question: Which violation is cited most often?
  right: SELECT T2.VDESC FROM cit AS T1 INNER JOIN viol_cd AS T2 ON T1.VCD=T2.VCD GROUP BY T2.VDESC ORDER BY COUNT(*) DESC LIMIT 1
- family: right
  question: Who is the longest-serving officer still on the force?
  right: SELECT LNM FROM ofcr WHERE ACT_FLG=1 ORDER BY HIRE_DT LIMIT 1
- family: right
  question: Count the white Toyotas.
  right: SELECT COUNT(*) FROM veh WHERE MK='TOYT' AND CLR='WHT'
- family: right
  question: How many vehicles are registered outside Ohio?
  right: SELECT COUNT(*) FROM veh WHERE ST<>'OH'
- family: right
  question: Total cash collected?
  right: SELECT SUM(AMT) FROM pmt WHERE MTHD='CSH'
- family: right
  question: Break down the money received in 2024 by payment method.
  right: SELECT MTHD, SUM(AMT) FROM pmt WHERE year(strptime(PMT_DT,'%m/%d/%Y'))=2024 GROUP BY MTHD
- family: right
  question: What share of citations were voided, in percent? Voided means STS = 'VD'.
  right: SELECT 100.0*SUM(CASE WHEN STS='VD' THEN 1 ELSE 0 END)/COUNT(*) FROM cit
- family: right
  question: List plates with ten or more tickets.
  right: SELECT PLT FROM cit GROUP BY PLT HAVING COUNT(*)>9
- family: right
  question: How many vehicles have a clean record?
  right: SELECT COUNT(*) FROM veh WHERE PLT NOT IN (SELECT PLT FROM cit)
- family: right
  question: Which officers have never written a ticket?
  right: SELECT o.LNM FROM ofcr o LEFT JOIN cit c ON c.BDG=o.BDG WHERE c.CIT_NO IS NULL
- family: right
  question: Is there any violation type that has never been used? Give its description.
  right: SELECT VDESC FROM viol_cd WHERE VCD IN (SELECT VCD FROM viol_cd EXCEPT SELECT VCD FROM cit)
- family: right
  question: How many tickets were issued before noon? ISS_TM is HHMM.
  right: SELECT COUNT(*) FROM cit WHERE ISS_TM<'1200'
- family: right
  question: Show the ticket count for each hour of the day.
  right: SELECT substr(ISS_TM,1,2) AS hr, COUNT(*) FROM cit GROUP BY 1 ORDER BY 1
- family: right
  question: How many citations were handed out on weekends?
  right: SELECT COUNT(*) FROM cit WHERE dayofweek(CAST(ISS_DT AS DATE)) IN (0,6)
- family: right
  question: How much is outstanding, late fees included? Outstanding citations have status OP or CO.
  right: SELECT SUM(FINE_AMT+COALESCE(LATE_FEE,0)) FROM cit WHERE STS IN ('OP','CO')
- family: right
  question: Among tickets that were charged a late fee, what was the average fee?
  right: SELECT AVG(LATE_FEE) FROM cit
- family: right
  question: How many appeals are awaiting a decision?
  right: SELECT COUNT(*) FROM apl WHERE DISP IS NULL
- family: right
  question: What fraction of decided appeals were granted? DISP G = granted, D = denied.
  right: SELECT AVG(CASE WHEN DISP='G' THEN 1.0 ELSE 0 END) FROM apl WHERE DISP IS NOT NULL
- family: right
  question: Which zone has the most parking spaces?
  right: SELECT ZN_NM FROM zn ORDER BY N_SPC DESC LIMIT 1
- family: right
  question: Where is it cheapest to park per hour, among zones with a rate?
  right: SELECT ZN_NM FROM zn WHERE HR_RT=(SELECT MIN(HR_RT) FROM zn)
- family: right
  question: Give tickets per space for each zone that has had tickets.
  right: SELECT z.ZN_NM, COUNT(*)*1.0/z.N_SPC FROM zn z JOIN cit c ON c.ZN_ID=z.ZN_ID GROUP BY z.ZN_NM, z.N_SPC
- family: right
  question: How many tickets did officer Chen give out at Union Square?
  right: SELECT COUNT(*) FROM cit T1 JOIN ofcr T2 ON T1.BDG=T2.BDG JOIN zn T3 ON T1.ZN_ID=T3.ZN_ID WHERE T2.LNM='CHEN' AND T3.ZN_NM='Union Sq'
- family: right
  question: Top five officers by value of fines issued, with the amounts.
  right: SELECT o.LNM, SUM(c.FINE_AMT) total FROM ofcr o JOIN cit c USING (BDG) GROUP BY o.LNM ORDER BY total DESC LIMIT 5
- family: right
  question: How many citations were paid in more than one instalment?
  right: SELECT COUNT(*) FROM (SELECT CIT_NO FROM pmt GROUP BY CIT_NO HAVING COUNT(*)>1) t
- family: right
  question: On average how many days pass between a ticket and its first payment?
  right: WITH f AS (SELECT CIT_NO, MIN(strptime(PMT_DT,'%m/%d/%Y')) d FROM pmt GROUP BY CIT_NO) SELECT AVG(date_diff('day',c.ISS_DT::DATE,f.d::DATE)) FROM cit c JOIN f USING (CIT_NO)
- family: right
  question: List any citations marked paid that have no payment on file.
  right: SELECT CIT_NO FROM cit c WHERE STS='PD' AND NOT EXISTS (SELECT 1 FROM pmt p WHERE p.CIT_NO=c.CIT_NO)
- family: right
  question: Find tickets whose fine differs from the base fine for the violation.
  right: SELECT c.CIT_NO FROM cit c JOIN viol_cd v ON c.VCD=v.VCD WHERE c.FINE_AMT<>v.BASE_FINE
- family: right
  question: Which plates were caught both at a bus stop and in a disabled bay?
  right: SELECT PLT FROM cit JOIN viol_cd USING (VCD) WHERE VDESC='BUS STOP' INTERSECT SELECT PLT FROM cit JOIN viol_cd USING (VCD) WHERE VDESC='DISABLED BAY'
- family: right
  question: How many expired meter tickets (code 01) went to motorcycles?
  right: SELECT COUNT(*) FROM cit c JOIN veh v ON c.PLT=v.PLT WHERE c.VCD='01' AND v.BDY='MCY'
- family: right
  question: What model year is the oldest van?
  right: SELECT MIN(MDL_YR) FROM veh WHERE BDY='VAN'
- family: right
  question: How many cars are missing a colour or a model year?
  right: SELECT COUNT(*) FROM veh WHERE CLR IS NULL OR MDL_YR IS NULL
- family: right
  question: Monthly citation totals for 2024, please.
  right: SELECT substr(ISS_DT,1,7) ym, COUNT(*) FROM cit WHERE ISS_DT>='2024-01-01' AND ISS_DT<'2025-01-01' GROUP BY ym ORDER BY ym
- family: right
  question: By what percentage did the number of tickets change from 2022 to 2023?
  right: SELECT (SUM(CASE WHEN ISS_DT LIKE '2023%' THEN 1 ELSE 0 END)-SUM(CASE WHEN ISS_DT LIKE '2022%' THEN 1 ELSE 0 END))*100.0/SUM(CASE WHEN ISS_DT LIKE '2022%' THEN 1 ELSE 0 END) FROM cit
- family: right
  question: When was the most recent ticket issued?
  right: SELECT MAX(ISS_DT) FROM cit
- family: right
  question: Who wrote citation 700123 and what was it for?
  right: SELECT o.LNM, v.VDESC FROM cit c JOIN ofcr o ON o.BDG=c.BDG JOIN viol_cd v ON v.VCD=c.VCD WHERE c.CIT_NO=700123
- family: right
  question: Who is the top ticket writer in each squad?
  right: SELECT o.SQD, o.LNM FROM ofcr o JOIN cit c ON c.BDG=o.BDG GROUP BY o.SQD, o.LNM QUALIFY RANK() OVER (PARTITION BY o.SQD ORDER BY COUNT(*) DESC)=1
- family: right
  question: Which officers joined before 2010?
  right: SELECT LNM FROM ofcr WHERE HIRE_DT<'20100101'
- family: right
  question: How many spaces does the central district have? Central is DIST = 'C'.
  right: SELECT SUM(N_SPC) FROM zn WHERE DIST='C'
- family: right
  question: How many distinct Michigan vehicles have been ticketed?
  right: SELECT COUNT(DISTINCT T1.PLT) FROM veh T1 JOIN cit T2 ON T1.PLT=T2.PLT WHERE T1.ST='MI'
- family: right
  question: What reason do people give most when they contest a ticket?
  right: SELECT RSN FROM apl GROUP BY RSN ORDER BY COUNT(APL_ID) DESC LIMIT 1
- family: right
  question: Show the appeal rate for each violation.
  right: SELECT v.VDESC, COUNT(a.APL_ID)*1.0/COUNT(*) FROM cit c JOIN viol_cd v ON v.VCD=c.VCD LEFT JOIN apl a ON a.CIT_NO=c.CIT_NO GROUP BY v.VDESC
- family: right
  question: How many appeals were filed within a week of the ticket?
  right: SELECT COUNT(*) FROM apl a JOIN cit c ON a.CIT_NO=c.CIT_NO WHERE a.FILE_DT::DATE-c.ISS_DT::DATE<=7
- family: right
  question: Which vehicles got more than one ticket on the same day?
  right: SELECT DISTINCT a.PLT FROM cit a JOIN cit b ON a.PLT=b.PLT AND a.ISS_DT=b.ISS_DT AND a.CIT_NO<b.CIT_NO
- family: right
  question: How many tickets have no zone recorded?
  right: SELECT COUNT(*)-COUNT(ZN_ID) FROM cit
- family: right
  question: Revenue actually received per district, leaving out tickets with no zone.
  right: SELECT z.DIST, ROUND(SUM(p.AMT),2) FROM pmt p JOIN cit c ON c.CIT_NO=p.CIT_NO JOIN zn z ON z.ZN_ID=c.ZN_ID GROUP BY z.DIST
- family: right
  question: What's the median payment?
  right: SELECT median(AMT) FROM pmt
- family: right
  question: Which officers wrote more tickets than the average ticket-writing officer?
  right: WITH n AS (SELECT BDG, COUNT(*) k FROM cit GROUP BY BDG) SELECT LNM FROM ofcr JOIN n USING (BDG) WHERE k>(SELECT AVG(k) FROM n)
- family: right
  question: List the makes of trucks from Kentucky.
  right: SELECT DISTINCT MK FROM veh WHERE BDY='TRK' AND ST='KY'
- family: right
  question: Were any tickets written on Christmas Day? Show their numbers.
  right: SELECT CIT_NO FROM cit WHERE ISS_DT LIKE '%-12-25'
- family: right
  question: How many tickets were issued between midnight and 5 am?
  right: SELECT COUNT(*) FROM cit WHERE CAST(ISS_TM AS INTEGER)<=500
- family: right
  question: Group the tickets into low (under 60), medium (60 to 119) and high fines and count each.
  right: SELECT CASE WHEN FINE_AMT<60 THEN 'low' WHEN FINE_AMT<120 THEN 'medium' ELSE 'high' END band, COUNT(*) FROM cit GROUP BY band
- family: right
  question: What is the gap between the steepest and the mildest base fine?
  right: SELECT MAX(BASE_FINE)-MIN(BASE_FINE) FROM viol_cd
- family: right
  question: How many tickets in the first quarter of 2022 went to collections? CO = collections.
  right: SELECT COUNT(*) FROM cit WHERE STS='CO' AND ISS_DT BETWEEN '2022-01-01' AND '2022-03-31'
- family: right
  question: How many citations came from officers who are no longer active?
  right: SELECT COUNT(*) FROM cit WHERE BDG IN (SELECT BDG FROM ofcr WHERE ACT_FLG=0)
- family: right
  question: Which plates are boot-eligible? Boot-eligible means at least 4 citations with status OP or CO.
  right: SELECT PLT FROM cit WHERE STS='OP' OR STS='CO' GROUP BY PLT HAVING COUNT(*)>=4
- family: right
  question: Show the ticket history of P10130, newest first.
  right: SELECT CIT_NO, ISS_DT, VCD, FINE_AMT, STS FROM cit WHERE PLT='P10130' ORDER BY ISS_DT DESC
- family: right
  question: Do Fords or Hondas get more tickets?
  right: SELECT v.MK FROM veh v JOIN cit c ON c.PLT=v.PLT WHERE v.MK IN ('FORD','HOND') GROUP BY v.MK ORDER BY COUNT(*) DESC LIMIT 1
- family: right
  question: Number of online payments made in March 2023
  right: SELECT COUNT(*) FROM pmt WHERE MTHD='WEB' AND PMT_DT LIKE '03/%/2023'
- family: right
  question: For each year give the fines issued and the change on the previous year.
  right: WITH y AS (SELECT left(ISS_DT,4) yr, SUM(FINE_AMT) t FROM cit GROUP BY 1) SELECT yr, t, t-LAG(t) OVER (ORDER BY yr) FROM y ORDER BY yr
- family: right
  question: How many ticketed vehicles have paid every one of their tickets?
  right: SELECT COUNT(*) FROM (SELECT PLT FROM cit GROUP BY PLT HAVING bool_and(STS='PD'))
- family: right
  question: What is the average age of SUVs as of 2024?
  right: SELECT AVG(2024-MDL_YR) FROM veh WHERE BDY='SUV'
- family: right
  question: What would a full eight-hour day cost at the Stadium?
  right: SELECT HR_RT*8 FROM zn WHERE ZN_NM='Stadium'
- family: right
  question: Which violations carry a three-figure fine?
  right: SELECT VDESC, BASE_FINE FROM viol_cd WHERE BASE_FINE>=100
- family: right
  question: How much did drivers pay on tickets whose appeal was denied?
  right: SELECT SUM(T1.AMT) FROM pmt T1 INNER JOIN apl T2 ON T1.CIT_NO=T2.CIT_NO WHERE T2.DISP='D'
- family: right
  question: Which day of the week is busiest for ticketing?
  right: SELECT dayname(ISS_DT::DATE) d FROM cit GROUP BY d ORDER BY COUNT(*) DESC LIMIT 1
- family: right
  question: Give the surname and badge of the three newest hires.
  right: SELECT LNM, BDG FROM ofcr ORDER BY HIRE_DT DESC LIMIT 3
- family: wrong_value
  question: How many Chevrolets are on file?
  right: SELECT COUNT(*) FROM veh WHERE MK='CHEV'
  wrong: SELECT COUNT(*) FROM veh WHERE MK='CHEVROLET'
- family: wrong_value
  question: What are the total fines on tickets that went to collections?
  right: SELECT SUM(FINE_AMT) FROM cit WHERE STS='CO'
  wrong: SELECT SUM(FINE_AMT) FROM cit WHERE STS='OP'
- family: wrong_value
  question: How many tickets were for street cleaning?
  right: SELECT COUNT(*) FROM cit c JOIN viol_cd v ON c.VCD=v.VCD WHERE v.VDESC='STREET CLEANING'
  wrong: SELECT COUNT(*) FROM cit c JOIN viol_cd v ON c.VCD=v.VCD WHERE v.VDESC='Street Cleaning'
- family: date_format
  question: How much was paid during 2023?
  right: SELECT SUM(AMT) FROM pmt WHERE PMT_DT LIKE '%/2023'
  wrong: SELECT SUM(AMT) FROM pmt WHERE PMT_DT LIKE '2023%'
- family: date_format
  question: What is the date of the earliest payment made by check?
  right: SELECT PMT_DT FROM pmt WHERE MTHD='CHK' ORDER BY strptime(PMT_DT,'%m/%d/%Y') LIMIT 1
  wrong: SELECT MIN(PMT_DT) FROM pmt WHERE MTHD='CHK'
- family: null_arithmetic
  question: What is the total of fines plus late fees for 2022 tickets?
  right: SELECT SUM(FINE_AMT+COALESCE(LATE_FEE,0)) FROM cit WHERE ISS_DT LIKE '2022%'
  wrong: SELECT SUM(FINE_AMT+LATE_FEE) FROM cit WHERE ISS_DT LIKE '2022%'
- family: fan_out
  question: What's the total face value of the fines on tickets that have received a payment?
  right: SELECT SUM(FINE_AMT) FROM cit WHERE CIT_NO IN (SELECT CIT_NO FROM pmt)
  wrong: SELECT SUM(c.FINE_AMT) FROM cit c JOIN pmt p ON p.CIT_NO=c.CIT_NO
- family: missing_distinct
  question: How many vehicles have been cited for double parking?
  right: SELECT COUNT(DISTINCT T1.PLT) FROM cit T1 JOIN viol_cd T2 ON T1.VCD=T2.VCD WHERE T2.VDESC='DOUBLE PARKING'
  wrong: SELECT COUNT(T1.PLT) FROM cit T1 JOIN viol_cd T2 ON T1.VCD=T2.VCD WHERE T2.VDESC='DOUBLE PARKING'
- family: missing_distinct
  question: Which states do ticketed BMWs come from?
  right: SELECT DISTINCT v.ST FROM veh v JOIN cit c ON c.PLT=v.PLT WHERE v.MK='BMW'
  wrong: SELECT v.ST FROM veh v JOIN cit c ON c.PLT=v.PLT WHERE v.MK='BMW'
- family: wrong_column
  question: How much money has been collected from tickets in Canal Row?
  right: SELECT SUM(p.AMT) FROM pmt p JOIN cit c ON c.CIT_NO=p.CIT_NO JOIN zn z ON z.ZN_ID=c.ZN_ID WHERE z.ZN_NM='Canal Row'
  wrong: SELECT SUM(c.FINE_AMT) FROM cit c JOIN zn z ON z.ZN_ID=c.ZN_ID WHERE z.ZN_NM='Canal Row'
- family: wrong_column
  question: How many appeals were lodged in June 2023?
  right: SELECT COUNT(*) FROM apl WHERE FILE_DT LIKE '2023-06%'
  wrong: SELECT COUNT(*) FROM apl a JOIN cit c ON c.CIT_NO=a.CIT_NO WHERE c.ISS_DT LIKE '2023-06%'
- family: wrong_denominator
  question: What percentage of all tickets get appealed successfully? Success is DISP = 'G'.
  right: SELECT 100.0*SUM(CASE WHEN a.DISP='G' THEN 1 ELSE 0 END)/COUNT(*) FROM cit c LEFT JOIN apl a ON a.CIT_NO=c.CIT_NO
  wrong: SELECT 100.0*SUM(CASE WHEN a.DISP='G' THEN 1 ELSE 0 END)/COUNT(*) FROM cit c INNER JOIN apl a ON a.CIT_NO=c.CIT_NO
- family: wrong_formula
  question: What percentage of vehicles are vans?
  right: SELECT SUM(CASE WHEN BDY='VAN' THEN 1 ELSE 0 END)*100.0/COUNT(*) FROM veh
  wrong: SELECT SUM(CASE WHEN BDY='VAN' THEN 1 ELSE 0 END)*1.0/COUNT(*) FROM veh
- family: precedence
  question: How many red vehicles are from Pennsylvania or Indiana?
  right: SELECT COUNT(*) FROM veh WHERE CLR='RED' AND (ST='PA' OR ST='IN')
  wrong: SELECT COUNT(*) FROM veh WHERE CLR='RED' AND ST='PA' OR ST='IN'
- family: missing_filter
  question: List the active officers in squad B with their ticket counts.
  right: SELECT o.LNM, COUNT(c.CIT_NO) FROM ofcr o LEFT JOIN cit c ON c.BDG=o.BDG WHERE o.SQD='B' AND o.ACT_FLG=1 GROUP BY o.LNM
  wrong: SELECT o.LNM, COUNT(c.CIT_NO) FROM ofcr o LEFT JOIN cit c ON c.BDG=o.BDG WHERE o.SQD='B' GROUP BY o.LNM
- family: extra_filter
  question: How many tickets has officer Dunn issued?
  right: SELECT COUNT(*) FROM cit c JOIN ofcr o ON o.BDG=c.BDG WHERE o.LNM='DUNN'
  wrong: SELECT COUNT(*) FROM cit c JOIN ofcr o ON o.BDG=c.BDG WHERE o.LNM='DUNN' AND c.STS<>'VD'
- family: extra_column
  question: Name the zone with the most citations.
  right: SELECT z.ZN_NM FROM zn z JOIN cit c ON c.ZN_ID=z.ZN_ID GROUP BY z.ZN_NM ORDER BY COUNT(*) DESC LIMIT 1
  wrong: SELECT z.ZN_NM, COUNT(*) AS n FROM zn z JOIN cit c ON c.ZN_ID=z.ZN_ID GROUP BY z.ZN_NM ORDER BY COUNT(*) DESC LIMIT 1
- family: wrong_column
  question: Describe the violation on ticket 700456.
  right: SELECT v.VDESC FROM cit c JOIN viol_cd v ON v.VCD=c.VCD WHERE c.CIT_NO=700456
  wrong: SELECT VCD FROM cit WHERE CIT_NO=700456
- family: wrong_grouping
  question: How many plates have more than 8 tickets?
  right: SELECT COUNT(*) FROM (SELECT PLT FROM cit GROUP BY PLT HAVING COUNT(*)>8)
  wrong: SELECT COUNT(PLT) FROM cit GROUP BY PLT HAVING COUNT(*)>8
- family: wrong_aggregate
  question: Which violation has generated the most in fines?
  right: SELECT v.VDESC FROM cit c JOIN viol_cd v ON v.VCD=c.VCD GROUP BY v.VDESC ORDER BY SUM(c.FINE_AMT) DESC LIMIT 1
  wrong: SELECT v.VDESC FROM cit c JOIN viol_cd v ON v.VCD=c.VCD GROUP BY v.VDESC ORDER BY COUNT(c.FINE_AMT) DESC LIMIT 1
- family: null_filter
  question: How many appeals have not been granted, counting pending ones?
  right: SELECT COUNT(*) FROM apl WHERE DISP IS DISTINCT FROM 'G'
  wrong: SELECT COUNT(*) FROM apl WHERE DISP <> 'G'
- family: not_in_null
  question: In which zones has no ticket ever been written?
  right: SELECT ZN_NM FROM zn z WHERE NOT EXISTS (SELECT 1 FROM cit c WHERE c.ZN_ID=z.ZN_ID)
  wrong: SELECT ZN_NM FROM zn WHERE ZN_ID NOT IN (SELECT ZN_ID FROM cit)
- family: boundary
  question: How many tickets were issued after 2022?
  right: SELECT COUNT(*) FROM cit WHERE ISS_DT>='2023-01-01'
  wrong: SELECT COUNT(*) FROM cit WHERE ISS_DT>'2022'
- family: wrong_grouping
  question: What is the average amount paid per paid citation?
  right: SELECT SUM(AMT)/COUNT(DISTINCT CIT_NO) FROM pmt
  wrong: SELECT AVG(AMT) FROM pmt
- family: wrong_table
  question: What is the average fine on the tickets issued for towable offences?
  right: SELECT AVG(c.FINE_AMT) FROM cit c JOIN viol_cd v ON v.VCD=c.VCD WHERE v.TOW_ELIG='Y'
  wrong: SELECT AVG(BASE_FINE) FROM viol_cd WHERE TOW_ELIG='Y'
