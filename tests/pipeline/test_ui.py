"""The real UI and daemon."""

import contextlib
import shutil
import signal
import tempfile
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import duckdb
import pytest

from addm_pipeline.resources.instance import open_instance
from addm_pipeline.store.layout import Layout
from tests.helpers import ADDM, eventually, free_port, running, select, write
from tests.ingest.test_postgres import PASSWORD, Server
from tests.model_server import ModelServer
from tests.policy.parcels import PARCELS, label


def found(root, sql):
    with contextlib.suppress(duckdb.Error):
        return select(root, sql)


@pytest.mark.slow
def test_edits_reach_the_warehouse_with_no_click(root, refreshed):
    write(root, {"addm.yaml": "execution: {sensor_seconds: 1}"})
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


@contextlib.contextmanager
def browsing(root):
    """A page of the project's UI, which must have its telemetry off and ask nothing of another host."""
    from playwright.sync_api import sync_playwright

    port, elsewhere = free_port(), []

    def stop(route):
        elsewhere.append(route.request.url)
        route.abort()

    with running(ADDM, "-C", root, "ui", "--port", port, stdout=-1) as ui, sync_playwright() as playwright:
        assert b"Dagster is at" in ui.stdout.readline()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        page = browser.new_page(base_url=f"http://127.0.0.1:{port}", viewport={"width": 1500, "height": 1400})
        page.set_default_timeout(120_000)
        page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", stop)
        assert '"telemetryEnabled":false' in "".join(page.request.get("/").text().split())
        yield page
    assert elsewhere == []


def history_holds(root, secret):
    files = [path for path in Layout(root).dagster_home.rglob("*") if path.is_file()]
    return any(secret.encode() in path.read_bytes() for path in files)


@pytest.fixture
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.mark.service
def test_materializing_from_the_browser_reads_postgresql_and_publishes(root, postgres, monkeypatch):
    postgres.execute(f"""
        CREATE TABLE visits (id integer PRIMARY KEY, guests integer); INSERT INTO visits VALUES (1, 4), (2, 3);
        CREATE ROLE reader LOGIN PASSWORD '{PASSWORD}'; GRANT SELECT ON visits TO reader""")
    monkeypatch.setenv("SHOP_URL", postgres.url())
    sources = "sources: [{postgres_url_env: SHOP_URL, include: [public.visits]}]"
    write(root, {"addm.yaml": sources + "\nexecution: {sensor_seconds: 3600}"})
    with browsing(root) as page:
        page.goto("/assets/source_tables")
        page.get_by_role("button", name="Materialize").first.click()

        def guests():
            page.wait_for_timeout(500)  # routed requests move only while Playwright is being called
            return found(root, "SELECT sum(guests) FROM public.visits")

        assert eventually(guests) == [(7,)]
    assert select(root, "SELECT count(*) FROM sales") == [(3,)]
    assert not history_holds(root, PASSWORD)


@pytest.mark.service
def test_the_first_start_judges_through_a_model_server_and_a_typo_then_fails_the_sensors(tmp_path, monkeypatch):
    key = "sk-walnut-harbour"
    monkeypatch.setenv("OPENAI_API_KEY", key)
    with ModelServer(default=label, key=key) as server:
        settings = PARCELS["addm.yaml"] + server.yaml() + "judging: {topics: [parcels]}\n"
        root = write(tmp_path, PARCELS | {"addm.yaml": settings + "execution: {sensor_seconds: 2}\n"})
        with browsing(root) as page:
            verdicts = "SELECT entity_id, verdict FROM meta.verdicts WHERE policy_id = 'parcels_V0' ORDER BY 1"
            assert eventually(lambda: found(root, verdicts))[:3] == [("a", "Drop"), ("b", "Keep"), ("c", "Watch")]
            page.goto("/assets/rendered_prompts")
            page.get_by_text("prompt parcels_V2").first.wait_for()
            page.get_by_role("row").filter(has_text="prompt parcels_V2").get_by_text("Show Markdown").click()
            page.get_by_role("dialog").get_by_text("Courier Reliability").first.wait_for()

            write(root, {"addm.yaml": "shedule: x"})
            page.goto("/locations/addm/sensors/policies_changed")
            page.get_by_text("Failure").first.wait_for()
    texts = [request.last for request in server.requests]
    assert len(texts) == len(set(texts)) == 4  # the reviews that have text and no judgment, each text once
    with open_instance(Layout(root)) as instance:
        causes = [run.tags["addm/changed"] for run in instance.get_runs(ascending=True)]
    assert [cause for cause in causes if cause != "journal"] == ["first build"]
    assert not history_holds(root, key)
