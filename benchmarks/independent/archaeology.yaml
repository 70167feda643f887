- family: right
  question: How many digs have taken place?
  right: SELECT count(*) FROM Excavation
- family: right
  question: Who is the oldest archaeologist?
  right: SELECT Name FROM Archaeologist ORDER BY Birth_Date ASC LIMIT 1
- family: right
  question: Give the name and nationality of the youngest professor.
  right: SELECT Name, Nationality FROM Archaeologist WHERE Title='Professor' ORDER BY Birth_Date DESC LIMIT 1
- family: right
  question: List the Italian sites.
  right: SELECT Site_Name FROM Site WHERE Country='Italy'
- family: right
  question: Which sites were excavated at least 3 times?
  right: SELECT T1.Site_Name FROM Site AS T1 JOIN Excavation AS T2 ON T1.Site_ID=T2.Site_ID GROUP BY T1.Site_ID, T1.Site_Name HAVING count(*)>2
- family: right
  question: Find the sites where nobody has ever dug.
  right: SELECT Site_Name FROM Site WHERE Site_ID NOT IN (SELECT Site_ID FROM Excavation)
- family: right
  question: Which countries have both a Roman site and a Bronze Age site?
  right: SELECT Country FROM Site WHERE Period='Roman' INTERSECT SELECT Country FROM Site WHERE Period='Bronze Age'
- family: right
  question: Show countries that have a site but no museum.
  right: SELECT Country FROM Site EXCEPT SELECT Country FROM Museum
- family: right
  question: What is the most common material among the finds?
  right: SELECT Material FROM Artifact GROUP BY Material ORDER BY count(*) DESC LIMIT 1
- family: right
  question: What are the average, smallest and largest excavation budgets?
  right: SELECT avg(Budget), min(Budget), max(Budget) FROM Excavation
- family: right
  question: How many women are there among the archaeologists?
  right: SELECT count(*) FROM Archaeologist WHERE Sex='F'
- family: right
  question: Which site sits highest above sea level?
  right: SELECT Site_Name FROM Site ORDER BY CAST(Elevation AS INTEGER) DESC LIMIT 1
- family: right
  question: Name the museums that draw over a million people a year.
  right: SELECT Name FROM Museum WHERE CAST(Annual_Visitors AS BIGINT)>1000000
- family: right
  question: Which museum can be visited for free?
  right: SELECT Name FROM Museum WHERE Ticket_Price=0
- family: right
  question: For every museum, show its name and how many artifacts it holds, including those with none.
  right: SELECT m.Name, count(a.Artifact_ID) FROM Museum m LEFT JOIN Artifact a ON a.Museum_ID=m.Museum_ID GROUP BY m.Museum_ID, m.Name
- family: right
  question: List each archaeologist who has a mentor together with the mentor's name.
  right: SELECT a.Name, b.Name AS mentor FROM Archaeologist a JOIN Archaeologist b ON a.Mentor_ID=b.Arch_ID
- family: right
  question: Who has published more than their own mentor?
  right: SELECT T1.Name FROM Archaeologist T1 JOIN Archaeologist T2 ON T1.Mentor_ID=T2.Arch_ID WHERE T1.Num_Publications>T2.Num_Publications
- family: right
  question: What percentage of artifacts are intact?
  right: SELECT CAST(SUM(CASE WHEN Condition='Intact' THEN 1 ELSE 0 END) AS REAL)*100/COUNT(*) FROM Artifact
- family: right
  question: Which objects weigh more than 5 kilos?
  right: SELECT Artifact_Name FROM Artifact WHERE Weight_g>5000
- family: right
  question: Show the artifacts with the word jar in their name.
  right: SELECT Artifact_Name FROM Artifact WHERE Artifact_Name LIKE '%Jar%'
- family: right
  question: Are there any gold artifacts from Spanish sites? List them.
  right: SELECT T1.Artifact_Name FROM Artifact T1 JOIN Excavation T2 ON T1.Exc_ID=T2.Exc_ID JOIN Site T3 ON T2.Site_ID=T3.Site_ID WHERE T1.Material='Gold' AND T3.Country='Spain'
