"""From a question to a reply: decide, rewrite a follow-up, retrieve if need be, and answer."""

import re
import threading
import uuid
from typing import Any

from addm_pipeline.assistant.about_conversation import INTERRUPTED
from addm_pipeline.assistant.about_fixes import asks_for_a_fix
from addm_pipeline.assistant.about_sources import LOADING
from addm_pipeline.assistant.briefing import HITS, MAIN_TABLES, ranked_tables
from addm_pipeline.assistant.conversation import Conversation, Exchange
from addm_pipeline.assistant.mentions import PRECEDENCE, Mention, mentions_in
from addm_pipeline.assistant.reply import Reply
from addm_pipeline.assistant.rewriting import is_follow_up, rewrite
from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.assistant.step import Setup, Step, answered
from addm_pipeline.assistant.values import names_a_row, values_named, with_values
from addm_pipeline.config.settings import Settings, load_settings
from addm_pipeline.context.agent import ContextDecisionAgent
from addm_pipeline.context.request import checked_query
from addm_pipeline.context.wording import cues_in, gist, normalized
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
        """After an answer in the same conversation, the question may be options such as `1b`, `fix` or `proceed`."""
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
            step, must_look = self._step(question, index, setup, conversation, may_rewrite=not must_retrieve)
            reply = None if must_retrieve or must_look else step.without_retrieval()
            reply = reply or step.with_retrieval(mode, proceed)
        # No rows, no evidence and no repair, which may hold a cell: what is remembered may be sent to a model.
        sql = conversation.last.sql if reply.answer and conversation.last else None
        setup.agent.remember(conversation.id, sql or step.question)
        return reply

    def _step(
        self, typed: str, index: Index, setup: Setup, conversation: Conversation, may_rewrite: bool
    ) -> tuple[Step, bool]:
        """The question decided and in full, and whether to retrieve for it."""
        names = index.search(typed, HITS, PRECEDENCE)
        values = values_named(index, typed, ranked_tables(names)[:MAIN_TABLES])
        mentions = mentions_in(typed, with_values(names, values))
        catalog = _catalog(index, names, mentions, setup.settings)
        decision = setup.agent.decide({"query": typed, "conversation_id": conversation.id, "catalog": catalog})
        question = typed
        follows = bool(may_rewrite and conversation.last and is_follow_up(typed, mentions, decision))
        if follows:
            limit = setup.settings.assistant.context.max_query_length
            question = rewrite(typed, mentions, conversation.exchanges, setup.client)[-limit:]
        is_about_a_row = decision["query_type"] == "self_contained" and names_a_row(typed, values)
        is_needed = decision["context_required"] or follows or is_about_a_row or _names_ours(typed, mentions, decision)
        return Step(self._gate, setup, index, conversation, question, typed, values, decision), is_needed

    def _settle(self, typed: str, conversation: Conversation) -> Reply | None:
        """The answer to a clarification."""
        is_choice, word = OPTIONS.fullmatch(typed), typed.lower().strip(".! ")
        if not is_choice and word not in ("proceed", "fix"):
            return None
        execution_id, last = conversation.last_run()
        last = last.model_copy()
        if is_choice:
            last.parent_id, last.option_ids = execution_id, re.findall(r"\d+[a-z]", typed.lower())
        if word == "fix":
            execution = self._history.execution(execution_id)
            last.fix, last.parent_id = True, None
            dialect = execution.dialect or ""
            answer = self._gate.query(execution.sql, last.mode, question=execution.question, fix=True, dialect=dialect)
        elif last.parent_id:
            answer = self._gate.choose(last.parent_id, *last.option_ids, proceed=not is_choice)
        else:
            question = None if last.question == last.sql else last.question
            dialect = self._history.execution(execution_id).dialect or ""
            answer = self._gate.query(last.sql, last.mode, True, question, last.fix, dialect)
        return answered(conversation, last, answer)


def _catalog(index: Index, names: list[Hit], mentions: list[Mention], settings: Settings) -> list[str]:
    """Embedding every column of a large warehouse takes seconds, so the list is cut, with the likeliest first."""
    may_share = settings.assistant.share_values or not (settings.model or settings.assistant.context.embedding_model)
    named = [mention for mention in mentions if may_share and mention.kind in ("verdict", "policy", "value")]
    catalog = [
        *(f"{mention.kind}.{mention.typed}" for mention in named),
        *(hit.name for hit in [*names, *index.listed("column", MOST_NAMES)] if hit.kind == "column"),
    ]
    return list(dict.fromkeys(catalog))[:MOST_NAMES]


def _names_ours(question: str, mentions: list[Mention], decision: dict[str, Any]) -> bool:
    """Naming a table, an entity, a policy, a load, a refused query or a fix leaves enough doubt to retrieve."""
    query = gist(question)
    if LOADING.search(query) or INTERRUPTED.search(query) or asks_for_a_fix(query):
        return True
    is_named = any(mention.kind in ("table", "verdict", "policy") or "." in mention.typed for mention in mentions)
    is_polite = {"thanks", "approval", "satisfied", "farewell"}.intersection(cues_in(normalized(question)))
    return is_named and not (is_polite and decision["query_type"] == "greeting")
