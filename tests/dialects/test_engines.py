"""Generated expressions, and whole queries, give the same rows in translation as on their real engine."""

import sqlite3
from contextlib import closing, suppress

import duckdb
import pytest

from addm_pipeline.sql.translation import translate
from tests.dialects.generating import COLUMNS, ROWS, Generator, differences, in_batches, rows_sql
from tests.servers import execute

QUERIES = [
    "SELECT id FROM things ORDER BY units, id",
    "SELECT id, rank() OVER w FROM things WINDOW w AS (ORDER BY units / 2 DESC) ORDER BY id",
    "WITH halves(n) AS (SELECT units / 2 FROM things) SELECT sum(n / 2) FROM (SELECT * FROM halves) AS h",
    "SELECT id / 4 AS part, count(*) FROM things GROUP BY id / 4 HAVING count(*) / 2 > 0 ORDER BY part DESC",
    "SELECT a.id, b.id FROM things a JOIN things b ON a.id / 2 = b.units ORDER BY 1, 2",
    "SELECT (SELECT max(units) FROM things b WHERE b.id < a.id / 2) / 2 FROM things a ORDER BY id",
    "SELECT count(*) FROM things a WHERE id / 2 IN (SELECT units FROM things) OR NOT EXISTS (SELECT 1 WHERE a.id > 1)",
    "SELECT n / 2 FROM (SELECT id AS n FROM things UNION ALL SELECT 99) AS both_ ORDER BY 1",
    "WITH RECURSIVE r(n) AS (SELECT 9 UNION ALL SELECT n / 2 FROM r WHERE n > 0) SELECT n FROM r ORDER BY n",
    "SELECT CASE WHEN paid THEN units ELSE 7 END / 2, CASE units WHEN 2 THEN 'two' END FROM things ORDER BY id",
    "SELECT sum(units) FILTER (WHERE id / 2 = 2) / 2, 20 - (id - 3), 20 - id - 3 FROM things GROUP BY id ORDER BY id",
    "SELECT count(*) FROM things WHERE due <= date('2024-02-29') AND seen <= date('2024-02-29')",
]


def rows_or_none(run, errors):
    def attempt(sql):
        with suppress(errors):
            return run(sql)

    return attempt


def compare(cases, dialect, catalog, copies):
    assert differences(cases, dialect, catalog, lambda sql: copies.execute(sql).fetchall()) == []


def test_sqlite(catalog, copies):
    with closing(sqlite3.connect(":memory:")) as real:
        real.execute(f"CREATE TABLE things ({', '.join(f'{name} {type_}' for name, type_ in COLUMNS.items())})")
        real.executemany(f"INSERT INTO things VALUES ({', '.join('?' * len(COLUMNS))})", ROWS)
        run = rows_or_none(lambda sql: real.execute(sql).fetchall(), sqlite3.Error)
        generated = list(Generator("sqlite", catalog, run, seed=1).cases(rounds=2))
        written = [(sql, real.execute(sql).fetchall()) for sql in QUERIES]

    assert len(generated) > 180
    compare(generated + written, "sqlite", catalog, copies)


@pytest.mark.service
def test_servers(engine, catalog, copies):
    dialect, url = engine
    execute(url, "CREATE SCHEMA IF NOT EXISTS translated", "DROP TABLE IF EXISTS translated.things")
    execute(url, f"CREATE TABLE translated.things AS {rows_sql()}")

    def on_server(sql):
        return execute(url, sql.replace(" things", " translated.things"))

    here = rows_or_none(lambda sql: copies.execute(translate(sql, dialect, catalog).sql).fetchall(), duckdb.Error)
    queries = [sql for sql, _ in Generator(dialect, catalog, here, seed=1).cases(rounds=2)]
    generated = list(in_batches(queries, rows_or_none(on_server, Exception)))
    written = [(sql, on_server(sql)) for sql in QUERIES]
    execute(url, "DROP TABLE translated.things", "DROP SCHEMA translated")

    assert len(generated) > 0.85 * len(queries) > 300
    compare(generated + written, dialect, catalog, copies)
