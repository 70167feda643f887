"""The SQL evaluator, and the interpreter behind lint, diff and explain, against a plain reading of the rules."""

import json
import random
from datetime import date, datetime, time

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from addm_pipeline.policy.diff.trials import Trials
from addm_pipeline.policy.evidence.voting import TIED
from addm_pipeline.policy.language.ages import Age
from addm_pipeline.policy.language.predicates import HasWords
from addm_pipeline.policy.verdicts.expressions import LETTERS
from addm_pipeline.policy.verdicts.interpreter import Item, evaluate
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.policy.verdicts.query import Query, Relations
from addm_pipeline.policy.verdicts.search import Search
from addm_pipeline.policy.workbench import Workbench
from tests.helpers import REPOSITORY
from tests.policy.plain_reading import verdict_and_score
from tests.policy.tickets import EVERY_TERM, VALUES, bench_of, policy, rule

AS_OF = date(2026, 1, 1)
SHIPPED = Workbench(REPOSITORY).loaded.policies
OPEN_VALUES = {
    "wait": ["0", "2", "2.5", "10", "none"],
    "cost": ["-1", "0.1", "0.2", "2", "10"],
    "agent": ["Al", "Bo", "Cy"],
}


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        yield connection


def edge_times(plan):
    """Each limit's last day and the day beyond it, at two times of day."""
    ages = [age for age in (*plan.scopes, *(band.limit for band in plan.bands)) if isinstance(age, Age)]
    days = [Age(age.months, age.days + beyond).before(AS_OF) for age in ages for beyond in (0, 1)]
    days += [AS_OF, date(2025, 12, 20), date(2025, 12, 19), date(2025, 6, 1), date(2025, 5, 31)]
    return [None, *(datetime.combine(day, time(hour)) for day in days for hour in (0, 22))]


def random_review(rng, plan, leanings):
    choices = {name: term.ids or OPEN_VALUES[name] for name, term in plan.terms.items()}
    values, disputes = {}, []
    for name, own in choices.items():
        values[name] = rng.choice([*own * 3, None, None if plan.terms[name].column else rng.sample(own, 2)])
    if rng.random() < 0.8:
        for name, predicate in (*(plan.scored.match.clauses if plan.scored else ()), *rng.choice(leanings).clauses):
            values[name] = rng.choice([value for value in choices[name] if predicate.accepts(value)] or [None])
    others = [
        (name, other) for name in plan.judged_terms for other in choices[name] if values[name] not in (None, other)
    ]
    if others and rng.random() < 0.3:
        disputes.append(rng.choice(others))
    return {"values": values, "disputes": disputes}


def random_entities(rng, resolved, plan, count):
    """Each entity's reviews lean towards a few of the policy's filters, so that all its verdicts come up."""
    times, entities, ids = edge_times(plan), {}, iter(range(10**6))
    cells = {"plan": ["Gold", "gold plus", "Golden", ""], "seats": ["1", "10", "many", ""]}
    cells["joined"] = ["2025-07-01 09:00:00", "2025-06-30", "long ago", ""]
    for modifier in resolved.policy.scoring.modifiers if resolved.id in SHIPPED else ():
        for column, words in (modifier.entity or {}).items():
            cells[column] = [f"A {word.upper()} place" for word in (*words.phrases, f"un{words.phrases[0]}")]
    for number in range(count):
        leanings = rng.choices(plan.matches, k=2) if plan.matches else []
        reviews = []
        for _ in range(rng.randrange(9) if leanings else 0):
            reviews.append({"id": str(next(ids)), "at": rng.choice(times)} | random_review(rng, plan, leanings))
        entities[f"e{number}"] = {column: rng.choice(own) for column, own in cells.items()}, reviews
    return entities


def reviews_of(items, ids):
    reviews = []
    for item in items:
        values = {name: list(value) if isinstance(value, tuple) else value for name, value in item.values.items()}
        for _ in range(item.copies):
            own = {name: str(next(ids)) if value == "{n}" else value for name, value in values.items()}
            reviews.append({"id": str(next(ids)), "at": item.date and item.moment, "values": own, "disputes": []})
    return reviews


