"""This package's part of the pipeline."""

from addm_pipeline.common.text import counted
from addm_pipeline.context.metrics import DECISION, FAILURE, OUTCOME, Decision, Monitor, Outcome
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import MetaTable, Output
from addm_pipeline.store.stage import Stage

KINDS = (DECISION, OUTCOME, FAILURE)
DECISIONS = MetaTable(
    "context_decisions",
    "One row for each query that was checked for whether it needs retrieval.",
    decision_id=("VARCHAR", "The decision's id."),
    processing_timestamp=("TIMESTAMPTZ", "When it was made."),
    agent_id=("VARCHAR", "The agent that made it."),
    conversation_id=("VARCHAR", "The conversation that the query belongs to."),
    user_id=("VARCHAR", "Who asked, if the caller said."),
    query=("VARCHAR", "The query, after a follow-up was rewritten."),
    context_required=("BOOLEAN", "The decision: whether to retrieve."),
    confidence=("DOUBLE", "The estimated chance that the decision is right."),
    reasoning=("VARCHAR", "Why, in words."),
    similarity_score=("DOUBLE", "Calibrated similarity to the conversation and the catalog, from 0 to 1."),
    similarity_threshold=("DOUBLE", "The score from which similarity voted for retrieval."),
    query_type=("VARCHAR", "The kind of query, such as follow_up or data_question."),
    domain=("VARCHAR", "The query's subject."),
    primary_factor=("VARCHAR", "The factor that did most for the decision."),
    ai_decision=("BOOLEAN", "The model's opinion; NULL when none was had."),
    ai_confidence=("DOUBLE", "How sure the model said it was."),
    embeddings=("VARCHAR", "The embedding model; NULL when rules decided alone."),
    processing_time_ms=("DOUBLE", "How long the decision took."),
    context_needed=("BOOLEAN", "The reported outcome; NULL when none was reported."),
)
METRICS = MetaTable(
    "context_metrics",
    "One row for each monitoring figure of the context decision, over the whole journal.",
    metric=("VARCHAR", "The figure's name, as in ContextDecisionAgent.metrics()."),
    value=("DOUBLE", "Its value; NULL while nothing has been counted for it."),
)


def build_decisions(build: Build) -> Output:
    newest = [(entry.seq, entry.at) for kind in KINDS for entry in build.journal.read(kind, last=1)]
    threshold = build.settings.assistant.context.similarity_threshold
    return build.result_of(Task("fold decisions", (newest, threshold), Output, lambda: _fold(build, threshold)))


def _fold(build: Build, threshold: float) -> Output:
    monitor, rows = Monitor(threshold), {}
    monitor.failures = len(build.journal.read(FAILURE))
    entries = [(entry, kind) for kind in (DECISION, OUTCOME) for entry in build.journal.read(kind)]
    for entry, kind in sorted(entries, key=lambda pair: pair[0].seq):
        if kind == DECISION:
            monitor.count(Decision.model_validate(entry.body))
            rows[entry.key] = entry.body | {"processing_timestamp": entry.at}
        else:
            monitor.learn(outcome := Outcome.model_validate(entry.body))
            rows[entry.key]["context_needed"] = outcome.context_needed
    figures = [
        {"metric": name, "value": value}
        for group, found in monitor.figures().items()
        for name, value in (found if isinstance(found, dict) else {group: found}).items()
    ]
    decisions = DECISIONS.stored_in([build.objects.add_rows(DECISIONS, rows.values())], large=True)
    return Output(summary=counted(len(rows), "decision"), tables=[decisions, build.table(METRICS, figures)])


STAGES = (
    Stage(
        name="context_decisions",
        group="journal",
        description="One row is one decision on whether a question needed retrieval, with its reported outcome.",
        build=build_decisions,
        settings=("assistant",),
        journal=KINDS,
    ),
)
