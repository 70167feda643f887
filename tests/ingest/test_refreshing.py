"""What happens over several refreshes, and when a source or the disk misbehaves."""

import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import duckdb
import pytest

from addm_pipeline.common.errors import FileError
from addm_pipeline.config.settings import load_settings
from addm_pipeline.ingest import loading
from addm_pipeline.ingest.stages import STAGES
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run
from tests.helpers import REPOSITORY, write
from tests.ingest.loaded import Loaded, worked_on

PEOPLE = "id,pay,name\n1,€5,Ann\n2,$6,Bo\n3,$7,Cy\n4,$8,Di\n5,hush 1,Ed\n6,hush 2,Flo,extra\n"


def test_only_what_changed_is_read_again(tmp_path):
    first = Loaded(
        tmp_path, {"data/a.csv": "n\n1\n", "data/b.csv": "n\n2\n", "data/c.csv": "n\n3\n", "data/bad.csv": b""}
    )
    (tmp_path / "data/a.csv").touch()
    assert worked_on(tmp_path) == []
    assert Loaded(tmp_path).generation.number == first.generation.number

    write(tmp_path, {"data/b.csv": "n\n20\n"})
    (tmp_path / "data/c.csv").unlink()
    assert worked_on(tmp_path) == ["data/b.csv"]
    second = Loaded(tmp_path)
    assert list(second.tables) == ["a", "b", "bad"]
    assert [second.tables[name].version == first.tables[name].version for name in "ab"] == [True, False]


def test_what_cannot_be_opened_stops_only_itself(tmp_path, monkeypatch):
    Loaded(tmp_path, {"data/parts/a.csv": "n\n1\n", "data/parts/old/b.csv": "n\n2\n", "data/fine.csv": "n\n3\n"})
    (tmp_path / "data/gone.csv").symlink_to("nowhere")
    # File modes do not stop root, who often runs the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: not str(path).endswith("parts/old"))
    loaded = Loaded(tmp_path)
    statuses = loaded.select("SELECT table_name, status, row_count FROM meta.sources")
    assert statuses == [("fine", "loaded", 1), ("gone", "failed", 0), ("parts", "stale", 2)]
    assert "The folder data/parts/old cannot be opened" in loaded.tables["parts"].message


def test_a_broken_file_leaves_its_last_good_version_without_what_is_now_excluded(tmp_path):
    good = Loaded(tmp_path, {"data/people.csv": PEOPLE, "data/other.csv": "n\n1\n"})
    stale = Loaded(tmp_path, {"data/people.csv": b"", "data/other.csv": "n\n2\n"})
    assert stale.select("SELECT table_name, status FROM meta.sources") == [("other", "loaded"), ("people", "stale")]
    assert stale.errors == [
        "data/people.csv: Is empty. Remove it, or export it again. The last good version of people stays, marked stale."
    ]
    assert (stale.text("people"), stale.text("other")[1]) == (good.text("people"), ["2"])
    assert stale.manifest.versions["file:data/people.csv"] == good.manifest.versions["file:data/people.csv"]
    assert stale.select("SELECT value FROM meta.unparsed_cells") == [("hush 1",)]

    narrowed = Loaded(tmp_path, {"addm.yaml": "sources: [{path: data/people.csv, exclude: pay}]"})
    assert narrowed.text("people")[:2] == [["id", "name"], ["1", "Ann"]]
    assert narrowed.select("SELECT value FROM meta.unparsed_cells UNION ALL SELECT text FROM meta.rejected_lines") == [
        (None,)
    ]
    assert Loaded(tmp_path).generation.number == narrowed.generation.number

    assert list(Loaded(tmp_path, {"addm.yaml": "sources: [{path: data, exclude: people}]"}).tables) == ["other"]
    assert Loaded(tmp_path, {"addm.yaml": "", "data/people.csv": PEOPLE}).tables["people"].status == "loaded"


def test_two_files_cannot_take_one_name(tmp_path):
    Loaded(tmp_path, {"data/My Sales.csv": "n\n1\n"})
    loaded = Loaded(tmp_path, {"data/my-sales.json": '[{"n": 2}]'})
    assert (loaded.tables["my_sales"].status, loaded.text("my_sales")[1]) == ("stale", ["1"])
    assert "data/My Sales.csv and data/my-sales.json would both give the table 'my_sales'" in loaded.errors[0]


def test_names_in_the_settings_that_match_nothing_are_reported(tmp_path):
    settings = "sources: [{path: nowhere.csv}, {path: data/a.csv, exclude: emial}, {path: exports/*.csv}]"
    loaded = Loaded(tmp_path, {"addm.yaml": settings, "data/a.csv": "email\nx\n"})
    assert [error.split(":")[0] for error in loaded.errors] == ["nowhere.csv"]
    assert ["'emial' under exclude" in loaded.warnings[0], "exports/*.csv" in loaded.warnings[1]] == [True, True]


