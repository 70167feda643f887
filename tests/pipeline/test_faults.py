"""Readers see one whole generation whatever happens to a refresh, and the next one needs no help."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import duckdb
import pytest

from addm_pipeline import Project
from addm_pipeline.resources.instance import open_instance
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.helpers import ADDM, REPOSITORY, addm, build, eventually, running, select, write

pytestmark = pytest.mark.slow

# Three places that agree within a generation, and differ from one generation to the next.
ROW_COUNTS = """
SELECT (SELECT count(*) FROM credits), (SELECT count(*) FROM debits),
    (SELECT row_count FROM meta.sources WHERE table_name = 'debits')"""


def write_ledger(root, rows):
    for name in ("credits", "debits"):
        write(root, {f".{name}": "entry,fee_amount\n" + "".join(f"{n},{n}.25\n" for n in range(1, rows + 1))})
        (root / f".{name}").replace(root / f"data/{name}.csv")


def whole_generation(root):
    ((credits, debits, recorded),) = select(root, ROW_COUNTS)
    assert credits == debits == recorded
    assert len(set(current_generation(Layout(root)).records(ROW_COUNTS)[0].values())) == 1
    return credits


def python(code, *arguments):
    return [sys.executable, "-c", textwrap.dedent(code), *map(str, arguments)]


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "ledger"
    (root / "data").mkdir(parents=True)
    write_ledger(root, 3)
    build(root)
    return root


KILLED_AT_A_STEP = """
    import itertools, os, pathlib, sys
    import addm_pipeline.pipeline
    from tests.helpers import build

    def refresh_until(last_step):
        steps = itertools.count(1)
        def hook(event, _):
            if event in ("os.rename", "os.symlink", "os.remove") and next(steps) == last_step:
                os.kill(os.getpid(), 9)
        sys.addaudithook(hook)
        build(pathlib.Path(sys.argv[1]), "source_tables")
        os._exit(0)

    for line in sys.stdin:
        print(os.waitpid(os.fork() or refresh_until(int(line)), 0)[1], flush=True)
"""


def test_killed_at_each_write_in_turn(tmp_path):
    root = tmp_path / "ledger"
    (root / "data").mkdir(parents=True)
    write_ledger(root, 3)
    build(root, "source_tables")
    shutil.copytree(root / "warehouse", tmp_path / "before", symlinks=True)
    write_ledger(root, 5)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    seen = []
    with running(*python(KILLED_AT_A_STEP, root), cwd=REPOSITORY, **pipes) as victim:
        for step in range(1, 200):
            print(step, file=victim.stdin, flush=True)
            if (status := int(victim.stdout.readline())) == 0:
                break
            assert status == signal.SIGKILL
            seen.append(whole_generation(root))
            build(root, "source_tables")
            assert whole_generation(root) == 5
            shutil.rmtree(root / "warehouse")
            shutil.copytree(tmp_path / "before", root / "warehouse", symlinks=True)
    assert (status, seen[0], seen[-1]) == (0, 3, 5)


def test_a_killed_command_blocks_nothing_and_is_recorded_as_failed(root):
    write_ledger(root, 5)
    with running(ADDM, "-C", root, "refresh") as refresh:
        eventually(lambda: list(root.glob("warehouse/runs/*/source_tables.json")))
        refresh.kill()
    assert whole_generation(root) == 3
    assert addm(root, "refresh").code == 0
    assert whole_generation(root) == 5
    with open_instance(Layout(root)) as instance:
        assert [run.status.value for run in instance.get_runs()] == ["SUCCESS", "FAILURE"]


def test_a_write_that_finds_no_room(root):
    write_ledger(root, 5)
    write(root, {"data/noise.csv": "id,note\n" + "".join(f"{n},{os.urandom(500).hex()}\n" for n in range(8000))})
    full = subprocess.run(
        [ADDM, "-C", root, "refresh"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (6_000_000, 6_000_000)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, "Traceback" in full.stderr, "The warehouse is as it was" in full.stderr) == (
        1,
        False,
        True,
    )
    assert whole_generation(root) == 3
    assert not list(root.glob("warehouse/objects/.*"))
    build(root)
    assert whole_generation(root) == 5


def test_two_refreshes_at_once_take_turns(root):
    write_ledger(root, 5)
    with ExitStack() as stack:
        both = [stack.enter_context(running(ADDM, "-C", root, "refresh", "--json", stdout=-1)) for _ in range(2)]
        while any(refresh.poll() is None for refresh in both):
            assert whole_generation(root) in (3, 5)
            time.sleep(0.1)
        results = [json.loads(refresh.stdout.read()) for refresh in both]
    assert sorted((result["published"], result["generation"]) for result in results) == [(False, 2), (True, 2)]


QUERIES_UNTIL_TOLD = f"""
    import pathlib, sys, time
    from addm_pipeline import Project

    project, stop = Project(sys.argv[1]), pathlib.Path(sys.argv[2])
    while not stop.exists():
        answer = project.query({ROW_COUNTS + ", (SELECT sum(fee_amount) FROM debits)"!r})
        project.feedback(answer.execution_id, "accept")
        print(answer.execution_id, *answer.rows[0][:3], flush=True)
        time.sleep(0.3)
