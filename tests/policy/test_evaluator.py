"""The SQL evaluator, and the interpreter behind lint, diff and explain, against a plain reading of the rules."""

import json
import random
from datetime import date

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from addm_pipeline.policy.evidence.voting import TIED, term_column
from addm_pipeline.policy.verdicts.interpreter import Item, bonuses_of, evaluate
from addm_pipeline.policy.verdicts.plan import Age, plan_of
from addm_pipeline.policy.verdicts.query import Relations, verdicts_sql
from addm_pipeline.policy.verdicts.search import Search
from addm_pipeline.policy.workbench import Workbench
from tests.helpers import REPOSITORY
from tests.policy.plain_reading import verdict_and_score
from tests.policy.tickets import VALUES, bench_of, policy, rule

AS_OF = date(2026, 1, 1)
SHIPPED = Workbench(REPOSITORY).loaded.policies


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield connection


def edge_dates(plan):
    """Each limit's last day and the day beyond it."""
    ages = [age for age in (*plan.scopes, *(band.limit for band in plan.bands)) if isinstance(age, Age)]
    edges = [Age(age.months, age.days + beyond).before(AS_OF) for age in ages for beyond in (0, 1)]
    return [None, AS_OF, date(2025, 12, 20), date(2025, 6, 1), date(2025, 5, 31), date(2027, 1, 1), *edges]


def random_entities(rng, resolved, plan, count):
    """Each entity's reviews lean towards a few of the policy's filters, so that all its verdicts come up."""
    days, entities, ids = edge_dates(plan), {}, iter(range(10**6))
    words = {column: [*own, "other"] for bonus in plan.bonuses for column, own in bonus.match}
    for number in range(count):
        leanings, reviews = rng.choices(plan.matches, k=2), []
        for _ in range(rng.randrange(9)):
            choices = {term: [*resolved.terms[term].ids * 3, TIED, None] for term in plan.terms}
            if rng.random() < 0.8:
                choices |= dict(plan.scored or ()) | dict(rng.choice(leanings))
            values = {term: rng.choice(own) for term, own in choices.items()}
            others = [
                (term, one) for term in values for one in resolved.terms[term].ids if values[term] not in (None, one)
            ]
            disputes = rng.sample(others, 1) if others and rng.random() < 0.3 else []
            reviews.append({"id": str(next(ids)), "date": rng.choice(days), "values": values, "disputes": disputes})
        attributes = {column: f"A {rng.choice(own).upper()} place" for column, own in words.items()}
        entities[f"e{number}"] = attributes, reviews
    return entities


def an_entity_for_each_verdict(resolved, plan):
    """Chance alone may miss a verdict that needs many items of one kind."""
    found = {}
    for case in Search([plan], {name: term.ids for name, term in resolved.terms.items()}, budget=10**6):
        found.setdefault(case.outcomes[0].verdict, case)
        if len(found) == len(resolved.policy.decision.verdicts):
            break
    blank, ids = {column: "" for bonus in plan.bonuses for column, _ in bonus.match}, iter(range(10**6, 10**7))
    return {
        verdict: (
            blank | case.entity,
            [{"id": str(next(ids)), "date": one.date, "values": one.values, "disputes": []} for one in case.items],
        )
        for verdict, case in found.items()
    }


def run_in_sql(connection, plan, entities):
    def load(table, shape, rows):
        sql = f"CREATE OR REPLACE TABLE {table} AS SELECT unnest(from_json(?, ?), recursive := true)"
        connection.execute(sql, [json.dumps(rows, default=str), json.dumps([shape])])

    reviews = [(entity, review) for entity, (_, own) in entities.items() for review in own]
    columns = {term: term_column(term).strip('"') for term in plan.terms}
    attributes = list(next(iter(entities.values()))[0])
    load(
        "facts",
        dict.fromkeys(["item_id", "entity_id", *columns.values()], "VARCHAR") | {"date": "DATE"},
        [
            {"item_id": one["id"], "entity_id": entity, "date": one["date"]}
            | {columns[term]: value for term, value in one["values"].items()}
            for entity, one in reviews
        ],
    )
    load(
        "judgments",
        {"item_id": "VARCHAR", "term": "VARCHAR", "runners_up": ["VARCHAR"]},
        [
            {"item_id": one["id"], "term": term, "runners_up": [value]}
            for _, one in reviews
            for term, value in one["disputes"]
        ],
    )
    rows = [{"entity_id": entity, **own} for entity, (own, _) in entities.items()]
    load("entities", dict.fromkeys(["entity_id", *attributes], "VARCHAR"), rows)
    sql = verdicts_sql(plan, Relations("facts", "judgments", "entities", attributes), AS_OF)
    return {
        row[0]: row[1:]
        for row in connection.execute(f"SELECT entity_id, verdict, score, fragile FROM ({sql})").fetchall()
    }


def with_each_flip(reviews):
    for review in reviews:
        for term, value in review["disputes"]:
            yield [one | {"values": one["values"] | {term: value}} if one is review else one for one in reviews]


def compare(connection, resolved, seed, count, more=()):
    """Returns the verdicts that came up."""
    plan = plan_of(resolved)
    entities = random_entities(random.Random(seed), resolved, plan, count) | dict(more)
    in_sql = run_in_sql(connection, plan, entities)
    for entity, (attributes, reviews) in entities.items():
        verdict, score = verdict_and_score(resolved.policy, reviews, attributes, AS_OF)
        flipped = {verdict_and_score(resolved.policy, one, attributes, AS_OF)[0] for one in with_each_flip(reviews)}
        assert in_sql[entity] == (verdict, score, bool(flipped - {verdict})), (attributes, reviews)
        items = [Item(one["id"], one["date"], one["values"]) for one in reviews]
        outcome = evaluate(plan, items, bonuses_of(plan, attributes), AS_OF)
        assert (outcome.verdict, outcome.score) == (verdict, score), (attributes, reviews)
    return {verdict for verdict, _, _ in in_sql.values()}


