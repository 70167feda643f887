"""The assets, from files to the warehouse."""

import json
import uuid
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest
import yaml

from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy.explain import explain
from addm_pipeline.policy.stages import STAGES
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation, publish
from addm_pipeline.store.run import Run
from tests.helpers import addm, build, select, write
from tests.policy.tickets import ANGRY, EVERY_TERM, LIBRARY, TERMS, UNHAPPY, policy, rule

ASSETS = ("rendered_prompts", "verdict_history")
COUNTING = policy(rule("Act", {"filter": ANGRY, "min_count": 1, "except": {"exists": {"solved": "Yes"}}}))
SCORING = """
    policy_id: scored
    extends: desk
    normative:
      scoring:
        filter: {mood: [upset, angry]}
        severity_points:
          - {label: Anger, points: 0.2, filter: {mood: angry}}
          - {label: Unease, points: 0.1, filter: {}}
        modifiers: [{label: "Gold's plan", points: 0.1, entity: {plan: gold}}]
        thresholds: [{verdict: Act, min_score: 0.3}]
"""
AGEING = """
    policy_id: aged
    extends: scored
    normative:
      scoring:
        recency_rules:
          - {max_age_years: 1, factor: 1}
          - {factor: 0.5, discard_when: {filter: {mood: calm}}}
"""
POLICIES = LIBRARY | {
    "policies/desk/V0.yaml": COUNTING,
    "policies/desk/V2.yaml": SCORING,
    "policies/desk/V3.yaml": AGEING,
}
PROJECT = POLICIES | {
    "addm.yaml": "evidence: {as_of: 2026-01-01, weights: {senior: 2.5, muted: 0, Senoir: 3}}",
    "data/entities.csv": "entity_id,Plan\nexact,GOLD plus\nsplit,\ntied,\nunread,\nhalf,\nsilent,gold\nundated,\n",
    "data/reviews.csv": """
        review_id,entity_id,date,text
        1,exact,2025-01-01,This is   the THIRD time it broke
        2,split,2025-05-01,Not happy
        3,tied,2025-05-01,Hmm
        4,unread,2025-05-01,Everything is on fire
        5,half,2025-05-01,Thanks
        6,half,2025-05-01,Never again
        7,undated,,Awful
        8,old,2024-12-31,Awful
        9,old,2025-12-01,All good
        10,unlisted,2025-05-01,Awful
    """,
    "data/judgments.csv": """
        review_id,topic,term,value,judge,quote
        1,desk,mood,angry,a,the third time
        1,Desk,SOLVED,no,a,
        2,desk,mood,angry,senior,
        2,desk,mood,calm,a,
        2,desk,mood,calm,b,
        2,desk,mood,calm,muted,
        2,desk,solved,No,a,
        3,desk,mood,angry,a,
        3,desk,mood,calm,b,
        3,desk,solved,No,a,
        5,desk,mood,calm,a,
        5,desk,solved,No,a,
        6,desk,mood,furious,a,
        6,desk,mood,angry,b,I will sue
        6,desk,solved,No,a,
        6,desk,tone,loud,a,
        6,dsek,mood,angry,a,
        99,desk,mood,angry,a,
        7,desk,mood,angry,a,
        8,desk,mood,angry,a,
        9,desk,mood,calm,a,
        10,desk,mood,upset,a,
    """,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("desk"), PROJECT)
    build(root, *ASSETS)
    return root


def verdicts(root, policy_id, columns):
    rows = select(root, f"SELECT entity_id, {columns} FROM meta.verdicts WHERE policy_id = ?", policy_id)
    return {row[0]: row[1:] for row in rows}


def problems(root):
    generation = current_generation(Layout(root))
    return [(found.is_error, found.message) for stage in STAGES for found in generation.manifest(stage.name).problems]


def refresh(root):
    """Runs the policy stages alone, and returns what each worked on."""
    run, worked_on = Run(Layout(root), uuid.uuid4().hex), {}
    for stage in STAGES:
        with stage.start(run, load_settings(root)) as started:
            stage.materialize(started)
            worked_on[stage.name] = started.worked_on
    publish(run)
    return worked_on


