"""Reading policy files: inheritance, older spellings, faults and limits."""

import copy
import json
from textwrap import dedent

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from addm_pipeline.policy.language.conditions import MAX_NESTING
from addm_pipeline.policy.language.format import MAX_CONDITIONS
from addm_pipeline.policy.language.inheritance import MAX_ANCESTORS
from addm_pipeline.policy.language.predicates import OneOf
from addm_pipeline.policy.workbench import Workbench
from tests.helpers import addm, write
from tests.policy.tickets import ANGRY, LIBRARY, POINTS, TERMS, UNHAPPY, bench_of, policy, rule

BASE = policy(rule("Act", {"exists": ANGRY}), name="base", aliases=["old"], topic="support")
SCORED = policy(
    scoring={"filter": UNHAPPY, "severity_points": POINTS, "thresholds": [{"verdict": "Act", "min_score": 5}]}
)


def heir(body, parent="base", name="heir"):
    return f"policy_id: {name}\nextends: {parent}\n{dedent(body).lstrip()}"


def test_extends_merges_mappings_replaces_lists_and_removes_on_null(tmp_path):
    changes = """
        nouns: {item: query}
        normative:
          scoring:
            filter: {mood: null, solved: No}
            thresholds: [{verdict: Act, min_score: 9}]
    """
    bench = bench_of(
        tmp_path, desk=SCORED, heir=heir(changes, "desk"), plain=heir("normative: {scoring: null}", "heir", "plain")
    )
    merged = bench.find("heir").policy
    assert (merged.nouns.plural, merged.nouns.entity) == ("queries", "account")
    assert merged.scoring.filter == {"solved": OneOf(("No",))}
    assert [entry.min_score for entry in merged.scoring.thresholds] == [9]
    assert [entry.label for entry in merged.scoring.severity_points] == ["Anger"]
    assert bench.find("plain").policy.normative.scoring is None


def test_an_alias_names_one_policy_and_a_topic_is_inherited(tmp_path):
    bench = bench_of(tmp_path, base=BASE, heir=heir("", parent="old"), desk=SCORED)
    assert bench.find("old").id == "base"
    assert (bench.find("heir").policy.aliases, bench.find("heir").policy.extends) == ([], "base")
    assert (bench.find("heir").topic, bench.find("desk").topic) == ("support", "desk")


def nested(depth):
    return {"exists": ANGRY} if depth == 1 else {"any": [nested(depth - 1)]}


def conditions(*written):
    return heir(f"normative:\n  decision:\n    rules:\n      - {json.dumps(rule('Act', *written))}")


FAULTS = {
    "missing parent": (heir("", parent="bsae"), 2, "Unknown parent 'bsae'. Did you mean 'base'?"),
    "cycle": (heir("", parent="heir"), 2, "cycle: heir -> heir"),
    "unknown key": (heir("overview:\n  titel: X"), 4, "Unknown key 'titel'. Did you mean 'title'?"),
    "unknown nested key": (conditions({"any": [{"filter": ANGRY, "min_cuont": 2}]}), 6, "Did you mean 'min_count'?"),
    "unknown term": (heir("normative:\n  terms:\n    - ref: desk:MODD"), 5, "Did you mean 'desk:MOOD'?"),
    "repeated term": (heir("normative:\n  terms:\n    - ref: desk:MOOD\n    - ref: desk:MOOD"), 6, "already has"),
    "no id": ("overview: {title: X}", 1, "'policy_id' is missing"),
    "empty": ("", 1, "'policy_id' is missing"),
    "a list": ("- a", 1, "should be a mapping"),
    "not yaml": ("policy_id: heir\n  a: [", 2, "Not valid YAML"),
    "same id": (BASE, 1, "policies/desk/base.yaml has the same policy_id"),
    "two tests": (conditions({"filter": ANGRY, "exists": ANGRY}), 6, "one test"),
    "count without filter": (conditions({"exists": ANGRY, "min_count": 2}), 6, "go with `filter`"),
    "empty window": (conditions({"exists": ANGRY, "within_window": {}}), 6, "needs max_age_years"),
    "odd years": (conditions({"exists": ANGRY, "within_window": {"max_age_years": 0.1}}), 6, "age in days"),
    "too deep": (conditions(nested(MAX_NESTING + 1)), 6, f"limit of {MAX_NESTING} levels"),
    "too many": (conditions(*[{"exists": ANGRY}] * (MAX_CONDITIONS + 1)), 4, f"limit of {MAX_CONDITIONS} conditions"),
    "huge points": (heir("normative: {scoring: {modifiers: [{label: x, points: 1e999999}]}}"), 3, "less than"),
    "tiny points": (heir("normative: {scoring: {modifiers: [{label: x, points: 1e-999999999}]}}"), 3, "decimal places"),
    "parent is a list": ("policy_id: heir\nextends: [base]", 2, "extends: should be a valid string"),
}


