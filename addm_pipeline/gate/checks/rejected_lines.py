"""The query reads a table that lacks some lines of its file, since they could not be split into its columns.

Before: SELECT sum(crates) FROM pickups  -- where 3 of 80 lines had a quote left open
After:  SELECT line, reason, text FROM meta.rejected_lines WHERE table_name = 'pickups'  -- to see what to mend
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.sources import LONGEST_KEPT_LINE
from addm_pipeline.catalog.tables import Table
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, percent
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.gate.scoring import aggregated_without, disclosed
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, conjuncts, number
from addm_pipeline.sql.trails import Source

KIND = Kind(
    "rejected_lines",
    dimension="structural.types",
    nature="convention",
    finds="A query of a table whose file had lines that could not be loaded. The score grows with their share, and "
    "an aggregate that lacks a fifth of the lines or more needs confirming.",
    spares="A full page of rows in no order, and a filter for a value that none of those lines contains.",
)

# Such a value stands in a line as it does in the table: no quoting, escape or accent can hide it.
PLAIN_VALUE = re.compile(r"[A-Za-z0-9_.@-]+( [A-Za-z0-9_.@-]+)*")


@dataclass(kw_only=True)
class RejectedLines(Suspicion):
    table: Table

    def confirm(self, probes: Probes) -> Finding | None:
        query, source = probes.query, self.table.source
        if query.is_preview and _is_full_page(probes):
            return None
        lines = _lines_that_may_match(probes, self.table)
        if not lines:
            return None
        message = self.problem
        if lines < source.rejected_rows:
            message += f" The query's filter may match {lines:,} of them."
        if query.scans_under(query.aggregates, self.table):
            self.combines = aggregated_without("structural.types", source.rejected_share)
        return self.finding(disclosed(KIND.dimension, source.rejected_share), message)


def suspect(query: Query) -> Iterator[Suspicion]:
    for table in query.tables:
        source = table.source
        if not source.rejected_rows:
            continue
        lines = counted(source.row_count + source.rejected_rows, "line")
        lost = f"{source.rejected_rows:,} of the {lines} of {source.path} ({percent(source.rejected_share)})"
        yield RejectedLines(
            kind=KIND,
            target=table.target,
            table=table,
            problem=f"{table.name} lacks {lost}, which could not be loaded.",
            assumption=f"The lines that are missing from {table.name} are left out.",
            question=f"Can the lines that are missing from {table.name} be left out?",
            fix=f"Mend them in {source.path} and run `addm refresh`. meta.rejected_lines lists them.",
        )


def _is_full_page(probes: Probes) -> bool:
    limit = number(probes.query.tree.args["limit"].args.get("expression"))
    return limit is not None and len(probes.result.rows) >= limit


def _lines_that_may_match(probes: Probes, table: Table) -> int:
    """The rejected lines that contain each value which the query's filters demand, or whose text is not known."""
    query = probes.query
    demands = [_demanded_values(query, scan) for scan in query.scans if scan.table is table]
    if not demands or not all(demands):
        return table.source.rejected_rows
    may_match = ["text IS NULL", f"length(text) >= {LONGEST_KEPT_LINE}"]
    for values in demands:
        may_match.append(" AND ".join(f"contains(text, {literal(value)})" for value in values))
    sql = f"""SELECT count(*) FROM meta.rejected_lines
        WHERE table_name = {literal(table.name)} AND is_data AND ({" OR ".join(may_match)})"""
    return int(probes.rows(build(sql))[0][0])


def _demanded_values(query: Query, scan: Source) -> list[str]:
    """From each `column = value` in the WHERE of a scan, on a column that is as the file has it."""
    where, values = scan.select.args.get("where"), []
    for condition in conjuncts(where.this if where else None):
        if not isinstance(condition, exp.EQ) or not isinstance(condition.expression, exp.Literal):
            continue
        trail, value = query.bare(condition.this), condition.expression
        if not trail or trail.scan is not scan or not PLAIN_VALUE.fullmatch(value.name):
            continue
        column = trail.column
        # In a table of parts, a column may come from a folder's name.
        is_as_written = not (column.source.conversions or column.rules or column.table.source.parts)
        is_spelled_alike = (value.is_string and column.source.type == "VARCHAR") or (
            value.is_int and column.source.type == "BIGINT"
        )
        if is_as_written and is_spelled_alike and not column.source.added:
            values.append(value.name)
    return values