def test_votes_are_weighed_and_a_tie_decides_nothing(project):
    sql = """
        SELECT item_id, value, round(agreement, 2), runners_up FROM meta.judgments
        WHERE term = 'mood' AND item_id IN ('1', '2', '3')"""
    assert sorted(select(project, sql)) == [
        ("1", "angry", 1, None),
        ("2", "angry", 0.56, ["calm"]),
        ("3", None, 0.5, ["angry", "calm"]),
    ]
    assert select(project, "SELECT value FROM meta.votes WHERE item_id = '1' AND term = 'solved'") == [("No",)]


def test_a_bad_vote_is_quarantined_with_its_reason(project):
    assert select(project, "SELECT item_id, value, reason FROM meta.quarantined_votes ORDER BY reason") == [
        ("6", "angry", "quote not in the review"),
        ("2", "calm", "the judge has no weight"),
        ("99", "angry", "unknown review"),
        ("6", "loud", "unknown term"),
        ("6", "angry", "unknown topic"),
        ("6", "furious", "unknown value"),
    ]
    errors, messages = zip(*problems(project), strict=True)
    assert not any(errors)
    assert "Did you mean 'desk'?" in messages[0]
    assert "5 votes quarantined" in messages[1]
    assert "Unknown judge 'Senoir'. Did you mean 'senior'?" in messages[2]
    assert "1 row without a date" in messages[3]


def test_unread_items_never_pass_for_a_clean_record(project):
    found = verdicts(project, "desk", "verdict, status, items_judged, items_total, fragile")
    assert found["exact"] == ("Act", "complete", 1, 1, False)
    assert found["split"] == ("Act", "complete", 1, 1, True)
    assert found["tied"] == ("Fine", "complete", 1, 1, True)
    assert found["half"] == ("Fine", "partial", 1, 2, False)
    assert found["unread"] == ("Fine", "no_evidence", 0, 1, False)
    assert found["silent"] == ("Fine", "no_evidence", 0, 0, False)


def test_scores_are_exact_and_age_by_the_calendar(project):
    found = verdicts(project, "aged", "verdict, score, status, as_of, trace")
    assert found["exact"][:4] == ("Act", Decimal("0.3"), "complete", date(2026, 1, 1))
    assert found["undated"][:3] == ("Fine", Decimal("0.2"), "partial")
    assert [found[entity][1] for entity in ("old", "silent", "unlisted")] == [0, Decimal("0.1"), Decimal("0.1")]
    assert json.loads(found["exact"][4]) == {
        "rule": "thresholds[0]",
        "counts": [0],
        "entity_modifiers": [{"label": "Gold's plan", "points": 0.1}],
        "items": [{"item_id": "1", "points": 0.2, "weight": 1}],
        "undated": 0,
        "flip": None,
    }


def test_lineage_runs_from_terms_and_tables_to_prompts_and_verdicts(project):
    generation = current_generation(Layout(project))
    assert {edge for stage in STAGES for edge in generation.manifest(stage.name).edges} >= {
        ("file:libraries/terms/desk.yaml", "term:desk:MOOD"),
        ("term:desk:MOOD", "policy:aged"),
        ("operator:EXCEPT", "policy:desk"),
        ("policy:scored", "policy:aged"),
        ("policy:aged", "prompt:aged"),
        ("policy:aged", "verdict:aged"),
        ("table:judgments", "verdict:aged"),
    }


def test_explain_shows_the_rule_the_quotes_the_points_and_the_flip(project):
    def text(*arguments):
        return addm(project, "policy", "explain", *arguments).out

    for phrase in ("Act (complete), score 0.3", "FIRED  Act if the total score is 0.3 or more", '"the third time"'):
        assert phrase in text("aged", "exact")
    assert "Anger +0.2: 0.2 points x weight 0 = 0 (discarded by the recency exception)" in text("aged", "old")
    assert '[true] There is at least 1 ticket where Mood is "Angry" (found 1)' in text("desk", "split")
    assert "[false] But this does not count if" in text("desk", "split")
    assert '"Not happy"' in text("desk", "split")
    assert "(angry 2.5, calm 2).\nWith calm instead of angry, the verdict would be Fine." in text("desk", "split")
    assert "With angry instead of a tie, the verdict would be Act." in text("desk", "tied")
    assert "could change the verdict: 6." in text("desk", "half")
    assert "not a clean record" in text("desk", "unread")
    assert "Did you mean 'split'?" in addm(project, "policy", "explain", "desk", "spilt").err
    assert addm(project, "policy", "explain", "aged", "old", "--limit", 1, "--json").json["items_left_out"] == 1
    assert "third" not in explain(current_generation(Layout(project)), "aged", "exact", quotes=False).model_dump_json()


