import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from addm_pipeline.common.errors import LimitError, StoreError
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.cancellation import Cancelled
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.engines.duckdb.scratch import Scratch
from addm_pipeline.engines.errors import QueryError
from tests.helpers import build, eventually, write


@pytest.fixture(scope="module")
def generation(tmp_path_factory):
    root = tmp_path_factory.mktemp("sandbox") / "it's [my] project"
    files = {
        "data/plants.csv": "plant_id,genus,height\n1,Acer,12\n2,Pinus,30\n3,Acer,9\n",
        "data/beds.csv": "bed_id,shade\n1,full\n",
        "private.csv": "secret\n42\n",
    }
    return build(write(root, files), "source_tables")


@pytest.fixture(scope="module")
def sandbox(generation):
    sandbox = Sandbox(generation, Limits(memory_mb=256))
    yield sandbox
    sandbox.close()


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("SELECT height FROM plants ORDER BY 1 DESC", [[30], [12], [9]]),
        ("SELECT 'é;' ; -- done", [["é;"]]),
        ("/* first */ ; SELECT 1 -- no newline", [[1]]),
        ("SELECT 1;;\n/* ; */", [[1]]),
        ("PIVOT (SELECT genus, height FROM plants) ON genus USING sum(height);", [[21, 30]]),
        ("SELECT count(*) FROM query_table('plants')", [[3]]),
        ("FROM query('SELECT max(height) FROM plants')", [[30]]),
        ("SELECT current_setting('TimeZone')", [["UTC"]]),
        ("SELECT column_name FROM (SUMMARIZE beds)", [["bed_id"], ["shade"]]),
        pytest.param("SELECT " + "+".join("1" * 900), [[900]], id="a long chain"),
        ("SHOW TABLES", [["beds"], ["plants"]]),
    ],
)
def test_runs_any_shape_of_query(sandbox, sql, rows):
    assert sandbox.run(sql).rows == rows


def test_describes_a_table(sandbox):
    assert [row[0] for row in sandbox.run("DESCRIBE beds").rows] == ["bed_id", "shade"]


def test_keeps_repeated_column_names(sandbox):
    assert sandbox.run("SELECT genus, genus, 1 AS genus_1 FROM plants").columns == ["genus", "genus", "genus_1"]


def test_counts_the_rows_that_it_cuts(sandbox):
    result = sandbox.run("FROM range(5000)", max_rows=2)
    assert (result.rows, result.row_count, result.truncated) == ([[0], [1]], 5000, True)


@pytest.mark.parametrize(
    "sql",
    [
        "",
        "-- nothing",
        "SELECT 1; SELECT 2",
        "SELECT 1) UNION (SELECT 2",
        "DROP VIEW plants",
        "CREATE TEMP MACRO sum(x) AS 0",
        "CREATE TEMP TABLE t AS PIVOT plants ON genus",
        "SET threads = 1",
        "PRAGMA enable_profiling",
        "ATTACH ':memory:' AS other",
        "COPY plants TO '{out}'",
        "WITH d AS (COPY plants TO '{out}') SELECT 1",
        "WITH d AS (COPY plants TO '{own}') SELECT 1",
        "WITH d AS (COPY plants TO '{own}') PIVOT plants ON genus",
        "FROM query('WITH d AS (COPY plants TO ''{own}'') SELECT 1')",
        "FROM '{private}'",
        "FROM read_text('{private}')",
        "FROM query_table('{private}')",
        "FROM enable_logging()",
        'FROM system.main."ENABLE_LOGGING"()',
        "FROM query('FROM enable_' || 'logging()')",
        "PIVOT (FROM enable_logging(), plants) ON genus",
        "SELECT json_serialize_plan('FROM enable_logging()')",
        "SELECT '\0'",
    ],
)
def test_refuses_all_but_one_read_only_query(sandbox, generation, sql):
    root = generation.layout.root
    own = generation.path(generation.tables[0].files[0])
    before = own.read_bytes()
    paths = {"out": root / "out.csv", "own": own, "private": root / "private.csv"}
    quotes = "''''" if "query(" in sql else "''"
    with pytest.raises(QueryError):
        sandbox.run(sql.format(**{name: str(path).replace("'", quotes) for name, path in paths.items()}))
    assert own.read_bytes() == before
    assert not paths["out"].exists()
    assert sandbox.run("SELECT sum(height), current_setting('enable_logging')::INT FROM plants").rows == [[51, 0]]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("SELECT hieght FROM plants", "Unknown column 'hieght'. Did you mean 'height'?"),
        ("SELECT p.genius FROM plants p", "Unknown column 'genius'. Did you mean 'genus'?"),
        ('FROM plants WHERE genus = "Acer"', "Text goes in single quotes."),
        ("FROM plants JOIN plants p USING (plnt_id)", "Did you mean 'plant_id'?"),
        ("SELECT b.genus FROM beds b, plants", 'does not have a column named "genus"'),
        ("FROM plnts", "Unknown table 'plnts'. Did you mean 'plants'?"),
        ("FROM sources", "Did you mean 'meta.sources'?"),
        ("SELECT summ(height) FROM plants", 'Did you mean "sum"?'),
        ("SELECT\n1 + 'a'::BLOB", "casts.\n\nLINE 2: 1 +"),
    ],
)
def test_a_slip_gets_a_suggestion(sandbox, sql, message):
    with pytest.raises(QueryError) as raised:
        sandbox.run(sql)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("sql", "seconds", "message"),
    [
        ("SELECT sum(hash(range)) FROM range(1000000000000)", 0.1, "time limit of 0.1 s"),
        ("SELECT len(range(200000000))", 60, "memory limit of 256 MB"),
        ("SELECT " + "(" * 65 + "1" + ")" * 65, 60, "64 brackets"),
        ("SELECT " + "+".join("1" * 5000), 60, "1,000 operations"),
        ("SELECT 1" + " " * 100_000, 60, "100,000 characters"),
    ],
    ids=["time", "memory", "nesting", "chain", "length"],
)
def test_a_limit_stops_the_query_and_not_the_caller(sandbox, sql, seconds, message):
    with pytest.raises(LimitError, match=message):
        sandbox.run(sql, seconds=seconds)
    assert sandbox.run("SELECT 1").rows == [[1]]


