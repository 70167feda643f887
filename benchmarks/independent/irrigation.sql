-- A made-up irrigation district. No deliveries in July 2023 (canals drained); the data ends on 2024-11-07.
CREATE TABLE Canal AS SELECT * FROM (VALUES ('NM','North Main','Upper',42.5),('SM','South Main','Lower',38.0),
 ('RB','Reed Branch','Upper',12.4),('MR','Mill Race','Middle',9.8),('LC','Long Cut','Lower',42.5),
 ('NX','New Extension','Middle',6.1)) t(CanalCd,CanalNm,ZoneNm,LengthKm);
CREATE TABLE Crop AS SELECT * FROM (VALUES ('ALM','Almonds','Tree'),('OLV','Olives','Tree'),('RIC','Rice','Grain'),
 ('WHT','Wheat','Grain'),('LUC','Lucerne','Fodder'),('TOM','Tomatoes','Vegetable'),('ONI','Onions','Vegetable'),
 ('HOP','Hops','Specialty')) t(CropCd,CropNm,CropGrp);
CREATE TABLE Oper AS SELECT i::INT AS OperId, 'Operator '||chr((64+CASE WHEN i=9 THEN 4 ELSE i END)::INT) AS OperNm,
 ['Headworks','Weir Road','Tail End'][1+i%3] AS Depot, CASE WHEN i>2 THEN (1+i%2)::INT END AS SupvId
 FROM range(1,13) t(i);
CREATE TABLE Farm AS SELECT (100+i)::INT AS FarmNo,
 ['Amber','Dusty','Green','Windy','Stony','Sunny','Misty','Red','Long','Quiet'][1+j%10]||' '||
 ['Acres','Flats','Bend','Downs','Hollow','Ridge','Plains','Creek','Fields'][1+j//10] AS FarmNm,
 ['NM','NM','SM','SM','RB','MR','LC'][1+(('0x'||substr(md5('ca'||i),1,6))::INT%7)] AS CanalCd,
 ['Family','Family','Company','Trust',NULL][1+(('0x'||substr(md5('ot'||i),1,6))::INT%5)] AS OwnTyp, (20+5*(('0x'||substr(md5('an'||i),1,6))::INT%60))::DECIMAL(8,2) AS AnnualFee
 FROM (SELECT i, CASE WHEN i IN (33,61) THEN i-21 ELSE i END AS j FROM range(1,81) t(i)) ORDER BY 1;
CREATE TABLE Plot AS SELECT FarmNo, p::INT AS PlotNo,
 CASE WHEN (('0x'||substr(md5('cn'||i),1,6))::INT%9)>0 THEN ['ALM','OLV','RIC','WHT','LUC','TOM','ONI'][1+(('0x'||substr(md5('cr'||i),1,6))::INT%7)] END AS CropCd,
 (3+(('0x'||substr(md5('ar'||i),1,6))::INT%90)*0.5)::DECIMAL(6,1) AS AreaHa, ['Clay','Loam','Sand'][1+(('0x'||substr(md5('so'||i),1,6))::INT%3)] AS SoilTyp
 FROM (SELECT FarmNo, p, FarmNo*10+p AS i FROM Farm, range(1,5) t(p) WHERE p<=1+FarmNo%4 AND FarmNo<=177)
 ORDER BY 1,2;
CREATE TABLE Permit AS SELECT FarmNo, v::INT AS VerNo, make_date(2021+v,1,1) AS EffFrom,
 CASE WHEN v<n THEN make_date(2021+v,12,31) ELSE DATE '9999-12-31' END AS EffTo, v=n AS IsCurr,
 100+10*(('0x'||substr(md5('qu'||i),1,6))::INT%40) AS QuotaMl, ['High','General','Low'][1+(('0x'||substr(md5('se'||i),1,6))::INT%3)] AS SecClass
 FROM (SELECT FarmNo, v, 1+FarmNo%3 AS n, FarmNo*10+v AS i FROM Farm, range(1,4) t(v)) WHERE v<=n ORDER BY 1,2;
CREATE TABLE Dlvry AS WITH p AS (SELECT *, row_number() OVER (ORDER BY FarmNo,PlotNo) AS n FROM Plot
 WHERE FarmNo%19<>0), d AS (SELECT i, 1+(('0x'||substr(md5('pl'||i),1,6))::INT%(SELECT count(*) FROM p)) AS n,
 DATE '2023-01-01'+(i*676//1300)::INT AS dt FROM range(1,1301) t(i))
 SELECT i::INT AS DlvryId, FarmNo, PlotNo, dt AS DlvryDt, (1+(('0x'||substr(md5('vo'||i),1,6))::INT%240)*0.1)::DECIMAL(7,1) AS VolMl,
 CASE WHEN (('0x'||substr(md5('ln'||i),1,6))::INT%4)>0 THEN ((('0x'||substr(md5('lo'||i),1,6))::INT%10)*0.1)::DECIMAL(5,1) END AS LossMl,
 CASE WHEN (('0x'||substr(md5('on'||i),1,6))::INT%8)>0 THEN 2+(('0x'||substr(md5('op'||i),1,6))::INT%10) END AS OperId, ['Gravity','Gravity','Pumped','Piped'][1+(('0x'||substr(md5('mo'||i),1,6))::INT%4)] AS Mthd
 FROM d JOIN p USING (n) WHERE strftime(dt,'%Y-%m')<>'2023-07' ORDER BY 1;
CREATE TABLE Ledger AS WITH b AS (SELECT i, 101+(('0x'||substr(md5('fa'||i),1,6))::INT%76) AS FarmNo, DATE '2023-01-01'+(i*676//700)::INT AS dt,
 (150+(('0x'||substr(md5('am'||i),1,6))::INT%180000)*0.01)::DECIMAL(9,2) AS a FROM range(1,701) t(i))
 SELECT (row_number() OVER (ORDER BY i,k))::INT AS TxnId, FarmNo, dt AS TxnDt, k AS TxnTyp, a AS Amt,
 'INV-'||(7000+i) AS InvRef FROM b, (VALUES ('CHARGE'),('REVERSAL')) t(k) WHERE k='CHARGE' OR (('0x'||substr(md5('rv'||i),1,6))::INT%12)=0 ORDER BY 1;
CREATE TABLE Insp AS SELECT i::INT AS InspId, 101+(('0x'||substr(md5('if'||i),1,6))::INT%70) AS FarmNo,
 strftime(DATE '2023-01-05'+(i*4)::INT,'%d/%m/%Y') AS InspDt,
 CASE WHEN (('0x'||substr(md5('sn'||i),1,6))::INT%7)>0 THEN 50+5*(('0x'||substr(md5('sc'||i),1,6))::INT%11) END AS Score, (80+(('0x'||substr(md5('sa'||i),1,6))::INT%1900))::VARCHAR AS SalinityPpm,
 CASE WHEN (('0x'||substr(md5('io'||i),1,6))::INT%10)>0 THEN 1+(('0x'||substr(md5('ip'||i),1,6))::INT%6) END AS OperId FROM range(1,166) t(i);
