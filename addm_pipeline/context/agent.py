"""The context decision agent: does this query need retrieval?"""

import asyncio
import threading
import time
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.config.assistant import ContextSettings
from addm_pipeline.config.model import ModelSettings
from addm_pipeline.context.aggregator import AdaptiveThreshold
from addm_pipeline.context.assessment import Assessment, Assessor, Opinion
from addm_pipeline.context.cache import Cache, Clock
from addm_pipeline.context.classifier import Classification
from addm_pipeline.context.embeddings import Encoder, local_encoder
from addm_pipeline.context.judgment import Judgment
from addm_pipeline.context.memory import Memory, recall_given
from addm_pipeline.context.metrics import DECISION, FAILURE, OUTCOME, Decision, Monitor, Outcome
from addm_pipeline.context.reader import Closeness, Reader, Readers
from addm_pipeline.context.request import Case, Request, checked, checked_query, settings_from, storable
from addm_pipeline.llm.client import ModelClient
from addm_pipeline.store.journal import Journal
from addm_pipeline.store.layout import Layout

SIMILARITY_SECONDS, ASSESSMENT_SECONDS, CLASSIFICATION_SECONDS = 15 * 60, 60 * 60, 2 * 60 * 60


@dataclass(frozen=True)
class AgentResult:
    success: bool
    data: dict[str, Any]  # after a failure, only `context_required`, which is then true
    error: str | None = None


