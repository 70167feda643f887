"""Answering one question, once it has been rewritten and decided."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from addm_pipeline.assistant import (
    about_conversation,
    about_data,
    about_facts,
    about_fixes,
    about_policies,
    about_sources,
)
from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.briefing import HITS, Briefing
from addm_pipeline.assistant.conversation import Conversation, Exchange
from addm_pipeline.assistant.reply import Reply, ReplyKind
from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.assistant.values import with_values
from addm_pipeline.assistant.writing import SqlWriter, general_reply, has_own_figures
from addm_pipeline.common.text import markdown_text, one_line
from addm_pipeline.config.settings import Settings
from addm_pipeline.context.agent import ContextDecisionAgent
from addm_pipeline.context.wording import cues_in, normalized
from addm_pipeline.gate.answer import Answer
from addm_pipeline.gate.gate import Gate
from addm_pipeline.llm.client import ModelClient

# Tried in order; the first that knows the question answers it. An aside leaves the conversation's subject as it was.
ASIDES = (
    about_fixes.fixes,
    about_conversation.assumptions,
    about_conversation.refusal,
    about_conversation.earlier_questions,
)
FACTS = (
    about_facts.route,
    about_facts.row_counts,
    about_facts.primary_keys,
    about_facts.refresh_time,
    about_facts.ranges,
)
LOOKUPS = (
    *ASIDES,
    about_sources.origins,
    *FACTS,
    about_sources.loading,
    about_data.tables,
    about_data.rules,
    about_data.faults,
    about_data.readiness,
    about_data.trust,
    about_data.joins,
    about_policies.verdicts,
    about_policies.policies,
    about_facts.values,
)
MOST_SOURCES, REASON_WIDTH, EXCHANGES_SENT = 10, 300, 3
WHAT_TO_ASK = "Ask about your data, how far a column can be trusted, a verdict, or what was assumed."


@dataclass(frozen=True)
class Setup:
    """What is made from the settings, and made again when they change."""

    settings: Settings
    agent: ContextDecisionAgent
    client: ModelClient | None


@dataclass(frozen=True)
class Step:
    gate: Gate
    setup: Setup
    index: Index
    conversation: Conversation
    question: str  # in full
    typed: str
    values: list[Hit]  # the cells that it names
    decision: dict[str, Any]

    def without_retrieval(self) -> Reply | None:
        """None if the question asks for a plain fact of the warehouse, or the model holds that it is about the data."""
        if self.decision["query_type"] == "greeting":
            return self._saying("general", self._pleasantry())
        if "concept" not in self._asked.cues and any(fact(self._asked) for fact in (*FACTS, about_facts.values)):
            return None
        if self.decision["query_type"] == "command":
            return self._saying("general", f"I only answer questions. {WHAT_TO_ASK}")
        if not self.setup.client:
            return self._saying("unanswered", f"That does not seem to be about the warehouse. {WHAT_TO_ASK}")
        text = general_reply(self.setup.client, self.question)
        if text is None:
            return None
        if not text or has_own_figures(text, self.question):
            why = "That does not seem to be about the warehouse, and I give figures only from a query's result."
            return self._saying("unanswered", f"{why} {WHAT_TO_ASK}")
        lines = "\n".join(map(markdown_text, text.splitlines()))
        return self._saying("general", f"{lines}\n\nThat is from the model alone, and not from your data.")

    def _pleasantry(self) -> str:
        cues = set(cues_in(normalized(self.question)))
        if "farewell" in cues:
            return "Goodbye."
        if cues & {"thanks", "approval", "satisfied"}:
            return "Glad to help."
        return f"Hello. {WHAT_TO_ASK}" if "salute" in cues or not self.conversation.last else WHAT_TO_ASK

    def with_retrieval(self, mode: str | None, proceed: bool) -> Reply:
        reply = self._looked_up(self._asked) or self._by_sql(self._asked, mode, proceed)
        sources = [self.index.with_verdicts(hit, self.question) for hit in self._asked.hits[:MOST_SOURCES]]
        return reply.model_copy(update={"sources": sources, "decision": self.decision})

    @cached_property
    def _asked(self) -> Asked:
        return Asked(
            question=self.question,
            typed=self.typed,
            query_type=self.decision["query_type"],
            hits=with_values(self.index.search(self.question, HITS), self.values),
            index=self.index,
            conversation=self.conversation,
            gate=self.gate,
            has_model=self.setup.client is not None,
        )

    def _looked_up(self, asked: Asked) -> Reply | None:
        for lookup in LOOKUPS:
            if text := lookup(asked):
                if lookup not in ASIDES:
                    self.conversation.add(Exchange(question=self.question, mentions=asked.mentions, is_for_sql=False))
                return self._saying("lookup", text)
        return None

    def _by_sql(self, asked: Asked, mode: str | None, proceed: bool) -> Reply:
        settings, why = self.setup.settings.assistant, None
        exchange = Exchange(question=self.question, mentions=asked.mentions)
        if client := self.setup.client:
            # A message can lean on the conversation with no word that shows it, so the model always gets it.
            earlier = self.conversation.exchanges[-EXCHANGES_SENT:]
            with Index(self.index.generation, settings.share_values) as shared:
                briefing = Briefing(shared, self.question, self.values, earlier)
                tables, dialect = briefing.text(settings.prompt_budget), briefing.dialect
            exchange.fix = not proceed  # which asks for the query as written
            run = partial(self.gate.query, mode=mode, proceed=proceed, question=self.question, fix=exchange.fix)
            run = partial(run, dialect="")  # the model writes the engine's own SQL, whatever the user's is in
            written = SqlWriter(client, settings, run, dialect).write(self.question, tables, earlier)
            if written.answer:
                exchange.sql = written.sql
                reply = answered(self.conversation, exchange, written.answer)
                return reply.model_copy(update={"repairs": written.repairs + reply.repairs})
            why = f"The model found no way to answer that from these tables. {one_line(written.reason, REASON_WIDTH)}"
        self.conversation.add(exchange)
        return self._saying("unanswered", about_data.without_sql(asked, why))

    def _saying(self, kind: ReplyKind, text: str) -> Reply:
        return Reply(
            conversation_id=self.conversation.id, question=self.question, kind=kind, text=text, decision=self.decision
        )


def answered(conversation: Conversation, exchange: Exchange, answer: Answer) -> Reply:
    conversation.add(exchange.model_copy(update={"execution_id": answer.execution_id, "mode": answer.mode}))
    repairs = conversation.repairs_in(answer.execution_id) if exchange.fix else 0
    return Reply(
        conversation_id=conversation.id,
        question=exchange.question,
        kind="query",
        text=answer.text,
        sql=answer.annotated_sql if exchange.parent_id or repairs else exchange.sql,
        repairs=repairs,
        answer=answer,
    )
