import os
import time

import dagster as dg
import pytest

from addm_pipeline import Project
from addm_pipeline.assets import sensors
from addm_pipeline.definitions import build_definitions
from addm_pipeline.store.objects import hash_file
from tests.helpers import build, write


class Daemon:
    """Ticks the sensors as Dagster's daemon does, keeping their cursors."""

    def __init__(self, root):
        self.definitions, self.cursors, self.causes = build_definitions(root), {}, []

    def tick(self):
        requested = {}
        for sensor in self.definitions.sensors:
            with dg.build_sensor_context(cursor=self.cursors.get(sensor.name), definitions=self.definitions) as context:
                result = sensor.evaluate_tick(context)
            self.cursors[sensor.name] = result.cursor
            for request in result.run_requests:
                requested[sensor.name] = {key.path[-1] for key in request.asset_selection}
                self.causes.append(request.tags["addm/changed"])
        return requested

    def settle(self):
        return self.tick() | self.tick()


@pytest.fixture
def daemon(root, refreshed):
    daemon = Daemon(root)
    assert daemon.settle() == {}
    return daemon


def append(path, text):
    path.write_text(path.read_text() + text)


def test_a_new_project_is_built_whole_and_once(root):
    daemon = Daemon(root)
    assert daemon.settle() == {"data_changed": {asset.key.path[-1] for asset in daemon.definitions.assets}}
    assert daemon.causes == ["first build"]


def test_each_change_requests_only_what_it_affects(root, daemon):
    def requested_after(change):
        change()
        ((sensor, assets),) = daemon.settle().items()
        build(root)
        assert {"lineage", "warehouse"} <= assets
        return sensor, assets & {"source_tables", "column_entropy", "rendered_prompts", "assumption_log"}

    term_file, rules = root / "libraries/terms/allergy.yaml", "rules: [{column: sales.amount, missing: [-1]}]"
    assert requested_after(lambda: append(term_file, "# edited\n")) == ("policies_changed", {"rendered_prompts"})
    assert requested_after(lambda: write(root, {"rules.yaml": rules})) == ("data_changed", {"column_entropy"})
    assert requested_after(lambda: Project(root).query("SELECT 1")) == ("journal_changed", {"assumption_log"})
    assert requested_after((root / "data/sales.csv").unlink) == (
        "data_changed",
        {"source_tables", "column_entropy", "assumption_log"},
    )
    assert daemon.causes == [
        "libraries/terms/allergy.yaml (edited)",
        "rules.yaml (new)",
        "journal",
        "data/sales.csv (removed)",
    ]


def test_a_touch_or_a_comment_in_the_settings_starts_nothing(root, daemon):
    for path in (root / "data/sales.csv", root / "policies/G1/allergy/V0.yaml"):
        os.utime(path)
    write(root, {"addm.yaml": "# a comment"})
    assert daemon.settle() == {}


def test_a_file_that_is_still_growing_is_waited_for(root, daemon):
    for row in range(4, 7):
        append(root / "data/sales.csv", f"{row},1,EUR\n")
        assert daemon.tick() == {}
    assert list(daemon.tick()) == ["data_changed"]


def test_a_change_is_requested_once_and_again_later_if_no_run_settled_it(root, daemon, monkeypatch):
    append(root / "data/sales.csv", "4,1,EUR\n")
    assert daemon.settle()
    assert daemon.settle() == {}
    later = time.time() + sensors.FIRST_RETRY_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert list(daemon.tick()) == ["data_changed"]


def test_broken_settings_fail_every_sensors_tick_until_they_are_mended(root, daemon):
    write(root, {"addm.yaml": "shedule: x", "data/new.csv": "a\n1\n"})
    for sensor in daemon.definitions.sensors:
        with pytest.raises(dg.Failure, match=r"addm\.yaml:1: Unknown key 'shedule'"):
            sensor.evaluate_tick(dg.build_sensor_context(definitions=daemon.definitions))
    (root / "addm.yaml").unlink()
    assert list(daemon.settle()) == ["data_changed"]


def test_a_file_too_slow_to_hash_in_a_tick_is_left_to_a_run(root, daemon, monkeypatch):
    sales, an_hour_ago = root / "data/sales.csv", time.time() - 3600
    read = []
    monkeypatch.setattr("addm_pipeline.store.build.hash_file", lambda path: read.append(path) or hash_file(path))
    for limit in ("LARGEST_HASHED_BYTES", "HASHING_SECONDS"):
        with monkeypatch.context() as patch:
            patch.setattr(sensors, limit, 0)
            read.clear()
            os.utime(sales, (an_hour_ago, an_hour_ago))
            assert "data_changed" in daemon.settle()
            assert sales not in read
            build(root, "source_tables")
            assert "data_changed" not in daemon.settle()
            assert read.count(sales) == 1
