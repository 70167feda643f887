"""Rules are written into the query, and settle the findings that they answer."""

import re

import pytest
import sqlglot

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.errors import AddmError
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.rules.ruled import RuledQuery
from addm_pipeline.sql.query import Query


def convert(column="claim.ClaimAmount", **options):
    return {"column": column, "convert": {"to": "GBP", "currency": "CurrencyCode", "rates": "exchangerate"} | options}


DAILY = convert(rates="dailyrate", date="FiledOn")
SEEN = {"table": "visit", "default_filter": "VisitStatus <> 'Cancelled'"}
IN_POUNDS = "ClaimAmount * CASE CurrencyCode WHEN 'CHF' THEN 0.9 WHEN 'JPY' THEN 0.005 ELSE 1 END"
BY_CLINIC = """SELECT DistrictName, count(*) FROM Visit JOIN Clinic USING (ClinicNo) JOIN District USING (DistrictNo)
GROUP BY 1 ORDER BY 1"""
BY_PATIENT = {"join_path": ["visit.PatientNo", "patient.DistrictNo"]}
FIRST_QUARTER = "SELECT count(*) FROM Visit WHERE quarter(ArrivedAt) = 1"
APRIL_TO_JUNE = "SELECT count(*) FROM Visit WHERE month(ArrivedAt) IN (4, 5, 6)"


def kinds(inspection):
    return {finding.kind for finding in inspection.findings} - {"excluded_status"}


