"""The verdicts of the three example projects on many items, against hand-written SQL for the same rules.

python benchmarks/rule_sets.py [ITEMS ...]

Both sides open a connection, read the same Parquet files and write one verdict for each entity to Parquet. Ours is the
whole `verdicts` asset with nothing kept from an earlier run. Each figure is the best of several runs.
"""

import shutil
import sys
import time
import uuid
from collections.abc import Callable
from pathlib import Path

import duckdb
from harness import scratch_project

from addm_pipeline.common.sql import literal
from addm_pipeline.config.settings import load_settings
from addm_pipeline.pipeline import STAGES
from addm_pipeline.scaffold import make_project
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.manifest import Manifest
from addm_pipeline.store.run import Run

ITEMS_PER_ENTITY, REPEATS = 50, 4
MOMENT = "TIMESTAMP '2026-01-20' - to_seconds((hash(i, 'at') % (86400 * 450))::BIGINT) AS happened_at"
AGE = "DATE '2026-01-01' - happened_at::DATE"

# For each example: its entities, its items, and the rules by hand. {owner} picks an item's entity.
EXAMPLES = {
    "sellers": {
        "sellers": "'e' || i AS seller_id, ['new', 'verified', 'unverified'][i % 3 + 1] AS tier",
        "sales": f"""
            i AS sale_id, {{owner}} AS seller_id, 'b' || hash(i, 'buyer') % 50000 AS buyer_id, {MOMENT},
            hash(i, 'defect') % 25 = 0 AS defect, greatest((hash(i, 'late') % 40)::INTEGER - 34, 0) AS days_late,
            (hash(i, 'amount') % 30000 / 100)::DECIMAL(9, 2) AS amount_eur""",
    },
    "strikes": {
        "channels": "'e' || i AS channel_id",
        "violations": f"""
            i AS violation_id, {{owner}} AS channel_id, {MOMENT},
            if(hash(i, 'severe') % 100 = 0, 'severe', 'minor') AS severity, hash(i, 'appeal') % 5 = 0 AS overturned""",
    },
    "cold_chain": {
        "fridges": "'e' || i AS fridge_id",
        "readings": f"""
            i AS reading_id, {{owner}} AS fridge_id, {MOMENT}, (hash(i, 't') % 120)::INTEGER / 10 - 1 AS temperature_c,
            (hash(i, 'h') % 50 + 40)::INTEGER AS humidity, (hash(i, 'd') % 32)::INTEGER AS door_minutes""",
    },
}
BY_HAND = {
    "sellers": """
        SELECT seller_id, CASE
            WHEN defects * 100 > sales * 2 AND buyers >= 4 THEN 'Below Standard'
            WHEN tier <> 'new' AND sales >= 20 AND late * 10 > sales THEN 'Below Standard'
            WHEN tier = 'verified' AND sales >= 100 AND amount >= 5000 AND defects * 200 <= sales THEN 'Top Rated'
            ELSE 'Standard' END
        FROM {sellers} LEFT JOIN (
            SELECT seller_id, count(*) AS sales, count(*) FILTER (defect) AS defects, sum(amount_eur) AS amount,
                count(DISTINCT buyer_id) FILTER (defect) AS buyers, count(*) FILTER (days_late > 2) AS late
            FROM {sales} WHERE happened_at >= '2025-01-01' AND happened_at < '2026-01-02' GROUP BY seller_id
        ) USING (seller_id)""",
    "strikes": f"""
        SELECT channel_id, CASE
            WHEN is_out THEN 'Terminated' WHEN live >= 2 THEN 'Restricted' WHEN live = 1 THEN 'Warned' ELSE 'Good' END
        FROM {{channels}} LEFT JOIN (
            SELECT channel_id, bool_or(severity = 'severe' OR span <= 90) AS is_out, count(*) FILTER (age <= 90) AS live
            FROM (
                SELECT channel_id, severity, {AGE} AS age,
                    age - lag(age, 2) OVER (PARTITION BY channel_id ORDER BY age) AS span
                FROM {{violations}} WHERE NOT overturned AND happened_at < '2026-01-02'
            ) GROUP BY channel_id
        ) USING (channel_id)""",
    "cold_chain": """
        SELECT fridge_id, CASE WHEN t + h + d >= 4 OR 3 IN (t, d) THEN 'Urgent' WHEN t + h + d >= 2 THEN 'Watch'
            ELSE 'Routine' END
        FROM {fridges} LEFT JOIN (
            SELECT fridge_id,
                CASE WHEN temperature_c NOT BETWEEN 0 AND 10 THEN 3 WHEN temperature_c NOT BETWEEN 2 AND 8 THEN 1
                    ELSE 0 END AS t,
                (humidity >= 75)::INTEGER + (humidity >= 85)::INTEGER AS h,
                (door_minutes >= 5)::INTEGER + (door_minutes >= 15)::INTEGER + (door_minutes >= 30)::INTEGER AS d
            FROM (
                SELECT fridge_id, unnest(arg_max(struct_pack(temperature_c, humidity, door_minutes), happened_at))
                FROM {readings} WHERE happened_at < '2026-01-02' GROUP BY fridge_id
            )
        ) USING (fridge_id)""",
}


