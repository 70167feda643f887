import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.assistant import DEFAULT_EMBEDDINGS
from addm_pipeline.context import ContextDecisionAgent
from addm_pipeline.context.cache import Cache
from addm_pipeline.context.classifier import NEEDS_CONTEXT
from addm_pipeline.context.memory import Conversation, Turn
from addm_pipeline.context.wording import gist
from tests.helpers import REPOSITORY, build, select

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))
LABELLED = [
    (query, CASES["history"] if part == "later" else [], query_type)
    for part in ("opening", "later")
    for query_type, lines in CASES[part].items()
    for query in lines.splitlines()
]
EMBEDDINGS = ["none", pytest.param(DEFAULT_EMBEDDINGS, marks=pytest.mark.service)]


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


def decide(agent, query, conversation="c", **more):
    return agent.decide({"query": query, "conversation_id": conversation, **more})


def process(config, input_data):
    async def run():
        agent = ContextDecisionAgent("test-agent", config)
        await agent.start()
        result = await agent.process(input_data)
        await agent.stop()
        return result

    return asyncio.run(run())


@pytest.mark.parametrize("embeddings", EMBEDDINGS)
@pytest.mark.parametrize("query", ["Can you explain more about that?", "What did we discuss about machine learning?"])
def test_a_reference_to_the_conversation_needs_context(embeddings, query):
    result = process({"local_embeddings": embeddings}, {"query": query, "conversation_id": "c"})
    assert result.success and result.data["context_required"]
    assert result.data["confidence"] > 0.7
    assert "reference" in result.data["reasoning"]


@pytest.mark.parametrize("embeddings", EMBEDDINGS)
def test_general_knowledge_is_self_contained(embeddings):
    data = process(
        {"local_embeddings": embeddings}, {"query": "What is the capital of France?", "conversation_id": "c"}
    ).data
    assert (data["context_required"], data["query_type"], data["domain"]) == (False, "self_contained", "geography")
    assert data["metadata"]["embeddings"] == (None if embeddings == "none" else embeddings)


@pytest.mark.parametrize("embeddings", EMBEDDINGS)
@pytest.mark.parametrize("catalog", [CASES["catalog"], None])
def test_labelled_cases(embeddings, catalog):
    agent = ContextDecisionAgent(config={"local_embeddings": embeddings})
    missed, needless, mistyped = [], [], []
    for query, history, query_type in LABELLED:
        data = decide(agent, query, query, conversation_history=history, catalog=catalog)
        if data["context_required"] != (query_type in NEEDS_CONTEXT):
            (needless if data["context_required"] else missed).append(query)
        mistyped += [query] if data["query_type"] != query_type else []
    assert not missed
    assert len(needless) <= (3 if embeddings == "none" else 1), needless
    assert len(mistyped) <= 0.15 * len(LABELLED), mistyped


def test_no_test_case_is_a_training_example():
    files = list(REPOSITORY.glob("scripts/context_examples/*.yaml"))
    assert files
    examples = "\n".join(file.read_text(encoding="utf-8") for file in files).lower().splitlines()
    assert not {line.strip() for line in examples} & {query.lower().strip("?.! ¿") for query, _, _ in LABELLED}


def test_an_unavailable_factor_gives_its_weight_to_the_others():
    agent = ContextDecisionAgent()
    alone = decide(agent, "How many shipments were late?", "a")["factors"]
    assert [factor["weight"] for factor in alone.values()] == [0, 0, 1]
    both = decide(agent, "How many shipments were late?", "b", catalog=CASES["catalog"])["factors"]
    assert [factor["weight"] for factor in both.values()] == pytest.approx([2 / 3, 0, 1 / 3])
    assert both["similarity"]["score"] > 0.7 and both["similarity"]["contribution"] > 0


def test_weights_and_threshold_decide():
    agent = ContextDecisionAgent()
    asked = {"query": "Who painted the port of Marseille?", "conversation_history": CASES["history"]}
    configs = [
        {"query_type_weight": 0, "similarity_threshold": 0.01},
        {"query_type_weight": 0, "similarity_threshold": 0.999},
    ]
    decided = [agent.decide({**asked, "conversation_id": str(c), "config": c})["context_required"] for c in configs]
    assert decided == [True, False]