def an_entity_for_each_verdict(resolved, plan):
    """Chance alone may miss a verdict that needs many items of one kind."""
    found, ids = {}, iter(range(10**6, 10**7))
    for case in Search([plan], budget=10**6):
        found.setdefault(case.outcomes[0].verdict, case)
        if len(found) == len(resolved.policy.decision.verdicts):
            break
    return {verdict: (case.entity, reviews_of(case.items, ids)) for verdict, case in found.items()}


def run_in_sql(connection, plan, entities):
    def load(table, shape, rows):
        sql = f"CREATE OR REPLACE TABLE {table} AS SELECT unnest(from_json(?, ?), recursive := true)"
        connection.execute(sql, [json.dumps(rows, default=str), json.dumps([shape])])

    facts, disputes = [], []
    for entity, (_, reviews) in entities.items():
        for review in reviews:
            facts.append(row := {"item_id": review["id"], "entity_id": entity, "dated": review["at"]})
            for name, value in review["values"].items():
                row |= (
                    {f"term:{name}": TIED, f"tie:{name}": value} if isinstance(value, list) else {f"term:{name}": value}
                )
            disputes += [
                {"flip_item": review["id"], "flip_term": name, "flip_value": own} for name, own in review["disputes"]
            ]
    shape = {"item_id": "VARCHAR", "entity_id": "VARCHAR", "dated": "TIMESTAMP"}
    shape |= {f"term:{name}": "DOUBLE" if name == "cost" else "VARCHAR" for name in plan.terms}
    load("facts", shape | {f"tie:{name}": ["VARCHAR"] for name in plan.judged_terms}, facts)
    load("disputes", dict.fromkeys(["flip_item", "flip_term", "flip_value"], "VARCHAR"), disputes)
    attributes = list(next(iter(entities.values()))[0])
    rows = [{"entity_id": entity, **own} for entity, (own, _) in entities.items()]
    load("entities", dict.fromkeys(["entity_id", *attributes], "VARCHAR"), rows)
    sql = Query(plan, Relations("facts", "entities", attributes, "disputes", floats=["cost"]), AS_OF).verdicts()
    rows = connection.execute(f"SELECT entity_id, verdict, score, fragile FROM ({sql})").fetchall()
    return {row[0]: row[1:] for row in rows}


def with_each_flip(reviews):
    for review in reviews:
        for term, value in review["disputes"]:
            yield [own | {"values": own["values"] | {term: value}} if own is review else own for own in reviews]


def as_item(review):
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in review["values"].items()}
    return Item(review["id"], review["at"] and review["at"].date(), values, (review["at"] or datetime.min).time())


def as_data(resolved):
    return resolved.policy.normative.model_dump(mode="json", exclude_defaults=True)


def compare(connection, resolved, seed, count, more=()):
    """Returns the verdicts that came up."""
    plan, rules = plan_of(resolved), as_data(resolved)
    entities = random_entities(random.Random(seed), resolved, plan, count) | dict(more)
    in_sql = run_in_sql(connection, plan, entities)
    for entity, (attributes, reviews) in entities.items():
        verdict, score = verdict_and_score(rules, reviews, attributes, AS_OF)
        flipped = {verdict_and_score(rules, own, attributes, AS_OF)[0] for own in with_each_flip(reviews)}
        assert in_sql[entity] == (verdict, score, bool(flipped - {verdict})), (attributes, reviews)
        outcome = evaluate(plan, list(map(as_item, reviews)), attributes, AS_OF)
        assert (outcome.verdict, outcome.score) == (verdict, score), (attributes, reviews)
    return {verdict for verdict, _, _ in in_sql.values()}


@pytest.mark.parametrize("policy_id", SHIPPED)
def test_a_shipped_policy_is_evaluated_as_written_and_reaches_every_verdict(connection, policy_id):
    resolved = SHIPPED[policy_id]
    more = an_entity_for_each_verdict(resolved, plan_of(resolved))
    assert compare(connection, resolved, policy_id, 60, more) == set(resolved.policy.decision.verdicts)


