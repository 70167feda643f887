- family: value_not_found
  question: >-
    How many hectares are under almonds?
  wrong: >-
    SELECT SUM(AreaHa) FROM Plot WHERE CropCd = 'Almonds'
  right: >-
    SELECT SUM(AreaHa) FROM Plot WHERE CropCd = 'ALM'
- family: value_not_found
  wrong: >-
    SELECT FarmNo, SUM(CASE WHEN TxnTyp = 'Reversal' THEN Amt ELSE 0 END) AS Reversed FROM Ledger GROUP BY FarmNo
  right: >-
    SELECT FarmNo, SUM(CASE WHEN TxnTyp = 'REVERSAL' THEN Amt ELSE 0 END) AS Reversed FROM Ledger GROUP BY FarmNo
- family: value_not_found
  question: >-
    Water delivered in the last 30 days of our records?
  wrong: >-
    select sum(VolMl) from Dlvry where DlvryDt > current_date - interval 30 day
  right: >-
    select sum(VolMl) from Dlvry where DlvryDt > (select max(DlvryDt) from Dlvry) - interval 30 day
- family: value_not_found
  wrong: >-
    SELECT count(*) FROM Farm f JOIN Canal c USING (CanalCd) WHERE c.CanalNm <> 'Mill Raec'
  right: >-
    SELECT count(*) FROM Farm f JOIN Canal c USING (CanalCd) WHERE c.CanalNm <> 'Mill Race'
- family: wrong_join
  question: >-
    How much water went to each soil type?
  wrong: >-
    SELECT p.SoilTyp, SUM(d.VolMl) AS Vol FROM Dlvry d JOIN Plot p ON p.FarmNo = d.FarmNo GROUP BY p.SoilTyp
  right: >-
    SELECT p.SoilTyp, SUM(d.VolMl) AS Vol FROM Dlvry d JOIN Plot p ON p.FarmNo = d.FarmNo AND p.PlotNo = d.PlotNo
    GROUP BY p.SoilTyp
- family: wrong_join
  wrong: >-
    SELECT o.Depot, avg(i.Score) FROM Insp i JOIN Oper o ON o.OperId = i.InspId GROUP BY o.Depot
  right: >-
    SELECT o.Depot, avg(i.Score) FROM Insp i JOIN Oper o ON o.OperId = i.OperId GROUP BY o.Depot
- family: wrong_join
  wrong: >-
    with rice as (select FarmNo, PlotNo from Plot where CropCd = 'RIC') select count(*) as Deliveries from Dlvry
    d, rice r where d.PlotNo = r.PlotNo
  right: >-
    with rice as (select FarmNo, PlotNo from Plot where CropCd = 'RIC') select count(*) as Deliveries from Dlvry
    d, rice r where d.PlotNo = r.PlotNo and d.FarmNo = r.FarmNo
- family: lost_rows
  question: >-
    Number of inspections for every farm, even if never inspected.
  wrong: >-
    SELECT f.FarmNo, COUNT(1) AS Inspections FROM Farm f LEFT JOIN Insp i USING (FarmNo) GROUP BY f.FarmNo
  right: >-
    SELECT f.FarmNo, COUNT(i.InspId) AS Inspections FROM Farm f LEFT JOIN Insp i USING (FarmNo) GROUP BY f.FarmNo
- family: lost_rows
  wrong: >-
    SELECT c.CropNm, coalesce(sum(p.AreaHa), 0) AS ClayHa FROM Crop c LEFT JOIN Plot p ON p.CropCd = c.CropCd
    WHERE p.SoilTyp = 'Clay' GROUP BY c.CropNm
  right: >-
    SELECT c.CropNm, coalesce(sum(p.AreaHa), 0) AS ClayHa FROM Crop c LEFT JOIN Plot p ON p.CropCd = c.CropCd AND
    p.SoilTyp = 'Clay' GROUP BY c.CropNm
- family: lost_rows
  question: >-
    Split the district's total delivered volume by depot.
  wrong: >-
    SELECT o.Depot, sum(d.VolMl) FROM Dlvry d INNER JOIN Oper o ON d.OperId = o.OperId GROUP BY 1
  right: >-
    SELECT o.Depot, sum(d.VolMl) FROM Dlvry d LEFT JOIN Oper o ON d.OperId = o.OperId GROUP BY 1