"""


def test_eight_processes_query_during_refreshes_beside_an_open_shell(root, tmp_path):
    stop, lines = tmp_path / "stop", []
    with ExitStack() as stack:
        shell = stack.enter_context(duckdb.connect(root / "warehouse/warehouse.duckdb"))
        shell.execute("CREATE TABLE scribble AS SELECT 1")
        command = python(QUERIES_UNTIL_TOLD, root, stop)
        readers = [stack.enter_context(running(*command, stdout=subprocess.PIPE, text=True)) for _ in range(8)]
        for rows in (3, 4, 5):
            write_ledger(root, rows)
            build(root)
            for reader in readers:
                lines.append(reader.stdout.readline().split())
                while lines[-1][1] != str(rows):
                    lines.append(reader.stdout.readline().split())
        stop.touch()
        lines += [line.split() for reader in readers for line in reader.stdout]
        assert [reader.wait() for reader in readers] == [0] * 8
    assert all(len(set(counts)) == 1 for _, *counts in lines)
    build(root)
    for table in ("executions", "feedback"):
        assert sorted(select(root, f"SELECT execution_id FROM meta.{table}")) == sorted((line[0],) for line in lines)


def test_one_project_shared_by_threads_sees_new_generations(root):
    project = Project(root)
    with ThreadPoolExecutor(4) as pool:
        during = [pool.submit(project.query, ROW_COUNTS) for _ in range(20)]
        write_ledger(root, 5)
        build(root)
        after = list(pool.map(project.query, [ROW_COUNTS] * 8))
    assert all(future.result().rows in ([[3, 3, 3]], [[5, 5, 5]]) for future in during)
    assert [answer.rows for answer in after] == [[[5, 5, 5]]] * 8


def test_every_stage_recovers_from_lost_table_files(root):
    with Project(root) as project:
        project.query("SELECT sum(fee_amount) FROM debits")
    build(root)
    for file in root.glob("warehouse/objects/*.parquet"):
        file.write_bytes(file.read_bytes()[:20])
    assert "addm refresh" in addm(root, "query", "FROM debits").err
    assert addm(root, "refresh").code == 0
    assert whole_generation(root) == 3
    assert select(root, "SELECT count(*) FROM meta.lineage WHERE downstream LIKE 'execution:%'")[0][0] > 0


def test_a_damaged_journal_is_reported_and_the_data_is_still_published(root):
    with Project(root) as project:
        project.query("SELECT 1")
    build(root)
    journal = root / "warehouse/journal.sqlite"
    journal.write_bytes(b"not a database" * 100)
    write_ledger(root, 5)
    refresh = addm(root, "refresh")
    assert (refresh.code, "journal.sqlite is damaged" in refresh.err) == (1, True)
    assert journal.read_bytes() == b"not a database" * 100
    assert whole_generation(root) == 5
    assert select(root, "SELECT count(*) FROM meta.executions") == [(1,)]
    assert "journal.sqlite is damaged" in addm(root, "query", "SELECT 1").err