- family: right
  question: How much money went into the digs at Tell Amrun altogether?
  right: SELECT sum(T2.Budget) FROM Site T1 JOIN Excavation T2 ON T1.Site_ID=T2.Site_ID WHERE T1.Site_Name='Tell Amrun'
- family: right
  question: Who led the longest excavation?
  right: SELECT T2.Name FROM Excavation T1 JOIN Archaeologist T2 ON T1.Director_ID=T2.Arch_ID ORDER BY T1.Duration_Days DESC LIMIT 1
- family: right
  question: How many different people have directed an excavation?
  right: SELECT count(DISTINCT Director_ID) FROM Excavation
- family: right
  question: Return the site names from largest to smallest.
  right: SELECT Site_Name FROM Site ORDER BY Area_Hectares DESC
- family: right
  question: Which sites were discovered in the sixties?
  right: SELECT Site_Name FROM Site WHERE Year_Discovered BETWEEN 1960 AND 1969
- family: right
  question: Count the unprotected sites in each country that has any.
  right: SELECT Country, count(*) FROM Site WHERE Is_Protected='F' GROUP BY Country
- family: right
  question: Which artifacts have not been placed in a museum?
  right: SELECT Artifact_Name FROM Artifact WHERE Museum_ID IS NULL
- family: right
  question: Find the artifacts insured for more than the average.
  right: SELECT Artifact_Name, Insured_Value FROM Artifact WHERE Insured_Value>(SELECT avg(Insured_Value) FROM Artifact)
- family: right
  question: What's the heaviest item of each material?
  right: SELECT Material, Artifact_Name FROM (SELECT *, rank() OVER (PARTITION BY Material ORDER BY Weight_g DESC) r FROM Artifact) WHERE r=1
- family: right
  question: Who has worked as both a digger and a surveyor?
  right: SELECT T1.Name FROM Archaeologist T1 JOIN Excavation_Member T2 ON T1.Arch_ID=T2.Arch_ID WHERE T2.Role='Digger' INTERSECT SELECT T1.Name FROM Archaeologist T1 JOIN Excavation_Member T2 ON T1.Arch_ID=T2.Arch_ID WHERE T2.Role='Surveyor'
- family: right
  question: How many days has Tom Weller put in as a team member?
  right: SELECT sum(Days_Worked) FROM Excavation_Member JOIN Archaeologist USING (Arch_ID) WHERE Name='Tom Weller'
- family: right
  question: Which archaeologists have neither directed nor been a member of any excavation?
  right: SELECT Name FROM Archaeologist WHERE Arch_ID NOT IN (SELECT Director_ID FROM Excavation UNION SELECT Arch_ID FROM Excavation_Member)
- family: right
  question: In which year did the most excavations happen?
  right: SELECT Year FROM Excavation GROUP BY Year ORDER BY count(*) DESC LIMIT 1
- family: right
  question: What is the cost per day of each fall excavation?
  right: SELECT Exc_ID, Budget*1.0/Duration_Days FROM Excavation WHERE Season='Autumn'
- family: right
  question: List artifacts kept in a different country from the one they were dug up in.
  right: SELECT a.Artifact_Name FROM Artifact a JOIN Museum m ON m.Museum_ID=a.Museum_ID JOIN Excavation e ON e.Exc_ID=a.Exc_ID JOIN Site s ON s.Site_ID=e.Site_ID WHERE s.Country<>m.Country
- family: right
  question: Which city has more than one museum?
  right: SELECT City FROM Museum GROUP BY City HAVING count(*)>=2
- family: right
  question: What is the oldest museum called, and where is it?
  right: SELECT Name, City, Country FROM Museum ORDER BY Open_Year LIMIT 1
- family: right
  question: Give me the three most valuable artifacts and their materials.
  right: SELECT Artifact_Name, Material FROM Artifact ORDER BY Insured_Value DESC LIMIT 3
- family: right
  question: Who is the second most prolific author?
  right: SELECT Name FROM Archaeologist ORDER BY Num_Publications DESC LIMIT 1 OFFSET 1