- family: lost_rows
  wrong: >-
    select c.CanalNm, count(p.PlotNo) as Plots from Canal c left join Farm f on f.CanalCd = c.CanalCd join Plot p
    on p.FarmNo = f.FarmNo group by c.CanalNm
  right: >-
    select c.CanalNm, count(p.PlotNo) as Plots from Canal c left join Farm f on f.CanalCd = c.CanalCd left join
    Plot p on p.FarmNo = f.FarmNo group by c.CanalNm
- family: fan_out
  question: >-
    For each farm show water delivered and amount charged before reversals.
  wrong: >-
    SELECT d.FarmNo, SUM(d.VolMl) AS Vol, SUM(l.Amt) AS Charged FROM Dlvry d JOIN Ledger l ON l.FarmNo = d.FarmNo
    WHERE l.TxnTyp = 'CHARGE' GROUP BY d.FarmNo
  right: >-
    SELECT d.FarmNo, SUM(d.VolMl) AS Vol, SUM(l.Amt) AS Charged FROM (SELECT FarmNo, SUM(VolMl) AS VolMl FROM
    Dlvry GROUP BY 1) d JOIN (SELECT FarmNo, TxnTyp, SUM(Amt) AS Amt FROM Ledger GROUP BY 1, 2) l ON l.FarmNo =
    d.FarmNo WHERE l.TxnTyp = 'CHARGE' GROUP BY d.FarmNo
- family: fan_out
  wrong: >-
    SELECT c.ZoneNm, sum(c.LengthKm) AS Km, count(f.FarmNo) AS Farms FROM Canal c JOIN Farm f USING (CanalCd)
    GROUP BY 1
  right: >-
    SELECT c.ZoneNm, sum(c.LengthKm) AS Km, sum(f.n) AS Farms FROM Canal c JOIN (SELECT CanalCd, count(*) AS n
    FROM Farm GROUP BY 1) f USING (CanalCd) GROUP BY 1
- family: fan_out
  question: >-
    Megalitres per hectare by crop, for plots that got water?
  wrong: >-
    WITH j AS (SELECT p.CropCd, p.AreaHa, d.VolMl FROM Plot p JOIN Dlvry d USING (FarmNo, PlotNo)) SELECT CropCd,
    sum(VolMl) / sum(AreaHa) AS MlPerHa FROM j GROUP BY 1
  right: >-
    WITH j AS (SELECT p.CropCd, p.AreaHa, d.VolMl FROM Plot p JOIN (SELECT FarmNo, PlotNo, sum(VolMl) AS VolMl
    FROM Dlvry GROUP BY 1, 2) d USING (FarmNo, PlotNo)) SELECT CropCd, sum(VolMl) / sum(AreaHa) AS MlPerHa FROM j
    GROUP BY 1
- family: fan_out
  wrong: >-
    select sum(f.AnnualFee) from Farm f, Plot p where p.FarmNo = f.FarmNo and p.SoilTyp = 'Sand'
  right: >-
    select sum(f.AnnualFee) from Farm f where f.FarmNo in (select FarmNo from Plot where SoilTyp = 'Sand')
- family: wrong_grain
  question: >-
    How many farms grow tree crops?
  wrong: >-
    SELECT COUNT(p.FarmNo) FROM Plot p JOIN Crop c ON c.CropCd = p.CropCd WHERE c.CropGrp = 'Tree'
  right: >-
    SELECT COUNT(DISTINCT p.FarmNo) FROM Plot p JOIN Crop c ON c.CropCd = p.CropCd WHERE c.CropGrp = 'Tree'
- family: wrong_grain
  wrong: >-
    SELECT year(TxnDt) AS Yr, count(*) AS InvoiceCount FROM Ledger GROUP BY 1
  right: >-
    SELECT year(TxnDt) AS Yr, count(DISTINCT InvRef) AS InvoiceCount FROM Ledger GROUP BY 1
- family: wrong_grain
  question: >-
    How many plots received pumped water?
  wrong: >-
    select count(distinct PlotNo) from Dlvry where Mthd = 'Pumped'
  right: >-
    select count(distinct (FarmNo, PlotNo)) from Dlvry where Mthd = 'Pumped'
