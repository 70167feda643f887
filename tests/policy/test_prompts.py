"""Prompts: every rule is in them, in words that a project may change."""

import copy
from decimal import Decimal

import pytest

from addm_pipeline.common.errors import FileError
from addm_pipeline.policy.language.format import Policy
from addm_pipeline.policy.workbench import Workbench
from tests.helpers import REPOSITORY, addm, write
from tests.policy.tickets import ANGRY, EVERY_TERM, UNHAPPY, bench_of, policy, rule

OPERATORS = policy(
    rule(
        "Act",
        {"text": "Repeated anger", "filter": ANGRY, "requires": {"solved": "No"}, "min_count": 2, "max_count": 5},
        {
            "any": [{"exists": ANGRY, "most_recent": 1}, {"filter": UNHAPPY, "max_count": 0}],
            "within_window": {"max_age_days": 30},
            "since": {"filter": {"solved": "Yes"}},
            "except": {"none": [{"filter": UNHAPPY, "since": {"date": "2025-06-01"}, "most_recent": 3}]},
        },
        logic="ALL",
    )
)
FILTER_KEYS = ("filter", "requires", "exists", "entity")


def test_each_operator_has_its_words(tmp_path):
    bench = bench_of(tmp_path, desk=OPERATORS)
    lines = bench.prompt(bench.find("desk")).split("1. ")[-1].splitlines()
    same_date = "(by date and time, and then by the higher id)"
    assert lines[:7] == [
        "**Act** if all of the following are true:",
        '   - Repeated anger (that is, there are between 2 and 5 tickets where Mood is "Angry" and Solved is "No", '
        "both limits included)",
        "   - Among the tickets that are at most 30 days old, and of those, among the tickets dated after the latest "
        'ticket where Solved is "Yes" (or all of them, if there is no such one), '
        "at least one of the following is true:",
        f"     - Looking only at the most recent ticket {same_date}, "
        'there is at least one ticket where Mood is "Angry"',
        '     - There are no tickets where Mood is "Upset" or "Angry"',
        "     - But this does not count if none of the following is true:",
        "       - Among the tickets dated 2025-06-01 or later, and of those, among the 3 most recent tickets "
        f'{same_date}, there is at least 1 ticket where Mood is "Upset" or "Angry"',
    ]


@pytest.mark.parametrize(
    ("condition", "sentence"),
    [
        ({"exists": {"wait": {"at_least": 2, "under": 8}}}, "Wait is at least 2 minutes but less than 8 minutes"),
        ({"exists": {"cost": {"not": {"over": 2, "at_most": 8}}}}, "Cost is at most 2 or more than 8"),
        ({"exists": {"mood": {"not": ["calm", "upset"]}}}, 'Mood is anything but "Calm" or "Upset"'),
        ({"entity": {"joined": {"not": {"max_age_years": 0.5}}}}, "is a date more than 0.5 years before the date"),
        ({"rate": {"of": ANGRY, "by": "cost", "over": "1%"}}, "more than 1% of the total Cost comes from those where"),
        ({"not": {"exists": ANGRY}}, "None of the following is true:\n     - There is at least one ticket"),
        ({"distinct": "agent", "max_count": 1}, "There is at most 1 value of Agent among the tickets"),
        (
            {"rate": {"of": ANGRY, "among": {"solved": "No"}, "under": 0.005, "min_volume": 20}},
            'There are at least 20 tickets where Solved is "No", and less than 0.5% of them are ones where Mood is',
        ),
        (
            {"average": {"of": "wait", "over": 3, "min_volume": 5}},
            "The average Wait is more than 3 minutes, taken over the tickets (false if fewer than 5 have a number",
        ),
        (
            {"sum": {"of": "cost", "at_most": 9}, "within_any_days": 7},
            "Within whichever span of 7 days has the most (its first and last date are at most 7 days apart), "
            "the total Cost is at most 9, adding up the tickets",
        ),
        (
            {"entity": {"plan": {"has": "gold"}, "seats": {"over": 5}}},
            'The account\'s "plan" field contains "gold" and its "seats" field is more than 5 (as whole words',
        ),
    ],
)
def test_numbers_and_negations_have_their_words(tmp_path, condition, sentence):
    bench = bench_of(tmp_path, desk=policy(rule("Act", condition), terms=EVERY_TERM))
    assert sentence in bench.prompt(bench.find("desk"))


def edits_of(data, terms, key=None):
    """Copies of the data, each with one number, date, logic or filter changed."""
    if key in FILTER_KEYS and isinstance(data, dict):
        for name, values in data.items():
            others = [value for value in (terms[name].ids if name in terms else ["x"]) if value not in values]
            yield {other: own for other, own in data.items() if other != name}
            yield data | {name: [*others[:1], *values[1:]]}
    elif isinstance(data, dict | list):
        for inner, value in data.items() if isinstance(data, dict) else enumerate(data):
            for edited in edits_of(value, terms, inner):
                changed = copy.copy(data)
                changed[inner] = edited
                yield changed
    elif key == "logic":
        yield "NONE"
    elif key == "date":
        yield data.replace(day=2)
    elif isinstance(data, int | Decimal) and not isinstance(data, bool):
        yield data + (Decimal("0.25") if isinstance(data, Decimal) else 1)


