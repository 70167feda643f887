"""Each file in cases/ has, for one kind of finding, queries that should get it and right ones that should not.

A wrong query may have `gives`: SQL for the figure that one of its alternatives must hold in its last column.
With `meant`, the recommended repair must give exactly the rows of that SQL.
An error that is only disclosed has `disclosed: true`. A case may have a `question`, and `rules`.
"""

from pathlib import Path

import pytest
import yaml

from addm_pipeline.common.entropy import HIGH, MEDIUM
from addm_pipeline.gate.checks import KINDS

FILES = {path.stem: yaml.safe_load(path.read_text()) for path in sorted(Path(__file__).parent.glob("cases/*.yaml"))}


def cases(side):
    return [
        pytest.param(kind, case if isinstance(case, dict) else {"sql": case}, id=f"{kind}-{number}")
        for kind, sides in FILES.items()
        for number, case in enumerate(sides[side], 1)
    ]


def kinds(inspection):
    return {finding.kind for finding in inspection.findings}


def rounded(rows):
    return sorted(str([round(value, 6) if isinstance(value, float) else value for value in row]) for row in rows)


def test_every_kind_that_needs_no_rule_or_refresh_has_cases():
    assert set(KINDS) - set(FILES) == {
        "integer_division",
        "metric_mismatch",
        "rule_contradicted",
        "stale",
        "translation",
    }


@pytest.mark.parametrize(("kind", "case"), cases("wrong"))
def test_a_wrong_query_is_caught_and_sized(clinic, kind, case):
    inspection = clinic.inspect(case["sql"], case.get("question"), case.get("rules", ()))

    assert kinds(inspection) & {kind, "not_analysed"} == {kind}, case["sql"]
    found = [finding for finding in inspection.findings if finding.kind == kind]
    worst = max(finding.entropy for finding in found)
    is_disclosure = case.get("disclosed", KINDS[kind].nature == "convention")
    assert MEDIUM <= worst < HIGH if is_disclosure else worst >= HIGH
    assert all(finding.question and finding.fix and (finding.assumption or kind == "not_analysed") for finding in found)
    alternatives = [alternative for finding in found for alternative in finding.alternatives]
    if "gives" in case:
        figures = [float(row[-1]) for other in alternatives for row in other.rows if row[-1] is not None]
        assert pytest.approx(float(clinic.value(case["gives"]))) in figures, case["sql"]
    if "meant" in case:
        assert found[0].repair, case["sql"]
        assert rounded(found[0].repair.rows) == rounded(clinic.rows(case["meant"])), found[0].repair.sql
    for alternative in alternatives[:1]:
        # A chosen path or calendar would have the first as its rival, so the choice is not put as a question again.
        again = clinic.inspect(alternative.sql)
        assert not kinds(again) & {kind, "not_analysed"}, alternative.sql
        if alternative.rule:
            ruled = clinic.inspect(case["sql"], case.get("question"), rules=[alternative.rule])
            assert rounded(ruled.result.rows) == rounded(alternative.rows), ruled.sql
            assert ruled.result.columns == inspection.result.columns
            assert kind not in kinds(ruled)


@pytest.mark.parametrize(("kind", "case"), cases("right"))
def test_a_right_query_is_left_alone(clinic, kind, case):
    inspection = clinic.inspect(case["sql"], case.get("question"), case.get("rules", ()))

    assert not kinds(inspection) & {kind, "not_analysed"}, case["sql"]
    assert not [it.message for it in inspection.findings if it.entropy >= HIGH or it.combines], case["sql"]
    assert inspection.sql == case["sql"]