- family: wrong_grain
  wrong: >-
    SELECT f.FarmNo, f.FarmNm FROM Farm f JOIN Insp i ON i.FarmNo = f.FarmNo WHERE i.Score < 70
  right: >-
    SELECT DISTINCT f.FarmNo, f.FarmNm FROM Farm f JOIN Insp i ON i.FarmNo = f.FarmNo WHERE i.Score < 70
- family: history
  wrong: >-
    SELECT SecClass, SUM(QuotaMl) AS TotalQuota FROM Permit GROUP BY SecClass
  right: >-
    SELECT SecClass, SUM(QuotaMl) AS TotalQuota FROM Permit WHERE IsCurr GROUP BY SecClass
- family: history
  question: >-
    Delivered volume by the security class the farm held at the time?
  wrong: >-
    SELECT p.SecClass, sum(d.VolMl) FROM Dlvry d JOIN Permit p ON p.FarmNo = d.FarmNo GROUP BY 1
  right: >-
    SELECT p.SecClass, sum(d.VolMl) FROM Dlvry d JOIN Permit p ON p.FarmNo = d.FarmNo AND d.DlvryDt BETWEEN
    p.EffFrom AND p.EffTo GROUP BY 1
- family: history
  question: >-
    How many farms hold a High security permit now?
  wrong: >-
    select count(distinct FarmNo) from Permit where SecClass = 'High'
  right: >-
    select count(distinct FarmNo) from Permit where SecClass = 'High' and IsCurr
- family: history
  wrong: >-
    SELECT FarmNo, QuotaMl AS CurrentQuota FROM Permit WHERE EffTo IS NULL
  right: >-
    SELECT FarmNo, QuotaMl AS CurrentQuota FROM Permit WHERE EffTo = DATE '9999-12-31'
- family: aggregating_twice
  wrong: >-
    WITH m AS (SELECT Mthd, FarmNo, sum(LossMl) / sum(VolMl) AS LossRate, sum(LossMl) AS l, sum(VolMl) AS v FROM
    Dlvry GROUP BY 1, 2) SELECT Mthd, sum(LossRate) AS LossRate FROM m GROUP BY 1
  right: >-
    WITH m AS (SELECT Mthd, FarmNo, sum(LossMl) / sum(VolMl) AS LossRate, sum(LossMl) AS l, sum(VolMl) AS v FROM
    Dlvry GROUP BY 1, 2) SELECT Mthd, sum(l) / sum(v) AS LossRate FROM m GROUP BY 1
- family: aggregating_twice
  question: >-
    How much has each canal's farms been billed, net of reversals?
  wrong: >-
    SELECT f.CanalCd, sum(l.Amt) AS Billed FROM Ledger l JOIN Farm f USING (FarmNo) GROUP BY 1
  right: >-
    SELECT f.CanalCd, sum(CASE WHEN l.TxnTyp = 'REVERSAL' THEN -l.Amt ELSE l.Amt END) AS Billed FROM Ledger l JOIN
    Farm f USING (FarmNo) GROUP BY 1
- family: aggregating_twice
  wrong: >-
    select year(m) as Yr, sum(n) as FarmsServed from (select date_trunc('month', DlvryDt) m, count(distinct
    FarmNo) n from Dlvry group by 1) t group by 1
  right: >-
    select year(m) as Yr, count(distinct FarmNo) as FarmsServed from (select date_trunc('month', DlvryDt) m,
    FarmNo from Dlvry) t group by 1
- family: sets_and_order
  question: >-
    When was each farm last inspected?
  wrong: >-
    SELECT FarmNo, max(InspDt) AS LastInsp FROM Insp GROUP BY FarmNo
  right: >-
    SELECT FarmNo, strftime(max(strptime(InspDt, '%d/%m/%Y')), '%d/%m/%Y') AS LastInsp FROM Insp GROUP BY FarmNo
- family: sets_and_order
  wrong: >-
    SELECT count(*) AS Saline FROM Insp WHERE SalinityPpm > '1500'
  right: >-
    SELECT count(*) AS Saline FROM Insp WHERE SalinityPpm::INT > 1500
- family: sets_and_order
  wrong: >-
    SELECT Mthd, avg(VolMl) FROM (SELECT * FROM Dlvry WHERE year(DlvryDt) = 2024 LIMIT 100) d GROUP BY Mthd
  right: >-
    SELECT Mthd, avg(VolMl) FROM (SELECT * FROM Dlvry WHERE year(DlvryDt) = 2024) d GROUP BY Mthd
