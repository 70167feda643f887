"""A gate that does only what `mcp` in addm.yaml lets an agent do."""

import uuid
from collections.abc import Sequence
from pathlib import Path

from addm_pipeline.catalog.nodes import execution_node, node_kind, node_name
from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.behavior import Mode
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.answer import Answer
from addm_pipeline.gate.gate import Gate
from addm_pipeline.gate.history import login_name
from addm_pipeline.gate.records import Execution
from addm_pipeline.gate.state import State
from addm_pipeline.lineage.tree import Direction, Node, trace
from addm_pipeline.mcp.discretion import execution_without_messages
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.manifest import StoredTable

# The assets whose tables tell of people's queries and questions.
JOURNAL_ASSETS = ("assumption_log", "feedback_insights", "context_decisions", "search_index", "lineage")


class NotAllowedError(AddmError):
    code = "not_allowed"

    def __init__(self, what: str, key: str) -> None:
        super().__init__(f"An agent may not {what} here. The user can allow it with mcp.{key} in addm.yaml.")


class AgentGate(Gate):
    """Each session is a user of its own in the journal."""

    def __init__(self, root: Path) -> None:
        super().__init__(root, user_id=f"{login_name()} (mcp {uuid.uuid4().hex[:8]})")

    @property
    def state(self) -> State:
        return self._state.current()

    def query(
        self,
        sql: str,
        mode: str | None = None,
        proceed: bool = False,
        question: str | None = None,
        fix: bool = False,
        dialect: str | None = None,
    ) -> Answer:
        if mode:
            self._check_mode(mode)
        return super().query(sql, mode, proceed, question, fix, dialect)

    def choose(self, execution_id: str, *option_ids: str, proceed: bool = False) -> Answer:
        self._check_mode(self._execution(execution_id).mode)
        return super().choose(execution_id, *option_ids, proceed=proceed)

    def promote(self, assumption_id: str, value: str | None = None, reason: str | None = None) -> Rule:
        if not self.state.settings.mcp.allow_promote:
            raise NotAllowedError("promote an assumption", "allow_promote")
        return super().promote(assumption_id, value, reason)

    def waive(self, finding_id: str, reason: str) -> Rule:
        if not self.state.settings.mcp.allow_waive:
            raise NotAllowedError("waive a finding", "allow_waive")
        return super().waive(finding_id, reason)

    def lineage(self, name: str, direction: Direction) -> Node:
        """Executions are left out, unless the journal is allowed or the tree starts at one of this session's."""
        tree = trace(self.state.generation, self._own_spelling(name), direction)
        if self.state.settings.mcp.allow_journal:
            return tree
        if node_kind(tree.node) == "execution":
            self._execution(node_name(tree.node))
        return _without_executions(tree)

    def _check_mode(self, mode: str) -> None:
        behavior, allowed = self.state.settings.behavior, self.state.settings.mcp
        if _is_looser(behavior.mode(mode), behavior.mode(behavior.default_mode)) and not allowed.allow_looser_mode:
            raise NotAllowedError(f"use a mode looser than {behavior.default_mode}", "allow_looser_mode")

    def _own_spelling(self, name: str) -> str:
        """`execution:last` is this session's."""
        is_execution = node_kind(name) == "execution"
        return execution_node(self._execution(node_name(name)).execution_id) if is_execution else name

    def _execution(self, any_id: str) -> Execution:
        execution = super()._execution(any_id)
        if execution.user_id != self._history.user_id and not self.state.settings.mcp.allow_journal:
            raise NotAllowedError("see another session's execution", "allow_journal")
        return execution if self.state.settings.assistant.share_values else execution_without_messages(execution)

    def _withheld(self, generation: Generation, settings: Settings) -> Sequence[StoredTable]:
        assets = () if settings.mcp.allow_journal else JOURNAL_ASSETS
        return [table for asset in assets for table in generation.manifest(asset).tables]


def _without_executions(node: Node) -> Node:
    links = [_without_executions(link) for link in node.links if node_kind(link.node) != "execution"]
    return node.model_copy(update={"links": links})


def _is_looser(mode: Mode, other: Mode) -> bool:
    return (
        mode.clarification_threshold > other.clarification_threshold
        or mode.refusal_threshold > other.refusal_threshold
        or mode.auto_assume > other.auto_assume
    )
