"""Metrics, grain and the project's currency, and the views that give dashboards the gate's figures."""

import duckdb
import pytest

from addm_pipeline.assistant.briefing import Briefing
from addm_pipeline.assistant.describe import describe_table
from addm_pipeline.assistant.search import Index, search
from addm_pipeline.gate.gate import Gate
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.gate import orchard
from tests.helpers import addm, build, select, write

RULES = """rules:
  - {currency: EUR}
  - {table: harvests, grain: picking day}
  - {metric: yield, table: harvests, sql: sum(weight_kg), filter: "sugar_brix >= 12", synonyms: [ripe crop]}
  - {table: levies, default_filter: "levy_id > 5"}
  - {column: cold_store.temperature_c, missing: [-999]}
  - {column: sales.amount, convert: {to: EUR, currency: currency, rates: rates, divide: false}}
"""
RIPE = "FROM harvests WHERE sugar_brix >= 12"


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    root = write(orchard.make(tmp_path_factory.mktemp("orchard")), {"rules.yaml": RULES})
    build(root, "ruled_views", "search_index", "readiness")
    with Gate(root) as gate:
        yield gate


@pytest.mark.parametrize(
    ("sql", "question", "right"),
    [
        ("SELECT sum(weight_kg) AS total_yield FROM harvests", None, f"SELECT sum(weight_kg) {RIPE}"),
        ("SELECT round(avg(weight_kg), 1) AS yield FROM harvests", None, f"SELECT sum(weight_kg) {RIPE}"),
        ("SELECT sum(weight_kg) FROM harvests", "How big was the ripe crop?", f"SELECT sum(weight_kg) {RIPE}"),
        ("SELECT sum(rate) AS yield FROM rates", None, f"SELECT sum(weight_kg) {RIPE}"),
        (
            "WITH h AS (SELECT grower_id, weight_kg FROM harvests) SELECT count(*), sum(weight_kg) AS yield FROM h",
            None,
            f"SELECT 60, sum(weight_kg) {RIPE}",
        ),
    ],
)
def test_a_figure_named_as_a_metric_is_repaired_to_its_definition(gate, sql, question, right):
    assert "metric_mismatch" in [found.kind for found in gate.query(sql, question=question).findings]
    assert gate.query(sql, question=question, fix=True).rows == [list(row) for row in select(gate.root, right)]


@pytest.mark.parametrize(
    ("sql", "question"),
    [
        ("SELECT sum(CASE WHEN sugar_brix > 11 THEN weight_kg END) AS yield FROM harvests", None),
        ("SELECT sum(weight_kg) AS gross_yield FROM harvests", None),
        (f"SELECT avg(weight_kg) {RIPE}", "What is the average yield?"),
        ("SELECT sum(weight_kg) AS yield FROM harvests WHERE sugar_brix < 12", None),
    ],
)
def test_the_same_number_or_another_figure_is_left_alone(gate, sql, question):
    assert gate.query(sql, question=question).action == "answer"


def test_the_projects_currency_names_what_nothing_else_does(gate):
    answer = gate.query(orchard.NO_CURRENCY)
    score = "SELECT max(score) FROM meta.column_entropy WHERE column_name = 'fee_amount'"

    assert (answer.action, "{currency: EUR}" in answer.rules_applied) == ("answer", True)
    assert select(gate.root, score)[0][0] < 0.3


def test_agents_and_models_are_told_of_metrics_keys_and_grain(gate):
    generation = current_generation(Layout(gate.root))
    described = describe_table(generation, "harvests", share_values=True)
    with Index(generation) as index:
        briefing = Briefing(index, "ripe crop by district").text(4000)

    assert "One row is one picking day. Its key is harvest_id." in described and "sugar_brix \\>= 12" in described
    assert "One row is one grower." in describe_table(generation, "growers", share_values=False)
    assert search(generation, "ripe crop", share_values=True)[0].name == "yield"
    assert "sugar_brix" not in search(generation, "ripe crop", share_values=False)[0].text
    assert "sum(weight_kg) over harvests where sugar_brix >= 12" in briefing


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT count(*) FROM {}levies",
        "SELECT avg(temperature_c) FROM {}cold_store",
        "SELECT sum(amount) FROM {}sales",
        "SELECT count(*) FROM {}growers",
    ],
)
def test_a_ruled_view_gives_the_gates_figure(gate, sql):
    assert select(gate.root, sql.format("ruled."))[0][0] == pytest.approx(gate.query(sql.format("")).rows[0][0])


def test_an_export_has_the_views_and_a_query_of_one_says_that_it_is_not_checked(gate, tmp_path):
    addm(gate.root, "export", str(tmp_path / "all.duckdb"))
    with duckdb.connect(tmp_path / "all.duckdb") as exported:
        assert exported.sql("SELECT count(*) FROM ruled.levies").fetchall() == [(15,)]
    assert "Query levies itself" in gate.query("SELECT count(levy_id) FROM ruled.levies").text


def test_a_source_keeps_its_own_schema_named_ruled(tmp_path):
    with duckdb.connect(tmp_path / "court.duckdb") as connection:
        connection.execute("CREATE SCHEMA ruled; CREATE TABLE ruled.cases AS SELECT 1 AS case_id, 'Lease' AS matter")
        connection.execute("COMMENT ON COLUMN ruled.cases.matter IS 'What the dispute is about'")
    generation = build(write(tmp_path, {"addm.yaml": "sources: [{path: court.duckdb}]"}), "ruled_views", "readiness")

    assert select(tmp_path, "FROM ruled.cases") == select(tmp_path, "FROM addm_ruled.ruled__cases") == [(1, "Lease")]
    assert "What the dispute is about" in describe_table(generation, "ruled.cases", share_values=False)
