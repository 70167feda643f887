"""The real UI and daemon."""

import contextlib
import shutil
import signal
from functools import partial

import duckdb
import pytest

from addm_pipeline.resources.instance import open_instance
from addm_pipeline.store.layout import Layout
from tests.helpers import ADDM, build, eventually, free_port, running, select, write


def found(root, sql):
    with contextlib.suppress(duckdb.Error):
        return select(root, sql)


def test_edits_reach_the_warehouse_with_no_click(root):
    write(root, {"addm.yaml": "execution: {sensor_seconds: 1}"})
    build(root)
    as_a_background_job = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with running(ADDM, "-C", root, "ui", "--port", free_port(), preexec_fn=as_a_background_job) as ui:
        terms = root / "libraries/terms/allergy.yaml"
        terms.write_text(terms.read_text().replace("Incident Severity", "Gravity of the Reaction"))
        eventually(lambda: found(root, "FROM meta.prompts WHERE prompt LIKE '%Gravity of the Reaction%'"))
        write(root, {"data/visits.csv": "id,guests\n1,4\n2,\n"})
        eventually(lambda: found(root, "FROM meta.column_profiles WHERE table_name = 'visits'"))
    assert ui.returncode == 0
    with open_instance(Layout(root)) as instance:
        sensors = [run.tags["dagster/sensor_name"] for run in instance.get_runs(ascending=True)]
    assert sensors == ["policies_changed", "data_changed"]


@pytest.mark.service
def test_materializing_from_the_browser_publishes(root):
    from playwright.sync_api import sync_playwright

    write(root, {"addm.yaml": "execution: {sensor_seconds: 3600}"})
    port = free_port()
    with running(ADDM, "-C", root, "ui", "--port", port, stdout=-1) as ui, sync_playwright() as playwright:
        assert b"Dagster is at" in ui.stdout.readline()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/assets/source_tables")
        page.get_by_role("button", name="Materialize").first.click(timeout=120_000)
        assert eventually(lambda: found(root, "SELECT count(*) FROM sales")) == [(3,)]