@pytest.mark.parametrize(("text", "line", "problem"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_told_with_its_file_and_line_and_spares_the_rest(tmp_path, text, line, problem):
    bench = bench_of(tmp_path, base=BASE, second=text)
    (issue,) = bench.issues()
    assert issue.message.startswith(f"policies/desk/second.yaml:{line}: ")
    assert problem in issue.message
    assert list(bench.loaded.policies) == ["base"]


def test_an_heir_points_to_its_broken_parent(tmp_path):
    bench_of(tmp_path, base=BASE + "colour: red\n", heir=heir(""))
    run = addm(tmp_path, "policy", "render", "--policy", "heir")
    assert run.code == 1
    assert "heir.yaml:2: It builds on policies/desk/base.yaml" in run.err
    assert "Unknown key 'colour'" in run.err


def test_ancestors_are_limited(tmp_path):
    chain = {f"p{n}": heir("", f"p{n - 1}" if n > 1 else "base", f"p{n}") for n in range(1, MAX_ANCESTORS + 2)}
    (issue,) = bench_of(tmp_path, base=BASE, **chain).issues()
    assert (issue.policy_id, f"limit of {MAX_ANCESTORS} ancestors" in issue.message) == (f"p{MAX_ANCESTORS + 1}", True)


OLDER_FILES = {
    "libraries/terms/desk.yaml": TERMS
    + """
    REFUND:
      name: Refund
      type: boolean
      default: false
      values:
        - {id: true, label: Yes, description: Money back was asked for, cues: [want my money back]}
        - {id: false, label: No}
    REPEAT: {name: Repeat, type: boolean}
    """,
    "policies/desk/V0.yaml": """
        policy_id: older_V0
        version: 1.10
        overview: {title: Desk, purpose: Spot trouble.}
        normative:
          terms: [{ref: "desk:MOOD"}, {ref: "desk:REFUND"}, {ref: "desk:REPEAT"}, {ref: "shared:ACCOUNT_TYPE"}]
          output:
            {verdict: true, evidence: [ticket ids, quotes], justification: One line, confidence: false, other_notes: }
          decision:
            verdicts: [No, Yes]
            rules:
              - verdict: Yes
                label: Escalate
                logic: ALL
                conditions:
                  - {type: count_threshold, text: 2+ angry tickets, filter: {mood: angry}, min_count: 2}
                  - {type: compound, text: Angry and wants a refund, filter: {mood: angry}, requires: {refund: true}}
              - {verdict: No, default: true, especially_when: [Nobody wrote in]}
    """,
    "policies/desk/V3.yaml": """
        policy_id: older_V3
        extends: older_V0
        normative:
          scoring:
            severity_points: [{label: Anger, points: 5}]
            modifiers: [{label: Big account, description: pays the most, points: 2}]
            recency_rules: [{age: This year, weight: in full}]
            thresholds: [{verdict: Yes, min_score: 8}]
          decision:
            rules:
              - {verdict: Yes, precondition: the account is open, conditions: [The score reaches 8]}
              - {verdict: No, default: true}
    """,
}


def test_older_spellings_load_and_their_wording_is_kept(tmp_path):
    bench = Workbench(write(tmp_path, OLDER_FILES))
    counted, worded = bench.find("older_V0"), bench.find("older_V3")
    assert bench.issues() == []
    assert (counted.executable, counted.policy.version, counted.terms["repeat"].ids) == (
        True,
        "1.10",
        ["true", "false"],
    )
    for phrase in (
        "**Yes** (Escalate) if all of",
        "2+ angry tickets",
        "want my money back",
        'choose "No"',
        "Nobody wrote in",
    ):
        assert phrase in bench.prompt(counted)
    assert bench.prompt(counted).endswith("- Verdict\n- Evidence: ticket ids, quotes\n- Justification: One line\n")
    assert worded.why_not_executable.startswith("policies/desk/V3.yaml:5: ")
    for phrase in (
        "Anger: +5 points",
        "(pays the most)",
        "This year: in full",
        "the account is open",
        "The score reaches 8",
    ):
        assert phrase in bench.prompt(worded)


def test_a_plain_sentence_is_prompt_only_unless_thresholds_decide(tmp_path):
    scoring = {"severity_points": POINTS, "thresholds": [{"verdict": "Act", "min_score": 5}]}
    heirs = heir(f"normative: {json.dumps({'scoring': scoring})}", "desk")
    bench = bench_of(tmp_path, desk=policy(rule("Act", "They threaten to leave")), heir=heirs)
    assert (bench.find("desk").executable, bench.find("heir").executable) == (False, True)
    assert "They threaten to leave" in bench.prompt(bench.find("desk"))
    assert "They threaten to leave" not in bench.prompt(bench.find("heir"))


EVERYTHING = yaml.safe_load(
    policy(
        rule(
            "Act",
            {"text": "2 in 30 days", "filter": ANGRY, "min_count": 2, "within_window": {"max_age_days": 30}},
            {
                "none": [{"exists": {"solved": "Yes"}}],
                "since": {"filter": UNHAPPY},
                "most_recent": 3,
                "except": {"exists": {}},
            },
            {"filter": UNHAPPY, "requires": {"solved": "No"}, "max_count": 4, "since": {"date": "2025-01-01"}},
        ),
        scoring={
            "severity_points": POINTS,
            "modifiers": [{"label": "Gold", "description": "2 points", "points": 2, "entity": {"plan": "gold"}}],
            "recency_rules": [
                {"age": "Under 1 year", "weight": "half", "max_age_years": 1, "factor": 0.5},
                {"factor": 0.1, "discard_when": {"filter": {"mood": "calm"}, "min_count": 2}},
            ],
        },
        aliases=["all"],
        examples=[{"name": "x", "items": [{"values": ANGRY, "count": 2, "age_days": 3}], "verdict": "Act", "score": 5}],
    )
)
ODD_VALUES = st.sampled_from(
    [
        *(
            None,
            "",
            " ",
            "0",
            "-1",
            "0.5",
            "NaN",
            "1e400",
            "9" * 5000,
            "0001-01-01",
            "9999-12-31",
            "desk",
            "true",
            "\0",
        ),
        *("{{ 1/0 }}", "'; --", "999999999", "٣ or ² points", [], {}, [[]], [None], {"": {}}, {"mood": []}, ["a", "a"]),
        *([{"verdict": "Act", "min_score": 1}], {"mood": "angry", "MOOD": "calm"}, {"exists": ANGRY}),
    ]
)
KEYS = st.sampled_from(
    ["extends", "thresholds", "except", "default", "filter", "since", "all", "as_of", "values", "<<"]
)


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from places_in(value)


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, 10**4), st.none() | KEYS, ODD_VALUES), min_size=1, max_size=2))
def test_no_mangled_file_gives_a_traceback(tmp_path_factory, changes):
    files = json.loads(
        json.dumps({"policies/desk/a.yaml": EVERYTHING, "libraries/terms/desk.yaml": yaml.safe_load(TERMS)})
    )
    for position, new_key, value in changes:
        places = [place for data in files.values() for place in places_in(data)]
        holder, key = places[position % len(places)]
        holder[new_key if new_key and isinstance(holder, dict) else key] = copy.deepcopy(value)
    root = write(tmp_path_factory.mktemp("fuzz"), {name: json.dumps(data, indent=1) for name, data in files.items()})
    bench = Workbench(root)
    issues = bench.issues()
    assert bench.loaded.policies or issues
    assert all(issue.path in files and issue.line for issue in issues)


@given(
    st.integers(0, len(BASE)),
    st.integers(0, 30),
    st.binary(max_size=6) | st.sampled_from([b"&a ", b"*a", b"\t", b"? "]),
)
def test_no_mangled_bytes_give_a_traceback(tmp_path_factory, start, length, inserted):
    content = BASE.encode()[:start] + inserted + BASE.encode()[start + length :]
    bench = Workbench(write(tmp_path_factory.mktemp("bytes"), LIBRARY | {"policies/desk/a.yaml": content}))
    assert bench.issues() or bench.loaded.policies
