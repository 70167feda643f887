import pytest

from tests.helpers import addm, write
from tests.policy.tickets import ANGRY, EVERY_TERM, POINTS, TERMS, UNHAPPY, bench_of, policy, rule

UPSET, CALM = {"mood": "upset"}, {"mood": "calm"}
CHEAP, DEAR, PRICED = {"cost": {"at_most": 5}}, {"cost": {"over": 5}}, {"cost": {"over": 0}}
NEVER = ["never_first", "unreachable_verdict"]


def count(least, matching=ANGRY, **keys):
    return {"filter": matching, "min_count": least, **keys}


def scored(*rules, thresholds=({"verdict": "Act", "min_score": 8},), **scoring):
    return policy(*rules, scoring={"severity_points": POINTS, "thresholds": list(thresholds), **scoring})


def two(first, second, **keys):
    return policy(rule("Act", first), rule("Watch", second, **keys), terms=EVERY_TERM)


def one_rule(condition):
    return policy(rule("Act", condition), terms=EVERY_TERM)


def rate(**limits):
    return {"rate": {"of": ANGRY, **limits}}


def latest(score, *filters):
    component = {"label": "Mood", "bands": [{"points": 5, "filter": own} for own in filters or [ANGRY]]}
    scoring = {"most_recent": 1, "components": [component]}
    return policy(rule("Act", {"score": score}), scoring=scoring, terms=EVERY_TERM)


def bands(*written):
    return scored(recency_rules=list(written))


def worded(text, least, **keys):
    return policy(rule("Act", count(least, text=text, **keys)))


def example(**keys):
    items = [{"values": ANGRY, "count": 2}]
    return policy(rule("Act", count(2)), examples=[{"name": "Twice", "items": items, "verdict": "Act"} | keys])