@pytest.mark.parametrize("embeddings", EMBEDDINGS)
def test_a_catalog_only_adds_reasons_to_retrieve(embeddings):
    agent = ContextDecisionAgent(config={"local_embeddings": embeddings})

    def chance(query, history, catalog):
        data = decide(agent, query, f"{query} {catalog}", conversation_history=history, catalog=catalog)
        return data["confidence"] if data["context_required"] else 1 - data["confidence"]

    catalogs = [None, ["bees.hive"], ["bees.hive", *CASES["catalog"]]]
    for query, history, _ in LABELLED:
        none, unrelated, right = (chance(query, history, catalog) for catalog in catalogs)
        assert none <= unrelated + 1e-4 and unrelated <= right + 1e-4, query


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Great, thanks! And what abt Canada? 🙏", "and what about canada"),
        ("hi, whats in t.ur pls", "what is in t.ur"),
        ("Great lakes by area", "great lakes by area"),
        ("thank you for the list", "thank you for the list"),
        ("Thnaks!", "thanks"),
        ("👍", "👍"),
    ],
)
def test_the_gist_of_a_message(typed, meant):
    assert gist(typed) == meant


def test_a_catalog_is_matched_through_typos_and_derived_nouns():
    def score(query):
        return decide(ContextDecisionAgent(), query, catalog=["rentals.customer", "rentals.ReportsTo"])[
            "similarity_score"
        ]

    assert min(map(score, ["custmoer", "rented", "reportsto"])) > 0.7 > score("glacier")


def test_configuration_beats_the_environment(monkeypatch):
    monkeypatch.setenv("CONTEXT_DECISION_SIMILARITY_THRESHOLD", "0.6")
    used = [decide(ContextDecisionAgent(config=c), "hi")["metadata"] for c in ({}, {"similarity_threshold": 0.8})]
    assert [each["thresholds_used"]["similarity_threshold"] for each in used] == [0.6, 0.8]
    monkeypatch.setenv("CONTEXT_DECISION_ENABLED", "false")
    assert decide(ContextDecisionAgent(), "hi")["context_required"]
    monkeypatch.setenv("CONTEXT_DECISION_ENABLED", "perhaps")
    with pytest.raises(AddmError, match="CONTEXT_DECISION_ENABLED"):
        ContextDecisionAgent()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"query": " "}, "empty"),
        ({"query": None}, "query"),
        ({"query": "why " * 1_000_000}, "limit is 10,000"),
        ({"conversation_id": ""}, "conversation_id"),
        ({"catalog": "orders.total"}, "catalog"),
        ({"config": {"similarity_treshold": 0.5}}, "Did you mean 'similarity_threshold'"),
        ({"config": {"cache_ttl": 1}}, "constructor"),
    ],
)
def test_bad_input_fails_clearly_and_retrieves(change, said):
    result = process({}, {"query": "hi", "conversation_id": "c"} | change)
    assert not result.success and said in result.error and result.data["context_required"]


@given(st.text(min_size=1).filter(str.strip), st.lists(st.text(), max_size=3), st.lists(st.text(), max_size=3))
def test_any_text_gets_a_decision(query, said, catalog):
    history = [{"role": "user", "content": text} for text in said]
    data = decide(ContextDecisionAgent(), query, conversation_history=history, catalog=catalog)
    assert 0 <= data["confidence"] <= 1 and 0 <= data["similarity_score"] <= 1


def test_histories_come_in_several_shapes():
    shapes = [
        [{"role": "user", "content": "freight by carrier"}, {"role": "assistant", "content": "Here."}],
        [{"role": "system", "content": "Be kind."}, {"query": "freight by carrier", "response": "Here."}],
        [
            {"content": [{"type": "text", "text": "freight by carrier"}]},
            {"response": "Here."},
            {"content": "which carrier"},
        ],
    ]
    scores = {
        decide(ContextDecisionAgent(), "which carrier", conversation_history=s)["similarity_score"] for s in shapes
    }
    assert len(scores) == 1 and scores.pop() > 0.7


def test_no_conversation_sees_another():
    agent = ContextDecisionAgent()
    decide(agent, "Tell me about glacier monitoring", "a")
    own, other = (decide(agent, "glacier monitoring", name) for name in "ab")
    assert own["similarity_score"] > 0.7
    assert (other["similarity_score"], other["metadata"]["context_memory_items"]) == (0, 0)


def test_memory_decays_and_then_expires():
    scores = []
    for seconds in (0, 40_000, 90_000):
        clock = Clock()
        agent = ContextDecisionAgent(config={"cache_ttl": 86_400}, clock=clock)
        decide(agent, "Tell me about glacier monitoring")
        clock.now += seconds
        scores.append(decide(agent, "glacier monitoring")["similarity_score"])
    assert scores[0] > scores[1] > scores[2] == 0


