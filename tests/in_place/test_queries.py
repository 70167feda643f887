"""The gate and its other faces, over tables in place."""

import json

import pytest

from addm_pipeline import AddmError, Project
from addm_pipeline.mcp.permissions import AgentGate
from addm_pipeline.mcp.server import build_server
from tests.assistant.test_mcp import connected
from tests.helpers import addm, build, select, write
from tests.in_place.conftest import ROWS, STAGES
from tests.model_server import ModelServer

pytestmark = pytest.mark.service

FAN_OUT = "SELECT sum(d.age), count(*) FROM fleet.drivers d JOIN fleet.shifts s ON s.driver_id = d.driver_id"
ONCE = sum(20 + driver % 9 for driver in range(1, 31))
OWN_SQL = {
    "postgres": "SELECT to_char(max(ridden_on), 'FMMonth'), 'a'::char(3) = 'a ', round(2.5::float8) FROM fleet.rides;",
    "trino": "SELECT format_datetime(max(ridden_on), 'MMMM'), day_of_week(max(ridden_on)) FROM fleet.rides;",
}


def kinds(answer):
    return [finding.kind for finding in answer.findings]


def test_sql_runs_as_written_and_gives_the_engines_rows(fleet, gate, statements):
    sql = OWN_SQL[fleet.dialect]

    assert gate.query(sql, proceed=True).rows == fleet.execute(sql.rstrip(";"))
    assert f"/* ADDM */ {sql.rstrip(';')}" in statements


def test_a_result_with_no_rows_or_too_many_keeps_its_columns_and_count(fleet, tmp_path):
    with Project(fleet.project(tmp_path, settings="limits: {max_rows: 5}")) as project:
        many = project.query("SELECT ride_id FROM fleet.rides ORDER BY ride_id DESC", proceed=True)
        none = project.query("SELECT name AS who FROM fleet.drivers LIMIT 0", proceed=True)

    assert (many.rows[0], len(many.rows), many.row_count, many.truncated) == ([ROWS], 5, ROWS, True)
    assert (none.columns, none.rows) == (["who"], [])


def test_a_fan_out_is_asked_about_chosen_and_fixed(fleet, gate):
    asked = gate.query(FAN_OUT)
    fixed = gate.query(FAN_OUT, fix=True)

    assert (asked.action, kinds(asked)) == ("clarify", ["fan_out"])
    assert gate.choose(asked.execution_id, asked.questions[0].recommended).rows == [[ONCE, 100]]
    assert fixed.rows == fleet.execute(fixed.annotated_sql) == [[ONCE, 100]]


@pytest.mark.parametrize(
    ("sql", "meant"),
    [
        ("SELECT sum(hours) / count(*) FROM fleet.shifts WHERE shift_id < 4", 6.0),
        ("SELECT 100 * count(*) FILTER (WHERE hours > 7) / count(*) FROM fleet.shifts WHERE shift_id < 7", 100 / 6),
        ("WITH t AS (SELECT count(*) AS n FROM fleet.shifts) SELECT n / 200 FROM t", 0.5),
        (
            "SELECT sum(CASE WHEN hours > 4 THEN 1 ELSE 0 END) / (SELECT count(*) FROM fleet.shifts) FROM fleet.shifts",
            0.8,
        ),
    ],
)
def test_integer_division_is_a_finding_where_it_changes_the_answer(gate, sql, meant):
    is_changed = meant % 1 != 0

    assert ("integer_division" in kinds(gate.query(sql))) == is_changed
    assert float(gate.query(sql, fix=True).rows[0][0]) == pytest.approx(meant)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT max(age / 10 * 10) FROM fleet.drivers",
        "SELECT age / 10, count(*) FROM fleet.drivers GROUP BY 1",
        "SELECT age / 12, age % 12 FROM fleet.drivers",
        "SELECT floor(age / 7), age / 7.0, CAST(age AS double precision) / 7 FROM fleet.drivers",
    ],
)
def test_a_division_that_is_meant_is_left_alone(gate, sql):
    assert "integer_division" not in kinds(gate.query(sql))


