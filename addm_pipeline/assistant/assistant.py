"""From a question to a reply: rewrite a follow-up, decide, retrieve if need be, and answer."""

import re
import threading
import uuid

from addm_pipeline.assistant.about_conversation import INTERRUPTED
from addm_pipeline.assistant.about_sources import LOADING
from addm_pipeline.assistant.briefing import HITS
from addm_pipeline.assistant.conversation import Conversation, Exchange
from addm_pipeline.assistant.mentions import PRECEDENCE, Mention, mentions_in
from addm_pipeline.assistant.reply import Reply
from addm_pipeline.assistant.rewriting import is_follow_up, rewrite
from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.assistant.step import Setup, Step, answered
from addm_pipeline.config.settings import Settings, load_settings
from addm_pipeline.context.agent import ContextDecisionAgent
from addm_pipeline.context.request import checked_query
from addm_pipeline.context.wording import cues_in, normalized
from addm_pipeline.gate.gate import Gate
from addm_pipeline.gate.history import History, login_name
from addm_pipeline.llm.client import ModelClient
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation

__all__ = ["Assistant", "Reply"]

OPTIONS = re.compile(r"(?i)(?:\d+[a-z][\s,]*)+")
MOST_NAMES = 150


class Assistant:
    """Threads can share one. Conversations are in the journal, so they also carry on in another process."""

    def __init__(self, gate: Gate) -> None:
        self._gate, self._layout = gate, Layout(gate.root)
        self._history = History(self._layout, login_name())
        self._lock = threading.Lock()
        self._setup: Setup | None = None

    def ask(
        self, question: str, conversation_id: str | None = None, mode: str | None = None, proceed: bool = False
    ) -> Reply:
        """After an answer in the same conversation, the question may be options such as `1b`, or `proceed`."""
        return self._reply(question, conversation_id, mode, proceed, must_retrieve=False)

    def look_up(self, reply: Reply, mode: str | None = None) -> Reply:
        """Answer again with retrieval. The decision that skipped it is reported as wrong, which moves the threshold."""
        if reply.decision:
            self._current().agent.report_outcome(reply.decision["metadata"]["decision_id"], context_needed=True)
        return self._reply(reply.question, reply.conversation_id, mode, proceed=False, must_retrieve=True)

    def query(self, sql: str, conversation_id: str, mode: str | None = None) -> Reply:
        """The user's own SQL, as a step of a conversation."""
        exchange = Exchange(question=sql, sql=sql)
        return answered(Conversation(self._history, conversation_id), exchange, self._gate.query(sql, mode))

    def last_execution(self, conversation_id: str) -> str:
        return Conversation(self._history, conversation_id).last_run()[0]

    def close(self) -> None:
        with self._lock:
            if self._setup:
                self._setup.agent.close()
            if self._setup and self._setup.client:
                self._setup.client.close()
        self._history.journal.close()

    def _current(self) -> Setup:
        settings = load_settings(self._gate.root)
        with self._lock:
            if not self._setup or self._setup.settings != settings:
                config = settings.assistant.context.model_dump(exclude_unset=True)
                agent = ContextDecisionAgent("assistant", config, project=self._gate.root, model=settings.model)
                self._setup = Setup(settings, agent, ModelClient(settings.model) if settings.model else None)
            return self._setup

    def _reply(
        self, typed: str, conversation_id: str | None, mode: str | None, proceed: bool, must_retrieve: bool
    ) -> Reply:
        generation, setup = current_generation(self._layout), self._current()
        limit = setup.settings.assistant.context.max_query_length
        question = checked_query(typed, limit)
        setup.settings.behavior.mode(mode or setup.settings.behavior.default_mode)  # a slip should not cost a request
        conversation = Conversation(self._history, checked_query(conversation_id or uuid.uuid4().hex[:12], limit))
        if settled := self._settle(question, conversation):
            return settled
        with Index(generation) as index:
            follows = conversation.last if is_follow_up(question) else None
            if follows:
                mentions = mentions_in(question, index.search(question, HITS, PRECEDENCE))
                question = rewrite(question, mentions, conversation.exchanges, setup.client)[-limit:]
            names = index.search(question, HITS, PRECEDENCE)
            mentions = mentions_in(question, names)
            catalog = _catalog(index, names, mentions, setup.settings)
            decision = setup.agent.decide({"query": question, "conversation_id": conversation.id, "catalog": catalog})
            step = Step(self._gate, setup, index, conversation, question, decision)
            is_needed = must_retrieve or decision["context_required"] or _names_ours(question, mentions)
            reply = None if is_needed else step.without_retrieval()
            reply = reply or step.with_retrieval(mode, proceed, follows.sql if follows else None)
        # No rows and no evidence: what is remembered may be sent to a model.
        setup.agent.remember(conversation.id, reply.sql or question)
        return reply

    def _settle(self, typed: str, conversation: Conversation) -> Reply | None:
        """The answer to a clarification."""
        is_choice = OPTIONS.fullmatch(typed)
        if not is_choice and typed.lower().strip(".! ") != "proceed":
            return None
        execution_id, last = conversation.last_run()
        if is_choice:
            last.parent_id, last.option_ids = execution_id, re.findall(r"\d+[a-z]", typed.lower())
        if last.parent_id:
            answer = self._gate.choose(last.parent_id, *last.option_ids, proceed=not is_choice)
        else:
            answer = self._gate.query(last.sql, last.mode, True, None if last.question == last.sql else last.question)
        return answered(conversation, last, answer)


def _catalog(index: Index, names: list[Hit], mentions: list[Mention], settings: Settings) -> list[str]:
    """Embedding every column of a large warehouse takes seconds, so the list is cut, with the likeliest first."""
    may_share = settings.assistant.share_values or not (settings.model or settings.assistant.context.embedding_model)
    catalog = [
        *(f"{one.kind}.{one.typed}" for one in mentions if may_share and one.kind in ("verdict", "policy", "value")),
        *(hit.name for hit in [*names, *index.listed("column", MOST_NAMES)] if hit.kind == "column"),
    ]
    return list(dict.fromkeys(catalog))[:MOST_NAMES]


def _names_ours(question: str, mentions: list[Mention]) -> bool:
    """Naming a table, an entity, a policy, a load or a refused query outright leaves enough doubt to retrieve."""
    query = normalized(question)
    is_named = any(one.kind in ("table", "verdict", "policy") or "." in one.typed for one in mentions)
    return bool(is_named or LOADING.search(query) or INTERRUPTED.search(query)) and "thanks" not in cues_in(query)
