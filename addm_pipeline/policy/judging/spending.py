"""Making calls side by side within a budget. Each reply is journaled the moment it comes."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any

from filelock import BaseFileLock, FileLock
from pydantic import BaseModel

from addm_pipeline.common.jsontext import dumps
from addm_pipeline.common.text import counted, listed
from addm_pipeline.config.model import Judge
from addm_pipeline.llm.client import ModelClient
from addm_pipeline.llm.errors import (
    BadJsonError,
    ModelError,
    RejectedError,
    ReplyError,
    SetupError,
    UnreachableError,
    Usage,
)
from addm_pipeline.llm.requests import opening
from addm_pipeline.policy.judging.calls import Call, Receipt
from addm_pipeline.store.journal import Journal
from addm_pipeline.store.layout import Layout

FAILURES_IN_A_ROW = 5  # after this many requests without a reply, the rest would fail too


@dataclass(frozen=True)
class Budget:
    max_calls: int
    concurrency: int
    progress: Callable[[int, int], None]  # calls done, and calls in all
    dry_run: bool = False


class Spent(BaseModel):
    dry_run: bool
    needed: int
    planned: int  # those within the cap
    answered: int = 0
    failed: int = 0
    usage: Usage = Usage()  # an estimate in a dry run
    failures: dict[str, int] = {}  # calls by message


def total_spent(parts: Sequence[Spent]) -> Spent:
    counts = {name: sum(getattr(part, name) for part in parts) for name in ("needed", "planned", "answered", "failed")}
    failures = sum((Counter(part.failures) for part in parts), Counter[str]())
    return Spent(
        dry_run=parts[0].dry_run, usage=sum((part.usage for part in parts), Usage()), failures=failures, **counts
    )


def spending_lock(layout: Layout) -> BaseFileLock:
    """Held from reading the receipts to the last call, so that two processes do not pay for the same reply."""
    return FileLock(layout.warehouse / "judging.lock")


def spend(needed: Sequence[Call], journal: Journal, budget: Budget) -> Spent:
    """Raises when there is no point in going on. One failed call does not stop the others."""
    calls = needed[: budget.max_calls]
    spent = Spent(dry_run=budget.dry_run, needed=len(needed), planned=len(calls))
    if budget.dry_run or not calls:
        return spent.model_copy(update={"usage": sum((call.estimate for call in calls), Usage())})
    with ExitStack() as stack:
        judges = {call.judge for call in calls}
        caller = _Caller({judge: stack.enter_context(closing(ModelClient(judge))) for judge in judges}, journal, spent)
        pool = ThreadPoolExecutor(budget.concurrency)
        # On Ctrl-C the calls under way, which are paid for, still reach the journal.
        stack.callback(pool.shutdown, cancel_futures=True)
        budget.progress(0, len(calls))
        for done, future in enumerate(as_completed([pool.submit(caller.make, call) for call in calls]), 1):
            future.result()
            if caller.stopped_by:
                break
            budget.progress(done, len(calls))
    if error := caller.stopped_by:
        if spent.answered:
            error.args = (f"{error} Kept so far: {counted(spent.answered, 'reply', 'replies')}.",)
        raise error
    return spent


class _Caller:
    def __init__(self, clients: dict[Judge, ModelClient], journal: Journal, spent: Spent) -> None:
        self.clients, self.journal, self.spent = clients, journal, spent
        self.stopped_by: ModelError | None = None
        self._lock, self._failures_in_a_row = threading.Lock(), 0

    def make(self, call: Call) -> None:
        if self.stopped_by:
            return
        try:
            data, usage = self._ask(call)
        except ReplyError as error:
            self._record(call, usage=error.usage, failure=str(error))
            self._count(error.usage, error)
        except ModelError as error:
            if isinstance(error, RejectedError):  # or each refresh would spend its cap on the same overlong texts
                self._record(call, failure=str(error))
            self._count(None, error)
        else:
            self._record(call, usage=usage, data=data)
            self._count(usage, None)

    def _ask(self, call: Call) -> tuple[dict[str, Any], Usage]:
        reply = self.clients[call.judge].chat(opening(call.prompt.instructions, call.text), call.prompt.schema)
        data = {key.lower(): value for key, value in reply.data.items()}
        if missing := [dumps(key) for key in call.prompt.needs if data.get(key) is None]:
            raise BadJsonError(f"The reply of {call.judge.name} lacks {listed(missing)}.", reply.usage)
        return data, reply.usage

    def _record(self, call: Call, **result: Any) -> None:
        model, temperature, repeat = call.voter
        receipt = Receipt(topic=call.prompt.topic, model=model, temperature=temperature, repeat=repeat, **result)
        self.journal.append(call.prompt.kind, call.prompt.key(call.text), receipt)

    def _count(self, usage: Usage | None, error: ModelError | None) -> None:
        """`usage` is None when no reply came."""
        spent = self.spent
        with self._lock:
            spent.usage += usage or Usage()
            self._failures_in_a_row = 0 if usage else self._failures_in_a_row + 1
            if error is None:
                spent.answered += 1
                return
            spent.failed += 1
            spent.failures[str(error)] = spent.failures.get(str(error), 0) + 1
            if isinstance(error, SetupError | UnreachableError) or self._failures_in_a_row >= FAILURES_IN_A_ROW:
                self.stopped_by = self.stopped_by or error