def test_a_locked_database_is_tried_again(tmp_path):
    write(tmp_path, {"data/.keep": ""})
    lite = sqlite3.connect(tmp_path / "data/lite.db", isolation_level=None)
    with closing(lite), duckdb.connect(tmp_path / "data/duck.duckdb") as duck:
        lite.executescript("CREATE TABLE a AS SELECT 1 AS n; BEGIN EXCLUSIVE")
        duck.execute("CREATE TABLE b AS SELECT 2 AS n; CHECKPOINT")
        problems = Loaded(tmp_path).manifest.problems
    assert [("Is locked" in problem.message, problem.may_pass) for problem in problems] == [(True, True)] * 2
    assert {name: table.status for name, table in Loaded(tmp_path).tables.items()} == {"a": "loaded", "b": "loaded"}


def test_rows_in_a_sqlite_log_count_as_a_change(tmp_path):
    write(tmp_path, {"data/.keep": ""})
    with closing(sqlite3.connect(tmp_path / "data/live.db", isolation_level=None)) as live:
        live.executescript("PRAGMA journal_mode = wal; CREATE TABLE a AS SELECT 1 AS n")
        Loaded(tmp_path)
        live.execute("INSERT INTO a VALUES (2)")
        assert Loaded(tmp_path).tables["a"].row_count == 2


@pytest.mark.parametrize(("changes", "status", "rows"), [(1, "loaded", 2), (99, "failed", 0)])
def test_a_file_that_changes_while_it_is_read(tmp_path, monkeypatch, changes, status, rows):
    load, left = loading.load, iter(range(changes))

    def load_while_writing(*arguments):
        loaded = load(*arguments)
        if next(left, None) is not None:
            with (tmp_path / "data/a.csv").open("a") as file:
                file.write("2\n")
        return loaded

    monkeypatch.setattr(loading, "load", load_while_writing)
    loaded = Loaded(tmp_path, {"data/a.csv": "n\n1\n"})
    assert (loaded.tables["a"].status, loaded.tables["a"].row_count) == (status, rows)
    assert all(problem.may_pass and "Changed while" in problem.message for problem in loaded.manifest.problems)


@pytest.mark.parametrize("rows", [20_000, 100_000], ids=["written by Python", "written by DuckDB"])
def test_a_full_disk_fails_the_run_and_not_the_source(tmp_path, rows):
    write(tmp_path, {"data/a.csv": "n,k\n" + "".join(f"{n},{n * 7919 % 10007}\n" for n in range(rows))})
    script = f"""
import pathlib, resource, signal, sys
from tests.helpers import build
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
try:
    build(pathlib.Path({str(tmp_path)!r}), "source_tables")
except OSError as error:
    sys.exit(error.errno)"""
    run = subprocess.run([sys.executable, "-B", "-c", script], cwd=REPOSITORY, check=False)
    assert run.returncode in (errno.EFBIG, errno.ENOSPC)
    assert not (tmp_path / "warehouse/current.json").exists()
    assert Loaded(tmp_path).tables["a"].row_count == rows


def test_workers_can_do_the_reading(tmp_path):
    write(tmp_path, {"data/a.csv": "n\n1\n", "data/b/1.csv": "n\n2\n", "addm.yaml": "sources: [{path: gone.csv}]"})
    [stage], settings = STAGES, load_settings(tmp_path)
    with stage.start(Run(Layout(tmp_path), "run"), settings) as started:
        for task in stage.tasks(started):
            started.result_of(task)
    assert (started.worked_on, worked_on(tmp_path)) == (["data/a.csv", "data/b"], [])
    assert stage.files(tmp_path, settings) == [tmp_path / "data/a.csv", tmp_path / "data/b/1.csv"]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("{table: a}", "either path or url_env"),
        ("{path: a.csv, delimiter: '::'}", "one character"),
        ("{path: a.csv, encoding: klingon}", "Unknown encoding"),
        ("{path: a.csv, columns: {a: txt}}", "Did you mean 'text'"),
        ("{postgres_url_env: SHOP}", "tables to read"),
        ("{postgres_url_env: 'postgresql://me:hunter2@db', include: a}", "name of an environment variable"),
        ("{path: 'postgresql://me:hunter2@db'}", "use url_env"),
    ],
)
def test_a_wrong_setting_is_refused_at_its_line(tmp_path, entry, said):
    with pytest.raises(FileError, match=f"addm.yaml:2: .*{said}") as raised:
        load_settings(write(tmp_path, {"addm.yaml": f"sources:\n- {entry}\n"}))
    assert "hunter2" not in str(raised.value)