- family: sets_and_order
  question: >-
    Which inspections got the top score?
  wrong: >-
    WITH r AS (SELECT InspId, Score, ROW_NUMBER() OVER (ORDER BY Score DESC NULLS LAST) AS rk FROM Insp) SELECT
    InspId, Score FROM r WHERE rk = 1
  right: >-
    WITH r AS (SELECT InspId, Score, RANK() OVER (ORDER BY Score DESC NULLS LAST) AS rk FROM Insp) SELECT InspId,
    Score FROM r WHERE rk = 1
- family: merged_groups
  question: >-
    How many deliveries did each operator handle?
  wrong: >-
    SELECT o.OperNm, COUNT(*) AS Deliveries FROM Oper o JOIN Dlvry d USING (OperId) GROUP BY o.OperNm
  right: >-
    SELECT o.OperNm, COUNT(*) AS Deliveries FROM Oper o JOIN Dlvry d USING (OperId) GROUP BY o.OperId, o.OperNm
- family: merged_groups
  wrong: >-
    with x as (select f.FarmNo, f.FarmNm, p.AreaHa from Farm f join Plot p using (FarmNo)) select FarmNm,
    sum(AreaHa) as Ha from x group by FarmNm
  right: >-
    with x as (select f.FarmNo, f.FarmNm, p.AreaHa from Farm f join Plot p using (FarmNo)) select FarmNm,
    sum(AreaHa) as Ha from x group by FarmNo, FarmNm
- family: merged_groups
  question: >-
    Show the quarterly trend of delivered volume since the start of 2023.
  wrong: >-
    SELECT quarter(DlvryDt) AS Qtr, sum(VolMl) FROM Dlvry GROUP BY 1 ORDER BY 1
  right: >-
    SELECT date_trunc('quarter', DlvryDt) AS Qtr, sum(VolMl) FROM Dlvry GROUP BY 1 ORDER BY 1
- family: logic
  wrong: >-
    SELECT count(*) AS FallowPlots FROM Plot WHERE CropCd = NULL
  right: >-
    SELECT count(*) AS FallowPlots FROM Plot WHERE CropCd IS NULL
- family: logic
  question: >-
    How many farms are there apart from the ones we know to be companies?
  wrong: >-
    SELECT count(*) FROM Farm WHERE OwnTyp != 'Company'
  right: >-
    SELECT count(*) FROM Farm WHERE OwnTyp IS DISTINCT FROM 'Company'
- family: logic
  wrong: >-
    select CropNm from Crop where CropCd not in (select CropCd from Plot)
  right: >-
    select CropNm from Crop where CropCd not in (select CropCd from Plot where CropCd is not null)
- family: logic
  wrong: >-
    SELECT DlvryId, VolMl + LossMl AS ReleasedMl FROM Dlvry WHERE DlvryDt >= '2024-10-01'
  right: >-
    SELECT DlvryId, VolMl + COALESCE(LossMl, 0) AS ReleasedMl FROM Dlvry WHERE DlvryDt >= '2024-10-01'
- family: periods
  question: >-
    How much did deliveries grow in 2024 against 2023?
  wrong: >-
    SELECT sum(VolMl) FILTER (WHERE year(DlvryDt) = 2024) / sum(VolMl) FILTER (WHERE year(DlvryDt) = 2023) - 1 AS
    Growth FROM Dlvry
  right: >-
    SELECT sum(VolMl) FILTER (WHERE year(DlvryDt) = 2024) / sum(VolMl) FILTER (WHERE year(DlvryDt) = 2023) - 1 AS
    Growth FROM Dlvry WHERE strftime(DlvryDt, '%m-%d') <= '11-07'
- family: periods
  wrong: >-
    WITH m AS (SELECT date_trunc('month', DlvryDt) AS Mth, sum(VolMl) AS Vol FROM Dlvry WHERE DlvryDt <
    '2024-11-01' GROUP BY 1) SELECT Mth, Vol, LAG(Vol, 12) OVER (ORDER BY Mth) AS SameMonthLastYear FROM m
  right: >-
    WITH m AS (SELECT date_trunc('month', DlvryDt) AS Mth, sum(VolMl) AS Vol FROM Dlvry WHERE DlvryDt <
    '2024-11-01' GROUP BY 1) SELECT Mth, Vol, (SELECT p.Vol FROM m p WHERE p.Mth = m.Mth - INTERVAL 1 YEAR) AS
    SameMonthLastYear FROM m
