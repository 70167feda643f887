"""What a dbt manifest adds to the warehouse, and linting its models."""

import json
import shutil

import pytest

from addm_pipeline import Project
from addm_pipeline.ingest.dbt.manifest import DbtManifest
from addm_pipeline.ingest.dbt.metrics import simple_metrics
from addm_pipeline.lint.incremental import as_full_refresh
from tests.helpers import addm, build, select, write
from tests.lint.manifests import build_database, manifest_of, write_project

SEEDS = {
    "vans": "FROM (VALUES (1, 'North', 'a'), (2, 'North', NULL), (3, 'South', NULL)) v(van_id, depot, plate)",
    "trips": "SELECT i AS trip_id, i % 3 + 1 AS van_id, 10 AS distance_km, 5 AS fee FROM range(1, 13) t(i)",
    "stops": "SELECT i // 2 AS trip_id, ['shop', 'home'][i % 2 + 1] AS place FROM range(2, 26) t(i)",
}
EPHEMERAL, INCREMENTAL = {"materialized": "ephemeral"}, {"materialized": "incremental", "unique_key": "trip_id"}
FACTS = "select t.trip_id, t.van_id as vehicle, t.distance_km, t.fee\nfrom {{ ref('trips') }} t"
MODELS = {
    "shop_stops": {"raw_code": "select trip_id\nfrom {{ ref('stops') }}\nwhere place = 'shop'", "config": EPHEMERAL},
    "facts": {
        "raw_code": FACTS + "\njoin {{ ref('shop_stops') }} s using (trip_id)",
        "description": "One row per trip.",
        "columns": {"FEE": {"name": "FEE", "description": "Charged in EUR."}},
    },
    "total": "select sum(distance_km) as distance_km from {{ ref('facts') }}",
    "recent": {"raw_code": "select trip_id from {{ ref('trips') }}", "config": INCREMENTAL},
}
TESTS = [
    ("facts", "unique", {"column_name": "trip_id"}),
    ("facts", "not_null", {"column_name": "trip_id"}),
    ("facts", "relationships", {"column_name": "vehicle", "to": "ref('vans')", "field": "van_id"}),
    ("vans", "unique", {"column_name": "plate"}),
    ("vans", "not_null", {"column_name": "plate"}, {"severity": "WARN"}),
    ("vans", "accepted_values", {"column_name": "depot", "values": ["North", "East"]}),
    ("trips", "accepted_values", {"column_name": "van_id", "values": [1, 2, 3], "quote": False}),
    ("trips", "not_null", {"column_name": '"fee"'}),
    ("trips", "unique", {"column_name": "van_id"}, {"where": "trip_id < 3"}),
    ("stops", "unique", {"column_name": "trip_id || place"}),
    ("stops", "unique_combination_of_columns", {"combination_of_columns": ["trip_id", "place"]}),
]
SEMANTIC_MODEL = {
    "name": "journeys",
    "depends_on": {"nodes": ["model.shop.facts"]},
    "entities": [{"name": "trip", "type": "primary", "expr": "trip_id"}, {"name": "van", "type": "foreign"}],
    "dimensions": [{"name": "is_long", "expr": "distance_km > 5"}],
    "measures": [{"name": "fee", "agg": "sum"}],
}


