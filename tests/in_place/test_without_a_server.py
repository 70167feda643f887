"""What is settled before any server is asked: the settings, the URL, and which SQL is admitted."""

import pytest

from addm_pipeline.catalog.sources import InPlace, SourceColumn, SourceTable
from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.behavior import Limits
from addm_pipeline.config.settings import load_settings
from addm_pipeline.engines.admission import Admission
from addm_pipeline.engines.servers import open_server
from tests.helpers import write


def table(name, columns, excluded=()):
    place = InPlace(variable="URL", dialect="postgres", database="shop", is_on_path=True, excluded_columns=excluded)
    return SourceTable.in_place(place, "public", name, [SourceColumn(name=c, type="BIGINT") for c in columns], None)


TABLES = [table("staff", ["id", "age"], excluded=["pay"]), table("Bonus", ["id", "pay"])]
ADMISSION = Admission("postgres", TABLES, is_case_sensitive=True)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT count(*), max(s.age) FROM shop.public.STAFF s;",
        'SELECT b.pay, b.* FROM staff s JOIN "Bonus" b USING (id)',
        "WITH ledger AS (SELECT id FROM staff) SELECT * FROM ledger, generate_series(1, 2)",
        'SELECT id FROM "Bonus" WHERE EXISTS (SELECT * FROM staff)',
        "SELECT 'a; DELETE' AS note -- ;",
        "VALUES (1)",
    ],
)
def test_a_query_that_only_reads_what_is_included_is_admitted_as_written(sql):
    assert ADMISSION.admit(sql) == (sql[:-1] if sql.endswith("s;") else sql)


@pytest.mark.parametrize(
    ("sql", "told"),
    [
        ("", "no statement"),
        ("SELECT 1; COMMIT", "several statements"),
        ("UPDATE staff SET age = 1", "UPDATE is not allowed"),
        ("WITH x AS (INSERT INTO staff VALUES (1) RETURNING id) SELECT 1", "INSERT is not allowed"),
        ("SELECT id FROM staff FOR SHARE", "Locking rows"),
        ("SELECT * FROM (TABLE ledger) AS t", "TABLE is not allowed"),
        ("SELECT (1 FROM staff", "Parser Error"),
        ("SELECT 'open", "not closed"),
        ("SELECT * FROM pg_stats", "Unknown table"),
        ('WITH "Ledger" AS (SELECT 1) SELECT * FROM ledger', "Unknown table"),
        ("SELECT * FROM Bonus", "double quotes"),
        ("SELECT PAY FROM staff", "public.staff.pay is excluded"),
        ('SELECT 1 FROM staff JOIN "Bonus" USING (pay)', "is excluded"),
        ("SELECT * FROM staff", "name each column"),
        ("SELECT s.* FROM staff s", "name each column"),
        ("SELECT to_json(s) FROM staff s", "name each column"),
        ("SELECT s.to_json FROM staff s", "Unknown column"),
        ("SELECT c FROM staff AS s(a, b, c)", "name each column"),
        ('SELECT 1 FROM staff NATURAL JOIN "Bonus"', "name each column"),
        ('SELECT j FROM ("Bonus" b JOIN staff s ON true) AS j', "name each column"),
    ],
)
def test_other_sql_is_refused_with_the_reason(sql, told):
    with pytest.raises(AddmError, match=told):
        ADMISSION.admit(sql)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("{path: a.csv, in_place: true}", "in_place is for a server"),
        ("{url_env: URL, in_place: true}", "Name the server's tables"),
        ("{url_env: 'trino://me:secret@host', include: a}", "name of an environment variable"),
        ("{url_env: URL, include: a, sample_rows: 5000}", "sample_rows is for a source with in_place"),
        ("{url_env: URL, include: a, in_place: true, schema: b}", "schema is for a source that is copied"),
        ("{url_env: URL, include: a, in_place: true, sample_rows: 100001}", "sample_rows"),
    ],
)
def test_settings_that_do_not_fit_are_refused(tmp_path, source, told):
    with pytest.raises(AddmError, match=told) as refused:
        load_settings(write(tmp_path, {"addm.yaml": f"sources: [{source}]"}))
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(("url", "told"), [("", "is not set"), ("mysql://me:secret@host/shop", "a URL like")])
def test_a_variable_with_no_usable_url_is_named_and_not_quoted(monkeypatch, url, told):
    monkeypatch.setenv("SHOP_URL", url)
    with pytest.raises(AddmError, match=f"SHOP_URL.*{told}") as refused:
        open_server("SHOP_URL", Limits())
    assert "secret" not in str(refused.value)
