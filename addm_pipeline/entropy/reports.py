"""Reading published profiles."""

from collections.abc import Iterator, Sequence

from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.entropy import level_of
from addm_pipeline.common.lookup import find, split_name
from addm_pipeline.entropy.records import ColumnReport, RisenScore, Risk, ScoreReport, TableReport
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.outputs import Outputs

RISEN = """
SELECT * FROM meta.score_history JOIN meta.column_entropy USING (table_name, column_name, dimension, score)
WHERE is_latest AND score > previous_score ORDER BY score - previous_score DESC, table_name, column_name, dimension"""


def profiled_sources(outputs: Outputs) -> dict[str, tuple[SourceTable, TableProfile | None]]:
    """Each source with its profile, unless that is of another version of the data."""
    profiles = outputs.entries("column_entropy", TableProfile)
    current = {(name, profile.source_version): profile for name, profile in profiles.items()}
    sources = sorted(outputs.entries("source_tables", SourceTable).items())
    return {name: (source, current.get((name, source.version))) for name, source in sources}


def source_faults(source: SourceTable, profile: TableProfile | None) -> Iterator[str]:
    if source.status != "loaded":
        state = "is stale" if source.status == "stale" else "failed to load"
        yield f"The source {state}. {source.message or ''}".strip()
    elif not profile:
        yield "It has no profile of its current data. Run `addm refresh`."
    elif any(column.counts_are_estimates for column in profile.columns.values()):
        yield "Its figures are estimates from a sample, since the exact passes on its server were cut short."


def column_report(column: ColumnProfile) -> ColumnReport:
    scores = [ScoreReport(dimension=dimension, **dict(score)) for dimension, score in column.scores.items()]
    derived = {
        "column_name": column.name,
        "role": column.declared_role or column.role,
        "composite_score": column.composite_score,
        "level": level_of(column.composite_score),
        "scores": sorted(scores, key=lambda score: -score.score),
    }
    return ColumnReport.model_validate(dict(column) | derived)


def table_reports(generation: Generation, name: str | None) -> tuple[list[TableReport], bool]:
    """Every table, or the one that TABLE or TABLE.COLUMN names; and whether it named a column."""
    sources, column = profiled_sources(generation), None
    if name is not None:
        table, column = split_name(name, sources)
        sources = {table: sources[table]}
    risks = [Risk(**row) for row in generation.records("FROM meta.compound_risks")]
    reports = [_table_report(source, profile, column, risks) for source, profile in sources.values()]
    return reports, column is not None and bool(reports[0].columns)


def _table_report(
    source: SourceTable, profile: TableProfile | None, only: str | None, risks: list[Risk]
) -> TableReport:
    columns = profile.columns if profile else {}
    if columns and only is not None:
        found = find("column", only, columns)
        columns = {found.name: found}
    return TableReport(
        table_name=source.name,
        row_count=source.row_count,
        score=profile.highest_score if profile else None,
        notes=list(source_faults(source, profile)),
        columns=list(map(column_report, columns.values())),
        compound_risks=[risk for risk in risks if risk.table_name == source.name and risk.column_name in columns],
    )


def risen_scores(generation: Generation, tables: Sequence[TableReport]) -> list[RisenScore]:
    """The scores of these tables' columns that rose at their table's latest revision, the steepest first."""
    wanted = {(table.table_name, column.column_name) for table in tables for column in table.columns}
    return [RisenScore(**row) for row in generation.records(RISEN) if (row["table_name"], row["column_name"]) in wanted]