# Filters that go together are on different terms, so that none contradicts another.
LIMITS = st.sampled_from([{"over": 2}, {"at_most": 0.3}, {"at_least": 2, "under": 10}])
NUMBER_TESTS = LIMITS | LIMITS.map(lambda limits: {"not": limits}) | st.sampled_from([[2.0, 10], {"not": 2}])
MOODS = st.lists(st.sampled_from(VALUES["mood"]), min_size=1, max_size=2, unique=True)
FILTERS = st.fixed_dictionaries({}, optional={"mood": MOODS | st.just({"not": "calm"}), "wait": NUMBER_TESTS})
OTHER_FILTERS = st.fixed_dictionaries(
    {}, optional={"solved": st.just("Yes"), "cost": NUMBER_TESTS, "agent": st.just({"not": "al"})}
)
AGES = st.sampled_from([{"max_age_days": 14}, {"max_age_years": 0.5}, {"max_age_years": 2}])
SCOPES = {
    "within_window": AGES,
    "since": st.just({"date": "2025-06-01"}) | st.fixed_dictionaries({"filter": FILTERS}),
    "most_recent": st.integers(2, 4),
}
SPAN = {"within_any_days": st.sampled_from([0, 12])}


def figure(key, of, limits, optional, **scopes):
    own = st.fixed_dictionaries({"of": of}, optional={"among": OTHER_FILTERS, **optional})
    return st.fixed_dictionaries({key: st.builds(dict.__or__, own, limits)}, optional=SCOPES | scopes)


COUNTS = st.fixed_dictionaries(
    {"filter": FILTERS}, optional={"min_count": st.integers(0, 2), "max_count": st.integers(2, 3), **SCOPES}
)
AMOUNTS, VOLUME = st.sampled_from(["wait", "cost"]), {"min_volume": st.just(2)}
CONDITIONS = st.recursive(
    st.one_of(
        COUNTS,
        st.fixed_dictionaries({"exists": FILTERS | OTHER_FILTERS}, optional=SCOPES | {"most_recent": st.just(1)}),
        st.fixed_dictionaries(
            {"filter": FILTERS, "min_count": st.just(2)},
            optional={"distinct": st.sampled_from(["agent", "mood", "wait"]), **SPAN, **SCOPES},
        ),
        figure("rate", FILTERS, st.sampled_from([{"over": "50%"}, {"at_most": 0.25}]), VOLUME | {"by": AMOUNTS}),
        figure("sum", AMOUNTS, LIMITS, {}, **SPAN),
        figure("average", AMOUNTS, LIMITS, VOLUME),
        st.sampled_from(
            [
                {"plan": "gold"},
                {"joined": {"not": {"max_age_years": 0.5}}},
                {"plan": {"not": {"has": "gold"}}},
                {"seats": {"not": {"over": 1}}},
            ]
        ).map(lambda columns: {"entity": columns}),
    ),
    lambda inner: st.one_of(
        st.fixed_dictionaries({key: st.lists(inner, min_size=1, max_size=2)}, optional={"except": inner, **SCOPES})
        for key in ("any", "all", "none")
    ),
    max_leaves=3,
)
RULES = st.lists(st.tuples(st.sampled_from(["ANY", "ALL", "NONE"]), CONDITIONS, CONDITIONS), min_size=1, max_size=2)
AWARD = st.fixed_dictionaries(
    {"label": st.just("x"), "points": st.sampled_from([-3, -0.1, 0.1, 0.2, 1, 2.5]), "filter": FILTERS}
)
AWARDS = st.lists(AWARD, max_size=3)
BAND = {"factor": st.sampled_from([1, 0.3, 0.333333])}
DISCARD = {"discard_when": st.fixed_dictionaries({"filter": FILTERS}, optional={"max_age_days": st.just(20)})}
SCORINGS = st.fixed_dictionaries(
    {
        "filter": OTHER_FILTERS,
        "severity_points": AWARDS,
        "components": st.tuples(*[st.lists(AWARD, min_size=1, max_size=2)] * 2).map(
            lambda pair: [{"label": label, "bands": bands} for label, bands in zip("AB", pair, strict=True)]
        ),
        "modifiers": AWARDS.map(lambda own: [*own, {"label": "y", "points": 0.1, "entity": {"plan": ["Gold"]}}]),
        "recency_rules": st.tuples(
            st.fixed_dictionaries(BAND | {"max_age_days": st.just(14)}, optional=DISCARD),
            st.fixed_dictionaries(BAND, optional=DISCARD | {"max_age_years": st.just(2)}),
        ).map(list),
    },
    optional={
        "thresholds": st.just([{"verdict": "High", "min_score": 0.3}, {"verdict": "Low", "max_score": -0.1}]),
        **SCOPES,
        "most_recent": st.integers(1, 2),
    },
)
SCORE_RULES = (
    rule("One", {"score": {"any_component": True, "at_least": 1}}),
    rule("Low", {"score": {"component": "B", "under": 0}}),
    rule("High", {"score": {"over": 0.1}}, {"exists": {"mood": "angry"}}, logic="ALL"),
)