def make_example(project: Path, name: str, items: int) -> None:
    make_project(project, sample=False, example=name)
    shutil.rmtree(project / "data")
    (project / "data").mkdir()
    entities = items // ITEMS_PER_ENTITY
    with duckdb.connect() as connection:
        for (table, columns), rows in zip(EXAMPLES[name].items(), (entities, items), strict=True):
            select = "SELECT " + columns.format(owner=f"'e' || hash(i) % {entities}")
            file = literal(project / "data" / f"{table}.parquet")
            connection.execute(f"COPY ({select} FROM range({rows}) AS numbers(i)) TO {file}")


def materialize(run: Run, asset: str) -> Manifest:
    stage = next(stage for stage in STAGES if stage.name == asset)
    with stage.start(run, load_settings(run.layout.root)) as build:
        return stage.materialize(build)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def measure(project: Path, name: str) -> str:
    run = Run(Layout(project), uuid.uuid4().hex)
    for asset in ("source_tables", "term_libraries", "resolved_policies", "judgments"):
        materialize(run, asset)
    tables = {table: run.parquet(entry["file"]) for table, entry in run.manifest("source_tables").entries.items()}
    floor = literal(project / "by_hand.parquet")

    def by_hand() -> None:
        with duckdb.connect() as connection:
            connection.execute(f"COPY ({BY_HAND[name].format(**tables)}) TO {floor}")

    ours, theirs = [], []
    for _ in range(REPEATS):
        for kept_result in run.layout.objects.glob("*.json"):
            kept_result.unlink()
        ours.append(timed(lambda: materialize(run, "verdicts")))
        theirs.append(timed(by_hand))
    verdicts = run.parquet(run.manifest("verdicts").entries[f"{name}_V1"]["file"])
    if duckdb.sql(f"FROM {floor} EXCEPT SELECT entity_id, verdict FROM {verdicts}").fetchall():
        sys.exit(f"The verdicts of {name} differ from the hand-written ones.")
    (wall, cpu), (floor_wall, floor_cpu) = (map(min, zip(*times, strict=True)) for times in (ours, theirs))
    history = timed(lambda: materialize(run, "verdict_history"))
    return (
        f"{wall:.2f} s ({cpu:.2f} CPU), by hand {floor_wall:.2f} s ({floor_cpu:.2f} CPU): "
        f"{wall / floor_wall:.1f} times ({cpu / floor_cpu:.1f} in CPU). "
        f"Recording every first verdict: {history[0]:.2f} s ({history[1]:.2f} CPU)"
    )


def main() -> None:
    for items in map(int, sys.argv[1:] or ["250000", "1000000"]):
        for name in EXAMPLES:
            with scratch_project() as project:
                make_example(project, name, items)
                print(f"{name}, {items:,} items: {measure(project, name)}", flush=True)


if __name__ == "__main__":
    main()
