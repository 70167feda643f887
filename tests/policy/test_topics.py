"""What the shipped topics promise about their variants."""

from datetime import date
from itertools import product

import pytest

from addm_pipeline.policy.verdicts.interpreter import Item, evaluate
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.policy.workbench import Workbench
from tests.helpers import REPOSITORY

GROUPS = {
    "G1": ["allergy", "dietary", "hygiene"],
    "G2": ["romance", "business", "group"],
    "G3": ["price_worth", "hidden_costs", "time_value"],
    "G4": ["server", "kitchen", "environment"],
    "G5": ["capacity", "execution", "consistency"],
    "G6": ["uniqueness", "comparison", "loyalty"],
}
TOPICS = [(group, topic) for group, topics in GROUPS.items() for topic in topics]
TODAY = date(2026, 1, 1)


@pytest.fixture(scope="module")
def shipped():
    return Workbench(REPOSITORY)


def variants(shipped, group, topic):
    return [shipped.find(f"{group}_{topic}_V{number}") for number in range(4)]


def verdicts_of_one_review(resolved):
    plan, terms = plan_of(resolved), resolved.terms
    reviews = (dict(zip(terms, values, strict=True)) for values in product(*(term.ids for term in terms.values())))
    return {evaluate(plan, [Item("1", TODAY, values)], {}, TODAY).verdict for values in reviews}


@pytest.mark.parametrize(("group", "topic"), TOPICS)
def test_each_variant_adds_its_one_idea(shipped, group, topic):
    base, override, scoring, recency = all_four = variants(shipped, group, topic)
    assert [variant.policy.extends for variant in all_four] == [None, base.id, override.id, scoring.id]
    assert verdicts_of_one_review(base) == {base.policy.decision.default.verdict}
    assert verdicts_of_one_review(override) == set(base.policy.decision.verdicts)
    assert [bool(variant.policy.scoring.thresholds) for variant in all_four] == [False, False, True, True]
    assert [bool(variant.policy.scoring.recency_rules) for variant in all_four] == [False, False, False, True]
    assert recency.terms == base.terms


@pytest.mark.parametrize(("group", "topic"), TOPICS)
def test_a_default_in_the_middle_has_points_on_both_sides(shipped, group, topic):
    policy = variants(shipped, group, topic)[2].policy
    points = [entry.points for entry in policy.scoring.severity_points]
    is_risk = group == "G1" or topic == "hidden_costs"
    assert policy.decision.verdicts.index(policy.decision.default.verdict) == (0 if is_risk else 1)
    assert is_risk or min(points) < 0 < max(points)


def test_no_two_topics_weigh_age_alike(shipped):
    horizons = {repr(variants(shipped, *topic)[3].policy.scoring.recency_rules) for topic in TOPICS}
    assert len(horizons) == len(TOPICS)


def test_the_table_of_topics_matches_the_policies(shipped):
    page = (REPOSITORY / "docs/topics.md").read_text().splitlines()
    for group, topic in TOPICS:
        base = variants(shipped, group, topic)[0].policy
        default = base.decision.default.verdict
        verdicts = ", ".join(f"**{name}**" if name == default else name for name in base.decision.verdicts)
        row = next(line for line in page if line.startswith(f"| `{group}/{topic}` | {base.aliases[0]} "))
        assert f"| {verdicts} |" in row
