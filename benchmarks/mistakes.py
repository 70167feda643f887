"""How many wrong queries the gate catches, and how many right ones it interrupts.

python -m benchmarks.mistakes [planted | independent] [--seed 1] [--shapes 3] [--misses]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import yaml

from addm_pipeline import Project
from benchmarks.harness import refresh, scratch_project
from benchmarks.planted.generator import SCHEMAS, Case, cases
from benchmarks.planted.scoring import exported, outcomes

INDEPENDENT = Path(__file__).with_name("independent")
MEASURES = ("wrong caught", "wrong stopped", "wrong fixed", "right stopped", "right doubted")


def planted(seed: int, shapes: int) -> Iterator[tuple[str, list[Case]]]:
    for number, schema in enumerate(SCHEMAS.values()):
        yield schema.script, list(cases(schema, seed + number, shapes))


def independent() -> Iterator[tuple[str, list[Case]]]:
    """Schemas and queries that a model wrote with no sight of the checks."""
    for script in sorted(INDEPENDENT.glob("*.sql")):
        entries = yaml.safe_load(script.with_suffix(".yaml").read_text(encoding="utf-8"))
        yield script.read_text(encoding="utf-8"), [Case(**entry) for entry in entries]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=("planted", "independent"), nargs="?", default="planted")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shapes", type=int, default=3, help="of each planted mistake, in each schema")
    parser.add_argument("--misses", action="store_true", help="list the mistakes missed, and the false alarms")
    arguments = parser.parse_args()
    hits: Counter[tuple[str, str]] = Counter()
    tries: Counter[tuple[str, str]] = Counter()
    databases = planted(arguments.seed, arguments.shapes) if arguments.source == "planted" else independent()
    for script, its_cases in databases:
        with scratch_project() as root, exported(script, root) as plain:
            refresh(root)
            with Project(root) as project:
                for case in its_cases:
                    found = outcomes(project, plain, case)
                    for family in (case.family, "all"):
                        tries.update((family, measure) for measure in found)
                        hits.update((family, measure) for measure in found if found[measure])
                    if arguments.misses and not found.get("wrong caught", True):
                        print(f"missed: {case.question or ''} {case.wrong}")
                    if arguments.misses and found["right stopped"]:
                        print(f"stopped: {case.question or ''} {case.right}")
    print(f"{'':28}", *(f"{measure:>14}" for measure in MEASURES))
    for family in sorted({family for family, _ in tries}, key=lambda family: (family == "all", family)):
        print(f"{family:28}", *(f"{f'{hits[family, name]}/{tries[family, name]}':>14}" for name in MEASURES))


if __name__ == "__main__":
    main()
