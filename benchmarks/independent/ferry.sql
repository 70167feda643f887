-- A made-up ferry company. No sailings in February 2024 (refit); the data ends on 2025-06-09.
CREATE TABLE ports AS SELECT * FROM (VALUES (1,'GUL','Gullmouth','North'),(2,'WHN','Westhaven','North'),
 (3,'SKR','Skerrow','Isles'),(4,'TRN','Tern Point','Isles'),(5,'WHS','Westhaven','South'),
 (6,'BRN','Brinewick','South'),(7,'KLP','Kelp Bay','Isles'),(8,'OLD','Old Quay','South')) t(id,code,name,region);
CREATE TABLE vessels AS SELECT * FROM (VALUES (1,'MV Puffin','RoPax',420,NULL),(2,'MV Petrel','RoPax',420,NULL),
 (3,'MV Skua','Catamaran',180,NULL),(4,'MV Fulmar','Catamaran',220,NULL),(5,'MV Eider','Launch',90,NULL),
 (6,'MV Gannet','RoPax',350,NULL),(7,'MV Auk','Launch',60,DATE '2022-10-31'))
 t(id,name,vessel_class,capacity,retired_on);
CREATE TABLE routes AS SELECT * FROM (VALUES (1,'GUL-SKR',1,3,24),(2,'SKR-GUL',3,1,24),(3,'WHN-TRN',2,4,11),
 (4,'TRN-WHN',4,2,11),(5,'WHS-KLP',5,7,38),(6,'KLP-WHS',7,5,38),(7,'BRN-SKR',6,3,52),(8,'GUL-KLP',1,7,17),
 (9,'BRN-TRN',6,4,45)) t(id,code,origin_port_id,destination_port_id,distance_nm);
CREATE TABLE route_fares AS SELECT r.id AS route_id, valid_from, valid_to,
 (8+r.distance_nm*0.5+v*2.5)::DECIMAL(8,2) AS adult_fare FROM routes r,
 (VALUES (0,DATE '2023-01-01',DATE '2023-12-31'),(1,DATE '2024-01-01',DATE '2024-12-31'),(2,DATE '2025-01-01',NULL))
 t(v,valid_from,valid_to) ORDER BY 1,2;
