"""Making projects and running the product on them."""

import contextlib
import io
import json
import os
import signal
import socket
import subprocess
import sys
import textwrap
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import duckdb

from addm_pipeline.config.settings import load_settings
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import publish
from addm_pipeline.store.run import Run

REPOSITORY = Path(__file__).parent.parent
ADDM = Path(sys.executable).parent / "addm"


def write(root, files):
    """Write {relative path: text or bytes}; text is dedented."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
    return root


def build(root, *assets):
    """Run these stages and their upstream ones (all by default) and publish. Quicker than a Dagster run."""
    from addm_pipeline.pipeline import STAGES

    wanted = set(assets or (stage.name for stage in STAGES))
    for stage in reversed(STAGES):
        if stage.name in wanted:
            wanted.update(stage.deps)
    run = Run(Layout(root.resolve()), uuid.uuid4().hex)
    for stage in STAGES:
        if stage.name in wanted:
            with stage.start(run, load_settings(root)) as started:
                stage.materialize(started)
    return publish(run)


def select(root, sql, *parameters):
    """Read the warehouse as any DuckDB client would."""
    with duckdb.connect((root / "warehouse/warehouse.duckdb").resolve(), read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


@dataclass
class Finished:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def addm(root, *arguments):
    """Run the command in this process."""
    from addm_pipeline.cli.main import main

    out, err, code = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main(["-C", str(root), *map(str, arguments)])
        except SystemExit as exit_:
            code = exit_.code or 0
    return Finished(code, out.getvalue(), err.getvalue())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=120):
    """Poll until the condition gives something true, and return that. The limit only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


@contextlib.contextmanager
def running(*command, **options):
    """A process in a group of its own, which is stopped at the end."""
    process = subprocess.Popen(list(map(str, command)), start_new_session=True, **options)
    try:
        yield process
    finally:
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.communicate(timeout=60)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