@pytest.mark.parametrize("policy_id", SHIPPED)
def test_a_shipped_policy_is_evaluated_as_written_and_reaches_every_verdict(connection, policy_id):
    resolved = SHIPPED[policy_id]
    more = an_entity_for_each_verdict(resolved, plan_of(resolved))
    assert compare(connection, resolved, policy_id, 60, more) == set(resolved.policy.decision.verdicts)


FILTERS = st.fixed_dictionaries(
    {},
    optional={
        term: st.lists(st.sampled_from(own), min_size=1, max_size=2, unique=True) for term, own in VALUES.items()
    },
)
AGES = st.sampled_from([{"max_age_days": 14}, {"max_age_years": 0.5}, {"max_age_years": 2}])
SCOPES = {
    "within_window": AGES,
    "since": st.just({"date": "2025-06-01"}) | st.fixed_dictionaries({"filter": FILTERS}),
    "most_recent": st.integers(2, 4),
}
COUNTS = st.fixed_dictionaries(
    {"filter": FILTERS}, optional={"min_count": st.integers(0, 2), "max_count": st.integers(2, 3), **SCOPES}
)
CONDITIONS = st.recursive(
    COUNTS | st.fixed_dictionaries({"exists": FILTERS}, optional=SCOPES),
    lambda inner: st.one_of(
        st.fixed_dictionaries({key: st.lists(inner, min_size=1, max_size=2)}, optional={"except": inner, **SCOPES})
        for key in ("any", "all", "none")
    ),
    max_leaves=4,
)
RULES = st.lists(st.tuples(st.sampled_from(["ANY", "ALL", "NONE"]), CONDITIONS, CONDITIONS), min_size=1, max_size=2)
NUMBERS = st.sampled_from([-3, -0.1, 0.1, 0.2, 1, 2.5])
AWARDS = st.lists(st.fixed_dictionaries({"label": st.just("x"), "points": NUMBERS, "filter": FILTERS}), max_size=3)
BAND = {"factor": st.sampled_from([1, 0.3, 0.333333])}
DISCARD = {"discard_when": st.fixed_dictionaries({"filter": FILTERS}, optional={"max_age_days": st.just(20)})}
SCORINGS = st.fixed_dictionaries(
    {
        "filter": st.just({}) | st.just({"solved": ["Yes", "No"]}),
        "severity_points": AWARDS,
        "modifiers": AWARDS.map(lambda own: [*own, {"label": "y", "points": 0.1, "entity": {"plan": ["Gold"]}}]),
        "recency_rules": st.tuples(
            st.fixed_dictionaries(BAND | {"max_age_days": st.just(14)}, optional=DISCARD),
            st.fixed_dictionaries(BAND, optional=DISCARD | {"max_age_years": st.just(2)}),
        ).map(list),
        "thresholds": st.just([{"verdict": "High", "min_score": 0.3}, {"verdict": "Low", "max_score": -0.1}]),
    }
)


def policy_of(rules):
    return policy(*(rule(f"R{index}", *conditions, logic=logic) for index, (logic, *conditions) in enumerate(rules)))


@settings(max_examples=20)
@given(rules=RULES, seed=st.integers(0, 999))
def test_nested_operators_are_evaluated_as_written(connection, tmp_path_factory, rules, seed):
    compare(connection, bench_of(tmp_path_factory.mktemp("rules"), desk=policy_of(rules)).find("desk"), seed, count=50)


@settings(max_examples=15)
@given(scoring=SCORINGS, seed=st.integers(0, 999))
def test_any_scoring_is_exact(connection, tmp_path_factory, scoring, seed):
    resolved = bench_of(tmp_path_factory.mktemp("scoring"), desk=policy(scoring=scoring)).find("desk")
    compare(connection, resolved, seed, count=50)


@settings(max_examples=20)
@given(rules=RULES, seed=st.integers(0, 999))
def test_a_verdict_that_lint_calls_unreachable_is_never_given(tmp_path_factory, rules, seed):
    bench = bench_of(tmp_path_factory.mktemp("lint"), desk=policy_of(rules))
    resolved, complaints = bench.find("desk"), " ".join(issue.message for issue in bench.issues())
    for attributes, reviews in random_entities(random.Random(seed), resolved, plan_of(resolved), 50).values():
        assert f"lead to {verdict_and_score(resolved.policy, reviews, attributes, AS_OF)[0]}" not in complaints


@pytest.mark.parametrize(
    ("age", "day", "oldest"),
    [
        (Age(months=24), date(2026, 1, 1), date(2024, 1, 1)),
        (Age(months=12), date(2024, 2, 29), date(2023, 2, 28)),
        (Age(months=6), date(2025, 8, 31), date(2025, 2, 28)),
        (Age(days=30), date(2024, 3, 1), date(2024, 1, 31)),
        (Age(months=12_000), date(900, 1, 1), date.min),
        (Age(days=365_000), date(900, 1, 1), date.min),
    ],
)
def test_ages_follow_the_calendar(age, day, oldest):
    assert age.before(day) == oldest
