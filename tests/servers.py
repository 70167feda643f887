"""Scratch PostgreSQL and Trino servers on loopback, for the service tests and the benchmark.

    python -m tests.servers COMMAND...

runs a command with both up, and their URLs in ADDM_TEST_POSTGRES_URL and ADDM_TEST_TRINO_URL. Without those, each
test run starts its own. ADDM_TEST_TRINO_PREFIX is a conda-forge environment that has trino-server.
"""

import getpass
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from tests.helpers import eventually, free_port, running, write

VARIABLES = {"postgres": "ADDM_TEST_POSTGRES_URL", "trino": "ADDM_TEST_TRINO_URL"}
PASSWORD = "quince-lantern"


class Postgres:
    """`owner` connects through the socket with no password. Over TCP, every role needs one."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.user = "postgres" if getpass.getuser() == "root" else None  # it refuses to run as root
        self.tools = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None) or Path(shutil.which("initdb")).parent
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "--no-sync", "-U", "owner", "--auth-local=trust", "--auth-host=scram-sha-256", "-E", "UTF8")

    def run(self, tool, *arguments):
        command = [self.tools / tool, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -h 127.0.0.1 -F"
        self.run("pg_ctl", "start", "-l", self.folder / "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-m", "fast")

    def execute(self, sql):
        import psycopg

        with psycopg.connect(host=str(self.folder), port=self.port, user="owner", dbname="postgres") as connection:
            connection.execute(sql)


@contextmanager
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            server.execute(f"ALTER ROLE owner PASSWORD '{PASSWORD}'")
            yield f"postgresql://owner:{PASSWORD}@127.0.0.1:{server.port}/postgres"
        finally:
            server.stop()


@contextmanager
def trino():
    """A coordinator that does no work itself, and one worker."""
    if "ADDM_TEST_TRINO_PREFIX" not in os.environ:
        raise RuntimeError("Set ADDM_TEST_TRINO_PREFIX, after: micromamba create -p PREFIX -c conda-forge trino-server")
    prefix, port = Path(os.environ["ADDM_TEST_TRINO_PREFIX"]).resolve(), free_port()
    home, url = prefix / "opt/trino-server", f"trino://test@127.0.0.1:{port}/memory"
    environment = os.environ | {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as nodes:
        plugins = Path(scratch, "plugin")
        plugins.mkdir()
        for name in ("memory", "tpch"):  # all fifty would take minutes to load
            (plugins / name).symlink_to(home / "plugin" / name)
        processes = []
        for node, own_port in (("coordinator", port), ("worker", free_port())):
            folder = write(Path(scratch, node), _trino_settings(node, own_port, port, plugins))
            log = nodes.enter_context((folder / "log").open("w"))
            command = (home / "bin/launcher", "run", "--etc-dir", folder, "--data-dir", folder / "data")
            processes.append(nodes.enter_context(running(*command, env=environment, stdout=log, stderr=log)))

        def has_worker():
            logs = (path.read_text()[-2000:] for path in Path(scratch).glob("*/log"))
            assert all(process.poll() is None for process in processes), "\n".join(logs)
            with suppress(Exception):
                return execute(url, "SELECT count(*) FROM tpch.tiny.region WHERE r_name > ''")

        eventually(has_worker, seconds=400)
        yield url


def _trino_settings(node, port, coordinator_port, plugins):
    config = {
        "coordinator": str(node == "coordinator").lower(),
        "discovery.uri": f"http://127.0.0.1:{coordinator_port}",
        "http-server.http.port": port,
        "http-server.log.enabled": "false",
    }
    if node == "coordinator":  # it keeps each finished query's plan in memory
        config |= {"node-scheduler.include-coordinator": "false", "query.max-history": 50, "query.min-expire-age": "1m"}
    place = {"node.id": node, "node.environment": "test", "plugin.dir": plugins}
    place |= dict.fromkeys(("node.bind-ip", "node.internal-address"), "127.0.0.1")
    files = {
        "config.properties": config,
        "node.properties": place,
        "catalog/memory.properties": {"connector.name": "memory", "memory.max-data-per-node": "900MB"},
        "catalog/tpch.properties": {"connector.name": "tpch", "tpch.column-naming": "STANDARD"},
    }
    texts = {name: "".join(f"{key}={value}\n" for key, value in lines.items()) for name, lines in files.items()}
    java = "-Xmx2G -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256M -Djdk.attach.allowAttachSelf=true"
    return texts | {"jvm.config": java.replace(" ", "\n") + "\n"}


@contextmanager
def server(engine):
    """The URL of a server whose schemas may be replaced."""
    if url := os.environ.get(VARIABLES[engine]):
        yield url
    else:
        with {"postgres": postgres, "trino": trino}[engine]() as url:
            yield url


def execute(url, *statements):
    """With the engine's own client and no gate. Gives the last statement's rows."""
    if url.startswith("trino"):
        from trino.dbapi import connect

        place = urlsplit(url)
        connection = connect(place.hostname, place.port, place.username, catalog=place.path[1:], timezone="UTC")
    else:
        from psycopg import connect

        connection = connect(url, autocommit=True, options="-c timezone=UTC")
    with connection:
        for sql in statements:
            cursor = connection.cursor().execute(sql)
            rows = cursor.fetchall() if cursor.description else []
    return [list(row) for row in rows]


if __name__ == "__main__":
    with server("postgres") as postgres_url, server("trino") as trino_url:
        urls = {VARIABLES["postgres"]: postgres_url, VARIABLES["trino"]: trino_url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls, check=False).returncode)
