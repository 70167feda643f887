"""Queries in another dialect, as a user gives them."""

import pytest

from addm_pipeline import AddmError, Project
from addm_pipeline.sql.translation import DIALECTS
from addm_pipeline.sql.translation.forms import all_forms
from tests.helpers import addm

FAN_OUT = "SELECT sum(total) AS total\nFROM orders JOIN items USING (order_id)"


@pytest.fixture(scope="module")
def project(root):
    with Project(root) as opened:
        yield opened


def translations(answer):
    return [finding for finding in answer.findings if finding.kind == "translation"]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_form_can_be_matched(dialect):
    assert [form.text for form in all_forms(dialect) if len(form.match(form.tree)) != len(form.holes)] == []


# No engine is run for these: each result is worked out from the engine's documented behaviour.
@pytest.mark.parametrize(
    ("dialect", "sql", "expected"),
    [
        ("snowflake", "SELECT 2 / 3, div0(1, 0), greatest(1, NULL), 'a' || NULL::varchar", ["0.666667", 0, None, None]),
        ("snowflake", "SELECT datediff(year, '2023-12-31'::date, '2024-01-01'::date), (2.5e0)::int", [1, 3]),
        ("snowflake", "SELECT last_value(id) OVER (ORDER BY id) FROM things ORDER BY id LIMIT 1", [9]),
        ("bigquery", "SELECT date_trunc(DATE '2024-05-15', WEEK), 7 / 2, safe_divide(1, 0)", ["2024-05-12", 3.5, None]),
        ("bigquery", "SELECT div(id, 10) AS id, count(*) FROM `things` GROUP BY id", [0, 9]),
        (
            "databricks",
            "SELECT CAST(2.9 AS int), dayofweek(DATE '2024-05-12'), concat('a', NULL::string)",
            [2, 1, None],
        ),
        ("mysql", "SELECT 2 / 3, 1 / 0, 1 / 3 * 3, length('é')", ["0.6667", None, 1, 2]),
        ("mysql", "SELECT count(DISTINCT buyer), sum(buyer = 'ANA') FROM orders", [2, 2]),
        ("mysql", "SELECT timestampdiff(MONTH, '2024-01-31', '2024-02-29')", [0]),
        ("trino", "SELECT 2.01 / 2, avg(price) FROM things WHERE id IN (1, 3)", ["1.01", "1.01"]),
        ("postgres", "SELECT count(*) FROM things WHERE id = ANY(ARRAY[1, 2])", [2]),
        ("postgres", "SELECT id, label FROM things WHERE id = 6 GROUP BY id", [6, "12"]),
        ("postgres", "SELECT count(*) / 2 FROM meta.unparsed_cells", [0]),
    ],
)
def test_an_engines_meaning_is_kept(project, dialect, sql, expected):
    answer = project.query(sql, dialect=dialect, proceed=True)

    given = [
        str(cell) if isinstance(wanted, str) else cell for cell, wanted in zip(answer.rows[0], expected, strict=True)
    ]
    assert given == expected
    assert not translations(answer)


@pytest.mark.parametrize(
    ("dialect", "construct"),
    [
        ("trino", "CAST(weight AS VARCHAR)"),
        ("trino", "approx_distinct(id)"),
        ("postgres", "to_char(born, 'YYYY-WW')"),
        ("postgres", "label ~ '\\bMill'"),
        ("sqlite", "price / 2"),
        ("sqlite", "strftime('%Y', born) = 2024"),
    ],
)
def test_what_may_differ_is_named_with_its_line(project, dialect, construct):
    answer = project.query(f"SELECT\n  coalesce({construct}, NULL) FROM things", dialect=dialect, proceed=True)

    [finding] = translations(answer)
    assert f"where {construct} may" in finding.message
    assert finding.line == 2


def test_a_table_function_runs_and_is_named(project):
    answer = project.query("SELECT count(*) FROM generate_series(1, 3) AS n", dialect="postgres")

    assert answer.rows == [[3]]
    assert "generate_series(1, 3)" in translations(answer)[0].message


def test_a_dialect_with_no_safe_forms_is_always_doubted(project):
    answer = project.query("SELECT TOP 1 order_id FROM orders ORDER BY order_id DESC", dialect="tsql")

    assert answer.rows == [[3]]
    assert translations(answer)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_repair_comes_back_in_the_dialect(project, dialect):
    asked = project.query(FAN_OUT, dialect=dialect)
    chosen = project.choose(asked.execution_id, asked.questions[0].recommended)
    fixed = project.query(FAN_OUT, dialect=dialect, fix=True)

    assert chosen.rows == fixed.rows == project.query(fixed.annotated_sql, dialect=dialect).rows == [[75]]
    assert "list_" not in fixed.annotated_sql.lower()
    assert not translations(fixed)


def test_backticks_get_a_hint_and_every_check(project):
    answer = project.query(FAN_OUT.replace("orders", "`orders`") + " WHERE buyer <> '`x`'")

    assert {"fan_out", "translation"} <= {finding.kind for finding in answer.findings}
    assert "'`x`'" in answer.annotated_sql


@pytest.mark.parametrize(
    ("sql", "dialect", "message"),
    [
        ("SELECT safe_divide(total, 2) FROM orders", None, "--dialect bigquery"),
        ("SELECT totl FROM orders", None, r"Did you mean 'total'\?$"),
        ("SELECT 1", "postgresql", "Did you mean 'postgres'"),
        ("SELECT 1,\n(2", "postgres", "cannot be read as postgres.*line 2"),
        ("SELECT total / 0.0 FROM orders", "postgres", "Division by zero"),
        ("SELECT made_up(total) FROM orders", "snowflake", r"no sure translation from snowflake of made_up\(total\)"),
        ("DELETE FROM orders", "mysql", "DELETE is not allowed"),
        ("SELECT 1; SELECT 2", "trino", "Found 2 statements"),
    ],
)
def test_errors_say_what_to_do(project, sql, dialect, message):
    with pytest.raises(AddmError, match=message):
        project.query(sql, dialect=dialect)


def test_the_setting_is_the_default_of_the_command(root):
    (root / "addm.yaml").write_text("behavior: {dialect: postgres}")
    try:
        assert addm(root, "query", "SELECT 7 / 2", "--json").json["rows"] == [[3]]
        assert addm(root, "query", "SELECT 7 / 2", "--json", "--dialect", "duckdb").json["rows"] == [[3.5]]
    finally:
        (root / "addm.yaml").unlink()
