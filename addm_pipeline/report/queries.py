"""The recent queries, each with the executions that followed from it. They are read from the journal as it is now."""

from contextlib import closing
from dataclasses import dataclass, field

from addm_pipeline.gate.history import EXECUTION
from addm_pipeline.gate.records import Choice, Execution, LoggedFinding, Reading
from addm_pipeline.gate.withholding import Withholding
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

EXECUTIONS_READ = 2000
MOST_STOPPED, MOST_ANSWERED = 100, 50  # apart, so that a flood of plain answers cannot push out the questions
MOST_STEPS = 5
STOPS = ("clarify", "refuse")

SameQuery = tuple[str, str | None, str]  # the user, the question and the SQL


@dataclass(frozen=True)
class Thread:
    """A query's first execution, and those that chose its options or ran it again while it was stopped."""

    steps: list[Execution]
    steps_left_out: int = 0

    @property
    def first(self) -> Execution:
        return self.steps[0]

    @property
    def last(self) -> Execution:
        return self.steps[-1]

    @property
    def was_stopped(self) -> bool:
        return self.first.action in STOPS

    @property
    def is_open(self) -> bool:
        return self.last.action in STOPS

    def is_chosen(self, finding: LoggedFinding, reading: Reading) -> bool:
        """Whether the latest execution took this option."""
        return any(_takes(choice, finding, reading) for choice in self.last.choices)


@dataclass(frozen=True)
class Queries:
    threads: list[Thread] = field(default_factory=list)  # the latest first
    is_cut: bool = False  # the journal has more
    error: str | None = None  # why the journal could not be read

    @property
    def open(self) -> list[Thread]:
        return [thread for thread in self.threads if thread.is_open]


def recent_queries(generation: Generation) -> Queries:
    with closing(Journal(generation.layout.journal)) as journal:
        entries = journal.read(EXECUTION, last=EXECUTIONS_READ)
    threads = _threads([Execution.model_validate(entry.body) for entry in entries])
    threads.sort(key=lambda thread: thread.last.executed_at, reverse=True)
    stopped = [thread for thread in threads if thread.was_stopped][:MOST_STOPPED]
    answered = [thread for thread in threads if not thread.was_stopped][:MOST_ANSWERED]
    kept = sorted([*stopped, *answered], key=lambda thread: thread.last.executed_at, reverse=True)
    withholding = Withholding(generation)
    is_cut = len(kept) < len(threads) or len(entries) == EXECUTIONS_READ
    return Queries([_to_show(thread, withholding) for thread in kept], is_cut)


def _threads(executions: list[Execution]) -> list[Thread]:
    threads: list[Thread] = []
    by_id: dict[str | None, Thread] = {}
    by_query: dict[SameQuery, Thread] = {}
    for execution in executions:
        thread = by_id.get(execution.parent_id) or _run_again(execution, by_query)
        if thread is None:
            thread = Thread([])
            threads.append(thread)
        thread.steps.append(execution)
        by_id[execution.execution_id] = thread
        repairs = [reading.sql for finding in execution.findings for reading in finding.readings if reading.sql]
        for sql in (execution.sql, *repairs):
            by_query[execution.user_id, execution.question, sql] = thread
    return threads


def _run_again(execution: Execution, by_query: dict[SameQuery, Thread]) -> Thread | None:
    """`fix` and `proceed` name no parent. After `fix` the SQL is the repaired one, so its first repair is matched."""
    repairs = [choice.reading.sql for choice in execution.choices if choice.is_repair and choice.reading.sql]
    for sql in (execution.sql, *repairs[:1]):
        thread = by_query.get((execution.user_id, execution.question, sql))
        if thread and thread.is_open:
            return thread
    return None


def _to_show(thread: Thread, withholding: Withholding) -> Thread:
    steps = [thread.first, *thread.steps[1:][1 - MOST_STEPS :]]
    return Thread(list(map(withholding.apply, steps)), len(thread.steps) - len(steps))


def _takes(choice: Choice, finding: LoggedFinding, reading: Reading) -> bool:
    is_same_topic = (choice.kind, choice.target) == (finding.kind, finding.target)
    return is_same_topic and choice.reading.reading_id == reading.reading_id
