"""The gate as Python callers see it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import Self, get_args

from addm_pipeline.common.errors import AddmError, LimitError, UnknownNameError
from addm_pipeline.config.behavior import checked_dialect
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.answer import Answer, Assumption, Feedback, FeedbackType
from addm_pipeline.gate.answering import answer
from addm_pipeline.gate.assumptions import checked_rule, rule_for
from addm_pipeline.gate.choices import request_after
from addm_pipeline.gate.history import History, login_name
from addm_pipeline.gate.records import Execution, Request
from addm_pipeline.gate.rulefile import add_rule
from addm_pipeline.gate.state import LiveState
from addm_pipeline.gate.warnings import prompt_section
from addm_pipeline.gate.withholding import require_whole
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.manifest import StoredTable

MAX_TEXT_CHARACTERS = 10_000


class Gate:
    """Answers SQL over a project's warehouse. It sees each refresh and edit at once, and threads can share it.

    `user_id` is who the journal and new rules name; by default the login name.
    Wherever an id is taken, `last` stands for this user's latest execution, as in `last` and `last-a1`.
    """

    def __init__(self, root: str | PathLike[str] = ".", *, user_id: str | None = None) -> None:
        self.root = Path(root).expanduser().resolve()
        self._layout = Layout(self.root)
        self._history = History(self._layout, user_id or login_name())
        self._state = LiveState(self._layout, self._withheld)

    def query(
        self,
        sql: str,
        mode: str | None = None,
        proceed: bool = False,
        question: str | None = None,
        fix: bool = False,
        dialect: str | None = None,
    ) -> Answer:
        """Run one read-only query. `question` is what the SQL is for, and `dialect` what it is written in.

        `proceed` answers a clarification with the query as written. `fix` takes the recommended repair of each error:

            answer = project.query("SELECT sum(total) FROM orders JOIN items USING (order_id)", fix=True)
            answer.rows, answer.annotated_sql  # each order counted once
        """
        state = self._state.current()
        mode = mode or state.settings.behavior.default_mode
        request = Request(sql=sql, mode=mode, proceed=proceed, question=_checked("question", question), fix=fix)
        dialect = state.settings.behavior.dialect if dialect is None else dialect  # "" is the engine's own
        request.dialect = checked_dialect(dialect) if dialect else None
        return answer(request, state, self._history)

    def choose(self, execution_id: str, *option_ids: str, proceed: bool = False) -> Answer:
        """Answer again under the chosen readings. A question left open is asked again, unless `proceed`."""
        state = self._state.current()
        request = request_after(require_whole(self._execution(execution_id)), option_ids, state, proceed)
        return answer(request, state, self._history)

    def get_assumptions(self, execution_id: str) -> list[Assumption]:
        return self._history.assumptions(self._execution(execution_id))

    def feedback(self, execution_id: str, feedback_type: str, correction: str | None = None) -> Feedback:
        """Say accept, reject, correct or clarify of an execution, or of one assumption by giving that one's id."""
        if feedback_type not in get_args(FeedbackType):
            raise UnknownNameError("feedback type", feedback_type, get_args(FeedbackType))
        if feedback_type == "correct" and not correction:
            raise AddmError("Feedback of type correct needs the correction: say what is right.")
        execution = self._execution(execution_id)
        judged = [execution.assumption(execution_id)] if "-" in execution_id else execution.assumptions
        is_one_corrected = feedback_type == "correct" and len(judged) == 1
        feedback = Feedback(
            execution_id=execution.execution_id,
            feedback_type=feedback_type,
            assumption_ids=[assumption.assumption_id for assumption in judged],
            correction=_checked("correction", correction),
            corrected_assumption=judged[0].assumption_id if is_one_corrected else None,
            user_id=self._history.user_id,
            timestamp=datetime.now(UTC),
        )
        self._history.add_feedback(feedback, execution)
        return feedback

    def promote(self, assumption_id: str, value: str | None = None, reason: str | None = None) -> Rule:
        """Write an assumption into rules.yaml. `value` names the unit, time zone or first month of the fiscal year."""
        execution = require_whole(self._execution(assumption_id))
        assumption = execution.assumption(assumption_id)
        rule = rule_for(assumption, None if value is None else str(value).strip())
        rule = self._declare(rule, reason or rule.reason or f"Promoted from assumption {assumption.assumption_id}")
        feedback = Feedback(
            execution_id=execution.execution_id,
            feedback_type="accept",
            assumption_ids=[assumption.assumption_id],
            promote_assumption=assumption.assumption_id,
            rule_id=rule.id,
            user_id=self._history.user_id,
            timestamp=datetime.now(UTC),
        )
        self._history.add_feedback(feedback, execution)
        return rule

    def waive(self, finding_id: str, reason: str) -> Rule:
        """Set this kind of finding on this target aside, by a rule. Each answer that it affects says so."""
        finding = self._execution(finding_id).finding(finding_id)
        rule = checked_rule(waive=finding.kind, target=finding.target, reason=reason.strip())
        return self._declare(rule, reason.strip())

    def warnings(self, columns: Iterable[str] | None = None) -> str:
        """A Markdown section for your own agent's prompt, about these `table.column` or table names, or all."""
        state = self._state.current()
        return prompt_section(state.generation, state.settings, columns)

    def close(self) -> None:
        """Stop the worker process and close the journal. Both open again when next needed."""
        self._state.close()
        self._history.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _declare(self, rule: Rule, reason: str) -> Rule:
        at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return add_rule(
            self._layout,
            rule.model_copy(update={"reason": _checked("reason", reason), "by": self._history.user_id, "at": at}),
        )

    def _execution(self, any_id: str) -> Execution:
        return self._history.execution(any_id)

    def _withheld(self, generation: Generation, settings: Settings) -> Sequence[StoredTable]:
        """The tables that this gate's queries cannot read."""
        return ()


def _checked(what: str, text: str | None) -> str | None:
    """Text that is kept for good. Bytes of a command line that were not UTF-8 could not be stored."""
    if len(text or "") > MAX_TEXT_CHARACTERS:
        raise LimitError(f"The {what} is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters. Shorten it.")
    return text.encode(errors="replace").decode() if text else None
