"""One project through a series of refreshes: its history, and what people review, override and audit."""

import shutil

import pytest

from addm_pipeline.policy.explain import explain, explain_each
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.helpers import REPOSITORY, addm, build, select, write
from tests.policy.tickets import EVERY_TERM, LIBRARY, UNHAPPY, policy, rule

RECENT = {"within_window": {"max_age_days": 30}}
TICKETS = """
    review_id,entity_id,date,text,cost,agent
    1,split,2025-12-20,This is <b>not</b> fine,1,Al
    2,ageing,2025-12-10,Awful,1,Al
    3,tied,2025-12-20,Hmm,1,Al
    4,unread,2025-12-20,Call me,1,Al
    5,costly,2025-12-20,Fine,70.5,Secret Sam
    6,later,2026-01-10,Awful,1,Al
    7,waiting,2025-12-20,Half an hour on hold,1,Al
"""
VOTES = """
    review_id,topic,term,value,judge,quote
    1,desk,mood,angry,ana,<b>not</b> fine
    1,desk,mood,angry,ben,
    1,desk,mood,calm,cy,
    2,desk,mood,angry,ana,
    3,desk,mood,angry,ana,
    3,desk,mood,upset,ben,
    4,desk,mood,furious,ana,
    5,desk,mood,calm,ana,
    6,desk,mood,angry,ana,
    7,desk,mood,calm,ana,
    7,desk,wait,30.0,ana,
    7,desk,wait,30,ben,
    7,desk,wait,0.5,cy,
""" + "".join(f"    {item},desk,wait,none,ana,\n" for item in range(1, 7))


def desk(most_cost):
    angry = rule("Act", {"exists": UNHAPPY, "text": "Rate of anger over 2%", **RECENT})
    watch = rule("Watch", {"sum": {"of": "cost", "over": most_cost}}, {"average": {"of": "wait", "over": 20}})
    return {"policies/desk/V0.yaml": policy(angry, watch, terms=EVERY_TERM)}


def refresh(root, files=()):
    return build(write(root, dict(files)), "rendered_prompts", "verdict_history")


def changes(root, *options):
    listed = addm(root, "policy", "changes", "desk", "--json", *options).json["changes"]
    return [(change["entity_id"], change["before"], change["after"], change["cause"]) for change in listed]


def override(root, *arguments):
    return addm(root, "policy", "override", "desk", *arguments, "--by", "dee", "--reason", "I <called> them")


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    root = tmp_path_factory.mktemp("first")
    files = {"addm.yaml": "evidence: {as_of: 2026-01-01}", "data/reviews.csv": TICKETS, "data/judgments.csv": VOTES}
    refresh(root, LIBRARY | desk(100) | files)
    return root


@pytest.fixture(scope="module")
def second(first, tmp_path_factory):
    """One refresh later, with a cause of every kind."""
    root = shutil.copytree(first, tmp_path_factory.mktemp("second") / "project", symlinks=True)
    assert "split under desk: Act -> Fine" in override(root, 1, "Mood", "Calm").out
    files = {"addm.yaml": "evidence: {as_of: 2026-01-15}", "data/judgments.csv": VOTES.replace("furious", "angry")}
    refresh(root, desk(50) | files)
    return root


def test_judged_and_read_terms_decide_together(first):
    rows = select(first, "SELECT entity_id, verdict, status, fragile FROM meta.verdicts")
    assert {row[0]: row[1:] for row in rows} == {
        "split": ("Act", "complete", True),
        "ageing": ("Act", "complete", False),
        "tied": ("Act", "complete", False),  # the condition accepts both sides
        "unread": ("Fine", "partial", False),
        "costly": ("Fine", "complete", False),
        "later": ("Fine", "no_evidence", False),
        "waiting": ("Watch", "complete", True),
    }
    assert changes(first) == []


def test_explain_names_the_judges_and_calls_only_what_was_tested_true(first):
    text = addm(first, "policy", "explain", "desk", "split").out
    assert "Votes on mood: angry (ana and ben), calm (cy)." in text
    assert "That was the vote of cy." in text
    assert "[true] Among the tickets" in text
    assert "2%" not in text


def test_many_entities_are_explained_at_once_and_cells_can_be_withheld(first):
    generation = current_generation(Layout(first))
    found = explain_each(generation, "desk", ["split", "tied", "nobody"])
    assert {entity: case.text for entity, case in found.items()} == {
        entity: explain(generation, "desk", entity).text for entity in ("split", "tied")
    }
    assert "cost" in found["split"].items[0].values
    assert "cost" not in explain(generation, "desk", "split", quotes=False).items[0].values


def test_review_lists_flips_then_gaps_then_ties(first):
    doubts = addm(first, "policy", "review", "--json").json["doubts"]
    assert [(doubt["kind"], doubt["item_id"], doubt["term"]) for doubt in doubts] == [
        ("flip", "1", "mood"),
        ("flip", "7", "wait"),
        ("missing", "4", "mood"),
        ("tie", "3", "mood"),
    ]
    text = addm(first, "policy", "review", "desk").out
    assert "With calm, split under desk: Act -> Fine" in text
    assert "Set aside on mood: 1 vote, for unknown value" in text


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ((1, "mod", "calm"), "Did you mean 'mood'?"),
        ((1, "mood", "clam"), "Did you mean 'calm'?"),
        ((1, "wait", "long"), "wait is a number"),
        ((99, "mood", "calm"), "Unknown ticket id '99'"),
        ((1, "mood", "--withdraw"), "no override of mood to withdraw"),
    ],
)
def test_a_bad_override_is_refused(first, arguments, phrase):
    refused = override(first, *arguments)
    assert (refused.code, phrase in refused.err) == (1, True)