def test_a_long_conversation_is_bounded_and_summarised():
    conversation = Conversation()
    for text in ["glacier ice", "glacier depth", *(f"question {number}" for number in range(50))]:
        conversation.add([Turn("user", text, 0), Turn("assistant", "so", 0)], exchanges=3)
    summary, *turns = conversation.recall(0)
    assert summary.role == "summary" and "glacier" in summary.content
    assert [turn.content for turn in turns[::2]] == ["question 47", "question 48", "question 49"]
    assert summary.weight < turns[0].weight < turns[-1].weight == 1


def test_a_cache_has_a_lifetime_and_a_size():
    clock = Clock()
    cache = Cache(seconds=60, size=2, clock=clock)
    cache.put("a", 1), cache.put("b", 2), cache.get("a"), cache.put("c", 3)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]
    clock.now += 60
    assert cache.get("a") is None


def test_similarities_expire_before_classifications():
    clock, rates = Clock(), []
    for seconds in (14 * 60, 16 * 60, 121 * 60):
        agent = ContextDecisionAgent(clock=clock)
        for _ in range(2):
            decide(agent, "and by port", conversation_history=CASES["history"])
            clock.now += seconds
        rates.append(agent.metrics()["cache_hit_rate"])
    assert rates == [0.5, 0.25, 0]


def report(agent, query, needed, times=1):
    for _ in range(times):
        data = decide(agent, query, conversation_history=[{"content": "x"}])
        agent.report_outcome(data["metadata"]["decision_id"], needed)
    return agent.metrics()["threshold_distribution"]["current_similarity_threshold"]


def test_the_threshold_moves_on_mistakes_within_its_bounds_and_window():
    agent = ContextDecisionAgent(config={"adaptation_window": 4})
    assert report(agent, "Hello", needed=False, times=3) == 0.7
    assert report(agent, "Hello", needed=True) == 0.68
    assert report(agent, "Hello", needed=True, times=20) == 0.5
    assert report(agent, "What did you assume?", needed=False, times=2) == 0.5  # misses still weigh more
    assert report(agent, "What did you assume?", needed=False, times=40) == 0.9
    assert report(ContextDecisionAgent(config={"enable_adaptive_thresholds": False}), "Hello", True) == 0.7


def test_monitoring_figures():
    agent = ContextDecisionAgent()
    assert agent.metrics()["overall_accuracy"] is None
    report(agent, "Hello", needed=False, times=2), report(agent, "Goodbye", needed=True)
    report(agent, "What did you assume?", needed=True)
    with pytest.raises(AddmError):
        decide(agent, "")
    figures = agent.metrics()
    wanted = {
        "total_decisions_made": 4,
        "success_rate": 0.8,
        "context_required_rate": 0.25,
        "overall_accuracy": 0.75,
        "precision_context_required": 1,
        "recall_context_required": 0.5,
        "precision_no_context": 0.6667,
        "recall_no_context": 1,
        "adaptive_threshold_adjustments": 1,
    }
    assert {name: figures[name] for name in wanted} == wanted
    assert -1 <= figures["confidence_accuracy_correlation"] <= 1
    assert sum(figures["decision_factor_usage"].values()) == 1


def test_threads_can_share_an_agent():
    agent = ContextDecisionAgent()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: decide(agent, f"query {number}", str(number % 3)), range(60)))
    assert agent.metrics()["total_decisions_made"] == 60


def test_a_project_keeps_memory_decisions_and_outcomes(tmp_path):
    first = ContextDecisionAgent(project=tmp_path)
    decision_id = decide(first, "Hello")["metadata"]["decision_id"]
    first.remember("c", "Ask me about glaciers.")
    for _ in range(2):
        ContextDecisionAgent(project=tmp_path).report_outcome(decision_id, context_needed=True)
    metadata = decide(ContextDecisionAgent(project=tmp_path), "glaciers", user_id=7)["metadata"]
    assert (metadata["context_memory_items"], metadata["thresholds_used"]["similarity_threshold"]) == (2, 0.68)

    generation = build(tmp_path, "context_decisions")
    rows = select(tmp_path, "SELECT query, user_id, context_needed FROM meta.context_decisions")
    assert rows == [("Hello", None, True), ("glaciers", "7", None)]
    figures = dict(select(tmp_path, "FROM meta.context_metrics"))
    assert (figures["total_decisions_made"], figures["outcomes_reported"], figures["overall_accuracy"]) == (2, 1, 0)
    assert build(tmp_path, "context_decisions").number == generation.number


def test_a_refresh_does_not_import_the_agent():
    heavy = ["addm_pipeline.context.agent", "onnxruntime", "huggingface_hub", "openai"]
    code = f"import sys, addm_pipeline.pipeline; print([name for name in {heavy} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