def test_diff_shows_a_draft_against_its_original(project, tmp_path):
    write(tmp_path, {"draft.yaml": SCORING.replace("min_score: 0.3", "min_score: 0.6")})
    difference = addm(project, "policy", "diff", "scored", tmp_path / "draft.yaml", "--json").json
    assert difference["rules"] == [{"place": "normative.scoring.thresholds[0].min_score", "a": "0.3", "b": "0.6"}]
    assert "+1. **Act** if the total score is 0.6 or more." in difference["prompt"]
    assert [(found["entity_id"], found["b"]["verdict"], found["b"]["status"]) for found in difference["entities"]] == [
        ("exact", "Fine", "complete")
    ]
    case = difference["counterexample"]
    assert (case["entity"], case["items"]) == (
        {"plan": "gold"},
        [{"date": None, "values": {"mood": "angry"}, "count": 1}],
    )


SOLVED = {"filter": {"solved": "Yes"}}
RUN = {"filter": ANGRY, "min_count": 3}


@pytest.mark.parametrize(
    ("a", "b", "phrase"),
    [
        ({"filter": ANGRY, "min_count": 40}, {"filter": ANGRY, "min_count": 41}, "40 x mood = angry\n"),
        (
            {"exists": UNHAPPY},
            {"any": [{"exists": ANGRY}, {"exists": {"mood": "upset"}}]},
            "1 x mood = (a tie of angry and upset)",
        ),
        (
            {"exists": {"cost": {"not": {"at_least": 2, "at_most": 8}}}},
            {"any": [{"exists": {"cost": {"under": 2}}}, {"exists": {"cost": {"over": 8}}}]},
            "same verdict on any evidence",
        ),
        ({"exists": {"cost": {"over": 2}}}, {"exists": {"cost": {"at_least": 2}}}, "1 x cost = 2\n"),
        ({"entity": {"plan": "gold"}}, {"entity": {"plan": {"not": "new"}}}, "disagree (0 items"),
        ({"rate": {"of": ANGRY, "over": "2%"}}, {"rate": {"of": ANGRY, "at_least": "2%"}}, "49 x any item"),
        (RUN | {"within_any_days": 90}, RUN | {"within_any_days": 89}, "disagree (3 items"),
        (RUN, RUN | {"distinct": "agent"}, "3 x mood = angry"),
        ({"sum": {"of": "cost", "over": 99}}, {"sum": {"of": "cost", "at_least": 99}}, "a gives Fine; b gives Act"),
        ({"exists": ANGRY}, {"exists": ANGRY, "most_recent": 2}, "disagree (3 items"),
        ({"exists": ANGRY}, {"exists": ANGRY, "since": SOLVED}, "disagree (1 item"),
        ({"exists": ANGRY}, "In words", "gives a prompt, but no verdicts"),
    ],
)
def test_diff_finds_a_smallest_disagreement_without_a_warehouse(tmp_path, a, b, phrase):
    files = {}
    for name, condition in (("a", a), ("b", b)):
        files[f"policies/desk/{name}.yaml"] = policy(rule("Act", condition), name=name, terms=EVERY_TERM)
    assert phrase in addm(write(tmp_path, LIBRARY | files), "policy", "diff", "a", "b").out