- family: periods
  wrong: >-
    with m as (select strftime(TxnDt, '%Y-%m') ym, sum(Amt) a from Ledger where TxnTyp = 'CHARGE' group by 1)
    select ym, round(100 * (a - lag(a) over w) / lag(a) over w, 1) as PctChange from m window w as (order by ym)
  right: >-
    with m as (select strftime(TxnDt, '%Y-%m') ym, sum(Amt) a from Ledger where TxnTyp = 'CHARGE' and TxnDt <
    '2024-11-01' group by 1) select ym, round(100 * (a - lag(a) over w) / lag(a) over w, 1) as PctChange from m
    window w as (order by ym)
- family: contradicts_question
  question: >-
    What's the average delivery volume for each method?
  wrong: >-
    SELECT Mthd, SUM(VolMl) AS Vol FROM Dlvry GROUP BY Mthd
  right: >-
    SELECT Mthd, AVG(VolMl) AS Vol FROM Dlvry GROUP BY Mthd
- family: contradicts_question
  question: >-
    List plots bigger than 40 hectares.
  wrong: >-
    SELECT FarmNo, PlotNo, AreaHa FROM Plot WHERE AreaHa > 30
  right: >-
    SELECT FarmNo, PlotNo, AreaHa FROM Plot WHERE AreaHa > 40
- family: contradicts_question
  question: >-
    How many inspections scored at least 80?
  wrong: >-
    select count(*) from Insp where Score > 80
  right: >-
    select count(*) from Insp where Score >= 80
- family: other
  question: >-
    Who supervises each operator?
  wrong: >-
    SELECT e.OperId, s.OperNm AS Supervisor FROM Oper e JOIN Oper s ON s.SupvId = e.OperId
  right: >-
    SELECT e.OperId, s.OperNm AS Supervisor FROM Oper e JOIN Oper s ON e.SupvId = s.OperId
- family: other
  wrong: >-
    SELECT FarmNo, avg(coalesce(Score, 0)) AS AvgScore FROM Insp GROUP BY FarmNo
  right: >-
    SELECT FarmNo, avg(Score) AS AvgScore FROM Insp GROUP BY FarmNo
- family: other
  question: >-
    Which farms grow no rice at all? (Only farms with plots.)
  wrong: >-
    SELECT DISTINCT FarmNo FROM Plot WHERE CropCd <> 'RIC'
  right: >-
    SELECT DISTINCT FarmNo FROM Plot WHERE FarmNo NOT IN (SELECT FarmNo FROM Plot WHERE CropCd = 'RIC')
- family: other
  wrong: >-
    select case when AreaHa > 10 then 'medium' when AreaHa > 30 then 'large' else 'small' end as SizeBand,
    count(*) from Plot group by 1
  right: >-
    select case when AreaHa > 30 then 'large' when AreaHa > 10 then 'medium' else 'small' end as SizeBand,
    count(*) from Plot group by 1
- family: other
  wrong: >-
    SELECT Mthd, count(OperId) AS TotalDeliveries FROM Dlvry GROUP BY Mthd
  right: >-
    SELECT Mthd, count(*) AS TotalDeliveries FROM Dlvry GROUP BY Mthd
- family: ordinary
  question: >-
    How many farms are on each canal?
  right: >-
    SELECT c.CanalNm, count(f.FarmNo) AS Farms FROM Canal c LEFT JOIN Farm f USING (CanalCd) GROUP BY c.CanalNm
- family: ordinary
  right: >-
    SELECT SoilTyp, count(*) AS Plots, sum(AreaHa) AS Ha FROM Plot GROUP BY SoilTyp
- family: ordinary
  question: >-
    Water delivered to each zone in 2023?
  right: >-
    SELECT c.ZoneNm, SUM(d.VolMl) FROM Dlvry d, Farm f, Canal c WHERE d.FarmNo = f.FarmNo AND f.CanalCd =
    c.CanalCd AND d.DlvryDt BETWEEN '2023-01-01' AND '2023-12-31' GROUP BY c.ZoneNm
- family: ordinary
  right: >-
    select coalesce(c.CropNm, 'Fallow') as CropName, sum(d.VolMl) from Dlvry d join Plot p using (FarmNo, PlotNo)
    left join Crop c on c.CropCd = p.CropCd group by 1