def semantic_layer(**filters):
    metrics = {}
    for name, template in filters.items():
        where = {"where_filters": [{"where_sql_template": template}]}
        metrics[name] = {"name": name, "type": "simple", "type_params": {"measure": {"name": "fee"}}, "filter": where}
    return {"metrics": metrics, "semantic_models": {"journeys": SEMANTIC_MODEL}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    layer = semantic_layer(income="{{ Dimension('trip__is_long') }}", northern="{{ Dimension('van__depot') }} = 'N'")
    manifest = manifest_of(SEEDS, MODELS, TESTS) | layer
    write(root, {"addm.yaml": "sources: [{path: shop.duckdb, dbt: target/manifest.json}]"})
    build_database(write_project(root, manifest), SEEDS, manifest)
    shutil.copytree(root / "target", root / "before")
    build(root, "column_entropy")
    return root


@pytest.fixture
def lint(built):
    def run(*arguments, schema="main", **models):
        write_project(built, manifest_of(SEEDS, MODELS | models, TESTS, schema))
        return addm(built, "lint", "--json", *arguments)

    return run


def places(run):
    return [(found["file"], found["line"], found["kind"], found["severity"]) for found in run.json["findings"]]


def test_descriptions_tests_metrics_and_dependencies_are_read(built):
    assert select(built, "SELECT comment FROM duckdb_views() WHERE view_name = 'facts'") == [("One row per trip.",)]
    assert dict(select(built, "SELECT meaning, status FROM meta.rules")) == {
        "A row of facts is identified by trip_id.": "holds",
        "facts.vehicle is a foreign key to vans.van_id.": "holds",
        "The metric income is sum(fee) over facts where (distance_km > 5).": "holds",
        "No two rows of vans have the same plate.": "holds",
        "The only values of vans.depot are North and East.": "contradicted",
        "The only values of trips.van_id are 1, 2 and 3.": "holds",
        "trips.fee is never NULL.": "holds",
        "No two rows of stops have the same trip_id and place.": "holds",
    }
    [(note,)] = select(built, "SELECT description FROM meta.conversions WHERE description LIKE '%dbt%'")
    assert note == "The dbt metric northern was left out: its filter needs van__depot from another table."
    with Project(built) as project:
        assert project.query("SELECT sum(shop.main.facts.fee) FROM shop.main.facts").findings == []  # it has a unit
        assert [finding.kind for finding in project.query('SELECT sum(fee) FROM "shop".trips').findings] == [
            "unit_unknown"
        ]
        [finding] = project.query("SELECT depot, count(*) FROM vans GROUP BY depot").findings
        assert "another value on 1 row, such as 'South'" in finding.message
        assert "the dbt project" in finding.fix
    assert addm(built, "query", "FROM elsewhere.main.trips").code == 1


def test_own_rules_win_exclusions_hold_and_a_bad_manifest_loses_nothing(built, tmp_path):
    shutil.copy(built / "shop.duckdb", tmp_path)
    settings = "sources: [{path: shop.duckdb, dbt: target, schema: dw, include: [vans, facts], exclude: [vans.plate]}]"
    rules = "rules: [{column: dw.vans.depot, accepted_values: [North, South]}]"
    manifest = manifest_of(SEEDS, MODELS | {"facts": "select * from {{ ref('vans') }}"}, TESTS)
    write(write_project(tmp_path, manifest), {"addm.yaml": settings, "rules.yaml": rules})
    generation = build(tmp_path, "declared_rules")
    assert ("table:dw.vans", "table:dw.facts") in generation.manifest("source_tables").edges
    expected = [("accepted_values", "holds"), ("key", "holds"), ("references", "holds")]
    assert select(tmp_path, "SELECT kind, status FROM meta.rules ORDER BY 1") == expected

    write(tmp_path, {"target/manifest.json": json.dumps(manifest).replace("v12", "v99")})
    [problem] = build(tmp_path, "declared_rules").manifest("source_tables").problems
    assert problem.message.startswith("target: Is a dbt manifest v99, and this release reads v10 to v12")
    assert select(tmp_path, "SELECT kind, status FROM meta.rules ORDER BY 1") == expected
    assert addm(tmp_path, "query", "FROM shop.main.vans", "--json").json["row_count"] == 3


def test_a_metric_may_hold_its_own_aggregation():
    parameters = {
        "expr": "vehicle",
        "metric_aggregation_params": {"semantic_model": "journeys", "agg": "count_distinct"},
    }
    metric = {"name": "vans_used", "label": "Fleet", "type": "simple", "type_params": parameters}
    manifest = manifest_of(SEEDS, MODELS) | semantic_layer() | {"metrics": {"vans_used": metric}}
    [found] = simple_metrics(DbtManifest.model_validate(manifest))
    assert found.rule == {"metric": "vans_used", "sql": "count(DISTINCT vehicle)", "synonyms": ["Fleet"]}


def test_a_sound_project_passes_also_when_compiled_for_another_target(lint):
    run = lint(schema="pull_request_7")
    assert (run.code, run.json["findings"], run.json["queries"]) == (0, [], 4)
    assert lint("--state", "before", schema="pull_request_7").json["queries"] == 0


def test_a_broken_key_is_an_error_and_the_change_is_measured(lint):
    run = lint("--state", "before", facts=FACTS + "\njoin {{ ref('stops') }} s using (trip_id)")
    assert run.code == 4
    assert ("models/facts.sql", 3, "broken_key", "error") in places(run)
    assert {file for file, *_ in places(run)} == {"models/facts.sql"}
    [change] = run.json["changes"]
    assert (change["built_rows"], change["rows"]) == (12, 24)
    assert change["totals"] == [
        {"column": "distance_km", "built": 120, "now": 240},
        {"column": "fee", "built": 60, "now": 120},
    ]


@pytest.mark.parametrize(
    ("key", "words"),
    [("nullif(trip_id, 3) as trip_id", "NULL on 1 of 12 rows"), ("trip_id as id", "no column trip_id")],
)
def test_a_key_that_is_empty_or_gone(lint, key, words):
    run = lint("models/facts.sql", facts=f"select {key} from {{{{ ref('trips') }}}}")
    [finding] = run.json["findings"]
    assert finding["kind"] == "broken_key"
    assert words in finding["message"]


def test_a_mistake_in_an_ephemeral_model_is_reported_once_in_its_file(lint):
    wrong = MODELS["shop_stops"]["raw_code"].replace("'shop'", "'Shop'")
    run = lint("--state", "before", shop_stops={"raw_code": wrong, "config": EPHEMERAL})
    assert places(run) == [("models/shop_stops.sql", 3, "value_not_found", "error")]
    assert run.json["findings"][0]["diff"].endswith("-where place = 'Shop'\n+where place = 'shop'")
    assert [change["message"][:32] for change in run.json["changes"]] == ["facts gives 0 rows instead of 12"]


def test_an_incremental_model_is_checked_on_all_its_rows(lint):
    template = (
        "select trip_id from {{ ref('stops') }}\n"
        "{% if is_incremental() %} where trip_id > (select max(trip_id) from {{ this }}) {% endif %}"
    )
    run = lint("models/recent.sql", recent={"raw_code": template, "config": INCREMENTAL})
    assert places(run) == [("models/recent.sql", 1, "broken_key", "error")]


@pytest.mark.parametrize(
    ("block", "compiled", "expected"),
    [
        ("{% if is_incremental() %}and d > {{ last() }}{% endif %}", "and d > '2025-01-01'", ""),
        ("{%- if is_incremental() -%} and a {% else %} and b {% endif %}", "and a", " and b "),
        ("{% if is_incremental() %} and d > 1 {% endif %}", "", ""),
        ("{% if not is_incremental() %} and b {% else %} and a {% endif %}", "and a", " and b "),
        ("{% if is_incremental() %} {{ recent() }} {% endif %}", "and d > 1", None),
        ("{% if is_incremental() and var('x') %} and a {% endif %}", "and a", None),
        ("{% if is_incremental() %} and a {% if x %} and b {% endif %}{% endif %}", "and a", None),
    ],
)
def test_the_increment_is_taken_out_or_said_to_be_unknown(block, compiled, expected):
    frame = "select 1 where true\n{}\norder by 1".format
    assert as_full_refresh(frame(compiled), frame(block)) == (None if expected is None else frame(expected))


def test_new_parents_and_new_columns_need_no_build(lint):
    run = lint(
        facts=FACTS.replace("t.fee", "t.distance_km * 1000 as distance_m"),
        total="select sum(distance_m) from {{ ref('facts') }}",
        homes="select trip_id\nfrom {{ ref('stops') }} -- a remark\nwhere place = 'Home'",
        home_count="select count(*) from {{ ref('homes') }}",
    )
    assert places(run) == [("models/homes.sql", 3, "value_not_found", "error")]


def test_lines_that_a_macro_or_a_loop_wrote(lint):
    template = "select\n{% for x in xs %}\n  max({{ x }}) as most_{{ x }},\n{% endfor %}\n  1\nfrom t\n{{ only() }}"
    compiled = (
        "select\n  max(place) as most_place,\n  max({}) as most_{},\n  1\nfrom shop.main.stops\nwhere place = '{}'"
    )
    run = lint(
        "models/looped.sql",
        "models/called.sql",
        looped={"raw_code": template, "compiled_code": compiled.format("plaice", "plaice", "shop")},
        called={"raw_code": template, "compiled_code": compiled.format("trip_id", "trip_id", "SHOP")},
    )
    assert places(run) == [
        ("models/called.sql", 7, "value_not_found", "error"),
        ("models/looped.sql", 3, "invalid_query", "error"),
    ]
    assert run.json["findings"][0]["diff"].startswith("--- as it runs")


def test_a_model_that_is_not_compiled_or_has_been_edited(lint, built):
    lint("models/facts.sql", total={"raw_code": "select 1", "compiled_code": None})
    write(built, {"models/recent.sql": "select 2"})
    assert places(addm(built, "lint", "--json")) == [
        ("models/recent.sql", 1, "not_compiled", "warning"),
        ("models/total.sql", 1, "not_compiled", "error"),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"metadata": {', "not whole JSON"),
        ("[]", "not a dbt manifest"),
        ('{"metadata": {"dbt_schema_version": "/manifest/v4"}}', "Upgrade dbt"),
    ],
)
def test_a_manifest_that_cannot_be_read(built, content, words):
    run = addm(write(built, {"target/manifest.json": content}), "lint")
    assert run.code == 4
    assert words in run.out