CASES = {
    "unknown value": (policy(rule("Act", count(1, {"mood": "angyr"}))), ["dead_condition"]),
    "unknown term": (policy(rule("Act", {"any": [{"exists": {"modd": "angry"}}]})), ["dead_condition"]),
    "contradiction": (policy(rule("Act", count(1, requires=CALM))), ["dead_condition"]),
    "more than are looked at": (policy(rule("Act", count(3, most_recent=2))), ["dead_condition"]),
    "points outside the scored": (scored(filter=CALM), ["dead_condition"]),
    "unknown verdict": (policy(rule("Acts", count(1)), verdicts=["Fine"]), ["unknown_verdict"]),
    "no default": (
        policy(rule("Act", count(1))).replace("default: true", "conditions: [{exists: {}}]"),
        ["no_default"],
    ),
    "verdict without a rule": (
        policy(rule("Act", count(1)), verdicts=["Fine", "Act", "Flee"]),
        ["unreachable_verdict"],
    ),
    "weaker rule first": (two(count(1), count(2)), NEVER),
    "weaker rule first, large counts": (two(count(5000, UNHAPPY), count(9000)), NEVER),
    "requires alone": (two({"requires": ANGRY}, count(2)), NEVER),
    "stronger rule first": (two(count(2), count(1)), []),
    "covered by two together": (two({"any": [count(2, CHEAP), count(2, DEAR)]}, count(3, PRICED)), NEVER),
    "not quite covered": (two({"any": [count(2, CHEAP), count(2, DEAR)]}, count(2, PRICED)), []),
    "reached by ties alone": (two({"any": [count(2), count(2, UPSET)]}, count(3, UNHAPPY)), []),
    "empty range": (one_rule(count(1, {"cost": {"over": 5, "under": 3}})), ["dead_condition"]),
    "ranges apart": (one_rule(count(1, CHEAP, requires=DEAR)), ["dead_condition"]),
    "range of an enum": (one_rule(count(1, {"mood": {"over": 1}})), ["dead_condition"]),
    "word for a number": (one_rule(count(1, {"cost": "> 2"})), ["dead_condition"]),
    "none of all values": (one_rule(count(1, {"solved": {"not": ["Yes", "No"]}})), ["dead_condition"]),
    "age of an item's term": (one_rule(count(1, {"agent": {"max_age_days": 9}})), ["dead_condition"]),
    "rate by an enum": (one_rule(rate(over="1%", by="mood")), ["dead_condition"]),
    "limit beside a filter": (one_rule({"filter": ANGRY, "at_least": 2}), ["invalid_file"]),
    "sum of an enum": (one_rule({"sum": {"of": "mood", "over": 1}}), ["dead_condition"]),
    "unknown distinct term": (one_rule(count(2, distinct="agnet")), ["dead_condition"]),
    "rate over everything": (one_rule(rate(over=1)), ["dead_condition"]),
    "percent without its sign": (one_rule(rate(over=2)), ["invalid_file"]),
    "score without scoring": (one_rule({"score": {"over": 1}}), ["dead_condition"]),
    "score under a scope": (one_rule({"all": [{"score": {"over": 1}}], "most_recent": 1}), ["invalid_file"]),
    "lower rate first": (two(rate(over="2%"), rate(over="5%", min_volume=20)), NEVER),
    "lower rate first, of more items": (two(rate(over="2%", min_volume=20), rate(over="5%")), []),
    "both sides of a rate leave the default": (two(rate(over="2%"), rate(at_most="2%")), []),
    "a span within a plain count": (two(count(3), count(3, within_any_days=90)), NEVER),
    "a plain count after a span": (two(count(3, within_any_days=90), count(3)), []),
    "a count after a distinct one": (two(count(3, distinct="agent"), count(3)), []),
    "wider entity test first": (two({"entity": {"plan": {"not": "new"}}}, {"entity": {"plan": "gold"}}), NEVER),
    "an entity without items": (one_rule({"all": [{"entity": {"plan": "gold"}}, {"filter": {}, "max_count": 0}]}), []),
    "more than the latest can earn": (latest({"over": 5}), NEVER),
    "all that the latest can earn": (latest({"at_least": 5}), []),
    "unknown component": (latest({"component": "Tone", "over": 1}), ["dead_condition"]),
    "band hidden by an earlier one": (latest({"over": 1}, {"cost": {"over": 1}}, DEAR), ["never_first"]),
    "rate in words, count in fact": (worded("Anger rate over 2%", 2), ["wording_mismatch"]),
    "share in words, count in fact": (worded("10% of tickets are angry", 10), ["wording_mismatch"]),
    "a percentage of something else": (worded("2+ angry about the 20% surcharge", 2), []),
    "wrong rate": (one_rule(rate(over="3%") | {"text": "Over 2% are angry"}), ["wording_mismatch"]),
    "right rate": (one_rule(rate(over=0.02, min_volume=20) | {"text": "Over 2% of 20 or more"}), []),
    "wrong span": (worded("3 in any 60 days", 3, within_any_days=90), ["wording_mismatch"]),
    "right amount": (one_rule(count(2, DEAR, text="Two that cost over 5")), []),
    "narrower window second": (two(*(count(1, within_window={"max_age_days": days}) for days in (30, 7))), NEVER),
    "wider window second": (two(*(count(1, within_window={"max_age_days": days}) for days in (7, 30))), []),
    "a date and a window": (
        two(count(1, within_window={"max_age_years": 2}), count(1, since={"date": "2025-06-01"})),
        [],
    ),
    "cancels itself": (policy(rule("Act", count(2, most_recent=5) | {"except": count(1)})), NEVER),
    "default never left": (
        policy(rule("Act", count(1)), rule("Watch", count(1), logic="NONE")),
        ["unreachable_verdict"],
    ),
    "lower threshold first": (
        scored(thresholds=[{"verdict": v, "min_score": n} for v, n in (("A", 4), ("B", 8))]),
        NEVER,
    ),
    "negative threshold, positive points": (scored(thresholds=[{"verdict": "Act", "max_score": -1}]), NEVER),
    "points hidden by earlier ones": (
        scored(severity_points=[POINTS[0] | {"filter": UNHAPPY}, *POINTS]),
        ["never_first"],
    ),
    "condition beside thresholds": (scored(rule("Act", count(1))), ["ignored_condition"]),
    "points without thresholds": (scored(rule("Act", count(1)), thresholds=[]), ["ignored_score"]),
    "gap after the last band": (bands({"max_age_years": 2, "factor": 1}), ["recency_gap"]),
    "bands out of order": (
        bands({"max_age_years": 2, "factor": 1}, {"max_age_days": 90, "factor": 1}, {"factor": 0}),
        ["never_first"],
    ),
    "wrong count": (worded("Three or more angry tickets", 2), ["wording_mismatch"]),
    "wrong count, with a sign": (worded("2+ angry tickets", 3), ["wording_mismatch"]),
    "wrong window": (worded("2 in 6 months", 2, within_window={"max_age_days": 90}), ["wording_mismatch"]),
    "right count and window": (worded("More than one in 3 months", 2, within_window={"max_age_days": 90}), []),
    "other numbers": (worded("2+ waits of 30 minutes, and no one helped", 2), []),
    "wrong score": (scored(rule("Act", "The score is 7 or higher")), ["wording_mismatch"]),
    "right score": (scored(rule("Act", "The score is 8 or higher")), []),
    "wrong points": (scored(severity_points=[POINTS[0] | {"description": "worth 3 points"}]), ["wording_mismatch"]),
    "wrong age": (
        bands({"age": "Within 3 years", "max_age_years": 2, "factor": 1}, {"factor": 0}),
        ["wording_mismatch"],
    ),
    "wrong weight": (bands({"weight": "half value", "factor": 0.25}), ["wording_mismatch"]),
    "right bands": (
        bands(
            {"age": "Up to 24 months", "weight": "in full", "max_age_years": 2, "factor": 1},
            {"age": "2-3 years", "weight": "half (50%)", "max_age_years": 3, "factor": 0.5},
            {"age": "Over three years", "weight": "a quarter, or nothing after 3 good ones", "factor": 0.25},
        ),
        [],
    ),
    "passing example": (example(), []),
    "wrong example": (example(verdict="Fine"), ["example_failed"]),
    "wrong example score": (example(score=3), ["example_failed"]),
    "mistyped example": (example(items=[{"values": {"mood": "angyr"}}], verdict="Fine"), ["example_failed"]),
}


