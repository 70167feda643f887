"""Stores a small, used project with a release's own code, for every later version to open.

    git archive RELEASE | tar -x -C EMPTY_FOLDER
    PYTHONPATH=EMPTY_FOLDER python tests/releases/store_project.py tests/releases/VERSION

What is stored is never edited or made again: it stands for what users have on their disks.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from addm_pipeline import Project

TERMS = """\
STATE:
  name: State
  values: [{id: whole, label: Whole}, {id: lost, label: Lost}]
"""
POLICY = """\
policy_id: parcels_V0
overview: {title: Courier Reliability}
normative:
  terms: [{ref: "parcels:STATE"}]
  decision:
    verdicts: [Keep, Drop]
    rules:
      - {verdict: Drop, conditions: [{exists: {state: lost}}]}
      - {verdict: Keep, default: true}
"""
RULES = """\
version: 1
rules:
  # The till records what the customer paid.
  - {column: orders.total_eur, unit: EUR}
"""


def csv(header, rows):
    return "".join(f"{line}\n" for line in [header, *rows])


FILES = {
    "addm.yaml": "version: 1\nbehavior: {material_change: 0.02}\nevidence: {as_of: 2026-01-01}\n",
    "rules.yaml": RULES,
    # 12 orders of 10 to 120, which add up to 780. The even ones have two items, so a join gives 1,200.
    "data/orders.csv": csv("order_id,total_eur", [f"{n},{n * 10}.00" for n in range(1, 13)]),
    "data/order_items.csv": csv(
        "item_id,order_id", [f"{100 + row},{n}" for row, n in enumerate([*range(1, 13), *range(2, 13, 2)])]
    ),
    # 18 readings that average 4, and two stand-ins for a missing one.
    "data/readings.csv": csv(
        "reading_id,temperature_c", [f"{n},{3 + n % 3 if n <= 18 else -999}" for n in range(1, 21)]
    ),
    "data/fees.csv": "fee_id,fee_amount\n1,10.50\n2,4.25\n3,7.25\n",
    "data/budget.csv": "supplier,cost_eur\nAlder,100\nBirch,250\nCedar,50\nTotal,400\n",
    "libraries/terms/parcels.yaml": TERMS,
    "policies/parcels/V0.yaml": POLICY,
    "data/entities.csv": "entity_id,name\na,Amber Vans\nb,Blue Bicycles\n",
    "data/reviews.csv": "review_id,entity_id,date,text\n1,a,2025-01-05,It never came.\n2,b,2025-02-05,All good.\n",
    "data/judgments.csv": "review_id,topic,term,value,judge\n1,parcels,state,lost,desk\n2,parcels,state,whole,desk\n",
}
FAN_OUT = "SELECT sum(total_eur) FROM orders JOIN order_items USING (order_id)"


def use(project):
    """The ids of the executions, by what became of each."""
    project.refresh()
    promoted = project.query("SELECT sum(fee_amount) FROM fees").execution_id
    project.feedback(promoted, "accept")
    project.promote(f"{promoted}-a1", "CHF", "Billed from Basel")
    waived = project.query("SELECT sum(cost_eur) FROM budget").execution_id
    project.waive(f"{waived}-f1", "Total is a supplier")
    chosen = project.choose(project.query(FAN_OUT).execution_id, "1b").execution_id
    project.refresh()
    # These two are in the journal only, and their questions stay open.
    fan_out = project.query(FAN_OUT, question="What did we sell?")
    sentinel = project.query("SELECT avg(temperature_c) FROM readings")
    assert (fan_out.action, sentinel.action) == ("clarify", "clarify")
    ids = {"promoted": promoted, "waived": waived, "chosen": chosen}
    return ids | {"open_fan_out": fan_out.execution_id, "open_sentinel": sentinel.execution_id}


def keep(root, target):
    """Leaves out what names the machine. A project that has moved makes its catalogs again, as this one will."""
    pointer = json.loads((root / "warehouse/current.json").read_text())
    for generation in (root / "warehouse/generations").iterdir():
        if generation.name != str(pointer["generation"]):
            shutil.rmtree(generation)
    for kept_result in (root / "warehouse/objects").glob("*.json"):  # of use to the same code only
        kept_result.unlink()
    shutil.copytree(root, target, ignore=shutil.ignore_patterns("*.duckdb", "*.lock", "dagster", "runs", "private"))
    (target / "warehouse/current.json").write_text(json.dumps(pointer | {"root": "/shop"}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, text in FILES.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        project = Project(root, user_id="analyst")
        (root / "executions.json").write_text(json.dumps(use(project), indent=2) + "\n")
        project.close()
        keep(root, Path(sys.argv[1]))