class ContextDecisionAgent:
    """Safe across threads. With a `project` folder, conversations, decisions and outcomes are kept in its journal."""

    def __init__(
        self,
        agent_id: str = "context-decision",
        config: Mapping[str, Any] | None = None,
        *,
        project: Path | str | None = None,
        model: ModelSettings | None = None,
        clock: Clock = time.time,
    ) -> None:
        self.agent_id = agent_id
        self._settings = settings = settings_from(config or {})
        self._root, self._model, self._clock = Path(project or ".").resolve(), model, clock
        self._journal = Journal(Layout(self._root).journal) if project else None
        self._memory = Memory(settings.cache_ttl, settings.context_memory_size, self._journal, clock)
        self._similarities: Cache[Closeness] = Cache(SIMILARITY_SECONDS, clock=clock)
        self._assessments: Cache[Assessment] = Cache(ASSESSMENT_SECONDS, clock=clock)
        self._classifications: Cache[Classification] = Cache(CLASSIFICATION_SECONDS, clock=clock)
        self._decisions: Cache[Decision] = Cache()
        self._embedding_client = self._client(settings.embedding_model)
        self._readers = Readers(self._encoder_loader(), clock)
        client = self._client(settings.decision_model or (model.name if model else None))
        self._assessor = client and Assessor(client, self._assessments, settings.adaptation_window)
        self._threshold, self._monitor = AdaptiveThreshold(settings), Monitor(settings.similarity_threshold)
        self._lock = threading.Lock()
        for entry in self._journal.read(OUTCOME, last=settings.adaptation_window) if self._journal else []:
            self._threshold.observe(entry.body["context_required"], entry.body["context_needed"])

    async def start(self) -> None:
        """Load the embedding model now, and not at the first query."""
        await asyncio.to_thread(self._readers.use, lambda reader: reader.name)

    async def stop(self) -> None:
        self.close()

    async def process(self, input_data: Mapping[str, Any]) -> AgentResult:
        try:
            return AgentResult(True, await asyncio.to_thread(self.decide, input_data))
        except AddmError as error:
            return AgentResult(False, {"context_required": True}, str(error))

    def decide(self, input_data: Mapping[str, Any]) -> dict[str, Any]:
        """`process` without asyncio: returns the data, or raises an AddmError."""
        try:
            return self._decide(checked(Request, input_data, "input"))
        except AddmError as error:
            with self._lock:
                self._monitor.failures += 1
            self._record(FAILURE, self.agent_id, {"code": error.code})
            raise

    def remember(self, conversation_id: str, reply: str) -> None:
        """Add the assistant's reply to a conversation. Queries are remembered as they are decided."""
        self._memory.add(conversation_id, "assistant", storable(reply))

    def report_outcome(self, decision_id: str, context_needed: bool) -> None:
        """Say whether a decision's query turned out to need context. A repeated report is ignored."""
        decision = self._find(decision_id)
        with self._lock:
            if decision.context_needed is not None:
                return
            decision.context_needed, before = context_needed, self._threshold.value
            self._threshold.observe(decision.context_required, context_needed)
            outcome = Outcome(**dict(decision), threshold_before=before, threshold_after=self._threshold.value)
            self._monitor.learn(outcome)
        if self._assessor and decision.ai_decision not in (None, decision.required_without_ai):
            self._assessor.settle_dispute(decision.ai_decision == context_needed)
        self._record(OUTCOME, decision_id, outcome)

    def metrics(self) -> dict[str, Any]:
        """The monitoring figures since this agent was made. Accuracy is over the reported outcomes."""
        with self._lock:
            self._monitor.threshold = self._threshold.value
            return self._monitor.figures()

    def close(self) -> None:
        for part in (self._assessor, self._embedding_client, self._journal):
            if part:
                part.close()

    def _decide(self, request: Request) -> dict[str, Any]:
        started, (hits, lookups) = time.monotonic(), self._cache_counts()
        settings = request.settings(self._settings)
        case = self._case(request, settings)
        adapts = settings.enable_adaptive_thresholds and "similarity_threshold" not in (request.config or {})
        threshold = self._threshold.value if adapts else settings.similarity_threshold
        (classification, closeness, embeddings), fallback = self._readers.use(lambda reader: self._read(reader, case))
        unaided = Judgment(settings, threshold, classification, closeness, fallback)
        judgment = replace(unaided, opinion=self._opinion(case, unaided, started))
        data, (hits_after, lookups_after) = judgment.fields(), self._cache_counts()
        decision = Decision(
            **data,
            decision_id=uuid.uuid4().hex[:16],
            agent_id=self.agent_id,
            conversation_id=case.conversation_id,
            user_id=request.user_id,
            query=case.query,
            primary_factor=judgment.result.primary_factor,
            ai_decision=data["ai_assessment"]["decision"],
            ai_confidence=judgment.opinion.assessment.confidence if judgment.opinion.assessment else None,
            required_without_ai=unaided.result.context_required,
            similarity_threshold=threshold,
            embeddings=embeddings,
            cache_hits=hits_after - hits,
            cache_lookups=lookups_after - lookups,
            processing_time_ms=round(1000 * (time.monotonic() - started), 2),
        )
        self._keep(decision)
        return data | {"metadata": self._metadata(decision, case, settings, fallback)}

    def _case(self, request: Request, settings: ContextSettings) -> Case:
        query, now = checked_query(request.query, settings.max_query_length), self._clock()
        if request.conversation_history:
            turns = [turn for message in request.conversation_history for turn in message.turns(now)]
            if turns and (turns[-1].role, turns[-1].content.strip()) == ("user", query):
                turns.pop()  # many callers append the query to their history first
            history = recall_given(turns, settings.context_memory_size, now)
        else:
            history = self._memory.recall(request.conversation_id)[-2 * settings.context_memory_size - 1 :]
        return Case(request.conversation_id, query, tuple(history), request.catalog or ())

    def _read(self, reader: Reader, case: Case) -> tuple[Classification, Closeness, str | None]:
        closeness = self._similarities.get_or_make(
            (reader.name, case), lambda: reader.compare(case.query, case.history, case.catalog)
        )
        classification = self._classifications.get_or_make(
            (reader.name, case.conversation_id, case.query, bool(case.history)),
            lambda: reader.classify(case.query, bool(case.history)),
        )
        return classification, closeness, reader.name

    def _opinion(self, case: Case, unaided: Judgment, started: float) -> Opinion:
        settings = unaided.settings
        if not self._assessor:
            return Opinion(no_vote="No model is set.")
        if not (settings.enable_ai_assessment and settings.ai_decision_weight):
            return Opinion(no_vote="The assessment is turned off.")
        if not unaided.result.is_unsure:
            return Opinion(no_vote="The other factors were sure, so the model was not asked.")
        seconds_left = settings.timeout_seconds - (time.monotonic() - started)
        return self._assessor.opinion(case, seconds_left, settings.ai_confidence_threshold)

    def _keep(self, decision: Decision) -> None:
        self._record(DECISION, decision.decision_id, decision)
        self._memory.add(decision.conversation_id, "user", decision.query)
        self._decisions.put(decision.decision_id, decision)
        with self._lock:
            self._monitor.count(decision)

    def _metadata(
        self, decision: Decision, case: Case, settings: ContextSettings, fallback: str | None
    ) -> dict[str, Any]:
        return {
            "decision_id": decision.decision_id,
            "processing_timestamp": datetime.now(UTC).isoformat(),
            "processing_time_ms": decision.processing_time_ms,
            "agent_id": self.agent_id,
            "context_memory_items": len(case.history),
            "thresholds_used": {
                "similarity_threshold": decision.similarity_threshold,
                "ai_confidence_threshold": settings.ai_confidence_threshold,
            },
            "embeddings": decision.embeddings,
            "fallback": fallback,
        }

    def _find(self, decision_id: str) -> Decision:
        if decision := self._decisions.get(decision_id):
            return decision
        if not self._journal or not (entries := self._journal.read(DECISION, decision_id)):
            raise UnknownNameError("decision", decision_id)
        reported = [entry.body for entry in self._journal.read(OUTCOME, decision_id, last=1)]
        return self._decisions.put(decision_id, Decision(**entries[0].body | next(iter(reported), {})))

    def _record(self, kind: str, key: str, body: object) -> None:
        if self._journal:
            self._journal.append(kind, key, body)

    def _cache_counts(self) -> tuple[int, int]:
        caches = (self._memory.cache, self._similarities, self._assessments, self._classifications)
        counts = [cache.counts for cache in caches]
        return sum(own.hits for own in counts), sum(own.lookups for own in counts)

    def _client(self, name: str | None) -> ModelClient | None:
        if not name:
            return None
        own = {
            "name": name,
            "timeout_seconds": self._settings.timeout_seconds,
            "retries": 0,
            "temperature": self._settings.decision_temperature,
            "max_tokens": self._settings.max_decision_tokens,
        }
        return ModelClient((self._model or ModelSettings(name=name)).model_copy(update=own))

    def _encoder_loader(self) -> Callable[[], Encoder] | None:
        if client := self._embedding_client:
            return lambda: Encoder(client.settings.name, client.embed)
        source = self._settings.local_embeddings
        return None if source == "none" else lambda: local_encoder(source, self._root)