@pytest.mark.parametrize(
    ("rules", "sql", "same_as"),
    [
        ([convert()], "SELECT sum(ClaimAmount) FROM Claim", f"SELECT sum({IN_POUNDS}) FROM Claim"),
        (
            [convert()],
            "SELECT sum(s) FROM (SELECT sum(ClaimAmount) AS s FROM Claim GROUP BY CurrencyCode)",
            f"SELECT sum({IN_POUNDS}) FROM Claim",
        ),
        (
            [convert()],
            "SELECT count(*) FROM Claim WHERE ClaimAmount > (SELECT avg(ClaimAmount) FROM Claim)",
            f"SELECT count(*) FROM Claim WHERE {IN_POUNDS} > (SELECT avg({IN_POUNDS}) FROM Claim)",
        ),
        (
            [convert()],
            "SELECT ClaimNo, ClaimAmount, CurrencyCode FROM Claim ORDER BY 2 DESC, 1 LIMIT 9",
            f"SELECT ClaimNo, ClaimAmount, CurrencyCode FROM Claim ORDER BY {IN_POUNDS} DESC, 1 LIMIT 9",
        ),
        (
            [convert()],
            "SELECT ClaimAmount / avg(ClaimAmount) OVER () FROM Claim ORDER BY ClaimNo",
            f"SELECT {IN_POUNDS} / avg({IN_POUNDS}) OVER () FROM Claim ORDER BY ClaimNo",
        ),
        (
            [convert()],
            "WITH c AS (FROM Claim) SELECT count(*) FROM c WHERE ClaimAmount BETWEEN 200 AND 400",
            f"SELECT count(*) FROM Claim WHERE {IN_POUNDS} BETWEEN 200 AND 400",
        ),
        (
            [convert("claimline.LineAmount", currency="claim.CurrencyCode")],
            "SELECT sum(LineAmount) FROM ClaimLine",
            f"SELECT sum({IN_POUNDS.replace('ClaimAmount', 'LineAmount')}) FROM ClaimLine JOIN Claim USING (ClaimNo)",
        ),
        (
            [DAILY],
            "SELECT round(sum(ClaimAmount), 4) FROM Claim WHERE FiledOn > '2024-03-10'",
            "SELECT round(sum(ClaimAmount / coalesce(PerGBP, 1)), 4) FROM Claim c LEFT JOIN DailyRate r "
            "ON (c.CurrencyCode, FiledOn) = (r.CurrencyCode, RateDate) WHERE FiledOn > '2024-03-10'",
        ),
        ([SEEN], "SELECT count(*) FROM main.Visit v", "SELECT count(*) FROM Visit WHERE VisitStatus <> 'Cancelled'"),
        (
            [SEEN],
            "WITH visit AS (FROM Visit WHERE VisitStatus <> 'Seen') SELECT count(*) FROM visit",
            "SELECT count(*) FROM Visit WHERE VisitStatus = 'Referred'",
        ),
        (
            [{"column": "vital.HeartRate", "missing": ["-99"]}],
            "SELECT VitalNo, b.VitalNo, a.HeartRate FROM Vital a JOIN Vital b USING (VitalNo) ORDER BY 2 DESC LIMIT 1",
            "SELECT 280, 280, NULL",
        ),
        (
            [{"column": "vital.HeartRate", "missing": ["-99"]}],
            "SELECT HeartRate AS h FROM Vital UNION SELECT 1 ORDER BY h LIMIT 2",
            "VALUES (1), (55)",
        ),
        (
            [{"column": "patient.CoverType", "spellings": {"Private": ["private", "PRIVATE"]}}],
            "SELECT count(*) FROM Patient WHERE CoverType = 'PRIVATE'",
            "SELECT count(*) FROM Patient WHERE CoverType ILIKE 'private'",
        ),
        (
            [{"column": "delivery.DeliveredOn", "date_order": "month_first"}],
            "SELECT count(*) FROM Delivery WHERE month(DeliveredOn) = 2",
            "SELECT count(*) FROM Delivery WHERE day(DeliveredOn) = 2",
        ),
        (
            [{"table": "treatment", "key": ["VisitNo"]}, {"table": "treatment", "duplicates": "drop"}],
            "SELECT sum(TreatmentNo) AS checksum FROM Treatment",
            "SELECT sum(n) FROM (SELECT max(TreatmentNo) AS n FROM Treatment GROUP BY VisitNo)",
        ),
        (
            [{"time_zone": "UTC"}, {"time_zone": "Asia/Tokyo"}],
            "SELECT count(*) FROM Alarm WHERE RaisedAt::DATE = '2024-05-28'",
            "SELECT count(*) FROM Alarm WHERE (RaisedAt + INTERVAL 9 HOUR)::DATE = '2024-05-28'",
        ),
    ],
)
def test_a_rule_gives_the_right_rows_under_the_same_names_and_only_once(clinic, rules, sql, same_as):
    ruled = clinic.inspect(sql, rules=rules)

    assert ruled.result.rows == clinic.rows(same_as) == clinic.rows(ruled.sql)
    assert ruled.result.columns == clinic.sandbox.run(sql).columns
    assert ruled.applied_rules[-1] == parse_rule(rules[-1])
    assert not kinds(ruled)
    assert clinic.inspect(ruled.sql, rules=rules).result.rows == ruled.result.rows


@pytest.mark.parametrize(
    ("rule", "sql"),
    [
        (convert(), "SELECT CurrencyCode, sum(ClaimAmount) FROM Claim GROUP BY 1 ORDER BY 2"),
        (convert(), "SELECT sum(ClaimAmount) FROM Claim WHERE CurrencyCode = 'JPY'"),
        (convert(), f"SELECT sum({IN_POUNDS}) FROM Claim"),
        (convert(), "FROM Claim WHERE ClaimNo = 902"),
        (SEEN, "DESCRIBE Visit"),
        (SEEN, "SELECT count(*) FROM Visit WHERE VisitStatus IN ('Cancelled', 'Seen')"),
        ({"table": "note", "default_filter": "NOT IsDeleted"}, "SELECT count(*) FROM Note WHERE IsDeleted"),
        ({"column": "visit.WaitMinutes", "nulls": "zero"}, "SELECT count(*) FROM Visit WHERE WaitMinutes IS NULL"),
        ({"column": "vital.HeartRate", "missing": ["-99"]}, "SELECT max(VitalNo) FROM Vital"),
    ],
)
def test_a_rule_gives_way_to_a_query_that_deals_with_the_matter(clinic, rule, sql):
    ruled = clinic.inspect(sql, rules=[rule])

    assert ruled.sql == sql
    assert not kinds(ruled)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT avg(DonationAmount) FROM Donation",
        "SELECT avg(WaitMinutes), sum(DiscountPct) FROM Visit",
        "SELECT avg(HeartRate) FROM Vital",
        "SELECT sum(Kilometres) FROM Transport",
        "SELECT sum(QuantityOnHand) FROM Stock",
        "SELECT DISTINCT CoverType FROM Patient",
        "SELECT date_trunc('month', DeliveredOn), max(Boxes) FROM Delivery GROUP BY 1",
        "SELECT DISTINCT RaisedAt::DATE FROM Alarm",
        f"{BY_CLINIC} -- by quarter",
        FIRST_QUARTER,
    ],
)
def test_the_rule_of_the_reading_as_written_settles_its_finding_and_keeps_the_answer(clinic, sql):
    question = "What is the figure for Q1?"
    before = clinic.inspect(sql, question)
    after = clinic.inspect(sql, question, rules=[finding.rule for finding in before.findings])

    assert before.findings
    assert not after.findings
    assert sorted(after.result.rows) == sorted(before.result.rows)