- family: right
  question: Show the mean number of papers by academic rank.
  right: SELECT Title, avg(Num_Publications) FROM Archaeologist GROUP BY Title
- family: right
  question: Which sites are bigger than every Roman site?
  right: SELECT Site_Name FROM Site WHERE Area_Hectares>(SELECT max(Area_Hectares) FROM Site WHERE Period='Roman')
- family: right
  question: Which excavations cost more than at least one of the spring excavations?
  right: SELECT Exc_ID FROM Excavation WHERE Budget>(SELECT min(Budget) FROM Excavation WHERE Season='Spring')
- family: right
  question: How many metal artifacts are there? Metal refers to gold, bronze or iron.
  right: SELECT count(*) FROM Artifact WHERE Material IN ('Gold','Bronze','Iron')
- family: right
  question: Name the researchers who are not from Britain.
  right: SELECT Name FROM Archaeologist WHERE Nationality!='British'
- family: right
  question: Which excavations turned up nothing? Give the id and year.
  right: SELECT e.Exc_ID, e.Year FROM Excavation e LEFT JOIN Artifact a ON a.Exc_ID=e.Exc_ID WHERE a.Artifact_ID IS NULL
- family: right
  question: How much larger was the total budget in 2015 than in 2019?
  right: SELECT SUM(CASE WHEN Year=2015 THEN Budget ELSE 0 END)-SUM(CASE WHEN Year=2019 THEN Budget ELSE 0 END) FROM Excavation
- family: right
  question: Who has been on a team with Tom Weller?
  right: SELECT DISTINCT a.Name FROM Excavation_Member x JOIN Excavation_Member y ON x.Exc_ID=y.Exc_ID AND x.Arch_ID<>y.Arch_ID JOIN Archaeologist a ON a.Arch_ID=y.Arch_ID JOIN Archaeologist t ON t.Arch_ID=x.Arch_ID WHERE t.Name='Tom Weller'
- family: right
  question: Where was the Death Mask found?
  right: SELECT T3.Site_Name FROM Artifact T1 JOIN Excavation T2 ON T1.Exc_ID=T2.Exc_ID JOIN Site T3 ON T3.Site_ID=T2.Site_ID WHERE T1.Artifact_Name='Death Mask'
- family: right
  question: Roughly how old was each director in the year of each dig? Age = excavation year minus birth year.
  right: SELECT e.Exc_ID, a.Name, e.Year-year(a.Birth_Date) AS age FROM Excavation e JOIN Archaeologist a ON a.Arch_ID=e.Director_ID
- family: right
  question: Which museum's collection is worth the most?
  right: WITH v AS (SELECT Museum_ID, sum(Insured_Value) t FROM Artifact WHERE Museum_ID IS NOT NULL GROUP BY 1) SELECT Name FROM Museum JOIN v USING (Museum_ID) WHERE t=(SELECT max(t) FROM v)
- family: right
  question: List the distinct periods.
  right: SELECT DISTINCT Period FROM Site
- family: right
  question: Find all students who have directed an excavation.
  right: SELECT DISTINCT T1.Name FROM Archaeologist T1 JOIN Excavation T2 ON T1.Arch_ID=T2.Director_ID WHERE T1.Title='Student'
- family: right
  question: Show every detail of the excavations that lasted under four weeks.
  right: SELECT * FROM Excavation WHERE Duration_Days<28
- family: right
  question: Which archaeologists have the surname Marsh?
  right: SELECT Name FROM Archaeologist WHERE Name LIKE '% Marsh'
- family: right
  question: What is the total area of the Greek and Turkish sites?
  right: SELECT sum(Area_Hectares) FROM Site WHERE Country='Greece' OR Country='Turkey'
- family: right
  question: When was each excavated site last dug?
  right: SELECT s.Site_Name, max(e.Year) FROM Site s JOIN Excavation e USING (Site_ID) GROUP BY s.Site_Name
