"""The assets that bring the journal and the rules into the warehouse."""

from addm_pipeline.gate import ruled_views
from addm_pipeline.gate.history import EXECUTION, FEEDBACK
from addm_pipeline.gate.log import fold, insights
from addm_pipeline.store.journal import REMOVAL
from addm_pipeline.store.stage import Check, Stage

STAGES = (
    Stage(
        name=ruled_views.NAME,
        group="entropy",
        description="One view for each table, which reads it as the gate does under the project's rules.",
        build=ruled_views.build_views,
        deps=("source_tables", "declared_rules", "column_entropy"),
        check=Check("views_are_published", "Every table has its view."),
    ),
    Stage(
        name=fold.NAME,
        group="journal",
        description="One row per assumption behind an answer, beside the executions, their findings and feedback.",
        build=fold.build_log,
        deps=("source_tables",),  # what is said of a column that has left is withheld
        check=Check("journal_is_readable", "The journal can be read."),
        settings=("journal",),
        journal=(EXECUTION, FEEDBACK, REMOVAL),
    ),
    Stage(
        name=insights.NAME,
        group="journal",
        description="One row per lesson from feedback: a success rate, a default, a data fix or a rule to promote.",
        build=insights.build_insights,
        deps=(fold.NAME, "declared_rules"),
        column_lineage={
            column: (f"{fold.NAME}.{column}",) for column in ("dimension", "kind", "target", "assumption_id")
        },
    ),
)