@pytest.mark.parametrize(
    ("sql", "columns"),
    [
        ("SELECT COLUMNS('^h') FROM plants", {"height"}),
        ("SELECT #2, height.round(1) FROM plants", {"genus", "height"}),
        ("WITH p AS (FROM plants) SELECT genus FROM p WHERE height > 1;", {"genus", "height"}),
        ("SELECT genus FROM query_table('pla' || 'nts')", {"genus"}),
        ("SELECT count(*) FROM plants", {""}),
        ("PIVOT plants ON genus USING sum(height)", {"plant_id", "genus", "height"}),
    ],
)
def test_the_binder_tells_which_columns_are_read(sandbox, sql, columns):
    assert sandbox.columns_read(sql) == {("main", "plants", column) for column in columns}


def test_a_withheld_table_is_out_of_reach_by_name_and_by_file(generation):
    sandbox = Sandbox(generation, Limits(), [table for table in generation.tables if table.name in ("beds", "sources")])
    file = next(generation.path(table.files[0]) for table in generation.tables if table.name == "beds")
    for sql in ("FROM beds", "FROM query_table('meta.sources')", "FROM '{}'".format(str(file).replace("'", "''"))):
        with pytest.raises(QueryError):
            sandbox.run(sql)
    assert sandbox.run("SELECT count(*) FROM plants").rows == [[3]]


def test_a_worker_that_does_not_stop_is_killed_and_replaced(sandbox):
    sandbox.run("SELECT 1")
    os.kill(sandbox._idle[-1]._child.pid, signal.SIGSTOP)
    with pytest.raises(LimitError, match="time limit"):
        sandbox.run("SELECT 1", seconds=0.01)
    assert sandbox.run("SELECT 2").rows == [[2]]


def test_a_damaged_catalog_says_to_refresh(tmp_path):
    generation = build(write(tmp_path, {"data/beds.csv": "bed_id\n1\n"}), "source_tables")
    generation.catalog.write_text("not a database")
    with pytest.raises(StoreError, match="addm refresh"):
        Sandbox(generation, Limits()).run("SELECT 1")


def test_threads_get_their_own_results(sandbox):
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda n: sandbox.run(f"SELECT {n}").rows[0][0], range(30))) == list(range(30))


def test_a_busy_worker_dies_with_its_parent(generation):
    script = """
import sys, pathlib
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
sandbox = Sandbox(current_generation(Layout(pathlib.Path(sys.argv[1]))), Limits())
sandbox.run("SELECT 1")
print(sandbox._idle[0]._child.pid, sandbox._idle[0]._setup.spill_folder, flush=True)
sandbox.run("SELECT sleep_ms(50000)")
"""
    with subprocess.Popen([sys.executable, "-c", script, generation.layout.root], stdout=subprocess.PIPE) as parent:
        worker, spill_folder = parent.stdout.readline().decode().split()
        write(Path(spill_folder), {"spill/block": "rows"})
        os.kill(parent.pid, signal.SIGKILL)

    def is_running():
        state = subprocess.run(["ps", "-o", "stat=", "-p", worker], capture_output=True, text=True).stdout
        return state.strip()[:1] not in ("", "Z")

    deadline = time.monotonic() + 30
    while is_running() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_running()
    assert not Path(spill_folder).exists()


def test_a_folder_that_nobody_holds_is_removed_when_the_next_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    held = Scratch()
    write(tmp_path, {"addm-scratch-killed/spill/block": "rows", "unrelated/file": ""})
    for folder in tmp_path.iterdir():
        os.utime(folder, (0, 0))
    made = Scratch()
    assert set(tmp_path.iterdir()) == {held.path, made.path, tmp_path / "unrelated"}


def test_cancelling_stops_the_running_query_and_not_the_next(sandbox):
    sandbox.run("SELECT 1")
    idle = len(sandbox._idle)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(sandbox.run, "SELECT sleep_ms(50000)")
        eventually(lambda: len(sandbox._idle) < idle)
        sandbox.cancel()
        assert isinstance(running.exception(), Cancelled)
    assert sandbox.run("SELECT 2").rows == [[2]]


def test_the_worker_imports_little():
    script = (
        "import sys, addm_pipeline.engines.duckdb.worker; print({'pydantic', 'pandas', 'sqlglot'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