def policy_of(rules, **keys):
    written = (rule(f"R{index}", *conditions, logic=logic) for index, (logic, *conditions) in enumerate(rules))
    return policy(*written, terms=EVERY_TERM, **keys)


@settings(max_examples=14)
@given(rules=RULES, seed=st.integers(0, 999))
def test_nested_operators_are_evaluated_as_written(connection, tmp_path_factory, rules, seed):
    compare(connection, bench_of(tmp_path_factory.mktemp("rules"), desk=policy_of(rules)).find("desk"), seed, count=50)


@settings(max_examples=10)
@given(scoring=SCORINGS, seed=st.integers(0, 999))
def test_any_scoring_is_exact(connection, tmp_path_factory, scoring, seed):
    text = policy(*SCORE_RULES, scoring=scoring, terms=EVERY_TERM)
    compare(connection, bench_of(tmp_path_factory.mktemp("scoring"), desk=text).find("desk"), seed, count=50)


@settings(max_examples=20)
@given(rules=RULES, seed=st.integers(0, 999))
def test_a_verdict_that_lint_calls_unreachable_is_never_given(tmp_path_factory, rules, seed):
    bench = bench_of(tmp_path_factory.mktemp("lint"), desk=policy_of(rules))
    resolved, complaints = bench.find("desk"), " ".join(issue.message for issue in bench.issues())
    for attributes, reviews in random_entities(random.Random(seed), resolved, plan_of(resolved), 50).values():
        assert f"lead to {verdict_and_score(as_data(resolved), reviews, attributes, AS_OF)[0]}" not in complaints


@settings(max_examples=10)
@given(first=RULES, second=RULES)
def test_a_case_that_diff_makes_up_gets_the_verdicts_that_it_says(tmp_path_factory, first, second):
    bench = bench_of(tmp_path_factory.mktemp("diff"), a=policy_of(first, name="a"), b=policy_of(second, name="b"))
    both = bench.find("a"), bench.find("b")
    if case := Trials(list(map(plan_of, both))).disagreement(tries=100):
        reviews = reviews_of(case.items, iter(range(10**6)))
        verdicts = [verdict_and_score(as_data(resolved), reviews, case.entity, AS_OF)[0] for resolved in both]
        assert verdicts == [outcome.verdict for outcome in case.outcomes]
        assert verdicts[0] != verdicts[1]


@pytest.mark.parametrize(
    ("word", "inside", "outside"),
    [
        ("verified", ["Verified", "id_verified", "new, verified."], ["unverified", "verifiedé"]),
        ("1", ["1", "tier 1.", "2,1"], ["10", "1.5", "0.1", "1s"]),
        ("Sports Bar", ["Pubs, Sports Bars"], ["Sports Barn", "Sports, Bar"]),
        ("bakery", ["Bakeries"], ["bakerywork"]),
        ("sandwich", ["Sandwiches"], ["sandwiched"]),
        ("c++", ["C++17"], ["abc++", "c"]),
        ("寿司", ["回転寿司店"], ["寿"]),
    ],
)
def test_words_are_found_whole_or_in_the_plural_by_both_engines(connection, word, inside, outside):
    words = HasWords((word,))
    for text in inside + outside:
        in_sql = connection.execute("SELECT regexp_matches(lower(?), ?)", [text, words.pattern(LETTERS)]).fetchone()[0]
        assert words.accepts(text) == in_sql == (text in inside), text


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
