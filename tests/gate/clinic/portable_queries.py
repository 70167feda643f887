"""Queries over the clinic in DuckDB's own forms, one for each thing that other engines write differently."""

from collections import Counter
from decimal import Decimal

JOINED = "FROM Visit JOIN Treatment USING (VisitNo)"


def once(function, modifiers="", parameter=""):
    pairs = f"list(DISTINCT {{'row': Visit.VisitNo, 'value': BillGBP::DOUBLE}}){modifiers}"
    return f"list_aggregate(list_transform({pairs}, lambda pair: pair['value']), '{function}'{parameter})"


QUERIES = [
    f"SELECT {once('sum')}, count(*) {JOINED}",
    f"SELECT Kind, {once('avg', ' FILTER (Doses > 1)')} AS a {JOINED} GROUP BY 1 HAVING {once('sum')} > 9 ORDER BY a",
    f"SELECT Kind, Doses, {once('sum')} {JOINED} GROUP BY ROLLUP (Kind, Doses)",
    f"SELECT ClinicNo, Kind, Doses, {once('sum')} {JOINED} GROUP BY ClinicNo, CUBE (Kind, Doses)",
    f"SELECT Kind, {once('sum')} {JOINED} GROUP BY GROUPING SETS ((Kind), ())",
    f"SELECT TreatmentNo, {once('sum', ' OVER (PARTITION BY Kind)')} {JOINED}",
    f"SELECT TreatmentNo, {once('sum', ' OVER (PARTITION BY Kind ORDER BY Doses)')} {JOINED}",
    f"SELECT Kind, {once('quantile_cont', parameter=', 0.5')} {JOINED} GROUP BY 1",
    "SELECT ClinicNo, median(WaitMinutes), quantile_cont(VisitNo, 0.3) FILTER (BillGBP > 99) FROM Visit GROUP BY 1",
    "SELECT VisitNo, median(WaitMinutes) OVER (PARTITION BY ClinicNo) FROM Visit",
    "SELECT Age FROM Patient QUALIFY rank() OVER (PARTITION BY CoverType ORDER BY Age) = 1 ORDER BY FullName LIMIT 3",
    "SELECT ClinicNo, count(*) AS n FROM Visit GROUP BY 1 QUALIFY rank() OVER (ORDER BY n DESC) < 3",
    "SELECT sum(Age) FROM (SELECT * EXCLUDE (FullName) REPLACE (nullif(Age, 30) AS Age) FROM Patient)",
    "SELECT count(*), count(ClinicName) FROM (FROM Clinic UNION ALL BY NAME (SELECT 99 AS ClinicNo))",
    "SELECT * FROM Stock WHERE (ItemNo, CountedOn) IN (SELECT (ItemNo, max(CountedOn)) FROM Stock GROUP BY ItemNo)",
    "SELECT count(DISTINCT (BloodGroup, CoverType)), count_if(Age > 200) FROM Patient",
    "SELECT sum(TRY_CAST(regexp_replace(Dose, '[a-z ]', '', 'g') AS DOUBLE)), max(TRY_CAST(Dose AS INT)) FROM Vital",
    "SELECT ClinicNo, arg_max(WaitMinutes, VisitNo) FILTER (WaitMinutes > 9) FROM Visit GROUP BY 1",
    "SELECT count(*) FROM Visit WHERE (WaitMinutes > 20) IS NOT TRUE",
    "SELECT quarter(FiledOn), sum(Copies) / count(*) FROM Claim WHERE FiledOn + 1 > '2024-03-05' GROUP BY 1",
    "SELECT round(avg(WaitMinutes / 7), 2) FROM Visit WHERE ArrivedAt BETWEEN '2024-02-01' AND '2024-03-01 12:00:00'",
]


def bag(rows):
    """The rows in any order, with numbers to six figures."""

    def cell(value):
        is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
        return f"{float(value):.6g}" if is_number else str(value).removesuffix("+00:00").removesuffix(" 00:00:00")

    return Counter(tuple(map(cell, row)) for row in rows)
