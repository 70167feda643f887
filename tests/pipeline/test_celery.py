"""Redis and two workers, on loopback."""

import contextlib
import os
import signal
import subprocess

import dagster as dg
import pytest

from addm_pipeline.resources.instance import open_instance
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import publish_lock
from tests.helpers import ADDM, addm, build, eventually, free_port, running, select, write

pytestmark = pytest.mark.service
COMPARED = ["sales", "stock", "meta.sources", "meta.column_entropy", "meta.relationships", "meta.prompts"]


@pytest.fixture
def cluster(root, tmp_path, monkeypatch):
    port = free_port()
    monkeypatch.setenv("ADDM_BROKER_URL", f"redis://:broker-secret@127.0.0.1:{port}/0")
    write(root, {"addm.yaml": "execution: {executor: celery, worker_timeout_seconds: 30}"})
    write(root, {"data/stock.csv": "item,sales_id,count\nbolt,1,4\nnut,3,\n"})
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--requirepass", "broker-secret", "--save", ""]
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(running(*redis, cwd=tmp_path, stdout=subprocess.PIPE))
        eventually(lambda: b"Ready to accept" in server.stdout.readline())
        yield lambda: stack.enter_context(running(ADDM, "-C", root, "worker", stdout=subprocess.DEVNULL))


def contents(root):
    return {table: select(root, f"FROM {table} ORDER BY ALL") for table in COMPARED}


def started_steps(root, prefix):
    """The process id of each such step of the newest run."""
    with open_instance(Layout(root)) as instance:
        runs = instance.get_runs(limit=1)
        entries = instance.all_logs(runs[0].run_id, of_type=dg.DagsterEventType.STEP_START) if runs else []
    return [entry.dagster_event.pid for entry in entries if entry.step_key.startswith(prefix)]


@contextlib.contextmanager
def refresh_held_at_its_last_step(root):
    """A refresh of changed data, and the process that has all of it in hand and waits to publish."""
    write(root, {"data/stock.csv": "item,sales_id,count\nbolt,1,99\n"})
    open_instance(Layout(root)).dispose()
    lock = publish_lock(Layout(root))
    with lock, running(ADDM, "-C", root, "refresh", stderr=subprocess.PIPE) as refresh:
        yield refresh, eventually(lambda: started_steps(root, "warehouse"), seconds=300)[0], lock.release


def test_workers_give_what_one_process_gives(root, cluster):
    assert "No worker answered" in addm(root, "refresh").err
    cluster(), cluster()
    assert addm(root, "refresh").code == 0
    assert len(started_steps(root, "source_tables.work_on")) == len(started_steps(root, "column_entropy.work_on")) == 2
    on_workers = contents(root)
    for file in (root / "warehouse").rglob("*"):
        assert not file.is_file() or b"broker-secret" not in file.read_bytes()

    (root / "warehouse").rename(root / "made by workers")
    build(root)
    assert contents(root) == on_workers


def test_a_killed_step_publishes_nothing_and_a_retry_succeeds(root, cluster):
    build(root)
    before = contents(root)
    cluster(), cluster()
    with refresh_held_at_its_last_step(root) as (refresh, step_process, _):
        os.kill(step_process, signal.SIGKILL)
        assert b"The warehouse is as it was" in refresh.communicate(timeout=120)[1]
    assert contents(root) == before
    assert addm(root, "refresh").code == 0
    assert select(root, "SELECT count FROM stock") == [(99,)]


def test_the_step_of_a_lost_worker_goes_to_another(root, cluster):
    build(root)
    before = contents(root)
    only_worker = cluster()
    with refresh_held_at_its_last_step(root) as (refresh, _, let_publish):
        os.killpg(only_worker.pid, signal.SIGKILL)
        let_publish()
        assert contents(root) == before
        cluster()
        assert refresh.wait(timeout=400) == 0
    assert select(root, "SELECT count FROM stock") == [(99,)]
