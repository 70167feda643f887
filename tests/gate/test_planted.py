"""Each mistake that the generator plants is caught, in a seeded shape, and its right query is not stopped."""

import pytest

from addm_pipeline import Project
from benchmarks.planted.generator import SCHEMAS, cases
from benchmarks.planted.scoring import exported, outcomes
from tests.helpers import build

SCHEMA = SCHEMAS["tool hire"]


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    root = tmp_path_factory.mktemp("planted")
    with exported(SCHEMA.script, root) as plain:
        build(root, "column_entropy", "relationships")
        with Project(root) as project:
            yield lambda case: outcomes(project, plain, case)


@pytest.mark.parametrize("case", list(cases(SCHEMA, seed=7, shapes=1)), ids=lambda case: case.family)
def test_a_planted_mistake_is_caught(judge, case):
    found = judge(case)

    assert found["wrong caught"], case.wrong
    assert not found["right stopped"], case.right