@pytest.mark.parametrize(
    "sql",
    [
        "select /* Größe */ * LIKE '%No', current_date\nfrom {} order by #1; -- everyone",
        "SELECT * FROM District d, {} JOIN Clinic USING (ClinicNo) ORDER BY ALL",
        'SELECT "count_star()" FROM (SELECT count(*) FROM {})',
        "FROM (PIVOT {} ON VisitStatus USING count(*) GROUP BY ClinicNo) ORDER BY 1",
    ],
)
def test_a_rule_about_a_table_leaves_the_rest_of_the_text_as_it_is(clinic, sql):
    filtered = sql.format("(SELECT * FROM Visit WHERE VisitStatus <> 'Cancelled') AS Visit")
    ruled = clinic.inspect(sql.format("Visit"), rules=[SEEN])

    assert (ruled.sql, ruled.result.rows) == (filtered, clinic.rows(filtered))


def test_a_missing_or_doubled_rate_is_a_finding_that_names_it(clinic):
    [finding] = clinic.inspect("SELECT sum(ClaimAmount) FROM Claim", rules=[DAILY]).findings

    assert (finding.kind, finding.dimension) == ("rule_contradicted", "semantic.units")
    assert finding.entropy >= HIGH
    assert "no rate for JPY on 2024-03-05" in finding.message
    assert "more than one rate for CHF on 2024-03-08" in finding.message

    [carried] = finding.alternatives
    again = clinic.inspect("SELECT sum(ClaimAmount) FROM Claim", rules=[DAILY, carried.rule])
    assert again.result.rows[0][0] == pytest.approx(carried.rows[0][0])
    assert "no rate" not in again.findings[0].message


def test_a_declared_path_reroutes_a_question_and_is_only_told_to_a_person(clinic):
    asked = clinic.inspect(BY_CLINIC, "Visits by district?", [BY_PATIENT])
    written = clinic.inspect(BY_CLINIC, rules=[BY_PATIENT])

    assert asked.result.rows == clinic.rows(BY_CLINIC.replace("Clinic", "Patient"))
    assert not kinds(asked)
    assert written.sql == BY_CLINIC
    assert [it.entropy < 0.5 for it in written.findings if it.kind == "join_path"] == [True]


def test_a_declared_calendar_is_asked_about_until_a_rule_or_the_question_chooses(clinic):
    april = {"fiscal_year_starts": 4}
    [open_] = [it for it in clinic.inspect(FIRST_QUARTER, "Visits in Q1?", [april]).findings if it.kind == "period"]

    assert open_.entropy >= HIGH
    assert open_.alternatives[0].rows == clinic.rows(APRIL_TO_JUNE)
    for question, rule in (("Visits in fiscal Q1?", april), ("Visits in Q1?", april | {"periods": "fiscal"})):
        fiscal = clinic.inspect(FIRST_QUARTER, question, [rule])
        assert (
            fiscal.result.rows == clinic.rows(APRIL_TO_JUNE) == clinic.inspect(fiscal.sql, question, [rule]).result.rows
        )
        assert not kinds(fiscal)
    assert clinic.inspect(FIRST_QUARTER, rules=[april | {"periods": "fiscal"}]).sql == FIRST_QUARTER


