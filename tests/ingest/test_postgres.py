"""PostgreSQL as a source, against a server that these tests start on loopback."""

import tempfile
import time
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from addm_pipeline.ingest.writing import TableWriter
from tests.ingest.loaded import Loaded
from tests.servers import Postgres

pytestmark = pytest.mark.service

PASSWORD = "plum-tractor"
SETTINGS = "sources: [{postgres_url_env: SHOP_URL, include: [public.*, hr.staff], exclude: [staff.pay]}]"
SCHEMA = f"""
    CREATE TABLE people (id integer PRIMARY KEY, "it's ""odd"" %s" text, born date, seen timestamptz, ok boolean);
    CREATE TABLE sales (person bigint REFERENCES people, paid numeric(9, 3), cash money, extra jsonb);
    CREATE VIEW nobody AS SELECT id FROM people WHERE false;
    CREATE TABLE closed (n integer);
    CREATE SCHEMA hr; CREATE TABLE hr.staff (name text, pay integer); CREATE TABLE hr.other (n integer);
    COMMENT ON TABLE people IS 'One row per person.'; COMMENT ON COLUMN sales.paid IS 'In dinars.';
    INSERT INTO people VALUES (2, '', NULL, NULL, NULL), (1, E'a,"b"\\n007', '1990-05-06', '2024-01-01 09:00+09', true);
    INSERT INTO sales VALUES (1, 1.125, 1200.5, '{{"a": 1}}'), (2, 'NaN', NULL, NULL);
    INSERT INTO hr.staff VALUES ('Ann', 5);
    CREATE ROLE reader LOGIN PASSWORD '{PASSWORD}';
    GRANT USAGE ON SCHEMA hr TO reader; GRANT SELECT (name) ON hr.staff TO reader;
    GRANT SELECT ON people, sales, nobody TO reader"""

ODD_SCHEMA = """
    CREATE SCHEMA odd;
    CREATE DOMAIN cents AS numeric(7, 2); CREATE DOMAIN fee AS cents;
    CREATE TABLE odd.types (flag char(3), wide numeric, padded numeric(60, 30), huge numeric, fee fee, day date,
        moment timestamptz);
    INSERT INTO odd.types VALUES
        ('R', 12345678901234567890.123456789012, 1.5, 1e40, 2.5, '0044-03-15 BC', '0044-03-15 10:00+00 BC'),
        (NULL, 'Infinity', 'NaN', 1, NULL, 'infinity', NULL);
    CREATE TABLE odd.guarded AS SELECT generate_series(1, 4) AS n;
    ALTER TABLE odd.guarded ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON odd.guarded USING (n < 2);
    CREATE VIEW odd.through WITH (security_invoker) AS SELECT n FROM odd.guarded;
    CREATE ROLE hasty LOGIN PASSWORD '{password}'; ALTER ROLE hasty SET idle_in_transaction_session_timeout = '200ms';
    GRANT USAGE ON SCHEMA odd TO hasty; GRANT SELECT ON ALL TABLES IN SCHEMA odd TO hasty"""


class Server(Postgres):
    def url(self, password=PASSWORD):
        return f"postgresql://reader:{password}@127.0.0.1:{self.port}/postgres"


@pytest.fixture(scope="module")
def server():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.start()
        try:
            server.execute(SCHEMA)
            server.execute(ODD_SCHEMA.format(password=PASSWORD))
            yield server
        finally:
            server.stop()