- family: ordinary
  question: >-
    Top 5 farms by water received?
  right: >-
    SELECT f.FarmNo, f.FarmNm, sum(d.VolMl) AS Vol FROM Farm f JOIN Dlvry d USING (FarmNo) GROUP BY ALL ORDER BY
    Vol DESC LIMIT 5
- family: ordinary
  right: >-
    SELECT SecClass, count(*) AS Farms, avg(QuotaMl) FROM Permit WHERE IsCurr GROUP BY 1
- family: ordinary
  question: >-
    Which farms used more than their current quota in 2024?
  right: >-
    WITH u AS (SELECT FarmNo, sum(VolMl) AS Used FROM Dlvry WHERE year(DlvryDt) = 2024 GROUP BY 1) SELECT
    u.FarmNo, u.Used, p.QuotaMl FROM u JOIN Permit p ON p.FarmNo = u.FarmNo AND p.IsCurr WHERE u.Used > p.QuotaMl
- family: ordinary
  right: >-
    select strftime(DlvryDt, '%Y-%m') ym, count(*) n, sum(VolMl) vol from Dlvry group by 1 order by 1
- family: ordinary
  question: >-
    What's the highest salinity reading we've recorded?
  right: >-
    SELECT max(CAST(SalinityPpm AS INTEGER)) FROM Insp
- family: ordinary
  right: >-
    SELECT FarmNo, sum(Amt) FILTER (WHERE TxnTyp = 'CHARGE') - coalesce(sum(Amt) FILTER (WHERE TxnTyp =
    'REVERSAL'), 0) AS Net FROM Ledger GROUP BY FarmNo
- family: ordinary
  question: >-
    Which farms have never been inspected?
  right: >-
    SELECT f.FarmNo, f.FarmNm FROM Farm f WHERE NOT EXISTS (SELECT 1 FROM Insp i WHERE i.FarmNo = f.FarmNo)
- family: ordinary
  right: >-
    SELECT e.OperId, e.OperNm, s.OperNm AS Supervisor FROM Oper e LEFT JOIN Oper s ON s.OperId = e.SupvId
- family: ordinary
  question: >-
    Average inspection score per year?
  right: >-
    select year(strptime(InspDt, '%d/%m/%Y')) as Yr, avg(Score) from Insp group by 1
- family: ordinary
  right: >-
    SELECT FarmNo, PlotNo, AreaHa / sum(AreaHa) OVER (PARTITION BY FarmNo) AS ShareOfFarm FROM Plot
- family: ordinary
  question: >-
    How many different farms took piped water in March 2024?
  right: >-
    SELECT COUNT(DISTINCT FarmNo) FROM Dlvry WHERE Mthd = 'Piped' AND DlvryDt >= '2024-03-01' AND DlvryDt <
    '2024-04-01'
- family: ordinary
  right: >-
    SELECT coalesce(OwnTyp, 'Unknown') AS Ownership, sum(AnnualFee) FROM Farm GROUP BY 1
- family: ordinary
  question: >-
    Which canals are the longest?
  right: >-
    SELECT CanalNm, LengthKm FROM Canal QUALIFY rank() OVER (ORDER BY LengthKm DESC) = 1
- family: ordinary
  right: >-
    select Mthd, quantile_cont(VolMl, 0.9) as P90, stddev(VolMl) as Sd from Dlvry group by Mthd
- family: ordinary
  question: >-
    Which farms grow three or more different crops?
  right: >-
    SELECT FarmNo FROM Plot GROUP BY FarmNo HAVING count(DISTINCT CropCd) > 2
- family: ordinary
  right: >-
    WITH a AS (SELECT FarmNo, sum(AreaHa) AS Ha FROM Plot GROUP BY 1), v AS (SELECT FarmNo, sum(VolMl) AS Vol FROM
    Dlvry GROUP BY 1) SELECT a.FarmNo, coalesce(v.Vol, 0) / a.Ha AS MlPerHa FROM a LEFT JOIN v USING (FarmNo)
- family: lookalike
  question: >-
    What was the total quota on 30 June 2023?
  right: >-
    SELECT sum(QuotaMl) FROM Permit WHERE DATE '2023-06-30' BETWEEN EffFrom AND EffTo