- family: right
  question: Show yearly spending along with a running total.
  right: SELECT Year, sum(Budget), sum(sum(Budget)) OVER (ORDER BY Year) FROM Excavation GROUP BY Year ORDER BY Year
- family: right
  question: Which materials only ever occur in intact pieces?
  right: SELECT Material FROM Artifact GROUP BY Material HAVING sum(CASE WHEN Condition<>'Intact' THEN 1 ELSE 0 END)=0
- family: right
  question: Is Akra Bay protected?
  right: SELECT CASE WHEN Is_Protected='T' THEN 'Yes' ELSE 'No' END FROM Site WHERE Site_Name='Akra Bay'
- family: right
  question: Who mentors the most people?
  right: SELECT m.Name FROM Archaeologist m JOIN Archaeologist s ON s.Mentor_ID=m.Arch_ID GROUP BY m.Name ORDER BY count(*) DESC LIMIT 1
- family: right
  question: Estimate each museum's yearly takings as visitors times ticket price.
  right: SELECT Name, CAST(Annual_Visitors AS DOUBLE)*Ticket_Price FROM Museum
- family: right
  question: How many sites have yielded pottery? Pottery means Material = 'Clay'.
  right: SELECT count(DISTINCT e.Site_ID) FROM Excavation e JOIN Artifact a ON e.Exc_ID=a.Exc_ID WHERE a.Material='Clay'
- family: right
  question: Which team members stayed for the whole length of a dig?
  right: SELECT DISTINCT a.Name FROM Excavation_Member m JOIN Excavation e ON e.Exc_ID=m.Exc_ID JOIN Archaeologist a ON a.Arch_ID=m.Arch_ID WHERE m.Days_Worked=e.Duration_Days
- family: right
  question: What is the ratio of male to female archaeologists?
  right: SELECT count(*) FILTER (WHERE Sex='M')*1.0/count(*) FILTER (WHERE Sex='F') FROM Archaeologist
- family: right
  question: List those born after 1989, youngest first.
  right: SELECT Name FROM Archaeologist WHERE Birth_Date>='1990-01-01' ORDER BY Birth_Date DESC
- family: right
  question: Which directors have run digs at two or more different sites?
  right: SELECT a.Name FROM Archaeologist a JOIN Excavation e ON a.Arch_ID=e.Director_ID GROUP BY a.Name HAVING count(DISTINCT e.Site_ID)>1
- family: right
  question: Which museums own no bronze piece?
  right: SELECT Name FROM Museum m WHERE NOT EXISTS (SELECT 1 FROM Artifact a WHERE a.Museum_ID=m.Museum_ID AND a.Material='Bronze')
- family: right
  question: What is the average team size among excavations that have members listed?
  right: SELECT avg(n) FROM (SELECT count(*) n FROM Excavation_Member GROUP BY Exc_ID) t
- family: right
  question: How many sites are there from the same period as Demir Mound, not counting itself?
  right: SELECT count(*) FROM Site WHERE Period=(SELECT Period FROM Site WHERE Site_Name='Demir Mound') AND Site_Name<>'Demir Mound'
- family: text_number
  question: Which museum is the busiest?
  right: SELECT Name FROM Museum ORDER BY CAST(Annual_Visitors AS INT) DESC LIMIT 1
  wrong: SELECT Name FROM Museum ORDER BY Annual_Visitors DESC LIMIT 1
- family: text_number
  question: What is the highest elevation of any Bronze Age site?
  right: SELECT max(CAST(Elevation AS INT)) FROM Site WHERE Period='Bronze Age'
  wrong: SELECT max(Elevation) FROM Site WHERE Period='Bronze Age'
- family: extra_column
  question: Which season is the most popular for digging?
  right: SELECT Season FROM Excavation GROUP BY Season ORDER BY count(*) DESC LIMIT 1
  wrong: SELECT Season, count(*) FROM Excavation GROUP BY Season ORDER BY count(*) DESC LIMIT 1
- family: extra_column
  question: What is the name of the lightest artifact?
  right: SELECT Artifact_Name FROM Artifact ORDER BY Weight_g LIMIT 1
  wrong: SELECT Artifact_Name, Weight_g FROM Artifact ORDER BY Weight_g LIMIT 1