def test_only_what_changed_is_recomputed_and_a_broken_file_leaves_its_last_good_version(tmp_path):
    build(write(tmp_path, PROJECT), *ASSETS)
    assert not any(refresh(tmp_path).values())
    assert current_generation(Layout(tmp_path)).number == 1

    worked_on = refresh(write(tmp_path, {"policies/desk/V2.yaml": SCORING.replace("0.2", "0.4")}))
    assert (worked_on["judgments"], worked_on["verdicts"]) == ([], ["scored", "aged"])

    worked_on = refresh(write(tmp_path, {"libraries/terms/desk.yaml": TERMS.replace("sounds", "comes across")}))
    assert (worked_on["judgments"], worked_on["verdicts"]) == ([], [])
    assert select(tmp_path, "SELECT count(*) FROM meta.prompts WHERE prompt LIKE '%comes across%'") == [(3,)]

    def stale():
        sql = "SELECT DISTINCT policy_id FROM meta.{} WHERE stale ORDER BY 1"
        (found,) = {tuple(select(tmp_path, sql.format(table))) for table in ("policies", "prompts", "verdicts")}
        return [policy_id for (policy_id,) in found]

    for _ in range(2):
        refresh(write(tmp_path, {"policies/desk/V2.yaml": "policy_id: [scored"}))
        assert stale() == ["aged", "scored"]
    assert problems(tmp_path)[0][0]
    assert "The last good version of scored stays" in problems(tmp_path)[0][1]
    assert verdicts(tmp_path, "scored", "score")["split"] == (Decimal("0.4"),)
    assert "Stale" in addm(tmp_path, "policy", "explain", "aged", "old").out

    refresh(write(tmp_path, {"policies/desk/V2.yaml": SCORING, "libraries/terms/desk.yaml": "MOOD: 3"}))
    assert stale() == ["aged", "desk", "scored"]

    (tmp_path / "policies/desk/V3.yaml").unlink()
    refresh(write(tmp_path, LIBRARY))
    assert stale() == []
    assert verdicts(tmp_path, "aged", "verdict") == {}

    refresh(write(tmp_path, {"libraries/templates/overview.jinja2": "{% if %}"}))
    assert select(tmp_path, "SELECT count(*) FROM meta.prompts WHERE stale AND prompt LIKE '# Desk%'") == [(2,)]


MAPPED = """
    evidence:
      topics:
        desk:
          reviews: {table: tickets, item_id: Ticket No, date: opened}
          judgments: {table: labels, review_id: ticket, term: question, value: answer}
"""


def test_other_tables_are_mapped_and_ids_meet_as_text(tmp_path):
    numbers = "".join(f"{number},2020-01-01,\n" for number in range(100, 300))
    files = {
        "addm.yaml": MAPPED,
        "data/entities.csv": "entity_id\nof another topic\n",
        "data/tickets.csv": f"Ticket No,opened,plan\n7,2024-03-01,gold\n7,2020-03-01,gold\nA17,2023-02-28,\n{numbers}",
    }
    write(tmp_path, POLICIES | files)
    labels = "SELECT 7.0::DOUBLE AS ticket, 'mood' AS question, 'angry' AS answer"
    duckdb.connect().execute(f"COPY ({labels}) TO '{tmp_path}/data/labels.parquet'")
    generation = build(tmp_path, *ASSETS)
    found = verdicts(tmp_path, "aged", "verdict, items_total, as_of")
    assert (len(found), found["7"], found["A17"][0]) == (202, ("Act", 1, date(2024, 3, 1)), "Fine")
    assert "as of 2024-03-01 (the newest item)" in generation.manifest("verdicts").summary
    assert "1 row with the id of another" in problems(tmp_path)[0][1]

    before = datetime.now(UTC).date()
    refresh(write(tmp_path, {"addm.yaml": MAPPED + "      as_of: today"}))
    assert verdicts(tmp_path, "aged", "as_of")["7"][0] >= before

    refresh(write(tmp_path, {"addm.yaml": MAPPED.replace("opened", "openned")}))
    problem = "evidence.topics.desk.reviews.date: Unknown tickets column 'openned'. Did you mean 'opened'?"
    assert problems(tmp_path) == [(True, problem)]


