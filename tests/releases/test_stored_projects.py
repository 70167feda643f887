"""What each release stored opens whole, as it is and after a refresh. store_project.py made the folders here."""

import json
import shutil
from pathlib import Path

import pytest

from addm_pipeline import Project
from tests.helpers import addm, build, select

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/addm.yaml"))


@pytest.fixture(scope="module", params=["as stored", "refreshed"])
def root(request, release, tmp_path_factory):
    root = shutil.copytree(release, tmp_path_factory.mktemp("stored") / "shop")
    if request.param == "refreshed":
        generation = build(root)
        problems = [problem for asset in generation.assets for problem in generation.manifest(asset).problems]
        assert [problem.message for problem in problems if problem.is_error] == []
    return root


@pytest.fixture(scope="module", params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def ids(release):
    return json.loads((release / "executions.json").read_text())


@pytest.fixture(scope="module")
def project(root):
    project = Project(root, user_id="analyst")
    yield project
    project.close()


def test_an_open_question_can_still_be_answered(project, ids):
    assert project.choose(ids["open_fan_out"], "1b").rows == [[780]]
    assert project.choose(ids["open_fan_out"], "1a").rows == [[1200]]
    assert project.choose(ids["open_sentinel"], "1b").rows == [[4]]


def test_the_rules_still_apply_and_their_file_is_untouched(project, root, release):
    fees = project.query("SELECT sum(fee_amount) FROM fees")
    assert (fees.action, fees.rows, "CHF" in fees.annotated_sql) == ("answer", [[22]], True)
    budget = project.query("SELECT sum(cost_eur) FROM budget")
    assert (budget.rows, "Total is a supplier" in budget.text) == ([[800]], True)
    assert (root / "rules.yaml").read_bytes() == (release / "rules.yaml").read_bytes()


def test_the_journal_keeps_its_assumptions_choices_and_feedback(project, root, ids):
    (promoted,) = project.get_assumptions(ids["promoted"])
    assert (promoted.target, promoted.promoted_by) == ("column:fees.fee_amount", "analyst")
    (chosen,) = project.get_assumptions(ids["chosen"])
    assert (chosen.kind, chosen.basis) == ("fan_out", "user_specified")
    assert "file:data/orders.csv" in addm(root, "lineage", f"execution:{ids['chosen']}").out
    assert select(root, "SELECT DISTINCT execution_id, feedback_type FROM meta.feedback") == [
        (ids["promoted"], "accept")
    ]


def test_the_verdicts_and_profiles_can_be_read(root):
    assert "a under parcels_V0: Drop" in addm(root, "policy", "explain", "parcels_V0", "a").out
    assert select(root, "SELECT entity_id, verdict FROM meta.verdicts ORDER BY 1") == [("a", "Drop"), ("b", "Keep")]
    assert "-999" in addm(root, "profile", "readings").out
    assert addm(root, "report").code == 0
