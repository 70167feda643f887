"""Executions and feedback in the journal."""

import getpass
from collections.abc import Iterable
from contextlib import closing

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.gate.answer import Assumption, Feedback
from addm_pipeline.gate.records import Execution
from addm_pipeline.gate.withholding import Withholding
from addm_pipeline.store.journal import Entry, Journal
from addm_pipeline.store.layout import Layout

# Kinds of journal entry. A vote repeats a piece of feedback under an assumption's subject, to be found quickly.
EXECUTION, FEEDBACK, VOTE = "execution", "feedback", "assumption_vote"
EXCHANGE = "exchange"  # a step of a conversation, which may name an execution
LAST = "last"
VOTES_COUNTED = 200
IDS_OFFERED = 5  # for a mistyped one
PRIOR_VOTES = 3  # how many votes the gate's own confidence is worth


class History:
    def __init__(self, layout: Layout, user_id: str) -> None:
        self._layout, self.user_id = layout, user_id
        self.journal = Journal(layout.journal)

    def add_execution(self, execution: Execution) -> None:
        self.journal.append(EXECUTION, execution.execution_id, execution.model_dump(mode="json", exclude_none=True))

    def add_feedback(self, feedback: Feedback, execution: Execution) -> None:
        vote = {"voter": f"{feedback.user_id} {feedback.execution_id}", "agrees": feedback.feedback_type == "accept"}
        judged = [] if feedback.feedback_type == "clarify" else feedback.assumption_ids
        votes = [(VOTE, execution.assumption(assumption_id).subject, vote) for assumption_id in judged]
        self.journal.append_all([(FEEDBACK, feedback.execution_id, feedback), *votes])

    def execution(self, any_id: str) -> Execution:
        """By its id or that of one of its findings or assumptions. `last` is this user's latest.

        What it could tell of a column that has left the warehouse is withheld.
        """
        execution = Execution.model_validate(self._entry(any_id.partition("-")[0]).body)
        return Withholding.published(self._layout).apply(execution)

    def with_sql_withheld(self, execution_ids: Iterable[str | None]) -> set[str]:
        """Those of these executions that read a column or table which has left the warehouse."""
        entries = [entry for key in filter(None, execution_ids) for entry in self.journal.read(EXECUTION, key)]
        if not entries:
            return set()
        withholding = Withholding.published(self._layout)
        return {entry.key for entry in entries if withholding.hides_sql_of(Execution.model_validate(entry.body))}

    def _entry(self, execution_id: str) -> Entry:
        if entries := self.journal.read(EXECUTION, execution_id):
            return entries[0]
        count = 1 if execution_id == LAST else IDS_OFFERED
        own = self.journal.read(EXECUTION, last=count, where=("user_id", self.user_id))
        if execution_id != LAST:
            raise UnknownNameError("execution", execution_id, [LAST, *(entry.key for entry in own)])
        if not own:
            raise AddmError("The journal has no query of yours. Run one, or give an execution's id.")
        return own[0]

    def assumptions(self, execution: Execution) -> list[Assumption]:
        promotions = {}
        for entry in self.journal.read(FEEDBACK, execution.execution_id):
            given = Feedback.model_validate(entry.body)
            promotions[given.promote_assumption] = {"promoted_at": given.timestamp, "promoted_by": given.user_id}
        return [
            Assumption.model_validate(dict(assumption) | promotions.get(assumption.assumption_id, {}))
            for assumption in execution.assumptions
        ]

    def confidence(self, subject: str, prior: float) -> float:
        """The prior, moved by feedback. Each user's last word on each execution counts once."""
        entries = self.journal.read(VOTE, subject, last=VOTES_COUNTED)
        votes = {entry.body["voter"]: entry.body["agrees"] for entry in entries}
        return round((prior * PRIOR_VOTES + sum(votes.values())) / (PRIOR_VOTES + len(votes)), 3)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def read_execution(layout: Layout, execution_id: str) -> Execution:
    """Straight from the journal, so it need not wait for a refresh."""
    history = History(layout, login_name())
    with closing(history.journal):
        return history.execution(execution_id)