def test_a_word_among_numeric_values_is_not_lost(tmp_path):
    votes = "".join(f"{number},desk,mood,{number % 2 + 1 if number else 'angry'}\n" for number in range(300))
    files = {
        "libraries/terms/desk.yaml": TERMS.replace("id: calm", "id: 1").replace("id: upset", "id: 2"),
        "policies/desk/V0.yaml": policy(rule("Act", {"exists": ANGRY})),
        "data/reviews.csv": "review_id\n" + "".join(f"{number}\n" for number in range(300)),
        "data/judgments.csv": f"review_id,topic,term,value\n{votes}",
    }
    build(write(tmp_path, files), *ASSETS)
    assert select(tmp_path, "SELECT value FROM judgments WHERE review_id = 0") == [(None,)]
    assert select(tmp_path, "SELECT entity_id FROM meta.verdicts WHERE verdict = 'Act'") == [("0",)]


def test_awkward_names_stay_text(tmp_path):
    odd = 'it\'s "x"; --{0}\x1b'
    terms = {odd: {"name": odd, "values": [{"id": odd}, {"id": "other"}]}}
    scoring = {
        "severity_points": [{"label": odd, "points": 1, "filter": {odd: odd}}],
        "modifiers": [{"label": odd, "points": 1, "entity": {"self": odd, "source": "%"}}],
        "thresholds": [{"verdict": odd, "min_score": 2}],
    }
    content = yaml.safe_load(policy(name=odd, topic=odd, scoring=scoring))
    content["normative"]["terms"] = [{"ref": f"odd:{odd}"}]
    cell = '"' + odd.replace('"', '""') + '"'
    files = {
        "libraries/terms/odd.yaml": json.dumps(terms),
        "policies/odd.yaml": json.dumps(content),
        "data/reviews.csv": f"item_id,text,self,source\n{cell},{cell},{cell},a%b\n",
        "data/judgments.csv": f"item_id,topic,term,value,judge,quote\n{','.join([cell] * 6)}\n",
    }
    build(write(tmp_path, files), *ASSETS)
    assert verdicts(tmp_path, odd, "verdict, score") == {odd: (odd, 2)}
    shown = addm(tmp_path, "policy", "explain", odd, odd).out
    assert ("--{0}\\x1b" in shown, "\x1b" in shown) == (True, False)


def test_tables_that_are_no_evidence_are_left_alone(tmp_path):
    build(write(tmp_path, POLICIES | {"data/reviews.csv": "stars,comment\n5,Nice\n"}), *ASSETS)
    assert (problems(tmp_path), select(tmp_path, "FROM meta.verdicts"), select(tmp_path, "FROM meta.votes")) == (
        [],
        [],
        [],
    )
    assert "has no judgments" in addm(tmp_path, "policy", "explain", "desk", "x").err


@pytest.mark.parametrize("folder", ["policies/desk", "policies", "libraries/terms", "libraries/templates"])
def test_a_folder_that_cannot_be_read_is_reported_and_leaves_its_last_good_versions(tmp_path, monkeypatch, folder):
    write(tmp_path, LIBRARY | {"policies/desk/V0.yaml": COUNTING, "libraries/templates/overview.jinja2": "Mine"})
    refresh(tmp_path)

    def denying(method):
        def denied(path, *arguments, **options):
            if path == tmp_path / folder:
                raise PermissionError(13, "Permission denied")
            return method(path, *arguments, **options)

        return denied

    # File modes do not stop root, who may be running the tests.
    for name in ("iterdir", "open"):
        monkeypatch.setattr(Path, name, denying(getattr(Path, name)))
    refresh(tmp_path)
    assert problems(tmp_path) == [(True, f"{folder}: Cannot be read: Permission denied.")]
    assert select(tmp_path, "SELECT policy_id, prompt[:4], stale FROM meta.prompts") == [("desk", "Mine", True)]


def test_a_link_that_leads_nowhere_is_reported(tmp_path):
    write(tmp_path, LIBRARY | {"policies/desk/V0.yaml": COUNTING})
    (tmp_path / "policies/desk/V1.yaml").symlink_to("gone.yaml")
    assert "policies/desk/V1.yaml: Cannot be read" in addm(tmp_path, "policy", "lint").out