@pytest.fixture
def loaded(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_URL", server.url())
    return Loaded(tmp_path, {"addm.yaml": SETTINGS})


def test_tables_come_with_their_types_keys_and_comments(loaded):
    people, sales = loaded.tables["public.people"], loaded.tables["public.sales"]
    assert loaded.select("FROM public.people") == [
        (1, 'a,"b"\n007', date(1990, 5, 6), datetime(2024, 1, 1, tzinfo=UTC), True),
        (2, "", None, None, None),
    ]
    assert loaded.select("FROM public.sales") == [
        (1, Decimal("1.125"), Decimal("1200.5"), '{"a": 1}'),
        (2, *[None] * 3),
    ]
    assert (people.comment, people.primary_key, sales.columns[1].comment) == (
        "One row per person.",
        ["id"],
        "In dinars.",
    )
    assert dict(sales.foreign_keys[0]) == {"columns": ["person"], "to_table": "public.people", "to_columns": ["id"]}
    assert (loaded.column("public.nobody", "id").type, loaded.warnings) == ("INTEGER", [])


@pytest.fixture(scope="module")
def odd(server, tmp_path_factory):
    """Read by a user whose idle transactions are ended sooner than a table is written."""
    write = TableWriter.write
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHOP_URL", server.url().replace("reader", "hasty"))
        patch.setattr(TableWriter, "write", lambda writer: time.sleep(0.3) or write(writer))
        settings = "sources: [{postgres_url_env: SHOP_URL, include: [odd.*]}]"
        return Loaded(tmp_path_factory.mktemp("odd"), {"addm.yaml": settings})


def test_a_slow_table_does_not_fail_the_next(odd):
    assert (odd.errors, len(odd.tables)) == ([], 3)


@pytest.mark.parametrize(
    ("column", "type_", "values"),
    [
        ("flag", "VARCHAR", ["R", None]),
        ("wide", "DECIMAL(38,12)", ["12345678901234567890.123456789012", None]),
        ("padded", "DECIMAL(18,1)", ["1.5", None]),
        ("huge", "VARCHAR", ["1" + "0" * 40, "1"]),
        ("fee", "DECIMAL(18,2)", ["2.50", None]),
        ("day", "DATE", ["0044-03-15 (BC)", "infinity"]),
        ("moment", "TIMESTAMP WITH TIME ZONE", ["0044-03-15 (BC) 10:00:00+00", None]),
    ],
)
def test_an_odd_value_keeps_its_meaning(odd, column, type_, values):
    assert odd.column("odd.types", column).type == type_
    assert [value for (value,) in odd.select(f"SELECT {column}::VARCHAR FROM odd.types")] == values


def test_infinity_is_an_unparsed_cell(odd):
    assert odd.select("SELECT column_name, value FROM meta.unparsed_cells") == [("wide", "Infinity")]


def test_rows_that_a_policy_may_hide_are_spoken_of(odd):
    assert odd.select("FROM odd.guarded") == [(1,)]
    sql = "SELECT table_name FROM meta.conversions WHERE is_assumption AND description LIKE 'Row-level security%'"
    assert odd.select(sql) == [("odd.guarded",), ("odd.through",)]


def test_only_what_is_named_and_allowed_is_read(loaded):
    assert loaded.text("hr.staff") == [["name"], ["Ann"]]
    assert "hr.other" not in loaded.tables
    assert loaded.errors == ["postgres:SHOP_URL (public.closed): The server says: permission denied for table closed."]


def test_each_refresh_reads_again_and_only_a_changed_table_gets_a_new_version(server, loaded):
    assert Loaded(loaded.root).generation.number == loaded.generation.number
    server.execute("UPDATE hr.staff SET name = 'Bo'")
    changed = [
        name for name, table in Loaded(loaded.root).tables.items() if table.version != loaded.tables[name].version
    ]
    server.execute("UPDATE hr.staff SET name = 'Ann'")
    assert changed == ["hr.staff"]


def test_an_unreachable_server_leaves_the_last_good_tables(server, loaded):
    server.stop()
    try:
        stale = Loaded(loaded.root)
    finally:
        server.start()
    assert {table.status for table in stale.tables.values()} == {"stale"}
    assert stale.text("public.people") == loaded.text("public.people")
    assert ["cannot be reached" in error for error in stale.errors] == [True]
    assert Loaded(loaded.root).tables["public.people"].status == "loaded"


def test_the_url_is_never_shown(server, loaded, monkeypatch):
    urls = {
        server.url(PASSWORD + "x"): "refused the user",
        f"{PASSWORD} is no URL": "does not hold a URL",
        "": "not set",
    }
    for url, said in urls.items():
        monkeypatch.setenv("SHOP_URL", url)
        assert said in Loaded(loaded.root).errors[0]
    files = [file for file in loaded.root.rglob("*") if file.is_file()]
    assert not [file for file in files if PASSWORD.encode() in file.read_bytes()]