def assert_every_edit_shows(bench, resolved):
    data = resolved.policy.model_dump(exclude_defaults=True, exclude={"examples"})
    part = "scoring" if resolved.policy.scoring.thresholds else "decision"
    original, edits = bench.prompt(resolved), list(edits_of(data["normative"][part], resolved.terms))
    assert edits
    for edit in edits:
        edited = Policy.model_validate(data | {"normative": data["normative"] | {part: edit}})
        assert bench.prompt(resolved.model_copy(update={"policy": edited})) != original, (resolved.id, edit)


def test_changing_any_number_or_filter_changes_the_prompt(tmp_path):
    for bench in (Workbench(REPOSITORY), bench_of(tmp_path, desk=OPERATORS)):
        for resolved in bench.loaded.policies.values():
            assert_every_edit_shows(bench, resolved)


def test_the_allergy_prompts_have_their_structure_and_their_exceptions():
    run = addm(REPOSITORY, "policy", "render", "--topic", "G1/allergy", "--all-variants", "--json")
    prompts = [entry["prompt"] for entry in run.json["prompts"]]
    headings = [[line for line in prompt.splitlines() if line.startswith("## ")] for prompt in prompts]
    assert headings[0] == headings[1] == ["## Definitions of Terms", "## Verdict Rules"]
    assert headings[2] == headings[3] == ["## Definitions of Terms", "## Scoring System", "## Verdict Rules"]
    assert "There is at least one review" not in prompts[2]
    assert (
        '+2 points, once, if the restaurant\'s "categories" field contains "Thai", "Vietnamese" or "Chinese"'
        in prompts[3]
    )
    assert "count for nothing if, among the reviews that are at most 2 years old, there are at least 3" in prompts[3]


def test_render_takes_a_file_from_anywhere_and_writes_one(tmp_path):
    root = bench_of(tmp_path / "project", desk=OPERATORS).root
    write(tmp_path, {"draft.yaml": "policy_id: draft\nextends: desk\noverview: {title: '{{ 7 * 7 }}'}"})
    assert (
        addm(root, "policy", "render", "--policy", tmp_path / "draft.yaml", "--output", tmp_path / "a/b.txt").code == 0
    )
    assert (tmp_path / "a/b.txt").read_text().startswith("# {{ 7 * 7 }}\n")
    assert addm(root, "policy", "render", "--topic", "desk", "--all-variants", "--output", tmp_path).code == 0
    assert (tmp_path / "desk_prompt.txt").read_text() == addm(root, "policy", "render", "--policy", "desk").out
    assert "Did you mean 'desk'?" in addm(root, "policy", "render", "--policy", "dsek").err
    assert addm(root, "policy", "render").code == 2


def prompt_with(root, files):
    bench = bench_of(write(root, files), desk=OPERATORS)
    return bench.prompt(bench.find("desk"))


def test_a_project_rewords_an_operator_but_cannot_drop_its_number(tmp_path):
    name = "libraries/operators/mine.yaml"
    assert "**Act** if each holds:" in prompt_with(tmp_path, {name: "ALL: {wording: {heading: each holds}}"})
    with pytest.raises(FileError, match=r"mine.yaml:3: The phrase needs \{age\}"):
        prompt_with(tmp_path, {name: "WITHIN_WINDOW:\n  wording:\n    scope: in recent {items}"})


def test_a_project_replaces_one_template(tmp_path):
    template = "{% set what = title | upper %}{{ what }}: {% for term in terms %}{{ term.name }};{% endfor %}"
    prompt = prompt_with(tmp_path, {"libraries/templates/overview.jinja2": template})
    assert prompt.startswith("DESK: Mood;Solved;\n\n## Definitions of Terms")


LONG = "'" + "x" * 2000 + "'"
BAD_TEMPLATES = {
    "internals": ("{{ title.__class__ }}", "unsafe"),
    "call": ("x\n{{ title.center(999999999) }}", ":2: A template cannot use this"),
    "include": ("{% include 'other' %}", "cannot use this"),
    "repetition": ("{{ title * 999999999 }}", "cannot use this"),
    "filter": ("{{ title | center(999999999) }}", "Unknown filter"),
    "loops": (f"{{% for a in {LONG} %}}" * 4 + "{% endfor %}" * 4, "100,000 steps"),
    "output": (f"{{% for a in {LONG} %}}{{{{ {LONG} }}}}{{% endfor %}}", "2,000,000 characters"),
    "join": ("{% set a = 'xx' %}" + "{% set a = verdicts | join(a | join(a)) %}" * 40, "join takes a list"),
    "nesting": ("{% if title %}" * 2000 + "{% endif %}" * 2000, "nested too deeply"),
    "syntax": ("{% if %}", ":1: Not a valid template"),
    "variable": ("{{ titel }}", "'titel' is undefined"),
}


@pytest.mark.parametrize(("template", "problem"), BAD_TEMPLATES.values(), ids=BAD_TEMPLATES)
def test_a_template_stays_in_its_sandbox(tmp_path, template, problem):
    with pytest.raises(FileError, match=f"libraries/templates/overview.jinja2.*{problem}"):
        prompt_with(tmp_path, {"libraries/templates/overview.jinja2": template})
