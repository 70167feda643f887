"""The models' part of the `judgments` asset: calls for the topics that the settings name, then the journal as votes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from filelock import Timeout
from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import counted
from addm_pipeline.llm.errors import NoModelError
from addm_pipeline.policy.evidence.mapping import Evidence
from addm_pipeline.policy.judging.backlog import JUDGED_BY_COMMAND, calls_for, named_topics, texts_of
from addm_pipeline.policy.judging.calls import Kind, Receipt, Receipts, Voter, judges_of
from addm_pipeline.policy.judging.labelling import as_data, labelling_prompt, votes_in
from addm_pipeline.policy.judging.spending import Budget, spend, spending_lock
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import MetaTable, Problem, StoredTable

JOURNAL_KINDS = (JUDGED_BY_COMMAND,)
PURPOSES: dict[Kind, str] = {"model_judgment": "judge", "model_verdict": "score"}
CALLS_PER_MESSAGE = 25

MODEL_VOTES = MetaTable(
    "model_votes",
    "One model's value for one term of one item.",
    item_id=("VARCHAR", "The item."),
    term=("VARCHAR", "The term, lower-cased."),
    value=("VARCHAR", "The value that the model chose."),
    judge=("VARCHAR", "The model, with #2 and so on for its repeats."),
    quote=("VARCHAR", "The words that it gave as evidence."),
    weight=("DOUBLE", "The weight of the vote."),
    reason=("VARCHAR", "Why the vote is to be quarantined, if it is."),
)
MODEL_USAGE = MetaTable(
    "model_usage",
    "What one model was asked for one topic, over the life of the journal.",
    purpose=("VARCHAR", "judge for labelling items, score for `addm policy score`."),
    topic=("VARCHAR", "The topic."),
    model=("VARCHAR", "The model's name."),
    calls=("BIGINT", "Calls that the server answered or rejected."),
    failed=("BIGINT", "Those that were rejected, refused, cut off or malformed."),
    input_tokens=("BIGINT", "Tokens sent, as the server counted them."),
    output_tokens=("BIGINT", "Tokens received, as the server counted them."),
)


@dataclass(frozen=True)
class ModelVotes:
    files: dict[str, str]  # by topic, a Parquet object with the columns of MODEL_VOTES; absent when it has no votes
    tables: list[StoredTable]
    problems: list[Problem]


class Totals(BaseModel):
    table: StoredTable
    judged_topics: list[str]


class TopicVotes(BaseModel):
    file: str | None
    unasked: int  # calls that the judges have yet to get
    failed: int


def model_votes(build: Build, evidence: Sequence[Evidence]) -> ModelVotes:
    problems: list[Problem] = []
    automatic: list[Evidence] = []
    try:
        automatic = named_topics(evidence, build.settings.judging.topics) if evidence else []
        _judge(build, automatic)
    except AddmError as error:
        problems.append(Problem(message=f"judging.topics: {error}"))
    totals = build.quiet_result_of(Task("model usage", _journal_state(build), Totals, lambda: _totals(build)))
    files = {}
    for source in evidence:
        if source in automatic or source.topic.name in totals.judged_topics:
            votes = _topic_votes(build, source)
            if votes.file:
                files[source.topic.name] = votes.file
            if warning := _backlog_warning(source.topic.name, votes):
                problems.append(warning)
    return ModelVotes(files, [totals.table], problems)


def _judge(build: Build, evidence: list[Evidence]) -> None:
    """Only calls that were never made: a reply that failed would most likely fail again, on every refresh."""
    judges, settings = judges_of(build.settings), build.settings.judging
    if evidence and not judges:
        raise NoModelError()
    for source in evidence:
        source.require_text()
    if not (behind := [source for source in evidence if _topic_votes(build, source).unasked]):
        return

    def progress(done: int, total: int) -> None:
        if done % CALLS_PER_MESSAGE == 0:
            build.progress(f"model calls: {done:,} of {total:,}")

    try:
        with spending_lock(build.layout).acquire(timeout=0):
            new, _ = Receipts(build.journal, "model_judgment").sort(calls_for(behind, judges))
            spend(new, build.journal, Budget(settings.max_calls, settings.concurrency, progress))
    except Timeout:
        build.progress("model calls: left to the command that is making them")


def _journal_state(build: Build) -> object:
    """Changes with each receipt. The time tells a new journal from one that was moved aside."""
    return [(entry.seq, entry.at) for kind in get_args(Kind) for entry in build.journal.read(kind, last=1)]


def _totals(build: Build) -> Totals:
    totals: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for kind, purpose in PURPOSES.items():
        for receipt in (Receipt.model_validate(entry.body) for entry in build.journal.read(kind)):
            total = totals[purpose, receipt.topic, receipt.model]
            total.update(calls=1, failed=int(bool(receipt.failure)), **vars(receipt.usage))
    rows = [dict(zip(("purpose", "topic", "model"), key, strict=True), **totals[key]) for key in sorted(totals)]
    judged = sorted({topic for purpose, topic, _ in totals if purpose == "judge"})
    return Totals(table=build.table(MODEL_USAGE, rows), judged_topics=judged)


def _topic_votes(build: Build, evidence: Evidence) -> TopicVotes:
    judges = judges_of(build.settings)

    def work() -> TopicVotes:
        receipts = Receipts(build.journal, "model_judgment")
        unasked, failed = receipts.sort(calls_for([evidence], judges))
        weights = {
            (judge.name, judge.temperature, n + 1): judge.weight for judge in judges for n in range(judge.repeats)
        }
        rows = list(_votes(evidence, receipts, weights))
        file = build.objects.add_rows(MODEL_VOTES, rows) if rows else None
        return TopicVotes(file=file, unasked=len(unasked), failed=len(failed))

    inputs = (evidence.version, labelling_prompt(evidence.topic).id, judges, _journal_state(build))
    return build.result_of(Task(f"model votes on {evidence.topic.name}", inputs, TopicVotes, work))


def _votes(evidence: Evidence, receipts: Receipts, weights: dict[Voter, float]) -> Iterator[dict[str, object]]:
    prompt = labelling_prompt(evidence.topic)
    for item_id, text in texts_of(evidence):
        replies = [reply for reply in receipts.about(prompt, as_data(text)).values() if not reply.failure]
        # Until today's judges have answered, earlier ones stand in, so that a change of model loses nothing.
        voting = [reply for reply in replies if reply.voter in weights] or replies
        by_name = {reply.model + (f"#{reply.repeat}" if reply.repeat > 1 else ""): reply for reply in voting}
        for name, reply in sorted(by_name.items()):
            voter = {"item_id": item_id, "judge": name, "weight": weights.get(reply.voter, 1)}
            yield from ({**voter, **vote} for vote in votes_in(reply.data, evidence.topic, text))


def _backlog_warning(topic: str, votes: TopicVotes) -> Problem | None:
    counts = {"still to be made": votes.unasked, "without a usable reply": votes.failed}
    if not (parts := [f"{counted(count, 'model call')} {what}" for what, count in counts.items() if count]):
        return None
    message = f"The topic {topic} has {' and '.join(parts)}. Run `addm policy judge --topic {topic}`."
    return Problem(message=message, is_error=False)