def test_each_change_has_its_own_cause_though_all_came_in_one_refresh(second):
    assert changes(second) == [
        ("ageing", "Act", "Fine", "ageing"),
        ("costly", "Fine", "Watch", "rule_edit"),
        ("later", "Fine", "Act", "evidence"),
        ("split", "Act", "Fine", "override"),
        ("unread", "Fine", "Act", "evidence"),
    ]
    assert changes(second, "--since", "2000-01-01") == changes(second, "--since", 1) == changes(second)
    assert changes(second, "--since", 2) == changes(second, "--since", "2999-01-01T09:00") == []
    assert "no point in the history" in addm(second, "policy", "changes", "desk", "--since", "yesterday").err
    assert select(second, "SELECT count(DISTINCT policy_hash), max(revision) FROM meta.verdict_history") == [(2, 2)]


def test_an_override_beats_the_vote_and_ends_the_fragility(second):
    assert select(second, "SELECT verdict, fragile FROM meta.verdicts WHERE entity_id = 'split'") == [("Fine", False)]
    assert select(second, "SELECT item_id, value, runners_up FROM meta.judgments WHERE overridden") == [
        ("1", "calm", None)
    ]
    assert "1" not in [doubt["item_id"] for doubt in addm(second, "policy", "review", "--json").json["doubts"]]
    assert "1: mood = calm, by dee on" in addm(second, "policy", "explain", "desk", "split").out


def test_an_earlier_verdict_is_shown_under_the_rules_and_the_evidence_of_its_day(first, second):
    for entity in ("costly", "split"):
        then = addm(first, "policy", "explain", "desk", entity, "--json").json
        recalled = addm(second, "policy", "explain", "desk", entity, "--at", 1, "--json").json
        for key in ("verdict", "as_of", "status", "fragile", "rules"):
            assert recalled[key] == then[key]
    assert recalled["items"][0]["values"] == then["items"][0]["values"]
    assert "had no verdict" in addm(second, "policy", "explain", "desk", "split", "--at", "2000-01-01").err


def test_the_audit_page_holds_the_case_as_text_and_loads_nothing(second, tmp_path):
    for entity in ("split", "unread"):
        addm(second, "policy", "audit", "desk", entity, "--output", tmp_path / f"{entity}.html")
    page = (tmp_path / "split.html").read_text()
    for phrase in ("I &lt;called&gt; them", "This is &lt;b&gt;not", "Act → <b>Fine</b>", "default-src &#39;none&#39;"):
        assert phrase in page
    assert [sign for sign in ("<script", "<link", "src=", "href=", "<called>") if sign in page] == []
    assert "Call me" in (tmp_path / "unread.html").read_text()


def test_a_withdrawal_gives_the_vote_back_and_the_journal_alone_rebuilds_the_history(second, tmp_path):
    root = tmp_path / "project"
    shutil.copytree(second, root, symlinks=True)
    override(root, 1, "mood", "--withdraw")
    assert "costly under desk: Watch -> Fine" in override(root, 5, "cost", "7.50").out
    for path in (root / "warehouse").iterdir():
        if not path.name.startswith("journal"):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    refresh(root, {"data/reviews.csv": TICKETS.replace("tied", "renamed")})
    assert changes(root) == [
        ("costly", "Watch", "Fine", "override"),
        ("renamed", None, "Act", "evidence"),
        ("split", "Fine", "Act", "override"),
        ("tied", "Act", None, "evidence"),
    ]
    assert changes(root, "--since", 1)[:5] == changes(second)
    assert select(root, "SELECT value, status FROM meta.overrides ORDER BY decided_at") == [
        ("calm", "withdrawn"),
        (None, "withdrawal"),
        ("7.5", "active"),
    ]
    assert "tied under desk: Act" in addm(root, "policy", "explain", "desk", "tied", "--at", 2).out


def test_the_history_starts_from_an_earlier_release_and_shows_what_the_upgrade_moved(tmp_path):
    root = shutil.copytree(REPOSITORY / "tests/releases/0.1.0", tmp_path / "project")
    assert "a under parcels_V0: Drop (complete)" in addm(root, "policy", "explain", "parcels_V0", "Amber Vans").out
    for name in ("budget", "fees", "order_items", "orders", "readings"):
        (root / f"data/{name}.csv").unlink()
    refresh(root, {"addm.yaml": "evidence: {as_of: 2025-01-01}"})  # that release counted later items too
    (change,) = addm(root, "policy", "changes", "parcels_V0", "--json").json["changes"]
    assert [change[key] for key in ("entity_id", "before", "after", "cause")] == ["a", "Drop", "Keep", "upgrade"]
    assert "1 (2025-01-05): state = lost" in addm(root, "policy", "explain", "parcels_V0", "a", "--at", 1).out