def test_rules_are_tested_on_the_server_and_written_into_queries(fleet, tmp_path):
    rules = """
        rules:
          - {column: fleet.rides.passengers, missing: [-999]}
          - {table: fleet.rides, default_filter: "status <> 'cancelled'"}
          - {table: fleet.drivers, default_filter: "age > 20"}
          - {table: fleet.rides, key: [ride_id]}
          - {table: fleet.shifts, default_filter: "no_such_column > 0"}
    """
    root = fleet.project(tmp_path, {"rules.yaml": rules})
    build(root, *STAGES)

    statuses = select(root, "SELECT kind, status FROM meta.rules WHERE status <> 'holds' ORDER BY 1")
    assert statuses == [("default_filter", "unmatched"), ("key", "contradicted")]
    with Project(root) as project:
        rides = project.query("SELECT min(passengers), count(*) FROM fleet.rides", proceed=True)
        drivers = project.query("SELECT count(name) FROM fleet.drivers")
    assert rides.rows == [[1, ROWS - 3]]
    assert drivers.rows == [[36]]


def test_probes_keep_to_their_number_and_say_what_was_not_checked(fleet, tmp_path, statements):
    with Project(fleet.project(tmp_path, settings="limits: {probe_statements: 0}")) as project:
        answer = project.query(FAN_OUT)

    assert len([sql for sql in statements if "fleet" in sql]) == 1
    assert answer.action == "clarify" and {"fan_out", "not_analysed"} <= set(kinds(answer))


def test_each_query_goes_to_the_engine_that_has_its_tables(fleet, tmp_path):
    root = fleet.project(tmp_path, {"data/depots.csv": "driver_id,depot\n1,North\n2,South\n"})
    build(root, *STAGES)

    with Project(root) as project:
        assert project.query("FROM depots SELECT count(*)").rows == [[2]]
        assert project.query("SELECT count(*) FROM meta.sources").rows == [[4]]
        assert project.query("SELECT count(*) AS meta FROM fleet.shifts").rows == [[100]]
        with pytest.raises(AddmError, match=r"one engine, but depots is in the warehouse and fleet\.shifts is on"):
            project.query("SELECT count(*) FROM fleet.shifts JOIN depots USING (driver_id)")
        with pytest.raises(AddmError, match=r"Did you mean 'fleet\.shifts'"):
            project.query("SELECT count(*) FROM fleet.shift")
        with pytest.raises(AddmError, match="not translated"):
            project.query("SELECT count(*) FROM fleet.shifts", dialect="snowflake")


def test_lint_and_watched_queries(fleet, tmp_path):
    root = fleet.project(tmp_path, {"queries/ages.sql": f"{FAN_OUT};\n"})
    linted = addm(root, "lint", "--json")
    build(root)

    assert linted.code == 4 and [finding["kind"] for finding in linted.json["findings"]] == ["fan_out"]
    assert select(root, "SELECT kind FROM meta.watched_findings") == [("fan_out",)]


def test_an_agent_is_told_the_dialect_and_gets_gated_answers(fleet):
    with AgentGate(fleet.root) as gate, connected(build_server(gate)) as agent:
        assert f"write {fleet.dialect} SQL" in agent.text("describe_table", table="fleet.shifts")
        assert agent.json("query", sql=FAN_OUT, fix=True)["rows"] == [[ONCE, 100]]


def test_ask_has_the_model_write_in_the_engines_dialect(fleet, tmp_path):
    with ModelServer(json.dumps({"sql": FAN_OUT, "reason": ""})) as model:
        root = fleet.project(tmp_path, settings=model.yaml())
        asked = addm(write(root, {}), "ask", "What is the total age of the drivers who have shifts?")

    assert f"{ONCE}" in asked.out, asked
    prompt = model.requests[-1].text
    assert {"postgres": "one PostgreSQL SELECT", "trino": "one Trino SELECT"}[fleet.dialect] in prompt
    assert '"fleet"."drivers"' in prompt and "pay" not in prompt
