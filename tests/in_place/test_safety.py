"""What SQL cannot do on a scratch server, and what happens when a query is stopped or the server goes away."""

import _thread
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from addm_pipeline import AddmError, Project
from addm_pipeline.common.errors import LimitError
from addm_pipeline.config.behavior import Limits
from addm_pipeline.engines.cancellation import Cancellation, Cancelled
from addm_pipeline.engines.errors import ServerError
from addm_pipeline.engines.servers import open_server
from tests.helpers import addm, eventually, free_port, write
from tests.in_place.conftest import SOURCE

pytestmark = pytest.mark.service

SLOW = "SELECT max(a.fare * b.fare + c.fare) AS slow_mark FROM fleet.rides a, fleet.rides b, fleet.rides c"
RUNNING = {
    "postgres": "SELECT pid FROM pg_stat_activity WHERE state = 'active' AND query LIKE '/* ADDM */%slow_mark%'",
    "trino": "SELECT query_id FROM system.runtime.queries WHERE state = 'RUNNING' AND query LIKE '/* ADDM%slow_mark%'",
}
REFUSED = [
    "INSERT INTO fleet.shifts SELECT * FROM fleet.shifts",
    "SELECT 1 FROM fleet.shifts; DELETE FROM fleet.shifts",
    "EXPLAIN ANALYZE INSERT INTO fleet.shifts SELECT * FROM fleet.shifts",
    "WITH gone AS (DELETE FROM fleet.shifts RETURNING *) SELECT count(*) FROM gone",
    "SELECT * INTO fleet.made FROM fleet.shifts",
    "SELECT * FROM fleet.shifts FOR UPDATE",
    "DROP TABLE fleet.shifts",
]
REFUSED_ON = {
    "postgres": [
        "SET statement_timeout = 0",
        "SELECT set_config('statement_timeout', '0', false) FROM fleet.shifts",
        'SELECT pg_catalog."pg_advisory_lock" /* why */ (1) FROM fleet.shifts',
        "SELECT (shift_id::bigint).pg_advisory_lock FROM fleet.shifts",
        "SELECT pg_terminate_backend(-1) FROM fleet.shifts",
        "SELECT table_to_xml('fleet.ledger', true, true, '') FROM fleet.shifts",
        "SELECT query_to_xml('SELECT 1', true, true, '') FROM fleet.shifts",
    ],
    "trino": [
        "SET SESSION query_max_run_time = '1d'",
        "CALL system.runtime.kill_query('none', 'why')",
        "SELECT * FROM TABLE(sequence(start => 1, stop => 2))",
    ],
}


def running(fleet):
    return fleet.execute(RUNNING[fleet.dialect])


def test_sql_cannot_write_change_settings_take_locks_or_end_sessions(fleet, gate):
    for sql in REFUSED + REFUSED_ON[fleet.dialect]:
        with pytest.raises(AddmError, match=r"not allowed|several statements"):
            gate.query(sql)

    assert fleet.execute("SELECT count(*) FROM fleet.shifts") == [[100]]


def test_excluded_tables_and_columns_cannot_be_read(gate):
    for sql in ("SELECT pay FROM fleet.drivers", "SELECT * FROM fleet.drivers", "SELECT secret FROM fleet.ledger"):
        with pytest.raises(AddmError, match=r"excluded|Unknown table"):
            gate.query(sql)


def test_a_time_out_stops_the_work_on_the_server(fleet, tmp_path):
    with Project(fleet.project(tmp_path, settings="limits: {query_seconds: 4}")) as project:
        with pytest.raises(LimitError, match="time limit of 4 s"):
            project.query(SLOW)
        eventually(lambda: not running(fleet), seconds=50)


def test_a_cancelled_call_stops_the_work_on_the_server(fleet, gate):
    cancellation = Cancellation()

    def call():
        with cancellation.applying():
            gate.query(SLOW)

    with ThreadPoolExecutor() as pool:
        called = pool.submit(call)
        eventually(lambda: running(fleet))
        cancellation.cancel()
        assert isinstance(called.exception(timeout=50), Cancelled)
    eventually(lambda: not running(fleet), seconds=50)
    assert gate.query("SELECT count(*) FROM fleet.shifts").rows == [[100]]


def test_ctrl_c_stops_the_work_on_the_server(fleet, gate):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    threading.Thread(target=lambda: eventually(lambda: running(fleet)) and _thread.interrupt_main()).start()

    with pytest.raises(KeyboardInterrupt):
        gate.query(SLOW)
    eventually(lambda: not running(fleet), seconds=50)
    assert gate.query("SELECT count(*) FROM fleet.shifts").rows == [[100]]


@pytest.fixture
def on_postgres(fleet):
    if fleet.dialect != "postgres":
        pytest.skip("Trino has no lasting connection, and no snapshot.")
    with closing(open_server("FLEET_URL", Limits())) as server:
        yield server


def test_a_lost_connection_gives_a_clear_error_and_the_next_query_works(fleet, gate, on_postgres):
    end_ours = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'addm'"
    with ThreadPoolExecutor() as pool:
        called = pool.submit(gate.query, SLOW)
        [[pid], *_] = eventually(lambda: running(fleet))
        fleet.execute(f"{end_ours} AND query LIKE '%slow_mark%' AND backend_type = 'client backend'")
        with pytest.raises(ServerError, match="connection to the server in FLEET_URL was lost"):
            called.result()
    assert gate.query("SELECT count(*) FROM fleet.shifts").rows == [[100]]

    with on_postgres.session() as session:
        [[pid]] = session.fetch("SELECT pg_backend_pid()")
    fleet.execute(f"{end_ours} AND pid = {pid}")  # while it is idle
    assert on_postgres.fetch("SELECT 1") == [[1]]


def test_a_query_and_its_probes_see_one_snapshot_even_after_an_error(fleet, on_postgres):
    fleet.execute("DROP TABLE IF EXISTS public.growing", "CREATE TABLE public.growing AS SELECT 1 AS n")
    with on_postgres.session() as session:
        fleet.execute("INSERT INTO public.growing VALUES (2)")
        with pytest.raises(AddmError, match="division by zero"):
            session.fetch("SELECT 1 / 0")
        assert session.fetch("SELECT count(*) FROM public.growing") == [[1]]


def test_values_that_python_cannot_hold_come_as_the_servers_text(on_postgres):
    with on_postgres.session() as session:
        result = session.run("SELECT 'infinity'::date, '1 month'::interval, '2 days'::interval, '[1, 2]'::json")

    assert result.rows == [["infinity", "1 mon", timedelta(days=2), "[1, 2]"]]


def test_the_url_and_its_password_reach_no_file_or_message(fleet, tmp_path, monkeypatch):
    scheme, port = urlsplit(fleet.url).scheme, free_port()  # nothing listens there
    root = fleet.project(tmp_path, {"addm.yaml": f"sources: [{{{SOURCE}}}]"})
    monkeypatch.setenv("FLEET_URL", f"{scheme}://ann:rowan-kettle@127.0.0.1:{port}/postgres")
    said = [addm(write(root, {}), "refresh"), addm(root, "query", "SELECT count(*) FROM fleet.shifts")]

    assert all("the URL in FLEET_URL" in finished.out + finished.err for finished in said)
    written = [file.read_bytes() for file in root.rglob("*") if file.is_file()]
    for text in [*written, *((finished.out + finished.err).encode() for finished in said)]:
        assert b"rowan-kettle" not in text and f"127.0.0.1:{port}".encode() not in text
