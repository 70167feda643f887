"""What the Dagster UI shows about a materialization."""

from functools import partial
from typing import Any

import dagster as dg
from pydantic import BaseModel

from addm_pipeline.assets.deployment import Deployment
from addm_pipeline.assets.excerpts import EXCERPTS, MOST_ROWS, Excerpt
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import markdown_table, markdown_text
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import quick_connection
from addm_pipeline.store.manifest import Manifest, StoredTable
from addm_pipeline.store.stage import Stage

PREVIEW_ROWS = 10
MOST_LISTED = 50


class Glance(BaseModel):
    row_counts: list[int]
    preview: str


class Pages(BaseModel):
    markdown: dict[str, str]  # by the name of the metadata entry


def materialization_metadata(
    stage: Stage, manifest: Manifest, changed_files: list[str], build: Build, deployment: Deployment
) -> dict[str, Any]:
    metadata: dict[str, Any] = {"summary": manifest.summary, "recomputed": _bullets(build.worked_on or ["nothing"])}
    if stage.files:
        metadata["changed files"] = _bullets(changed_files or ["none"])
    tables = [table for table in manifest.tables if table.schema_name == "meta"]
    if tables:
        metadata |= _table_metadata(tables, build)
        for excerpt in EXCERPTS.get(stage.name, ()):
            task = Task(excerpt.name, (excerpt.sql, tables), Pages, partial(_pages, excerpt, tables, build))
            for name, text in build.quiet_result_of(task).markdown.items():
                metadata[name] = dg.MetadataValue.md(text)
    if stage.column_lineage:
        metadata["dagster/column_lineage"] = dg.TableColumnLineage(
            {
                column: [_column_dep(source, deployment) for source in sources]
                for column, sources in stage.column_lineage.items()
            }
        )
    return metadata


def check_result(asset: dg.AssetKey, name: str, manifest: Manifest) -> dg.AssetCheckResult:
    problems = manifest.problems
    has_error = any(problem.is_error for problem in problems)
    return dg.AssetCheckResult(
        asset_key=asset,
        check_name=name,
        passed=not problems,
        severity=dg.AssetCheckSeverity.ERROR if has_error else dg.AssetCheckSeverity.WARN,
        metadata={"count": len(problems), "problems": _bullets([problem.message for problem in problems] or ["none"])},
    )


def _pages(excerpt: Excerpt, tables: list[StoredTable], build: Build) -> Pages:
    named = ", ".join(f"{identifier(table.name)} AS (FROM {build.relation(table)})" for table in tables)
    with quick_connection() as connection:
        result = connection.execute(f"WITH {named} {excerpt.sql} LIMIT {MOST_ROWS}")
        header, rows = [column[0] for column in result.description], result.fetchall()
    return Pages(markdown=excerpt.render(excerpt.name, header, rows) if rows else {})


def _glance(tables: list[StoredTable], build: Build) -> Glance:
    counts = ", ".join(f"(SELECT count(*) FROM {build.relation(table)})" for table in tables)
    first_rows = f"SELECT COLUMNS(*)::VARCHAR FROM {build.relation(tables[0])} LIMIT {PREVIEW_ROWS}"
    with quick_connection() as connection:
        rows = connection.execute(first_rows).fetchall()
        return Glance(
            row_counts=list(connection.execute(f"SELECT {counts}").fetchall()[0]),
            preview=markdown_table([column.name for column in tables[0].columns], rows),
        )


def _table_metadata(tables: list[StoredTable], build: Build) -> dict[str, Any]:
    main, glance = tables[0], build.quiet_result_of(Task("metadata", tables, Glance, lambda: _glance(tables, build)))
    columns = [dg.TableColumn(column.name, column.type, column.comment) for column in main.columns]
    listing = [(f"meta.{table.name}", count) for table, count in zip(tables, glance.row_counts, strict=True)]
    return {
        "dagster/table_name": f"meta.{main.name}",
        "dagster/row_count": glance.row_counts[0],
        "dagster/column_schema": dg.TableSchema(columns),
        "preview": dg.MetadataValue.md(glance.preview),
        "tables": dg.MetadataValue.md(markdown_table(["table", "rows"], listing)),
    }


def _column_dep(source: str, deployment: Deployment) -> dg.TableColumnDep:
    asset, column = source.split(".", 1)
    return dg.TableColumnDep(deployment.key(asset), column)


def _bullets(items: list[str]) -> dg.MarkdownMetadataValue:
    shown = items[:MOST_LISTED] + ([f"and {len(items) - MOST_LISTED} more"] if len(items) > MOST_LISTED else [])
    return dg.MetadataValue.md("\n".join(f"- {markdown_text(item)}" for item in shown))
