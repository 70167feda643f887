"""This package's tables in `meta`."""

from collections.abc import Iterator, Mapping

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.entropy.reports import column_report
from addm_pipeline.rules.kinds import RULE_KINDS
from addm_pipeline.store.manifest import MetaTable

TABLE = ("VARCHAR", "The table, as meta.sources names it.")
COLUMN = ("VARCHAR", "The column.")
DIMENSION = ("VARCHAR", "One of the ten dimensions, such as value.nulls.")

COLUMN_PROFILES = MetaTable(
    "column_profiles",
    "One row is a column of a source table: its role, its highest score and its basic statistics.",
    table_name=TABLE,
    column_name=COLUMN,
    data_type=("VARCHAR", "Its DuckDB type."),
    role=("VARCHAR", "key, measure, ratio, balance, category, time or text; as declared, else as detected."),
    composite_score=("DOUBLE", "Its highest score in any dimension, from 0 (certain) to 1."),
    level=("VARCHAR", "low, medium (from 0.3), high (from 0.6) or critical (from 0.8)."),
    unit=("VARCHAR", "The one currency or unit that the data gives it."),
    null_count=("BIGINT", "Rows on which it is NULL."),
    distinct_count=("BIGINT", "Distinct values, or an estimate of them: see distinct_is_estimate."),
    minimum=("VARCHAR", "The least number or date."),
    maximum=("VARCHAR", "The greatest number or date."),
    distinct_is_estimate=("BOOLEAN", "True above about 5,000 distinct values in a table of 20,000 rows or more."),
    counts_are_estimates=("BOOLEAN", "True when the other figures of a table in place also come from its sample."),
)
COLUMN_ENTROPY = MetaTable(
    "column_entropy",
    "One row is a column's score in one dimension. A dimension that scores 0 has no row.",
    table_name=TABLE,
    column_name=COLUMN,
    dimension=DIMENSION,
    score=("DOUBLE", "From 0 (certain) to 1, under the rules of the last refresh."),
    evidence=("VARCHAR", "What was seen, with counts and examples."),
    fix=("VARCHAR", "What would lower the score."),
)
SCORE_HISTORY = MetaTable(
    "score_history",
    "One row is a score at one revision of its table. A revision begins when the table's data or scores change.",
    table_name=TABLE,
    column_name=COLUMN,
    dimension=DIMENSION,
    score=("DOUBLE", "The score at this revision."),
    previous_score=("DOUBLE", "The score at the revision before; NULL at the first."),
    revision=("INTEGER", "Counts from 1 for each table."),
    is_latest=("BOOLEAN", "Whether this is the table's current revision."),
    source_version=("VARCHAR", "The version of the table's data. It stays the same when only a rule changed."),
    recorded_at=("TIMESTAMPTZ", "When a refresh first saw this revision."),
)
RULES = MetaTable(
    "rules",
    "One row is a rule of rules.yaml, and whether the data bears it out.",
    rule_id=("VARCHAR", "A hash of what the rule says; its lineage node is rule:ID."),
    kind=("VARCHAR", f"One of {', '.join(kind.kind for kind in RULE_KINDS)}."),
    target=("VARCHAR", "The lineage node of the table or column that it is about; NULL for the whole project."),
    definition=("JSON", "The rule as written."),
    status=("VARCHAR", "holds, contradicted, or unmatched when it does not fit any table, column or type there is."),
    message=("VARCHAR", "Why it does not hold."),
    meaning=("VARCHAR", "What the rule says, as a sentence."),
)
COMPOUND_RISKS = MetaTable(
    "compound_risks",
    "One row is a pair of dimensions that make each other worse on a column, if a query combines them.",
    table_name=TABLE,
    column_name=COLUMN,
    dimensions=("VARCHAR[]", "The two dimensions."),
    risk_level=("VARCHAR", "medium, high or critical."),
    score=("DOUBLE", "The mean of the two scores times the pair's multiplier, at most 1."),
    impact=("VARCHAR", "What can go wrong."),
)
READINESS = MetaTable(
    "readiness",
    "One row says whether a table meets a contract.",
    contract=("VARCHAR", "The contract's name."),
    table_name=TABLE,
    ready=("BOOLEAN", "Whether the table meets it."),
    max_score=("DOUBLE", "The table's highest score; NULL when it has no current profile."),
    reasons=("VARCHAR[]", "Why not, the gravest first."),
)


def profile_rows(profiles: Mapping[str, TableProfile]) -> Iterator[dict[str, object]]:
    for table in profiles.values():
        for column in table.columns.values():
            yield {"table_name": table.name, **dict(column_report(column))}


def score_rows(profiles: Mapping[str, TableProfile]) -> Iterator[dict[str, object]]:
    for table in profiles.values():
        for column in table.columns.values():
            for dimension, score in column.scores.items():
                yield {"table_name": table.name, "column_name": column.name, "dimension": dimension, **dict(score)}
