import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.helpers import REPOSITORY, addm

FOLDERS = {"policy": "policies", "terms": "libraries/terms", "operators": "libraries/operators"}


def validator(kind):
    return Draft202012Validator(json.loads((REPOSITORY / f"schemas/{kind}.schema.json").read_text()))


@pytest.mark.parametrize("kind", FOLDERS)
def test_the_published_schema_is_current_and_accepts_the_shipped_files(kind):
    published = REPOSITORY / f"schemas/{kind}.schema.json"
    assert published.read_text() == addm(REPOSITORY, "policy", "schema", kind).out, (
        f"addm policy schema {kind} > {published}"
    )
    check = validator(kind)
    projects = [REPOSITORY, *(REPOSITORY / "examples").iterdir()]
    for path in (path for project in projects for path in (project / FOLDERS[kind]).rglob("*.yaml")):
        check.validate(yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


@pytest.mark.parametrize(
    ("normative", "is_valid"),
    [
        ("{scoring: null}", True),
        ("{scoring: {filter: {mood: null, solved: Yes, stars: [1, 2]}}}", True),
        ("{decision: {rules: [{verdict: A, conditions: [In words, {exists: {}, except: {any: [Words]}}]}]}}", True),
        ("{scoring: {filter: {cost: {not: {over: 1}}}, most_recent: 1}}", True),
        ("{scoring: {filter: {cost: {above: 1}}}}", False),
        ("{decision: {rules: [{verdict: A, conditions: [{rate: {over: 2%}}]}]}}", False),
        ("{scorring: {}}", False),
        ("{scoring: {modifiers: [{label: x, points: many}]}}", False),
        ("{decision: {rules: [{verdict: A, logic: SOME}]}}", False),
    ],
)
def test_an_editor_accepts_a_partial_policy_and_marks_a_slip(normative, is_valid):
    assert (
        validator("policy").is_valid(yaml.safe_load(f"{{policy_id: a, extends: b, normative: {normative}}}"))
        == is_valid
    )
