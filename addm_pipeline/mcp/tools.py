"""The tools. Each docstring is what the agent reads."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from addm_pipeline.assistant.describe import describe_table
from addm_pipeline.assistant.search import search
from addm_pipeline.config.behavior import ModeName
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.gate.answer import Answer, FeedbackType
from addm_pipeline.gate.gate import MAX_TEXT_CHARACTERS
from addm_pipeline.lineage.tree import Direction, as_text
from addm_pipeline.mcp import discretion
from addm_pipeline.mcp.permissions import AgentGate
from addm_pipeline.mcp.replies import Reply, answer_reply
from addm_pipeline.policy.explain import explain
from addm_pipeline.rules.file import rule_text

Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
ITEMS_EXPLAINED = 15


class Tools:
    def __init__(self, gate: AgentGate) -> None:
        self._gate = gate

    def search_context(self, query: Text, limit: Annotated[int, Field(ge=1, le=30)] = 10) -> Reply | str:
        """Start here: find the tables, columns, values, joins, rules, metrics, policies and verdicts for a question."""
        state = self._gate.state
        share_values, journal = state.settings.assistant.share_values, state.settings.mcp.allow_journal
        hits = search(state.generation, query, share_values=share_values, journal=journal, limit=limit)
        found = [hit.model_dump(include={"kind", "name", "text"}) for hit in hits]
        return {"hits": found} if found else "Nothing matches. Try other words, or query: SHOW TABLES"

    def describe_table(self, table: Text) -> str:
        """A table's key, columns, joins and metrics, and its doubts (entropy, 0 to 1). Also takes table.column."""
        state = self._gate.state
        return describe_table(state.generation, table, share_values=state.settings.assistant.share_values)

    def query(
        self,
        sql: str,
        question: Text | None = None,
        mode: ModeName | None = None,
        proceed: bool = False,
        fix: bool = False,
        dialect: Text | None = None,
    ) -> Reply:
        """Run one read-only query, which is checked for silently wrong numbers. Act on `action` and `next`.

        Pass the user's own words as `question`. Set `proceed` only when the user accepts a clarification's defaults.
        `fix` repairs each evident error, and says what it changed. `dialect` is duckdb, postgres, snowflake etc.
        """
        return self._answered(lambda: self._gate.query(sql, mode, proceed, question, fix, dialect))

    def choose(self, execution_id: Text, option_ids: list[Text]) -> Reply:
        """Answer again under the options that the user chose: one for each question, such as ["1b", "2a"]."""
        return self._answered(lambda: self._gate.choose(execution_id, *option_ids))

    def get_assumptions(self, execution_id: Text) -> Reply | str:
        """The assumptions behind an answer, with their basis and confidence."""
        made = self._gate.get_assumptions(execution_id)
        if not self._shares_values:
            made = list(map(discretion.assumption_without_values, made))
        return {"assumptions": made} if made else "No assumptions were made."

    def feedback(self, execution_id: Text, feedback_type: FeedbackType, correction: Text | None = None) -> Reply:
        """Record what the user said of an answer, or of one assumption by giving its id. `correct` needs the text."""
        given = self._gate.feedback(execution_id, feedback_type, correction)
        return given.model_dump(include={"execution_id", "feedback_type", "assumption_ids"})

    def explain_verdict(self, policy: Text, entity: Text) -> str:
        """Why an entity, given by its id, has its verdict under a policy. Pass its status on with the verdict."""
        state = self._gate.state
        return explain(
            state.generation, policy, entity, ITEMS_EXPLAINED, quotes=state.settings.assistant.share_values
        ).text

    def lineage(self, node: Text, direction: Direction = "upstream") -> str:
        """What a node was made from, or what was made from it: table:orders, column:orders.amount, execution:ID."""
        return as_text(self._gate.lineage(node, direction))

    def promote(self, assumption_id: Text, value: Text | None = None, reason: Text | None = None) -> str:
        """Make an assumption a lasting rule, when the user asks. `value` is a unit, time zone or first fiscal month."""
        rule = self._gate.promote(assumption_id, value, reason)
        return f"rules.yaml now has {rule_text(rule) if self._shares_values else 'the rule.'}"

    def waive(self, finding_id: Text, reason: Text) -> str:
        """Set a finding aside for good, when the user knows that it is wrong. Later answers disclose the reason."""
        return f"rules.yaml now has {rule_text(self._gate.waive(finding_id, reason))}"

    @property
    def _shares_values(self) -> bool:
        return self._gate.state.settings.assistant.share_values

    def _answered(self, run: Callable[[], Answer]) -> Reply:
        max_rows = self._gate.state.settings.mcp.max_rows
        if self._shares_values:
            return answer_reply(run(), max_rows)
        try:
            answer = discretion.answer_without_values(run())
        except QueryError as error:
            raise discretion.error_without_values(error) from None
        reply = answer_reply(answer, max_rows)
        return reply | {"withheld": discretion.NOTICE} if answer.findings else reply
