"""The bakery project, built by dbt itself."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.helpers import REPOSITORY, addm, select

pytestmark = pytest.mark.service

DBT = REPOSITORY / ".venv-dbt/bin/dbt"
MISTAKES = {
    "models/marts/fct_deliveries.sql": ("left join totals t", "left join {{ ref('stg_lines') }} t"),
    "models/marts/daily_fees.sql": ("'accepted'", "'Accepted'"),
}


def dbt(root, command):
    environment = os.environ | {"DO_NOT_TRACK": "1"}
    run = subprocess.run([DBT, command], cwd=root, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_it_passes_and_each_mistake_is_found_at_its_line(tmp_path):
    root = shutil.copytree(Path(__file__).with_name("bakery"), tmp_path / "bakery")
    dbt(root, "build")
    assert addm(root, "refresh").code == 0
    kinds = ["accepted_values", "key", "metric", "not_null", "references"]
    assert select(root, "SELECT kind, status FROM meta.rules ORDER BY 1") == [(kind, "holds") for kind in kinds]
    assert ("table:delivery_lines", "table:fct_deliveries") in select(root, "FROM meta.lineage")
    assert addm(root, "lint", ".").out == "5 queries in 5 files: 0 errors, 0 warnings.\n"

    shutil.copytree(root / "target", tmp_path / "before")
    for file, (right, wrong) in MISTAKES.items():
        (root / file).write_text((root / file).read_text().replace(right, wrong))
    dbt(root, "compile")
    run = addm(root, "lint", "--state", tmp_path / "before", "--json")
    errors = [found for found in run.json["findings"] if found["severity"] == "error"]
    assert run.code == 4
    assert [(error["file"], error["line"], error["kind"]) for error in errors] == [
        ("models/marts/daily_fees.sql", 5, "value_not_found"),
        ("models/marts/fct_deliveries.sql", 16, "broken_key"),
    ]
    changes = [(change["model"], change["built_rows"], change["rows"]) for change in run.json["changes"]]
    assert changes == [("daily_fees", 10, 0), ("fct_deliveries", 12, 24)]
