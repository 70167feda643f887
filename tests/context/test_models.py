"""The agent with a language model, with embeddings from elsewhere, and with neither to be had."""

import json
import os
import shutil
import subprocess
import sys
import uuid

import huggingface_hub
import pytest

from addm_pipeline.config.assistant import DEFAULT_EMBEDDINGS
from addm_pipeline.context import ContextDecisionAgent
from addm_pipeline.context.assessment import EXAM
from addm_pipeline.context.embeddings import HUB_MODEL_FILE, PINNED_REVISIONS, TOKENIZER_FILE
from addm_pipeline.context.weights import Trained
from tests.helpers import REPOSITORY, write
from tests.model_server import CutOff, Failure, ModelServer, Raw, Refusal, Stall

CATALOG = ["shipments.port", "shipments.freight_cost"]


def decide(agent, query, conversation=None, **more):
    return agent.decide({"query": query, "conversation_id": conversation or uuid.uuid4().hex, **more})


@pytest.fixture(scope="module")
def unsure():
    """A query that the other factors are unsure of, and their decision."""
    queries = ["tide tables", "what is a bill of lading", "define demurrage", "what is a manifest", "who is the pilot"]
    decided = [(query, decide(ContextDecisionAgent(), query)) for query in queries]
    return next((query, data["context_required"]) for query, data in decided if data["confidence"] < 0.7)


def able(decision, confidence=0.95):
    """A model that passes the exam, and has this opinion of anything else."""

    def answer(request):
        query = json.loads(request.last)["query"]
        return {"decision": EXAM.get(query, decision), "confidence": confidence, "reasoning": "It seems so."}

    return answer


def test_the_model_is_not_asked_when_the_other_factors_are_sure():
    with ModelServer() as server:
        data = decide(ContextDecisionAgent(model=server.settings()), "Hello")
    assert not server.requests and data["ai_assessment"]["decision"] is None


def test_the_model_is_asked_before_a_likely_but_not_certain_skip():
    queries = ["tide tables", "what is a bill of lading", "define demurrage", "who is the pilot", "where is hamburg"]
    decided = [(query, decide(ContextDecisionAgent(), query)) for query in queries]
    query = next(query for query, data in decided if not data["context_required"] and 0.75 < data["confidence"] < 0.95)
    with ModelServer(default=able(True, confidence=0.9)) as server:
        agent = ContextDecisionAgent(config={"timeout_seconds": 60}, model=server.settings())
        assert decide(agent, query)["context_required"]


def test_an_able_model_settles_doubt_and_is_cached_for_its_conversation(unsure):
    query, unaided = unsure
    with ModelServer(default=able(not unaided)) as server:
        agent = ContextDecisionAgent(config={"decision_model": "small"}, model=server.settings())
        history = [{"role": "system", "content": "Be brief."}]
        data, *_ = [decide(agent, query, name, conversation_history=history) for name in "aab"]
    assert data["context_required"] != unaided
    assert data["factors"]["ai_decision"]["weight"] == pytest.approx(2 / 3)
    assert len(server.requests) == len(EXAM) + 2
    assert {key: server.requests[0].body[key] for key in ("model", "temperature", "max_tokens")} == {
        "model": "small",
        "temperature": 0.2,
        "max_tokens": 100,
    }
    assert agent.metrics()["ai_assessment_usage"] == 1


def test_a_hesitant_model_is_reported_and_has_no_vote(unsure):
    query, unaided = unsure
    with ModelServer(default=able(not unaided, confidence=0.6)) as server:
        data = decide(ContextDecisionAgent(model=server.settings()), query)
    assert data["ai_assessment"] == {"decision": not unaided, "confidence": 0.6, "reasoning": "It seems so."}
    assert (data["context_required"], data["factors"]["ai_decision"]["weight"]) == (unaided, 0)


@pytest.mark.parametrize(
    "step",
    [
        {"decision": True, "confidence": 1},
        {"decision": False, "confidence": 1},
        {"decision": True, "confidence": 95},
        "Certainly!",
        Failure(500),
        Failure(401),
        Refusal(),
        CutOff(),
        Raw("<html>"),
        Stall(),
    ],
    ids=str,
)
def test_a_weak_or_failing_model_changes_nothing(unsure, step):
    query, unaided = unsure
    config = {"timeout_seconds": 0.2 if isinstance(step, Stall) else 5}
    with ModelServer(default=step) as server:
        data = decide(ContextDecisionAgent(config=config, model=server.settings()), query)
    assert (data["context_required"], data["factors"]["ai_decision"]["weight"]) == (unaided, 0)


def test_a_model_that_proves_wrong_loses_its_vote(unsure):
    query, unaided = unsure
    with ModelServer(default=able(not unaided)) as server:
        agent = ContextDecisionAgent(model=server.settings())
        agent.report_outcome(decide(agent, query)["metadata"]["decision_id"], context_needed=unaided)
        data = decide(agent, query)
    assert data["context_required"] == unaided and "more often wrong" in data["reasoning"]


