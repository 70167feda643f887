"""The shape of the journal's tables."""

from addm_pipeline.store.manifest import MetaTable

EXECUTION_ID = ("VARCHAR", "The execution, as in meta.executions.")
KIND = ("VARCHAR", "The kind of finding, such as fan_out.")
DIMENSION = ("VARCHAR", "The dimension of entropy, such as semantic.units.")
TARGET = ("VARCHAR", "What it is about, as a lineage node such as column:orders.amount.")

EXECUTIONS = MetaTable(
    "executions",
    "One row per query that the gate ruled on, up to the last refresh.",
    execution_id=("VARCHAR", "Its id; in meta.lineage it is execution:ID."),
    executed_at=("TIMESTAMPTZ", "When it ran."),
    user_id=("VARCHAR", "Who ran it."),
    question=("VARCHAR", "The question that the SQL stood for, if one was given."),
    sql=("VARCHAR", "The SQL as it was given."),
    annotated_sql=("VARCHAR", "The SQL as it ran under the project's rules, with its comments."),
    mode=("VARCHAR", "strict, balanced or lenient."),
    proceed=("BOOLEAN", "Whether the defaults of a clarification were taken."),
    action=("VARCHAR", "answer, answer_with_assumptions, answer_with_caveat, clarify or refuse."),
    requires_confirmation=("BOOLEAN", "Whether a compound risk asked for confirmation."),
    entropy=("DOUBLE", "The entropy of its highest finding, from 0 to 1."),
    row_count=("BIGINT", "The number of rows in the result."),
    seconds=("DOUBLE", "How long the query and its checks took."),
    generation=("BIGINT", "The version of the warehouse that it read."),
    run_id=("VARCHAR", "The Dagster run that published that version."),
    parent_id=("VARCHAR", "The execution whose options it chose, if any."),
)
INPUTS = MetaTable(
    "execution_inputs",
    "One row per file, table, column or rule that an execution depended on.",
    execution_id=EXECUTION_ID,
    node=("VARCHAR", "kind:name, as in meta.lineage."),
    version=("VARCHAR", "Its version at the time. A column has its table's."),
)
FINDINGS = MetaTable(
    "findings",
    "One row per finding of an execution.",
    finding_id=("VARCHAR", "Its id, for addm waive."),
    execution_id=EXECUTION_ID,
    kind=KIND,
    dimension=DIMENSION,
    target=TARGET,
    entropy=("DOUBLE", "Its score, from 0 to 1."),
    action=("VARCHAR", "The action that it called for by itself."),
    message=("VARCHAR", "What the user was told."),
)
ASSUMPTIONS = MetaTable(
    "assumptions",
    "One row per assumption behind an answer, whether the gate made it or the user chose it.",
    assumption_id=("VARCHAR", "Its id, for addm promote."),
    execution_id=EXECUTION_ID,
    kind=KIND,
    dimension=DIMENSION,
    target=TARGET,
    assumption=("VARCHAR", "What was assumed."),
    basis=("VARCHAR", "system_default for a convention, inferred from the SQL, or user_specified."),
    confidence=("DOUBLE", "The confidence at the time, from 0 to 1."),
    can_promote=("BOOLEAN", "Whether a rule can say it."),
    subject=("VARCHAR", "The same for every execution that made this same assumption."),
    rule_id=("VARCHAR", "The id of the rule that would say it."),
    promoted_at=("TIMESTAMPTZ", "When it was made a rule."),
    promoted_by=("VARCHAR", "Who made it a rule."),
)
FEEDBACK = MetaTable(
    "feedback",
    "One row per piece of feedback on an answer. A promotion counts as an accept.",
    execution_id=EXECUTION_ID,
    feedback_type=("VARCHAR", "accept, reject, correct or clarify."),
    assumption_ids=("VARCHAR[]", "The assumptions that it bears on."),
    correction=("VARCHAR", "What the user said is right, or unclear."),
    corrected_assumption=("VARCHAR", "The one assumption that was corrected."),
    promote_assumption=("VARCHAR", "The assumption that was made a rule."),
    rule_id=("VARCHAR", "The id of the rule that the promotion wrote."),
    user_id=("VARCHAR", "Who gave it."),
    timestamp=("TIMESTAMPTZ", "When."),
)
INSIGHTS = MetaTable(
    "feedback_insights",
    "One row per lesson drawn from the executions and their feedback.",
    insight=("VARCHAR", "success_rate, common_clarification, recurring_correction or ready_to_promote."),
    dimension=DIMENSION,
    kind=KIND,
    target=TARGET,
    occurrences=("BIGINT", "The number of verdicts, clarifications, corrections or confirmations behind it."),
    rate=("DOUBLE", "The share accepted; for a clarification, the share of choices that took the suggested default."),
    assumption_id=("VARCHAR", "The latest assumption that it is about."),
    suggestion=("VARCHAR", "What to do about it."),
)
# Not published: the `lineage` asset takes its files in.
EDGES = MetaTable("edges", "", upstream=("VARCHAR", ""), downstream=("VARCHAR", ""))
