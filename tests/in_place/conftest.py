import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from addm_pipeline import Project
from tests.helpers import build, write
from tests.servers import execute

ROWS = 60_000
NUMBERS = {
    "postgres": f"generate_series(1, {ROWS}) AS t(i)",
    "trino": f"""(SELECT a * 1000 + b AS i
        FROM UNNEST(sequence(0, {ROWS // 1000 - 1})) AS x(a), UNNEST(sequence(1, 1000)) AS y(b)) AS t""",
}
# Each fault of `rides` is on too few rows for its sample of 1,000 to show.
TABLES = {
    "drivers": """SELECT i AS driver_id, 'Driver ' || CAST(i AS varchar) AS name, 31000 + i AS pay, 20 + i % 9 AS age
        FROM {numbers} WHERE i <= 40""",
    "rides": """SELECT CASE WHEN i = 777 THEN 776 ELSE i END AS ride_id,
            CASE WHEN i % 20000 = 9 THEN 99 ELSE 1 + i % 40 END AS driver_id,
            CASE WHEN i % 30000 = 5 THEN 'ISK' ELSE 'EUR' END AS currency,
            CAST(4 + i % 9001 / 100.0 AS decimal(9, 2)) AS fare,
            CASE WHEN i % 15000 = 1 THEN -999 ELSE 1 + i % 4 END AS passengers,
            CASE WHEN i = 31 THEN CAST('NaN' AS double precision) ELSE i * 0.37 END AS odometer_km,
            CASE WHEN i % 25000 = 3 THEN 'cancelled' ELSE 'done' END AS status,
            CAST('2024-01-01' AS date) + INTERVAL '1' DAY * (i % 300) AS ridden_on
        FROM {numbers}""",
    "shifts": "SELECT i AS shift_id, 1 + i % 30 AS driver_id, 4 + i % 5 AS hours FROM {numbers} WHERE i <= 100",
    "ledger": "SELECT 1 AS secret",
}
SOURCE = "url_env: FLEET_URL, in_place: true, include: fleet.*, exclude: [ledger, drivers.pay], sample_rows: 1000"
STAGES = ("column_entropy", "relationships", "declared_rules")


@dataclass
class Fleet:
    dialect: str
    url: str
    root: Path

    def execute(self, *statements):
        return execute(self.url, *statements)

    def project(self, root, files=None, source="", settings=""):
        """A project of its own, which starts from the shared one's kept results."""
        shutil.copytree(self.root, root, symlinks=True, dirs_exist_ok=True)
        return write(root, {"addm.yaml": f"sources: [{{{SOURCE}, {source}}}]\n{settings}"} | (files or {}))


@pytest.fixture(scope="session")
def fleet(engine, tmp_path_factory):
    dialect, url = engine
    execute(url, "CREATE SCHEMA IF NOT EXISTS fleet")
    for name, rows in TABLES.items():
        rows = rows.format(numbers=NUMBERS[dialect])
        execute(url, f"DROP TABLE IF EXISTS fleet.{name}", f"CREATE TABLE fleet.{name} AS {rows}")
    root = write(tmp_path_factory.mktemp("fleet"), {"addm.yaml": f"sources: [{{{SOURCE}}}]"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FLEET_URL", url)
        build(root)
        yield Fleet(dialect, url, root)


@pytest.fixture(scope="session")
def gate(fleet):
    with Project(fleet.root) as project:
        yield project


@pytest.fixture
def statements(monkeypatch):
    """The SQL that the engines send from now on, as it leaves us."""
    from addm_pipeline.engines.postgres.engine import PostgresSession
    from addm_pipeline.engines.trino.engine import TrinoSession

    sent = []
    for session in (PostgresSession, TrinoSession):

        def start(self, sql, seconds, send=session._start):
            sent.append(sql)
            return send(self, sql, seconds)

        monkeypatch.setattr(session, "_start", start)
    return sent
