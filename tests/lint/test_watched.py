"""Files in queries/ are gated at each refresh."""

import uuid

from addm_pipeline.config.settings import load_settings
from addm_pipeline.lint.stages import STAGES
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run
from tests.helpers import build, select, write

VANS = "van_id,depot\n1,North\n2,North\n3,South\n"
FILES = {
    "data/vans.csv": VANS,
    "data/trips.csv": "trip_id,van_id,distance_km\n" + "".join(f"{trip},{trip % 3 + 1},10\n" for trip in range(1, 31)),
    "data/depots.csv": "name,bays\nEast,4\nWest,6\n",
    "queries/distance.sql": "-- All trips.\nselect sum(distance_km) as km\nfrom trips\njoin vans using (van_id);\n",
    "queries/sites/bays.sql": "select sum(bays) from depots",
    "queries/broken.sql": "select 1;\nselect\n  dept from vans",
}


def gated_again(root):
    build(root, "column_entropy", "verdicts")
    [stage] = STAGES
    with stage.start(Run(Layout(root), uuid.uuid4().hex), load_settings(root)) as started:
        stage.materialize(started)
    return started.worked_on


def test_a_query_goes_wrong_when_duplicates_arrive(tmp_path):
    root = write(tmp_path, FILES)
    generation = build(root, "watched_queries")
    assert select(root, "FROM meta.watched_queries") == [
        ("queries/broken.sql", 2, 1, 0),
        ("queries/distance.sql", 1, 0, 0),
        ("queries/sites/bays.sql", 1, 0, 0),
    ]
    [problem] = generation.manifest("watched_queries").problems
    assert problem.message == "queries/broken.sql:3: Unknown column 'dept'. Did you mean 'depot'?"
    assert ("table:vans", "query:queries/distance.sql") in generation.manifest("watched_queries").edges

    write(root, {"data/vans.csv": VANS + "3,South\n", "queries/broken.sql": "select 1"})
    assert gated_again(root) == ["queries/broken.sql", "queries/distance.sql"]
    problem, *_ = build(root, "watched_queries").manifest("watched_queries").problems
    assert problem.message.startswith("queries/distance.sql:")
    assert not problem.is_error
    columns = "file, as_written, repaired, repair_sql, diff"
    [(file, *numbers, sql, diff)] = select(root, f"SELECT {columns} FROM meta.watched_findings WHERE kind = 'fan_out'")
    assert (file, numbers) == ("queries/distance.sql", [400, 300])
    assert select(root, sql) == [(300,)]
    assert diff.startswith("--- a/queries/distance.sql")
