"""Times `addm lint` on a project of many small models, which real dbt compiles: python benchmarks/lint.py"""

import argparse
import os
import resource
import shutil
import subprocess
from pathlib import Path

from harness import TOOLS, refresh, scratch_project, seconds

REPOSITORY = Path(__file__).parent.parent
# Each model is one of these with a number of its own. The last has a mistake, so a repair is worked out too.
SHAPES = (
    "select delivery_id, fee + NUMBER as fee\nfrom {{ ref('fct_deliveries') }}\nwhere status = 'accepted'",
    "select d.delivery_id, sum(l.amount_eur) * NUMBER as amount_eur\nfrom {{ ref('stg_deliveries') }} d\n"
    "join {{ ref('stg_lines') }} l using (delivery_id)\ngroup by 1",
    "select d.delivery_id, c.town, row_number() over (partition by c.town order by d.delivered_on) + NUMBER as place\n"
    "from {{ ref('fct_deliveries') }} d\njoin {{ ref('cafes') }} c on c.cafe_id = d.recipient",
    "select d.delivery_id, sum(d.fee) + NUMBER as fee\nfrom {{ ref('fct_deliveries') }} d\n"
    "join {{ ref('delivery_lines') }} l using (delivery_id)\ngroup by 1",
)


def add_models(project: Path, count: int) -> None:
    """Each has a key to keep."""
    schema = ["models:"]
    for number in range(count):
        (project / f"models/m{number}.sql").write_text(SHAPES[number % len(SHAPES)].replace("NUMBER", str(number + 1)))
        schema.append(f"  - {{name: m{number}, columns: [{{name: delivery_id, data_tests: [unique]}}]}}")
    (project / "models/generated.yml").write_text("\n".join(schema))


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=200, help="How many to add to the project's own five.")
    parser.add_argument("--dbt", type=Path, default=REPOSITORY / ".venv-dbt/bin/dbt")
    options = parser.parse_args()
    with scratch_project() as project:

        def dbt(*arguments: str) -> None:
            subprocess.run([options.dbt, *arguments], cwd=project, env=os.environ | {"DO_NOT_TRACK": "1"}, check=True)

        shutil.copytree(REPOSITORY / "tests/lint/bakery", project, dirs_exist_ok=True)
        dbt("build", "--quiet")
        refresh(project)
        add_models(project, options.models)
        dbt("compile", "--quiet", "--select", "resource_type:model")
        outputs, started = [], cpu_seconds()
        command = [TOOLS / "addm", "-C", project, "lint"]
        wall = seconds(lambda: outputs.append(subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout))
        print(outputs[0].splitlines()[-1], f"{wall:.1f} s, {cpu_seconds() - started:.1f} s of CPU time.")


if __name__ == "__main__":
    main()