CREATE TABLE sailings AS WITH b AS (SELECT i, DATE '2023-07-01'+(i*709//480)::INT AS d, (('0x'||substr(md5('st'||i),1,6))::INT%20) AS s
 FROM range(1,481) t(i))
 SELECT i::INT AS id, 1+(('0x'||substr(md5('rt'||i),1,6))::INT%8) AS route_id, 1+(('0x'||substr(md5('vs'||i),1,6))::INT%6) AS vessel_id, d AS sail_date,
 CASE WHEN s=0 THEN 'cancelled' WHEN s=1 THEN 'diverted' ELSE 'completed' END AS status,
 CASE WHEN s=0 OR (('0x'||substr(md5('dn'||i),1,6))::INT%9)=0 THEN NULL ELSE greatest(0,(('0x'||substr(md5('dl'||i),1,6))::INT%60)-14) END AS delay_minutes,
 CASE WHEN s>0 THEN 300+(('0x'||substr(md5('fu'||i),1,6))::INT%1400) END AS fuel_litres,
 CASE WHEN (('0x'||substr(md5('wn'||i),1,6))::INT%6)>0 THEN ['calm','moderate','rough'][1+(('0x'||substr(md5('we'||i),1,6))::INT%3)] END AS sea_state
 FROM b WHERE strftime(d,'%Y-%m')<>'2024-02' ORDER BY 1;
CREATE TABLE travellers AS SELECT i::INT AS id,
 'Traveller '||lpad((CASE WHEN i IN (41,97,150) THEN i-30 ELSE i END)::VARCHAR,3,'0') AS full_name,
 [NULL,NULL,'Bronze','Bronze','Silver','Gold'][1+(('0x'||substr(md5('lt'||i),1,6))::INT%6)] AS loyalty_tier,
 CASE WHEN (('0x'||substr(md5('hn'||i),1,6))::INT%7)>0 THEN 1+(('0x'||substr(md5('hp'||i),1,6))::INT%7) END AS home_port_id, (5+(('0x'||substr(md5('lp'||i),1,6))::INT%2400))::VARCHAR AS loyalty_points,
 DATE '2020-01-01'+(('0x'||substr(md5('jo'||i),1,6))::INT%1200) AS joined_on FROM range(1,201) t(i);
CREATE TABLE bookings AS WITH s AS (SELECT *, row_number() OVER (ORDER BY id) AS n FROM sailings),
 b AS (SELECT i, 1+(i-1)*(SELECT count(*) FROM s)//640 AS n FROM range(1,641) t(i))
 SELECT (5000+i)::INT AS id, CASE WHEN (('0x'||substr(md5('tn'||i),1,6))::INT%10)>0 THEN 1+(('0x'||substr(md5('tr'||i),1,6))::INT%185) END AS traveller_id, s.id AS sailing_id,
 ['web','web','app','kiosk','agent'][1+(('0x'||substr(md5('ch'||i),1,6))::INT%5)] AS channel, [1.5,2.5,4.0][1+(('0x'||substr(md5('bf'||i),1,6))::INT%3)]::DECIMAL(6,2) AS booking_fee,
 CASE WHEN (('0x'||substr(md5('pn'||i),1,6))::INT%4)=0 THEN ['ISLAND10','SEADOG','EARLYBIRD'][1+(('0x'||substr(md5('pc'||i),1,6))::INT%3)] END AS promo_code
 FROM b JOIN s USING (n) WHERE s.id%13<>0 ORDER BY 1;
CREATE TABLE tickets AS WITH b AS (SELECT b.id AS booking_id, l::INT AS line_no, b.id*10+l AS i, f.adult_fare
 FROM bookings b JOIN sailings s ON s.id=b.sailing_id JOIN route_fares f ON f.route_id=s.route_id
 AND s.sail_date BETWEEN f.valid_from AND coalesce(f.valid_to,DATE '9999-12-31'), range(1,5) t(l))
 SELECT booking_id, line_no, ['adult','child','car','bicycle'][k] AS ticket_type,
 (adult_fare*[1,0.5,2.4,0.2][k])::DECIMAL(8,2) AS price,
 CASE WHEN (('0x'||substr(md5('dc'||i),1,6))::INT%4)=0 THEN (adult_fare*0.1)::DECIMAL(8,2) END AS discount
 FROM (SELECT *, CASE WHEN line_no=1 THEN 1 ELSE 1+(('0x'||substr(md5('tt'||i),1,6))::INT%4) END AS k FROM b
 WHERE line_no<=1+('0x'||substr(md5('n'||booking_id),1,6))::INT%4) ORDER BY 1,2;
CREATE TABLE boarding_scans AS SELECT booking_id, line_no, ['A','B','C'][1+(('0x'||substr(md5('ga'||i),1,6))::INT%3)] AS gate,
 5+(('0x'||substr(md5('mb'||i),1,6))::INT%50) AS minutes_before_departure FROM (SELECT t.*, t.booking_id*10+t.line_no AS i FROM tickets t
 JOIN bookings b ON b.id=t.booking_id JOIN sailings s ON s.id=b.sailing_id WHERE s.status<>'cancelled')
 WHERE (('0x'||substr(md5('ns'||i),1,6))::INT%12)>0 ORDER BY 1,2;
CREATE TABLE payments AS WITH b AS (SELECT b.id AS i, s.sail_date, s.status,
 b.booking_fee+sum(t.price-coalesce(t.discount,0)) AS due FROM bookings b JOIN sailings s ON s.id=b.sailing_id
 JOIN tickets t ON t.booking_id=b.id GROUP BY b.id,s.sail_date,s.status,b.booking_fee)
 SELECT (row_number() OVER (ORDER BY i,kind))::INT AS id, i AS booking_id, kind, due::DECIMAL(9,2) AS amount,
 sail_date AS paid_on, ['card','card','cash','voucher'][1+(('0x'||substr(md5('me'||i),1,6))::INT%4)] AS method
 FROM b, (VALUES ('charge'),('refund')) k(kind) WHERE kind='charge' OR status='cancelled' OR (('0x'||substr(md5('rf'||i),1,6))::INT%18)=0 ORDER BY 1;
