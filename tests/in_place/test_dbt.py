"""A dbt project whose tables stay on their server."""

import pytest

from tests.helpers import addm, build, select
from tests.lint.manifests import manifest_of, write_project

pytestmark = pytest.mark.service

MODELS = {
    "shifts": "select s.shift_id, s.hours\nfrom fleet.shifts s\njoin {{ ref('drivers') }} d on d.driver_id <= 2",
    "finished": "select count(*) as n\nfrom {{ ref('rides') }}\nwhere status = 'Done'",
}
TESTS = [
    ("shifts", "unique", {"column_name": "shift_id"}),
    ("drivers", "not_null", {"column_name": "name"}),
    ("drivers", "accepted_values", {"column_name": "age", "values": list(range(20, 29))}),
    ("rides", "accepted_values", {"column_name": "currency", "values": ["EUR"]}),
]


def test_its_tests_are_checked_and_its_models_are_linted_there(fleet, tmp_path):
    root = fleet.project(tmp_path, source="dbt: target")
    manifest = manifest_of(["drivers", "rides"], MODELS, TESTS, schema="fleet")
    manifest["metadata"]["adapter_type"] = fleet.dialect
    write_project(root / "before", manifest | {"nodes": {}})
    build(write_project(root, manifest), "column_entropy")
    assert select(root, "SELECT kind, status FROM meta.rules ORDER BY ALL") == [
        ("accepted_values", "contradicted"),
        ("accepted_values", "holds"),
        ("not_null", "holds"),
        ("unique", "holds"),
    ]
    report = addm(root, "lint", "--state", "before", "--json").json
    errors = {(found["file"], found["line"], found["kind"]) for found in report["findings"]}
    assert errors >= {("models/finished.sql", 3, "value_not_found"), ("models/shifts.sql", 3, "broken_key")}
    assert [(change["built_rows"], change["rows"]) for change in report["changes"]] == [(None, 1), (100, 200)]
