import shutil

import duckdb
import pytest

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.gate.gate import Gate
from addm_pipeline.scaffold import make_project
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
    judgments = (root / "data/judgments.csv").read_text(encoding="utf-8")
    changes = {
        "data/judgments.csv": judgments + "r01,allergy,incident_severity,awful,stray,\n",
        "data/returns.csv": "return_id,region_id\n1,1\n2,2\n3,2\n4,77\n",
        "data/broken.parquet": b"not parquet",
        "rules.yaml": "rules: [{table: orders, key: [customer_id]}, {column: fees.gone, unit: EUR}]",
        "policies/G1/allergy/V9.yaml": "policy_id: [",
    }
    refresh(write(root, changes))
    return root


@pytest.fixture(scope="session")
def market(tmp_path_factory):
    """150 sellers under one policy, with the gate's questions, watched queries and each kind of warning.

    Every tenth seller has four defects. Seller 12 is among the last of the others, and has markup for a name.
    """
    root = tmp_path_factory.mktemp("market")
    make_project(root, False, False, "sellers")
    names = {12: f'{MARKUP}"></details>', 99: "Café Zoë"}
    sellers = [
        '{},"{}",verified'.format(seller, names.get(seller, f"Stall {seller}").replace('"', '""'))
        for seller in range(1, 151)
    ]
    sales = [
        f"{seller * 10 + buyer},{seller},b{buyer},2025-06-0{buyer + 1},{seller % 10 == 0},0,20"
        for seller in range(1, 151)
        for buyer in range(1 if seller == 12 else 4)
    ]
    air = [
        f"{hour},-200,-200,-200" if hour % 5 == 0 else f"{hour},{hour + 1},{hour + 3},{hour * 2}" for hour in range(40)
    ]
    files = {
        "data/sellers.csv": "\n".join(["seller_id,name,tier", *sellers]),
        "data/sales.csv": "\n".join(["sale_id,seller_id,buyer_id,happened_at,defect,days_late,amount_eur", *sales]),
        "data/air.csv": "\n".join(["reading_id,ozone,CO(GT),no2", *air[:9], f"1,2,3,4,{MARKUP}", *air[9:]]),
        "data/gifts.csv": "gift_id,amount,currency,day\n1,10,EUR,01/02/2024\n2,700,JPY,03/04/2024\n3,5,EUR,05/06/2024",
        "queries/ozone.sql": "-- The daily figure\nSELECT avg(ozone) FROM air",
    }
    refresh(write(root, files | {f"data/scan{number}.pdf": "x" for number in range(7)}))
    with Gate(root, user_id="analyst") as gate:
        asked = gate.query("SELECT min(no2) FROM air", question=f"What was the lowest NO2? {MARKUP}")
        gate.choose(asked.execution_id, asked.questions[0].recommended)
        for options in ({}, {"fix": True}):
            gate.query("SELECT count(tier) FROM sellers JOIN sales USING (seller_id) WHERE name <> NULL", **options)
        for options in ({}, {"proceed": True}):
            gate.query("SELECT min(ozone) FROM air", **options)
        gate.query("SELECT sum(amount) FROM gifts", question="What did we give?")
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
