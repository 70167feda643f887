"""A small project with one of each trouble that the loop has to deal with."""

import functools
import shutil
import tempfile
from pathlib import Path

from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.helpers import build, write

ASSETS = ("column_entropy", "declared_rules", "relationships")


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


FILES = {
    "data/districts.csv": "district_id,district_name\n1,Ridge\n2,Shore\n3,Plain\n",
    "data/growers.csv": csv("grower_id,grower_name,district_id", ((n, f"Farm {n}", n % 3 + 1) for n in range(1, 13))),
    # A harvest reaches a district through its grower, and also directly.
    "data/harvests.csv": csv(
        "harvest_id,grower_id,packing_district_id,weight_kg,sugar_brix",
        ((100 + n, n % 12 + 1, n // 7 % 3 + 1, 200 + n * 7 % 90, "" if n % 3 == 0 else 10 + n % 7) for n in range(60)),
    ),
    "data/sales.csv": csv(
        "sale_id,amount,currency", ((n, f"{100 + n}.50", ("EUR", "CHF", "NOK")[n % 3]) for n in range(1, 31))
    ),
    "data/rates.csv": "currency,rate\nEUR,1\nCHF,1.05\nNOK,0.09\n",
    "data/levies.csv": csv("levy_id,fee_amount", ((n, f"{20 + n * 3}.25") for n in range(1, 21))),
    "data/cold_store.csv": csv(
        "reading_id,temperature_c", ((n, -999 if n % 20 == 0 else f"{2 + n % 5}.{n % 7}") for n in range(1, 61))
    ),
}

BY_DISTRICT = """SELECT district_name, sum(weight_kg) AS kg
FROM harvests JOIN growers USING (grower_id) JOIN districts USING (district_id) GROUP BY 1 ORDER BY 1"""
QUESTION = "How much was harvested in each district?"
PLAIN = "SELECT count(*) AS growers FROM growers"
NO_CURRENCY = "SELECT sum(fee_amount) FROM levies"
MIXED_CURRENCIES = "SELECT sum(amount) FROM sales"
MANY_NULLS = "SELECT avg(sugar_brix) FROM harvests"
SENTINEL = "SELECT avg(temperature_c) FROM cold_store"


@functools.cache
def _built():
    folder = tempfile.TemporaryDirectory()
    build(write(Path(folder.name), FILES), *ASSETS)
    return folder


def make(root):
    """A refreshed copy with an empty journal."""
    shutil.copytree(_built().name, root, symlinks=True, dirs_exist_ok=True)
    current_generation(Layout(root.resolve()))
    return root
