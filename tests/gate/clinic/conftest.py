import shutil
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest

from addm_pipeline.config.settings import Settings
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.gate.inspection import Inspector
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.helpers import build


@dataclass
class Warehouse:
    generation: Generation
    sandbox: Sandbox

    def inspect(self, sql, question=None, rules=(), **settings):
        inspector = Inspector(self.generation, [parse_rule(rule) for rule in rules], Settings(**settings))
        return inspector.inspect(sql, self.sandbox, question)

    def rows(self, sql):
        return self.sandbox.run(sql).rows

    def value(self, sql):
        return self.rows(sql)[0][0]


@pytest.fixture(scope="session")
def open_warehouse():
    opened = []

    def open_(root):
        generation = current_generation(Layout(root.resolve()))
        opened.append(Sandbox(generation, Settings().limits))
        return Warehouse(generation, opened[-1])

    yield open_
    for sandbox in opened:
        sandbox.close()


@pytest.fixture(scope="session")
def clinic(tmp_path_factory, open_warehouse):
    root = tmp_path_factory.mktemp("clinic")
    (root / "data").mkdir()
    with duckdb.connect() as connection:
        for script in sorted(Path(__file__).parent.glob("tables/*.sql")):
            connection.execute(script.read_text())
        for (table,) in connection.execute("SHOW TABLES").fetchall():
            connection.table(table).write_csv(str(root / "data" / f"{table}.csv"))
    for file in Path(__file__).parent.glob("tables/*.csv"):  # those that no CSV writer would give
        shutil.copy(file, root / "data")
    build(root, "column_entropy", "relationships", "declared_rules")
    return open_warehouse(root)