- family: missing_column
  question: Give the name, country and period of sites found before 1950.
  right: SELECT Site_Name, Country, Period FROM Site WHERE Year_Discovered<1950
  wrong: SELECT Site_Name, Country FROM Site WHERE Year_Discovered<1950
- family: wrong_column
  question: Which archaeologists directed a dig in 2021? Give their names.
  right: SELECT a.Name FROM Excavation e JOIN Archaeologist a ON a.Arch_ID=e.Director_ID WHERE e.Year=2021
  wrong: SELECT Director_ID FROM Excavation WHERE Year=2021
- family: wrong_value
  question: How many sites are protected?
  right: SELECT count(*) FROM Site WHERE Is_Protected='T'
  wrong: SELECT count(*) FROM Site WHERE Is_Protected='Yes'
- family: wrong_value
  question: List the artifacts made of bronze.
  right: SELECT Artifact_Name FROM Artifact WHERE Material='Bronze'
  wrong: SELECT Artifact_Name FROM Artifact WHERE Material='bronze'
- family: wrong_join_path
  question: Which sites has Helen Marsh led excavations at?
  right: SELECT DISTINCT s.Site_Name FROM Site s JOIN Excavation e ON e.Site_ID=s.Site_ID JOIN Archaeologist a ON a.Arch_ID=e.Director_ID WHERE a.Name='Helen Marsh'
  wrong: SELECT DISTINCT s.Site_Name FROM Site s JOIN Excavation e ON e.Site_ID=s.Site_ID JOIN Excavation_Member m ON m.Exc_ID=e.Exc_ID JOIN Archaeologist a ON a.Arch_ID=m.Arch_ID WHERE a.Name='Helen Marsh'
- family: wrong_column
  question: How many artifacts were unearthed in Greece?
  right: SELECT count(*) FROM Artifact a JOIN Excavation e ON a.Exc_ID=e.Exc_ID JOIN Site s ON s.Site_ID=e.Site_ID WHERE s.Country='Greece'
  wrong: SELECT count(*) FROM Artifact a JOIN Museum m ON a.Museum_ID=m.Museum_ID WHERE m.Country='Greece'
- family: missing_distinct
  question: How many archaeologists have worked as a digger?
  right: SELECT count(DISTINCT Arch_ID) FROM Excavation_Member WHERE Role='Digger'
  wrong: SELECT count(*) FROM Excavation_Member WHERE Role='Digger'
- family: fan_out
  question: What is the combined budget of the excavations that found something intact?
  right: SELECT sum(Budget) FROM Excavation WHERE Exc_ID IN (SELECT Exc_ID FROM Artifact WHERE Condition='Intact')
  wrong: SELECT sum(T1.Budget) FROM Excavation T1 JOIN Artifact T2 ON T1.Exc_ID=T2.Exc_ID WHERE T2.Condition='Intact'
- family: set_logic
  question: Which museums hold both gold and stone objects?
  right: SELECT m.Name FROM Museum m JOIN Artifact a USING (Museum_ID) WHERE a.Material IN ('Gold','Stone') GROUP BY m.Name HAVING count(DISTINCT a.Material)=2
  wrong: SELECT m.Name FROM Museum m JOIN Artifact a USING (Museum_ID) WHERE a.Material IN ('Gold','Stone') GROUP BY m.Name
- family: negation
  question: Which sites have never had a summer excavation?
  right: SELECT Site_Name FROM Site WHERE Site_ID NOT IN (SELECT Site_ID FROM Excavation WHERE Season='Summer')
  wrong: SELECT DISTINCT s.Site_Name FROM Site s JOIN Excavation e ON s.Site_ID=e.Site_ID WHERE e.Season<>'Summer'
- family: not_in_null
  question: Who is not a mentor to anyone?
  right: SELECT Name FROM Archaeologist WHERE Arch_ID NOT IN (SELECT Mentor_ID FROM Archaeologist WHERE Mentor_ID IS NOT NULL)
  wrong: SELECT Name FROM Archaeologist WHERE Arch_ID NOT IN (SELECT Mentor_ID FROM Archaeologist)
