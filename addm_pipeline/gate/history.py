"""Executions and feedback in the journal."""

import getpass
from contextlib import closing

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.gate.answer import Assumption, Feedback
from addm_pipeline.gate.records import Execution
from addm_pipeline.store.journal import Journal
from addm_pipeline.store.layout import Layout

# Kinds of journal entry. A vote repeats a piece of feedback under an assumption's subject, to be found quickly.
EXECUTION, FEEDBACK, VOTE = "execution", "feedback", "assumption_vote"
LAST = "last"
RECENT = 200  # entries looked through for the last execution, for a mistyped id, and for votes
PRIOR_VOTES = 3  # how many votes the gate's own confidence is worth


class History:
    def __init__(self, journal: Journal, user_id: str) -> None:
        self.journal, self.user_id = journal, user_id

    def add_execution(self, execution: Execution) -> None:
        self.journal.append(EXECUTION, execution.execution_id, execution.model_dump(mode="json", exclude_none=True))

    def add_feedback(self, feedback: Feedback, execution: Execution) -> None:
        vote = {"voter": f"{feedback.user_id} {feedback.execution_id}", "agrees": feedback.feedback_type == "accept"}
        judged = [] if feedback.feedback_type == "clarify" else feedback.assumption_ids
        votes = [(VOTE, execution.assumption(assumption_id).subject, vote) for assumption_id in judged]
        self.journal.append_all([(FEEDBACK, feedback.execution_id, feedback), *votes])

    def execution(self, any_id: str) -> Execution:
        """By its id or that of one of its findings or assumptions. `last` is this user's latest."""
        execution_id = any_id.partition("-")[0]
        if entries := self.journal.read(EXECUTION, execution_id):
            return Execution.model_validate(entries[0].body)
        own = [entry for entry in self.journal.read(EXECUTION, last=RECENT) if entry.body["user_id"] == self.user_id]
        if execution_id != LAST:
            raise UnknownNameError("execution", execution_id, [LAST, *(entry.key for entry in own[-5:])])
        if not own:
            raise AddmError("You have run no query here lately. Run one, or give an execution's id.")
        return Execution.model_validate(own[-1].body)

    def assumptions(self, execution: Execution) -> list[Assumption]:
        given = [Feedback.model_validate(entry.body) for entry in self.journal.read(FEEDBACK, execution.execution_id)]
        promoted = {one.promote_assumption: {"promoted_at": one.timestamp, "promoted_by": one.user_id} for one in given}
        return [
            Assumption.model_validate(dict(assumption) | promoted.get(assumption.assumption_id, {}))
            for assumption in execution.assumptions
        ]

    def confidence(self, subject: str, prior: float) -> float:
        """The prior, moved by feedback. Each user's last word on each execution counts once."""
        votes = {entry.body["voter"]: entry.body["agrees"] for entry in self.journal.read(VOTE, subject, last=RECENT)}
        return round((prior * PRIOR_VOTES + sum(votes.values())) / (PRIOR_VOTES + len(votes)), 3)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def read_execution(layout: Layout, execution_id: str) -> Execution:
    """Straight from the journal, so it need not wait for a refresh."""
    with closing(Journal(layout.journal)) as journal:
        return History(journal, login_name()).execution(execution_id)
