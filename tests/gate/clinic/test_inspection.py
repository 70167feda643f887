"""What the inspection says about itself: scores, limits, staleness and its own failures."""

from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.entropy import CRITICAL, HIGH, MEDIUM
from addm_pipeline.config.settings import Settings
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.checks import sentinel
from addm_pipeline.gate.comparison import compare
from addm_pipeline.gate.inspection import Inspector
from addm_pipeline.rules.file import load_rules, parse_rule
from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.rendering import render
from tests.helpers import build, write

FAN_OUT = "SELECT sum(Age) FROM Patient JOIN Visit USING (PatientNo) WHERE VisitStatus = 'Seen'"


def only(inspection):
    [finding] = inspection.findings
    return finding


def test_it_names_the_tables_and_columns_that_bear_on_the_answer(clinic):
    inspection = clinic.inspect("WITH v AS (FROM Visit) SELECT max(BillGBP) FROM v JOIN Clinic USING (ClinicNo)")

    assert inspection.tables == ["clinic", "visit"]
    assert inspection.columns == [("clinic", "ClinicNo"), ("visit", "BillGBP"), ("visit", "ClinicNo")]


def test_a_message_has_the_numbers(clinic):
    finding = only(clinic.inspect("SELECT sum(Posts) FROM Staffing"))

    assert finding.message.endswith("Without the totals: 240 instead of 480 (-50%).")
    assert finding.alternatives[0].relative_change == 0.5


def test_an_error_interrupts_from_a_material_change_and_its_score_grows(clinic):
    def score(padding, **settings):
        return only(clinic.inspect(f"SELECT sum(Posts) + {padding} FROM Staffing", **settings)).entropy

    assert MEDIUM <= score(100_000) < score(30_000) < 0.4 < HIGH <= score(20_000) < score(0) < 0.8
    assert score(20_000, behavior={"material_change": 0.05}) < HIGH


@pytest.mark.parametrize(
    ("sql", "combined"),
    [
        ("SELECT sum(ClaimAmount) FROM Claim", {"semantic.units", "computational.aggregations"}),
        ("SELECT ClaimNo FROM Claim ORDER BY ClaimAmount LIMIT 3", set()),
        ("SELECT avg(WaitMinutes) FROM Visit", {"value.nulls", "computational.aggregations"}),
        ("SELECT avg(ConsultMinutes) FROM Visit", set()),
        ("SELECT count(*) FROM Alarm WHERE RaisedAt <= '2024-05-31'", {"semantic.temporal", "value.ranges"}),
    ],
)
def test_dimensions_combine_only_where_the_query_combines_them(clinic, sql, combined):
    assert {dimension for finding in clinic.inspect(sql).findings for dimension in finding.combines} == combined


@pytest.mark.parametrize(
    ("sql", "other"),
    [
        ("SELECT sum(BillGBP) FROM Visit JOIN Treatment USING (VisitNo)", "excluded_status"),
        ("SELECT sum(ClaimAmount) FROM Claim JOIN ClaimLine USING (ClaimNo)", "mixed_units"),
        ("SELECT avg(HeartRate) FROM Vital JOIN District ON DistrictNo <= 1 + VitalNo % 3", "sentinel"),
        ("SELECT sum(Kilometres) FROM Transport, District", "duplicates"),
        ("SELECT sum(QuantityOnHand) FROM Stock, District", "non_additive"),
        (
            "SELECT avg(AttendanceRate) FROM Screening JOIN District ON DistrictNo <= 1 + RoundNo % 3",
            "average_of_ratios",
        ),
        ("SELECT avg(AwardGBP) FROM Research JOIN District ON DistrictNo <= 1 + GrantNo % 3", "outliers"),
    ],
)
def test_other_findings_survive_on_the_alternative_to_a_fan_out(clinic, sql, other):
    [fan_out] = [finding for finding in clinic.inspect(sql).findings if finding.kind == "fan_out"]
    remaining = only(clinic.inspect(fan_out.alternatives[0].sql))

    assert remaining.kind == other
    assert "fan_out" not in [finding.kind for finding in clinic.inspect(remaining.alternatives[0].sql).findings]


