"""Compiling the shipped policies, and one topic's verdicts over many reviews.

python benchmarks/policies.py [REVIEWS ...]
"""

import shutil
import sys
import time
import uuid
from pathlib import Path

import duckdb
from harness import scratch_project, seconds

from addm_pipeline.common.sql import literal
from addm_pipeline.config.settings import load_settings
from addm_pipeline.pipeline import STAGES
from addm_pipeline.policy.workbench import Workbench
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import publish
from addm_pipeline.store.run import Run

REPOSITORY = Path(__file__).parent.parent
REVIEWS_PER_ENTITY = 50
ONE_DISPUTED_IN = 10
VALUES = {
    "account_type": ["firsthand"] * 5 + ["secondhand", "hypothetical"],
    "incident_severity": ["none"] * 20 + ["mild"] * 3 + ["moderate", "severe"],
    "assurance_claim": ["not_given"] * 4 + ["given"],
    "staff_response": ["accommodated", "not_described", "not_described", "refused", "dismissive"],
}
ASSETS = ("source_tables", "term_libraries", "resolved_policies", "judgments", "verdicts", "verdict_history")


def render_all() -> int:
    bench = Workbench(REPOSITORY)
    return len([bench.prompt(policy) for policy in bench.loaded.policies.values()])


def make_evidence(project: Path, reviews: int) -> None:
    """Four votes a review, and two more on the severity of one review in ten."""

    def votes(term: str, judge: str, step: int = 1) -> str:
        value = f"{literal(VALUES[term])}[(hash(i::VARCHAR || '{term}{judge}') % {len(VALUES[term])})::INTEGER + 1]"
        columns = f"'r' || i AS review_id, 'allergy' AS topic, '{term}' AS term, {value} AS value, '{judge}' AS judge"
        return f"SELECT {columns} FROM range(0, {reviews}, {step}) AS numbers(i)"

    entities = reviews // REVIEWS_PER_ENTITY
    more_votes = [votes("incident_severity", judge, ONE_DISPUTED_IN) for judge in "bc"]
    tables = {
        "entities": f"""
            SELECT 'e' || i AS entity_id, ['Thai', 'Pizza', 'Burgers'][i % 3 + 1] AS categories
            FROM range({entities}) AS numbers(i)""",
        "reviews": f"""
            SELECT 'r' || i AS review_id, 'e' || hash(i) % {entities} AS entity_id, 'Review ' || i AS text,
                DATE '2026-01-01' - (hash(-i) % 2500)::INTEGER AS date
            FROM range({reviews}) AS numbers(i)""",
        "judgments": " UNION ALL ".join([*(votes(term, "a") for term in VALUES), *more_votes]),
    }
    with duckdb.connect() as connection:
        for name, sql in tables.items():
            connection.execute(f"COPY ({sql}) TO {literal(project / 'data' / f'{name}.parquet')}")


def build(project: Path) -> str:
    run, times = Run(Layout(project), uuid.uuid4().hex), []
    for stage in (stage for stage in STAGES if stage.name in ASSETS):
        with stage.start(run, load_settings(project)) as started:
            wall, cpu = time.perf_counter(), time.process_time()
            stage.materialize(started)
            times.append(f"{stage.name} {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} CPU)")
    publish(run)
    return ", ".join(times[-3:])


def main() -> None:
    cpu = time.process_time()
    first = seconds(render_all)
    print(f"Load, resolve and render, first time: {first:.2f} s ({time.process_time() - cpu:.2f} CPU)")
    print(f"The same {render_all()} policies again: {seconds(render_all, repeats=5):.2f} s")
    for reviews in map(int, sys.argv[1:] or ["250000", "500000", "1000000"]):
        with scratch_project() as project:
            for folder in ("policies", "libraries"):
                shutil.copytree(REPOSITORY / folder, project / folder)
            make_evidence(project, reviews)
            print(f"{reviews:,} reviews, four policies: {build(project)}")
            print(f"  unchanged: {build(project)}")
            edited = project / "policies/G1/allergy/V3.yaml"
            edited.write_text(edited.read_text().replace("factor: 0.5", "factor: 0.6"))
            print(f"  one policy edited: {build(project)}")


if __name__ == "__main__":
    main()
