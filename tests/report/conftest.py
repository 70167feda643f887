import shutil

import duckdb
import pytest

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.gate.gate import Gate
from tests.helpers import REPOSITORY, write
from tests.report.projects import BREAKOUT, HOSTILE_NAMES, MARKUP, refresh


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """Part of the sample, after some answers, a change for the worse, a broken source and a wrong rule."""
    root = tmp_path_factory.mktemp("shop")
    (root / "data").mkdir()
    for table in ("orders", "customers", "regions", "invoices", "fees", "entities", "reviews", "judgments"):
        shutil.copy(REPOSITORY / f"data/{table}.csv", root / "data")
    for folder in ("policies/G1/allergy", "libraries"):
        shutil.copytree(REPOSITORY / folder, root / folder)
    write(root, {"data/returns.csv": "return_id,region_id\n1,1\n2,2\n3,2\n4,3\n", "data/stock.csv": "sku,units\nA,1\n"})
    refresh(root)
    with Gate(root) as gate:
        for sql in (
            "SELECT sum(fee_amount) FROM fees",
            "SELECT avg(fee_amount) FROM fees",
            "SELECT count(*) FROM orders",
        ):
            gate.query(sql)
    changes = {
        "data/returns.csv": "return_id,region_id\n1,1\n2,2\n3,2\n4,77\n",
        "data/broken.parquet": b"not parquet",
        "rules.yaml": "rules: [{table: orders, key: [customer_id]}, {column: fees.gone, unit: EUR}]",
        "policies/G1/allergy/V9.yaml": "policy_id: [",
    }
    refresh(write(root, changes))
    return root


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """Markup in the names of the project, its tables and columns, and in values that the evidence quotes."""
    root = tmp_path_factory.mktemp("hostile") / MARKUP
    (root / "data").mkdir(parents=True)
    with duckdb.connect(root / "data/names.duckdb") as database:
        database.execute(f"CREATE TABLE {identifier(BREAKOUT)} AS SELECT 'k' || i AS shelf_code FROM range(5) t(i)")
        gaps = ", ".join(
            f"nullif(i % 2, 0) * i * 1.5 AS {identifier(name)}" for name in [*HOSTILE_NAMES, "a\x1b[31m\u202eb"]
        )
        database.execute(f"""
            CREATE TABLE {identifier(MARKUP)} AS
            SELECT i AS id, CASE WHEN i = 0 THEN {literal(MARKUP)} ELSE 'k' || i % 5 END AS shelf_code, {gaps}
            FROM range(40) t(i)
        """)
    refresh(root)
    return root