def test_awkward_names_survive_the_rewriting(tmp_path, open_warehouse):
    header = 'Line Item,left,"say ""hi""",Größe,ÉTÉ,2024,a.b,$it'
    rows = [f"{name},{n},x,{n},{n},{n},{n},{n}" for name, n in (("Rent", 5), ("Food", 3), ("Fuel", 2), ("Total", 10))]
    build(write(tmp_path, {"data/order.csv": "\n".join([header, *rows])}), "column_entropy", "relationships")
    warehouse = open_warehouse(tmp_path)
    inspection = warehouse.inspect('WITH "select" AS (FROM "order") FROM "select" ORDER BY "ÉTÉ" DESC LIMIT 1')

    assert only(inspection).alternatives[0].rows == [["Rent", 5, "x", 5, 5, 5, 5, 5]]
    assert only(inspection).alternatives[0].columns == inspection.result.columns


def test_keys_and_profiles_spare_the_probes_that_they_prove_needless(clinic):
    sql = "SELECT Kind, sum(CostGBP), count(*) FROM Treatment JOIN Visit USING (VisitNo) GROUP BY Kind, VisitStatus"

    assert not clinic.inspect(sql, limits={"probe_seconds": 0}).findings


@pytest.mark.parametrize(
    ("sql", "kind", "least"),
    [(FAN_OUT, "fan_out", HIGH), ("SELECT sum(ClaimAmount) FROM Claim", "mixed_units", CRITICAL)],
)
def test_an_error_that_could_not_be_ruled_out_in_time_still_stops_the_query(clinic, sql, kind, least):
    inspection = clinic.inspect(sql, limits={"probe_seconds": 0})
    suspected, gap = inspection.findings

    assert inspection.result.rows == clinic.rows(sql)
    assert (suspected.kind, suspected.entropy >= least, "not be ruled out" in suspected.message) == (kind, True, True)
    assert (gap.kind, kind in gap.message, kind in inspection.checked) == ("not_analysed", True, False)


def test_a_fault_of_ours_is_called_ours_and_logged_and_the_other_checks_go_on(clinic, monkeypatch, faults_in_addm):
    monkeypatch.setattr(sentinel, "suspect", lambda query: 1 / 0)
    inspection = clinic.inspect(FAN_OUT)

    assert [finding.kind for finding in inspection.findings] == ["fan_out", "not_analysed"]
    assert "A fault in ADDM, not in your query, stopped the check for sentinel" in inspection.findings[1].message
    assert faults_in_addm.pop().exc_info[0] is ZeroDivisionError


def test_only_the_checks_that_apply_are_listed(clinic):
    assert "fan_out" in clinic.inspect(FAN_OUT).checked
    assert "fan_out" not in clinic.inspect("SELECT max(Age) FROM Patient").checked
    assert not clinic.inspect("SUMMARIZE Claim").checked


def test_a_long_chain_of_steps_that_each_use_the_last_twice_is_traced(clinic):
    steps = ", ".join(f"s{n + 1} AS (SELECT CASE WHEN x > 999 THEN x - 1 ELSE x END AS x FROM s{n})" for n in range(40))
    inspection = clinic.inspect(f"WITH s0 AS (SELECT Posts AS x FROM Staffing), {steps} SELECT sum(x) FROM s40")

    assert (inspection.result.rows, only(inspection).alternatives[0].rows) == ([[480]], [[240]])


def test_a_finding_quotes_the_expression_as_written_and_knows_its_line(clinic):
    finding = only(clinic.inspect(FAN_OUT.replace("sum(Age)", "1 AS one,\n\nSUM(Patient.AGE + Age)")))

    assert ("SUM(Patient.AGE + Age) counts every repeat" in finding.message, finding.line) == (True, 3)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT date_add(FiledOn, 3) AS day, 2 * date_add(Copies, 1) FROM Claim ORDER BY ClaimNo",
        "SELECT count(*) FROM (SELECT CurrencyCode, FiledOn + 400 AS RateDate FROM Claim) "
        "ASOF JOIN DailyRate USING (CurrencyCode, RateDate)",
    ],
)
def test_a_rewritten_query_keeps_its_meaning(clinic, sql):
    tree = parse(sql, Catalog(clinic.generation, [], {}), "duckdb")

    assert clinic.rows(render(tree, "duckdb")) == clinic.rows(sql)