@pytest.mark.parametrize(
    ("broken", "told"),
    [
        (convert(rates="nowhere"), "Unknown table of rates 'nowhere'"),
        (convert(rates="stock"), "must say which column of stock"),
        ({"table": "claim", "default_filter": "Insurrer = 'Aster'"}, "Insurrer"),
        ({"table": "claim", "default_filter": "true); DROP TABLE claim; --"}, "could not be written"),
    ],
)
def test_a_rule_that_cannot_be_applied_is_named_while_the_other_rules_and_checks_go_on(clinic, broken, told):
    sound = {"table": "claim", "default_filter": "Copies = 1"}
    inspection = clinic.inspect("SELECT sum(ClaimAmount) FROM Claim", rules=[broken, sound])

    assert inspection.result.rows == clinic.rows("SELECT sum(ClaimAmount) FROM Claim WHERE Copies = 1")
    assert kinds(inspection) == {"rule_contradicted", "mixed_units"}
    assert told.lower() in inspection.findings[1].message.lower()


def test_a_fault_of_the_query_is_told_in_its_own_terms(clinic):
    with pytest.raises(AddmError, match="Did you mean 'BillGBP'"):
        clinic.inspect("SELECT sum(BilGBP) FROM Visit", rules=[SEEN])


def test_a_table_that_the_analysis_cannot_see_says_that_its_rules_were_left_out(clinic):
    [finding] = clinic.inspect("SELECT count(*) FROM query('FROM Visit')", rules=[SEEN]).findings

    assert "The rules about visit were not applied" in finding.message


@pytest.mark.parametrize("dialect", ["postgres", "trino"])
def test_in_another_dialect_rules_are_written_without_duckdbs_own_forms(clinic, dialect):
    rules = [
        convert(rates="dailyrate", date="FiledOn", carry_forward=True),
        {"column": "claim.FiledOn", "missing": ["1900-01-01"]},
        {"table": "claim", "key": ["ClaimNo"]},
        {"table": "claim", "duplicates": "drop"},
    ]
    sql = 'SELECT sum("ClaimAmount"), min("FiledOn") FROM claim'
    query = Query.of(sql, Catalog(clinic.generation, list(map(parse_rule, rules)), {}), dialect)
    written = RuledQuery(query, query.columns, clinic.sandbox).write(sql, [])

    assert not re.search("REPLACE|EXCLUDE|QUALIFY|TRY_CAST|LIMIT|GROUP BY ALL", written)
    [[total, first]] = clinic.rows(sqlglot.transpile(written, read=dialect, write="duckdb")[0])
    assert clinic.inspect(sql, rules=rules).result.rows == [[pytest.approx(total), first]]


def test_values_in_a_rule_stay_text(clinic):
    hostile = 'x\' END AS "CoverType") FROM $rows; -- $it'
    rule = {"column": "patient.CoverType", "spellings": {hostile: ["Military"]}}

    assert [hostile] in clinic.inspect("SELECT DISTINCT CoverType FROM Patient", rules=[rule]).result.rows


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ({"column": "a.b"}, "needs one of"),
        ({"column": "a.b", "unit": "EUR", "nulls": "zero"}, "separate rules"),
        ({"unit": "EUR"}, "needs the key 'column'"),
        ({"time_zone": "Mars/Olympus"}, "Unknown time zone"),
        ({"time_zone": "UTC", "periods": "fiscal"}, "fiscal_year_starts"),
        ({"table": "a", "default_filter": " "}, "SQL condition"),
        ({"waive": "nulls", "target": "table:a"}, "needs a reason"),
    ],
)
def test_a_malformed_rule_is_refused(rule, told):
    with pytest.raises(AddmError, match=told):
        parse_rule(rule)
