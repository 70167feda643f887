import dagster as dg
import pytest

from addm_pipeline import Project
from addm_pipeline.common.errors import FileError
from addm_pipeline.definitions import build_definitions, standalone_definitions
from addm_pipeline.resources.instance import open_instance
from addm_pipeline.store.layout import Layout
from tests.helpers import addm, select, write


def test_in_a_users_deployment_downstream_of_their_asset(root, tmp_path):
    @dg.asset
    def extract():
        write(root, {"data/extracted.csv": "id,n\n1,5\n"})

    merged = dg.Definitions.merge(
        dg.Definitions(assets=[extract], jobs=[dg.define_asset_job("everything", "*shop/warehouse")]),
        build_definitions(Project(root), key_prefix="shop", deps=[extract], automation=False),
        build_definitions(tmp_path, key_prefix=["other", "site"]),
    )
    dg.Definitions.validate_loadable(merged)
    assert all(sensor.name.startswith("other_site_") for sensor in merged.sensors)

    result = merged.resolve_job_def("everything").execute_in_process()

    assert select(root, "FROM extracted") == [(1, 5)]
    made = {event.asset_key.path[-1]: event.materialization for event in result.get_asset_materialization_events()}
    assert made["source_tables"].metadata["dagster/row_count"].value == 2
    assert "extracted" in made["source_tables"].metadata["preview"].value
    assert "dagster/column_lineage" in made["column_entropy"].metadata
    for name in made.keys() - {"extract"}:
        assert made[name].tags["dagster/data_version_is_user_provided"] == "true"
    failed = {check.asset_key.path[-1] for check in result.get_asset_check_evaluations() if not check.passed}
    assert "compound_risks" in failed
    assert "source_tables" not in failed


def test_a_run_names_the_changed_files_and_shows_prompts_queries_and_rejected_lines(root, refreshed):
    project = Project(root)
    project.query("SELECT sum(amount) FROM sales", question="What did we sell?")
    project.feedback("last", "clarify", "Which currency?")
    policy = root / "policies/G1/allergy/V1.yaml"
    policy.write_text(policy.read_text() + "# edited\n")
    rows = [f"{number},{number * 2}" for number in range(40)]
    write(root, {"data/stock.csv": "\n".join(["id,held", *rows[:20], "7,8,too,many", *rows[20:]])})

    job = standalone_definitions(root).resolve_implicit_global_asset_job_def()
    assets = ["source_tables", "resolved_policies", "rendered_prompts", "assumption_log"]
    result = job.execute_in_process(asset_selection=[dg.AssetKey(name) for name in assets])

    made = {event.asset_key.path[-1]: event.materialization for event in result.get_asset_materialization_events()}
    sources, policies, prompts, log = (made[name].metadata for name in assets)
    assert policies["changed files"].value == "- policies/G1/allergy/V1.yaml (edited)"
    assert (sources["changed files"].value, prompts["changed files"].value) == ("- data/stock.csv (new)", "- none")
    ((reason,),) = select(root, "SELECT reason FROM meta.rejected_lines")
    assert f"| data/stock.csv | 22 | {reason} |" in sources["rejected lines"].value
    ((prompt,),) = select(root, "SELECT prompt FROM meta.prompts WHERE policy_id = 'G1_allergy_V1'")
    assert prompts["prompt G1_allergy_V1"].value.split() == ["```text", *prompt.split(), "```"]
    assert "| refuse | What did we sell? | SELECT sum(amount) FROM sales | " in log["latest queries"].value
    assert "currencies" in log["latest queries"].value
    assert "| clarify | Which currency? |" in log["latest feedback"].value


def test_everything_is_described_and_switched_on(root):
    write(root, {"addm.yaml": "schedule: 30 4 * * 1\nschedule_time_zone: Europe/Paris"})
    definitions = standalone_definitions(root)
    assert all(spec.description and spec.group_name != "default" for spec in definitions.resolve_all_asset_specs())
    assert [sensor.default_status.value for sensor in definitions.sensors] == ["RUNNING"] * 3
    (schedule,) = definitions.schedules
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("30 4 * * 1", "Europe/Paris")
    assert schedule.default_status.value == "RUNNING"


def test_a_bad_schedule_names_its_line(root):
    write(root, {"addm.yaml": "version: 1\nschedule: daily at six"})
    with pytest.raises(FileError, match=r"addm\.yaml:2: The schedule needs five cron fields"):
        build_definitions(root)


def test_an_asset_materialized_alone_is_published_and_the_gate_sees_the_stale_profile(root, refreshed):
    write(root, {"data/sales.csv": "id,amount,currency\n1,7,EUR\n"})
    job = standalone_definitions(root).resolve_implicit_global_asset_job_def()
    job.execute_in_process(asset_selection=[dg.AssetKey("source_tables")])
    answer = Project(root).query("SELECT sum(amount) FROM sales")
    assert (answer.rows, [finding.kind for finding in answer.findings]) == ([[7]], ["stale"])


def test_refresh_publishes_the_rest_when_a_file_and_a_policy_break(root):
    write(root, {"data/stock.parquet": "not parquet", "addm.yaml": "execution: {keep_runs: 1}"})
    first = addm(root, "refresh")
    assert (first.code, "stock.parquet" in first.err, "Published generation 1" in first.out) == (1, True, True)
    assert "STEP_START" not in first.out + first.err

    write(root, {"policies/G1/allergy/V3.yaml": "policy_id: G1_allergy_V3\nextends: G1_alergy_V2"})
    write(root, {"data/new.csv": "a,b\n1,2\n"})
    (root / "data/stock.parquet").unlink()
    second = addm(root, "refresh", "--json")
    (error,) = second.json["errors"]
    assert (second.code, "V3.yaml:2" in error, "G1_allergy_V2" in error) == (1, True, True)
    assert select(root, "SELECT table_name FROM meta.sources ORDER BY 1") == [("new",), ("sales",)]
    assert select(root, "SELECT count(*) FROM meta.prompts") == [(4,)]

    third = Project(root).refresh()
    assert (third.published, third.generation, [asset for asset in third.assets if asset.changed]) == (False, 2, [])
    with open_instance(Layout(root)) as instance:
        assert [run.run_id for run in instance.get_runs()] == [third.run_id, second.json["run_id"]]


def test_every_meta_table_and_column_has_a_comment(root, refreshed):
    everything = """
        SELECT schema_name, table_name, comment FROM duckdb_tables()
        UNION ALL SELECT schema_name, view_name, comment FROM duckdb_views()
        UNION ALL SELECT schema_name, table_name || '.' || column_name, comment FROM duckdb_columns()"""
    comments = dict(select(root, f"SELECT table_name, comment FROM ({everything}) WHERE schema_name = 'meta'"))
    assert "verdicts.trace" in comments
    assert [name for name, comment in comments.items() if not comment] == []


def test_init_keeps_what_is_there(tmp_path):
    write(tmp_path, {"demo/addm.yaml": "# mine"})
    assert addm(tmp_path, "init", "demo").code == 0
    assert (tmp_path / "demo/addm.yaml").read_text() == "# mine"
    assert (tmp_path / "demo/policies/G1/allergy/V3.yaml").exists()
    assert (tmp_path / "demo/workspace.yaml").exists()