@pytest.mark.parametrize(("text", "codes"), CASES.values(), ids=CASES)
def test_lint_finds_just_these(tmp_path, text, codes):
    assert sorted(issue.code for issue in bench_of(tmp_path, desk=text).issues()) == codes


def test_a_dead_condition_is_traced_to_the_parent_and_still_renders(tmp_path):
    text = policy(rule("Act", count(1, {"mood": "angyr"})))
    bench = bench_of(tmp_path, desk=text, heir="policy_id: heir\nextends: desk")
    line = next(number for number, line in enumerate(text.splitlines(), 1) if "angyr" in line)
    problem = f"policies/desk/desk.yaml:{line}: Never matches. Unknown mood value 'angyr'. Did you mean 'angry'?"
    assert [(issue.policy_id, issue.message) for issue in bench.issues()] == [("desk", problem), ("heir", problem)]
    assert not bench.find("heir").executable
    run = addm(tmp_path, "policy", "render", "--policy", "heir")
    assert (run.code, '"angyr"' in run.out, problem in run.err) == (0, True, True)


def test_a_fault_that_only_an_heir_has_is_traced_to_the_heir(tmp_path):
    heir = "policy_id: heir\nextends: desk\nnormative: {terms: [{ref: 'desk:SOLVED'}]}"
    bench = bench_of(tmp_path, desk=policy(rule("Act", count(1))), heir=heir, last="policy_id: last\nextends: heir")
    issues = bench.issues()
    assert [(issue.policy_id, issue.path, issue.line) for issue in issues] == [
        ("heir", "policies/desk/heir.yaml", 2),
        ("last", "policies/desk/heir.yaml", 2),
    ]
    assert "inherits from policies/desk/desk.yaml, line" in issues[0].message


def test_a_default_that_is_no_value_is_a_warning(tmp_path):
    terms = TERMS.replace("name: Mood", "name: Mood\n      default: clam")
    write(tmp_path, {"libraries/terms/desk.yaml": terms, "policies/a.yaml": example()})
    run = addm(tmp_path, "policy", "lint")
    assert (run.code, "desk:MOOD: Unknown default 'clam'. Did you mean 'calm'?" in run.out) == (0, True)


def test_the_command_fails_on_errors_and_on_warnings_only_if_strict(tmp_path):
    bench_of(tmp_path, desk=two(count(1), count(2)), words=policy(rule("Act", "It feels bad"), name="words"))
    run = addm(tmp_path, "policy", "lint")
    assert (run.code, run.out.splitlines()[-1]) == (0, "Checked 2 policies and 0 examples: 0 errors, 2 warnings.")
    assert "words is prompt-only" in run.out
    assert addm(tmp_path, "policy", "lint", "--strict").code == 1
    assert addm(tmp_path, "policy", "lint", "--strict", "words").code == 0
    bench_of(tmp_path, desk=example(verdict="Fine"))
    run = addm(tmp_path, "policy", "lint", "--json")
    assert (run.code, [issue["code"] for issue in run.json["issues"]]) == (1, ["example_failed"])


def test_a_topic_or_its_folder_can_be_linted(tmp_path):
    bench_of(tmp_path, a=policy(name="a"), b=policy(name="b"))
    assert [
        addm(tmp_path, "policy", "lint", name, "--json").json["policies"] for name in ("desk", "policies/desk/", "a")
    ] == [2, 2, 1]
    assert "Unknown policy 'c'" in addm(tmp_path, "policy", "lint", "c").err