def test_the_share_of_nulls_in_a_union_leaves_out_the_other_branches(clinic):
    both = "SELECT ConsultMinutes AS minutes FROM Visit UNION ALL SELECT 5 FROM Treatment"

    assert not [found for found in clinic.inspect(f"SELECT avg(minutes) FROM ({both})").findings if found.combines]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT now(), random(), sum(ClaimAmount) FROM Claim WHERE CurrencyCode = 'GBP'",
        "SELECT PatientNo FROM Patient WHERE CoverType = 'Public' ORDER BY random() LIMIT 5",
        "SELECT avg(HeartRate) FROM Vital WHERE HeartRate > 0 USING SAMPLE 50% (bernoulli)",
    ],
)
def test_chance_and_the_clock_are_not_taken_for_a_change(clinic, sql):
    assert not clinic.inspect(sql).findings


def test_threads_can_share_an_inspector(clinic):
    inspector = Inspector(
        clinic.generation, [parse_rule({"table": "visit", "default_filter": "ClinicNo > 11"})], Settings()
    )
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: inspector.inspect(FAN_OUT, clinic.sandbox), range(6)))

    assert [result.findings for result in results] == [results[0].findings] * 6


def test_a_stale_profile_is_said_and_not_used_and_a_contradicted_rule_stops(tmp_path, open_warehouse):
    rules = "rules: [{column: tolls.amount, unit: EUR}]"
    write(tmp_path, {"data/tolls.csv": "amount,currency\n5,EUR\n7,SEK\n9,EUR\n", "rules.yaml": rules})
    build(tmp_path, "column_entropy", "relationships", "declared_rules")
    fresh = open_warehouse(tmp_path).inspect("SELECT sum(amount) FROM tolls", rules=load_rules(tmp_path))
    write(tmp_path, {"data/tolls.csv": "amount,currency\n5,EUR\n7,SEK\n"})
    build(tmp_path, "source_tables")
    stale = open_warehouse(tmp_path).inspect("SELECT sum(amount) FROM tolls")

    assert [(it.kind, it.entropy >= HIGH) for it in fresh.findings] == [
        ("mixed_units", True),
        ("rule_contradicted", True),
    ]
    assert (stale.result.rows, only(stale).kind) == ([[12]], "stale")


@pytest.fixture(scope="module")
def shop(tmp_path_factory, open_warehouse):
    """A database with a schema of its own, and files that load as one table."""
    root = tmp_path_factory.mktemp("shop")
    with duckdb.connect(root / "shop.duckdb") as connection:
        connection.execute("""
            CREATE SCHEMA mart;
            CREATE TABLE mart.goods AS
                SELECT i AS goods_id, 2.5 * i AS price_eur, 3.5 * i AS duty_usd FROM range(1, 9) t(i);
            CREATE TABLE mart.sales AS
                SELECT i AS sale_id, 1 + i * i % 8 AS goods_id, [i] AS tags FROM range(1, 31) t(i)""")
    day = "slip_id,litres\n" + "".join(f"{n},{n * 7 % 23}.5\n" for n in range(1, 41))
    sources = "sources: [{path: shop.duckdb}, {path: 'slips/*.csv', table: slips}]"
    write(root, {"addm.yaml": sources, "slips/a.csv": day, "slips/b.csv": day[: day.index("\n9,") + 1]})
    build(root, "column_entropy", "relationships")
    return open_warehouse(root)


def test_a_catalogue_price_summed_over_sales_is_disclosed_and_not_stopped(shop):
    finding = only(shop.inspect("SELECT sum(price_eur) FROM mart.sales JOIN mart.goods USING (goods_id)"))

    assert (finding.kind, finding.target, finding.entropy < 0.5) == ("fan_out", "column:mart.goods.price_eur", True)