def test_models_can_be_named_in_the_environment(monkeypatch, unsure):
    with ModelServer(default=able(True)) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        decide(ContextDecisionAgent(), unsure[0])
        assert not server.requests
        monkeypatch.setenv("OPENAI_MODEL_PRIMARY", "chat")
        monkeypatch.setenv("OPENAI_EMBEDDING_MODEL", "vectors")
        decide(ContextDecisionAgent(), unsure[0])
    assert {request.body["model"] for request in server.requests} == {"chat", "vectors"}


def test_a_server_can_give_the_embeddings():
    def by_subject(text):
        subjects = ["sell orders", "drums band", "dish ingredients", "server machine", "ships shipments"]
        return [float(any(word in text.split() for word in subject.split())) for subject in subjects] + [0.1]

    with ModelServer(embed=by_subject) as server:
        config = {"embedding_model": "vectors", "enable_ai_assessment": False}
        agent = ContextDecisionAgent(config=config, model=server.settings())
        near, far = (decide(agent, f"where are the {things}", catalog=CATALOG) for things in ("ships", "drums"))
    assert near["metadata"]["embeddings"] == "vectors"
    assert near["similarity_score"] > 0.7 > far["similarity_score"]


@pytest.mark.parametrize("embed", [Failure(500), lambda text: [1.0] * len(text), lambda text: []])
def test_a_failing_embedding_server_leaves_rules_and_is_not_asked_each_time(embed):
    with ModelServer(embed=embed) as server:
        agent = ContextDecisionAgent(config={"embedding_model": "vectors"}, model=server.settings())
        data, _ = [decide(agent, "How many shipments are there?", catalog=CATALOG) for _ in range(2)]
    assert data["context_required"] and "Rules were used" in data["reasoning"]
    assert len(server.requests) == 1


def test_a_missing_or_damaged_folder_leaves_rules(tmp_path, caplog):
    data = decide(ContextDecisionAgent(config={"local_embeddings": str(tmp_path / "absent")}), "Hello")
    assert "not a folder" in data["metadata"]["fallback"] and "rules alone" in caplog.text
    for name in ("model.onnx", TOKENIZER_FILE):
        (tmp_path / name).write_text("damaged")
    data = decide(ContextDecisionAgent(config={"local_embeddings": str(tmp_path)}), "Hello")
    assert "cannot be loaded" in data["reasoning"] and not data["context_required"]


def test_onnxruntime_writes_no_device_id_or_event_queue(tmp_path):
    home, model = tmp_path / "home", tmp_path / "model"
    write(model, {"model.onnx": "damaged", TOKENIZER_FILE: "damaged"})
    home.mkdir()
    code = """import sys
from addm_pipeline.context import ContextDecisionAgent as Agent
Agent(config={"local_embeddings": sys.argv[1]}).decide({"query": "Hello", "conversation_id": "c"})
assert "onnxruntime" in sys.modules"""
    # Nothing is inherited: this process has the variable set already.
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    subprocess.run(
        [sys.executable, "-c", code, model], env=environment, cwd=REPOSITORY, check=True, capture_output=True
    )
    assert list(home.rglob("*")) == []


def embeddings_with_hub_at(server, monkeypatch):
    """In a process of its own, as the hub's client reads its settings once."""
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.delenv("CONTEXT_DECISION_LOCAL_EMBEDDINGS")
    code = """from addm_pipeline.context import ContextDecisionAgent as Agent
print(Agent().decide({"query": "Hello", "conversation_id": "c"})["metadata"]["embeddings"])"""
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)


def test_a_hub_that_is_down_leaves_rules(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    with ModelServer() as server:
        finished = embeddings_with_hub_at(server, monkeypatch)
    assert finished.stdout == "None\n" and "rules alone" in finished.stderr


@pytest.mark.service
def test_the_model_loads_from_the_cache_or_a_folder_with_no_hub(tmp_path, monkeypatch):
    revision = PINNED_REVISIONS[DEFAULT_EMBEDDINGS]
    for file in (HUB_MODEL_FILE, TOKENIZER_FILE):
        shutil.copy(huggingface_hub.hf_hub_download(DEFAULT_EMBEDDINGS, file, revision=revision), tmp_path)
    data = decide(ContextDecisionAgent(config={"local_embeddings": str(tmp_path)}), "Hello")
    assert data["metadata"]["embeddings"] == str(tmp_path)
    with ModelServer() as server:
        assert embeddings_with_hub_at(server, monkeypatch).stdout == f"{DEFAULT_EMBEDDINGS}\n"


@pytest.mark.service
def test_the_training_script_takes_a_labelled_file(tmp_path):
    rows = [
        {"query": "How many crates are there?", "context_required": True, "source": "ours", "catalog": ["crates.id"]},
        {"query": "Good day", "context_required": False, "source": "ours"},
    ]
    rows = [row | {"query": f"{row['query']} {number}"} for row in rows for number in range(10)]
    (tmp_path / "labelled.jsonl").write_text("\n".join(map(json.dumps, rows)))
    script = [sys.executable, REPOSITORY / "scripts/train_context.py", "labelled.jsonl", "--no-examples"]
    options = ["--credit", "Ours", "--output", "w.json", "--cross-validate"]
    printed = subprocess.check_output([*script, *options], cwd=tmp_path, text=True)
    assert "labelled: 20 of 20 right" in printed
    assert Trained.model_validate_json((tmp_path / "w.json").read_bytes()).credit == "Ours"
