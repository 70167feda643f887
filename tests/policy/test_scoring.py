"""`addm policy score`."""

import json
import shutil

import pytest

from addm_pipeline.policy.judging.metrics import cohens_kappa, ordinal_average_precision
from tests.helpers import addm, build, write
from tests.model_server import ModelServer, Refusal
from tests.policy.parcels import PARCELS

STATES = {1: "lost", 2: "lost", 3: "whole", 4: "dented", 5: "whole", 6: "dented"}
JUDGMENTS = "review_id,topic,term,value,judge\n" + "".join(
    f"{note},parcels,state,{state},{judge}\n{note},parcels,late,false,{judge}\n"
    for judge, states in {"desk": STATES, "depot": STATES, "phone": STATES | {4: "whole"}}.items()
    for note, state in states.items()
)
# Drops its couriers on a low score, so that its scores run against the order of its verdicts.
MERITS = """
    policy_id: merits
    extends: parcels_V0
    normative:
      scoring:
        severity_points: [{label: Lost, points: -5, filter: {state: lost}}]
        thresholds: [{verdict: Drop, max_score: -8}, {verdict: Watch, max_score: -2}]
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """The computed verdicts are a: Drop, b: Keep and c: Watch. Courier d has a note that nobody judged."""
    files = {"data/judgments.csv": JUDGMENTS, "policies/parcels/merits.yaml": MERITS}
    root = write(tmp_path_factory.mktemp("parcels"), PARCELS | files)
    build(root, "verdicts", "rendered_prompts")
    return root


def score(root, *options, policy="parcels_V2"):
    return addm(root, "policy", "score", policy, "--json", *options).json


def test_a_policy_that_computes_nothing_is_scored_against_a_gold_file_in_the_project(tmp_path):
    files = {
        "policies/parcels/merits.yaml": MERITS.replace("Drop", "Dorp"),
        "gold.csv": "entity_id,verdict\na,Drop\nb,Keep\n",
    }
    build(write(tmp_path, PARCELS | files), "verdicts")
    assert "computes no verdicts" in score(tmp_path, "--predictions", "gold.csv", policy="merits")["error"]["message"]
    assert (
        score(tmp_path, "--predictions", "gold.csv", "--gold", "gold.csv", policy="merits")["result"]["accuracy"] == 1
    )


def file(folder, name, content):
    return write(folder, {name: content}) / name


def test_a_model_is_scored_from_the_prompt_and_is_paid_once(root):
    script = (
        {"verdict": "drop", "score": 10, "quotes": ["the box  VANISHED", "One corner was crushed."]},
        Refusal(),
        {"verdict": "Keep", "score": 1},
        {"verdict": "Keep"},
    )
    with ModelServer(*script) as server:
        write(root, {"addm.yaml": server.yaml() + "judging: {concurrency: 1}"})
        assert score(root, "--dry-run")["calls"]["planned"] == 3
        first = score(root)
        second = addm(root, "policy", "score", "parcels_V2").out
    assert len(server.requests) == 4
    system, user = (message["content"] for message in server.requests[0].body["messages"])
    assert system.startswith(addm(root, "policy", "render", "--policy", "parcels_V2").out.strip())
    assert system == addm(root, "policy", "render", "--policy", "parcels_V2", "--answer-format").out.strip()
    sent = json.loads(user)
    assert (sent["as_of"], sent["entity"], len(sent["items"])) == ("2026-01-01", {"fleet": "vans"}, 2)
    result = first["result"]
    assert (result["correct"], result["entities"], first["without_truth"]) == (1, 3, 1)
    assert (result["quotes"], result["valid_quote_share"]) == (2, 0.5)
    assert result["confusion"]["Keep"] == {"Keep": 0, "Watch": 0, "Drop": 0, "(no verdict)": 1}
    assert "Accuracy: 66.7% (2 of 3)" in second
    assert result["wrong"] == [
        {"entity_id": "b", "right": "Keep", "given": None},
        {"entity_id": "c", "right": "Watch", "given": "Keep"},
    ]


def test_a_topic_is_scored_under_one_cap_on_calls(root, tmp_path):
    project = shutil.copytree(root, tmp_path / "project", symlinks=True)
    with ModelServer(*[{"verdict": "Keep"}] * 4) as server:
        write(project, {"addm.yaml": server.yaml(name="another") + "judging: {concurrency: 1}"})
        benchmark = score(project, "--max-calls", 4, policy="parcels")
    assert [report["calls"]["answered"] for report in benchmark["policies"]] == [3, 1, 0]
    assert (len(server.requests), benchmark["correct"], benchmark["entities"]) == (4, 1, 4)


def test_one_file_is_scored_under_all_the_policies_that_it_names(root, tmp_path):
    rows = "policy_id,entity_id,verdict\nparcels_V0,a,Drop\nmerits,a,Watch\n"
    write(tmp_path, {"all.csv": rows, "unnamed.csv": "entity_id,verdict\na,Drop\n"})
    text = addm(root, "policy", "score", "--all", "--predictions", tmp_path / "all.csv").out
    assert "Accuracy over all: 50.0% (1 of 2)" in text
    assert "merits a Drop Watch Not scored: 1 policy" in " ".join(text.split())
    assert "Has no policy_id" in addm(root, "policy", "score", "--all", "--predictions", tmp_path / "unnamed.csv").err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.csv", "entity_id,verdict,quote\na,Drop,box vanished\nb,Watch,\n"),
        ("excel.csv", "Entity_ID;Verdict;Quote\r\na; drop ;box vanished\r\nb;WATCH;\r\n;;\r\n".encode("utf-16")),
        ("mixed.tsv", "policy_id\tentity_id\tverdict\tquote\nother\ta\tKeep\n\ta\tDrop\tbox\nparcels_V2\tb\tWatch\n"),
        ("list.json", '[{"entity_id":"a","verdict":"Drop","quotes":["box"]}, {"entity_id":"b","verdict":"Watch"}]'),
        ("each.jsonl", '{"entity_id":"a","verdict":"Drop","quote":"box"}\n\n{"entity_id":"b","verdict":"Unsure"}\n'),
    ],
)
def test_a_file_is_scored_however_it_was_saved(root, tmp_path, name, content):
    report = score(root, "--predictions", file(tmp_path, name, content))
    assert (report["result"]["accuracy"], report["result"]["valid_quote_share"], report["without_answer"]) == (
        0.5,
        1,
        1,
    )


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("gold.csv", "entity_id,verdict\na,Drop\nb,Kepe\n", "gold.csv:3: Unknown verdict 'Kepe'. Did you mean 'Keep'?"),
        ("gold.csv", "entity_id,verdict\na,Drop\na,Keep\n", "gold.csv:3: The entity 'a' is given twice"),
        ("gold.csv", "id,verdict\na,Drop\n", "Has no entity_id"),
        ("gold.csv", "", "Has no verdicts for parcels_V2"),
        ("gold.csv", "entity_id,verdict\nz,Drop\n", "ids such as 'z'"),
        ("gold.jsonl", '{"entity_id": "a", "verdict": "Drop"}\n{oops', "gold.jsonl:2: Not valid JSON"),
        ("gold.json", "[1]", "should be an object"),
    ],
)
def test_a_bad_file_is_explained(root, tmp_path, name, content, words):
    assert words in score(root, "--computed", "--gold", file(tmp_path, name, content))["error"]["message"]


def test_the_policy_itself_is_scored_against_gold(root, tmp_path):
    gold = file(tmp_path, "gold.csv", "entity_id,verdict\na,Drop\nb,Keep\nc,Drop\nd,Keep\n")
    report = score(root, "--computed", "--gold", gold)
    assert (report["result"]["confusion"]["Drop"], report["without_answer"]) == ({"Keep": 0, "Watch": 1, "Drop": 1}, 1)


@pytest.mark.parametrize(("policy", "sign"), [("parcels_V2", 1), ("merits", -1)])
def test_scores_order_equal_verdicts_the_way_that_the_policy_runs(root, tmp_path, policy, sign):
    gold = file(tmp_path, "gold.csv", "entity_id,verdict\na,Drop\nb,Keep\n")
    given = file(tmp_path, "given.csv", f"entity_id,verdict,score\na,Watch,{7 * sign}\nb,Watch,{3 * sign}\n")
    result = score(root, "--predictions", given, "--gold", gold, policy=policy)["result"]
    assert (result["accuracy"], result["ordinal_average_precision"]) == (0, 1)


def test_judges_are_compared_term_by_term(root):
    pairs = {(pair["term"], *pair["judges"]): pair for pair in score(root, "--judges")["judges"]}
    disputed = pairs["state", "desk", "phone"]
    assert (disputed["items"], disputed["agreement"], disputed["kappa"]) == pytest.approx((6, 5 / 6, 0.75))
    assert (pairs["state", "depot", "desk"]["kappa"], pairs["late", "depot", "desk"]["kappa"]) == (1, None)


@pytest.mark.parametrize(
    ("ranks", "truth", "expected"),
    [
        ([2, 1, 0], [2, 1, 0], 1),
        ([0, 1, 2], [2, 1, 0], ((1 / 2 + 2 / 3) / 2 + 1 / 3) / 2),
        ([1, 1, 1, 1], [1, 0, 0, 0], 1 / 4),
        ([1, 0], [1, 1], None),
    ],
)
def test_ordinal_average_precision(ranks, truth, expected):
    cases = [((rank, 0), right) for rank, right in zip(ranks, truth, strict=True)]
    assert ordinal_average_precision(cases) == pytest.approx(expected)


def test_kappa_discounts_chance():
    assert cohens_kappa({("y", "y"): 20, ("y", "n"): 5, ("n", "y"): 10, ("n", "n"): 15}) == pytest.approx(0.4)