- family: direction
  question: Who is the youngest lecturer?
  right: SELECT Name FROM Archaeologist WHERE Title='Lecturer' ORDER BY Birth_Date DESC LIMIT 1
  wrong: SELECT Name FROM Archaeologist WHERE Title='Lecturer' ORDER BY Birth_Date ASC LIMIT 1
- family: boundary
  question: How many digs had a budget of 100000 or more?
  right: SELECT count(*) FROM Excavation WHERE Budget>=100000
  wrong: SELECT count(*) FROM Excavation WHERE Budget>100000
- family: inner_join
  question: Show the number of excavations for every site, even if it is zero.
  right: SELECT s.Site_Name, count(e.Exc_ID) FROM Site s LEFT JOIN Excavation e ON s.Site_ID=e.Site_ID GROUP BY s.Site_Name
  wrong: SELECT s.Site_Name, count(e.Exc_ID) FROM Site s JOIN Excavation e ON s.Site_ID=e.Site_ID GROUP BY s.Site_Name
- family: missing_filter
  question: What is the average insured value of damaged bronze artifacts?
  right: SELECT avg(Insured_Value) FROM Artifact WHERE Material='Bronze' AND Condition='Damaged'
  wrong: SELECT avg(Insured_Value) FROM Artifact WHERE Material='Bronze'
- family: ties
  question: Which director or directors have led the most excavations?
  right: SELECT a.Name FROM Archaeologist a JOIN Excavation e ON a.Arch_ID=e.Director_ID GROUP BY a.Name QUALIFY rank() OVER (ORDER BY count(*) DESC)=1
  wrong: SELECT a.Name FROM Archaeologist a JOIN Excavation e ON a.Arch_ID=e.Director_ID GROUP BY a.Name ORDER BY count(*) DESC LIMIT 1
- family: wrong_aggregate
  question: How many publications do the Turkish archaeologists have?
  right: SELECT sum(Num_Publications) FROM Archaeologist WHERE Nationality='Turkish'
  wrong: SELECT count(Num_Publications) FROM Archaeologist WHERE Nationality='Turkish'
- family: self_join_role
  question: Who is Giulia Ferro's mentor?
  right: SELECT T2.Name FROM Archaeologist T1 JOIN Archaeologist T2 ON T1.Mentor_ID=T2.Arch_ID WHERE T1.Name='Giulia Ferro'
  wrong: SELECT T2.Name FROM Archaeologist T1 JOIN Archaeologist T2 ON T1.Arch_ID=T2.Mentor_ID WHERE T1.Name='Giulia Ferro'
- family: wrong_join_key
  question: Which period does the Royal Seal's find site belong to?
  right: SELECT s.Period FROM Artifact a JOIN Excavation e ON a.Exc_ID=e.Exc_ID JOIN Site s ON s.Site_ID=e.Site_ID WHERE a.Artifact_Name='Royal Seal'
  wrong: SELECT s.Period FROM Artifact a JOIN Site s ON s.Site_ID=a.Exc_ID WHERE a.Artifact_Name='Royal Seal'
- family: wrong_grouping
  question: Which country has the greatest area of Roman and Iron Age sites in total?
  right: SELECT Country FROM Site WHERE Period IN ('Roman','Iron Age') GROUP BY Country ORDER BY sum(Area_Hectares) DESC LIMIT 1
  wrong: SELECT Country FROM Site WHERE Period IN ('Roman','Iron Age') ORDER BY Area_Hectares DESC LIMIT 1
- family: subquery_scope
  question: What is the most valuable clay artifact?
  right: SELECT Artifact_Name FROM Artifact WHERE Material='Clay' ORDER BY Insured_Value DESC LIMIT 1
  wrong: SELECT Artifact_Name FROM Artifact WHERE Material='Clay' AND Insured_Value=(SELECT max(Insured_Value) FROM Artifact)