def test_columns_in_different_currencies_do_not_add_up(shop):
    assert (
        "mart.goods.duty_usd in USD" in only(shop.inspect("SELECT sum(price_eur + duty_usd) FROM mart.goods")).message
    )
    assert not shop.inspect("SELECT sum(price_eur + 0.9 * duty_usd) FROM mart.goods").findings


def test_a_record_that_is_in_two_files_is_a_duplicate(shop):
    assert only(shop.inspect("SELECT count(*) FROM slips")).alternatives[0].rows == [[40]]


def test_a_rule_reaches_a_table_in_another_schema(shop):
    rule = {"table": "mart.sales", "default_filter": "sale_id <= 4"}

    assert shop.inspect("SELECT count(mart.sales.tags[1]) FROM mart.sales", rules=[rule]).result.rows == [[4]]


def result(*rows, count=None):
    return Result(["team", "posts"], [], [list(row) for row in rows], count or len(rows))


@pytest.mark.parametrize(
    ("other", "size", "phrase"),
    [
        (result(("b", 20 + 1e-12), ("a", 10)), 0, "the same answer"),
        (result(("a", 11), ("b", 10)), 0.5, "10 instead of 20 for b (-50%)"),
        (result(("a", 10), ("b", None)), 1, "NULL instead of 20 for b"),
        (result(("a", 10)), 0.5, "1 row instead of 2 (without b)"),
        (result(("a", 10), ("c", 20)), 0.5, "a change in 1 of 2 rows (with c, without b)"),
        (result(("x", 1), ("y", 2), count=3), 0.5, "3 rows instead of 2"),
    ],
)
def test_results_are_compared_by_their_labels(other, size, phrase):
    change = compare(result(("a", 10), ("b", 20)), other, {1})

    assert (change.size, change.phrase) == (size, phrase)


def test_a_join_that_only_chooses_rows_is_offered_as_exists(clinic):
    sql = (
        "SELECT sum(BillGBP) AS billed FROM Treatment t JOIN Visit v USING (VisitNo) WHERE Doses > 1 AND ClinicNo = 11"
    )
    [finding] = [finding for finding in clinic.inspect(sql).findings if finding.kind == "fan_out"]
    assert finding.alternatives[0].sql == (
        "SELECT SUM(v.billgbp) AS billed FROM visit AS v WHERE v.clinicno = 11 "
        "AND EXISTS(SELECT 1 FROM treatment AS t WHERE t.visitno = v.visitno AND t.doses > 1)"
    )


def test_two_joins_that_multiply_each_other_are_asked_about_whatever_is_counted(clinic):
    one_grain = "SELECT count(Age) FROM Patient JOIN Visit USING (PatientNo) JOIN Treatment USING (VisitNo)"
    for sql, is_asked in ((one_grain, False), (f"{one_grain} JOIN Prescription USING (VisitNo)", True)):
        [finding] = [finding for finding in clinic.inspect(sql).findings if finding.kind == "fan_out"]
        assert (finding.entropy >= 0.5) == is_asked


def test_counting_a_column_that_is_no_key_over_a_join_is_only_disclosed(clinic):
    [finding] = clinic.inspect(
        "SELECT count(BillGBP) FROM Visit JOIN Treatment USING (VisitNo) WHERE VisitStatus = 'Seen'"
    ).findings
    assert finding.kind == "fan_out" and finding.entropy < 0.5


@pytest.mark.parametrize("join", ["JOIN", "LEFT JOIN"])
def test_a_filter_that_excludes_some_parents_also_drops_the_orphans(clinic, join):
    sql = f"SELECT sum(Tablets) FROM Prescription {join} Visit USING (VisitNo) WHERE VisitStatus <> 'Cancelled'"
    [finding] = clinic.inspect(sql).findings
    kept = (
        "SELECT sum(Tablets) FROM Prescription ANTI JOIN (FROM Visit WHERE VisitStatus = 'Cancelled') USING (VisitNo)"
    )
    assert finding.kind == "orphans" and finding.alternatives[0].rows == clinic.rows(kept)