- family: lookalike
  right: >-
    SELECT FarmNo, VerNo, QuotaMl - lag(QuotaMl) OVER (PARTITION BY FarmNo ORDER BY VerNo) AS QuotaChange FROM
    Permit
- family: lookalike
  question: >-
    How many farms have ever held a Low security permit?
  right: >-
    SELECT count(DISTINCT FarmNo) FROM Permit WHERE SecClass = 'Low'
- family: lookalike
  right: >-
    select c.CanalNm, count(*) as Farms from Farm f natural join Canal c group by c.CanalNm
- family: lookalike
  question: >-
    How much water went to farms that grow rice on any plot?
  right: >-
    SELECT sum(d.VolMl) FROM Dlvry d JOIN (SELECT DISTINCT FarmNo FROM Plot WHERE CropCd = 'RIC') r ON r.FarmNo =
    d.FarmNo
- family: lookalike
  right: >-
    SELECT p.SecClass, sum(d.VolMl) FROM Dlvry d ASOF JOIN Permit p ON d.FarmNo = p.FarmNo AND d.DlvryDt >=
    p.EffFrom GROUP BY 1
- family: lookalike
  question: >-
    Giving each farm equal weight, what's the mean of their average inspection scores?
  right: >-
    SELECT avg(s) FROM (SELECT FarmNo, avg(Score) AS s FROM Insp GROUP BY 1) x
- family: lookalike
  right: >-
    SELECT sum(VolMl - LossMl) AS NetWhereMeasured FROM Dlvry WHERE LossMl IS NOT NULL
- family: lookalike
  question: >-
    Is anyone growing hops?
  right: >-
    SELECT count(*) FROM Plot WHERE CropCd = 'HOP'
- family: lookalike
  right: >-
    SELECT Mthd, sum(VolMl) / max(t.Total) AS Share FROM Dlvry, (SELECT sum(VolMl) AS Total FROM Dlvry) t GROUP BY
    Mthd
- family: lookalike
  question: >-
    How much water did our ten largest deliveries add up to?
  right: >-
    SELECT sum(VolMl) FROM (SELECT VolMl FROM Dlvry ORDER BY VolMl DESC LIMIT 10) t
- family: lookalike
  right: >-
    select CASE WHEN Score >= 70 THEN 'pass' WHEN Score < 70 THEN 'fail' ELSE 'not scored' END AS Result, count(*)
    from Insp group by 1
- family: lookalike
  question: >-
    Month-on-month change in volume from January to October 2024?
  right: >-
    WITH m AS (SELECT month(DlvryDt) AS Mth, sum(VolMl) AS Vol FROM Dlvry WHERE DlvryDt BETWEEN '2024-01-01' AND
    '2024-10-31' GROUP BY 1) SELECT Mth, Vol - lag(Vol) OVER (ORDER BY Mth) AS Change FROM m
- family: lookalike
  right: >-
    SELECT c.InvRef, c.Amt FROM Ledger c JOIN Ledger r ON r.InvRef = c.InvRef AND r.TxnTyp = 'REVERSAL' WHERE
    c.TxnTyp = 'CHARGE'
- family: lookalike
  question: >-
    Show me a few sample delivery rows.
  right: >-
    SELECT * FROM Dlvry LIMIT 5
- family: lookalike
  right: >-
    SELECT f.CanalCd, max(p.AreaHa) AS BiggestPlot, min(i.Score) AS WorstScore FROM Farm f LEFT JOIN Plot p USING
    (FarmNo) LEFT JOIN Insp i ON i.FarmNo = f.FarmNo GROUP BY 1
- family: lookalike
  question: >-
    How many inspections were there in 2024?
  right: >-
    SELECT count(*) FROM Insp WHERE InspDt LIKE '%/2024'
- family: lookalike
  right: >-
    select count(*) as ActiveOperators from (select OperId from Dlvry union select OperId from Insp) u where
    OperId is not null
- family: lookalike
  right: >-
    SELECT FarmNo, count(DISTINCT PlotNo) AS PlotsWatered FROM Dlvry GROUP BY FarmNo
- family: lookalike
  right: >-
    SELECT f.FarmNm, sum(p.AreaHa) AS Ha FROM Farm f JOIN Plot p USING (FarmNo) WHERE f.FarmNo IN (102, 103, 107)
    GROUP BY f.FarmNm
