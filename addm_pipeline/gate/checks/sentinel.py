"""The query computes with a stand-in for a missing value, such as -999 or 9999-12-31.

Before: SELECT avg(temperature) FROM readings
After:  SELECT avg(nullif(temperature, -999)) FROM readings
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import counted, listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite, SomeRows
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.missing import MissingRule, as_missing
from addm_pipeline.rules.values import typed, with_rows
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, number
from addm_pipeline.sql.trails import Use

KIND = Kind(
    "sentinel",
    dimension="value.nulls",
    nature="error",
    finds="A stand-in for a missing value that the query computes with, ranks or compares.",
    offers="The result with the stand-in as NULL, or without its rows.",
    spares="A query that filters it out, looks for it, or uses a far date as the open end of a range.",
)


class StandIn(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """Dropping the rows changes any count, so it is offered only where the values matter."""
        as_null = probes.alternative(self.rewrites[0])
        return super().confirm(probes) if as_null.relative_change else None


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        stand_ins = [text for text in _undeclared(column) if not _is_sought(query, column, text)]
        uses = [use for use in query.uses_of(column) if _computes(query, use)] if stand_ins else []
        if not uses:
            continue
        named, rows = listed(stand_ins), sum(column.profile.sentinels[text] for text in stand_ins)
        draft = Draft(query).replace_all((use.trail.node for use in uses), as_missing("$it", column, stand_ins))
        rule = MissingRule(column=str(column), missing=stand_ins)
        label, affected = f"With {named} as missing", _rows_with(column, stand_ins, uses)
        rewrites = [Rewrite("as_missing", label, draft, rule, is_repair=True, changes_only=affected)]
        if any(aggregate.argument is None for aggregate in query.aggregates):
            is_real = f"{column.sql} IS NOT DISTINCT FROM {as_missing(column.sql, column, stand_ins)}"
            draft = Draft(query).correct((use.trail.scan for use in uses), with_rows(is_real))
            rewrites.append(Rewrite("without_rows", "Without those rows", draft))
        yield StandIn(
            kind=KIND,
            target=column.target,
            problem=f"{column} is {named} on {counted(rows, 'row')}, which looks like a stand-in for missing.",
            rewrites=rewrites,
            assumption=f"{named} is a real value of {column}.",
            question=f"Does {named} in {column} mean missing?",
            fix=f"Add to rules.yaml: {{column: {column}, missing: [{', '.join(stand_ins)}]}}",
            rule=MissingRule(column=str(column), missing=[]),
        )


def _rows_with(column: Column, stand_ins: list[str], uses: list[Use]) -> SomeRows | None:
    """None where a filter reads the column, since NULL may then let other rows through."""
    if any(use.is_test for use in uses):
        return None
    constants = ", ".join(typed(column, text) for text in stand_ins)
    return SomeRows([use.trail.scan for use in uses], f"{column.sql} IN ({constants})")


def _undeclared(column: Column) -> list[str]:
    """The stand-ins that no rule settles. An empty rule says that the column has none."""
    if any(rule.missing == [] for rule in column.rules_of(MissingRule)):
        return []
    declared = [text for rule in column.rules_of(MissingRule) for text in rule.missing]
    return [text for text in column.profile.sentinels if not any(_same(text, other) for other in declared)]


def _computes(query: Query, use: Use) -> bool:
    """Showing, joining or grouping by a stand-in is harmless, and so is a far date as the open end of a range."""
    trail = use.trail
    _, step = trail.first_use(exp.Cast)
    if use.clause in ("group", "distinct"):
        return step is not None and not isinstance(step, exp.Group | exp.Distinct | exp.Tuple | exp.Rollup | exp.Cube)
    if isinstance(step, exp.Ordered):
        decides_a_top_n = any(ranking.picks_rows and ranking.orders_by(trail) for ranking in query.rankings)
        return decides_a_top_n and not use.column.is_time
    if isinstance(step, COMPARISONS):
        return not use.column.is_time
    return step is not None and not isinstance(step, exp.Predicate | exp.Window) and step.arg_key != "partition_by"


def _is_sought(query: Query, column: Column, stand_in: str) -> bool:
    """The query picks the stand-in's rows on purpose."""
    tests = (use.trail.first_use(exp.Cast)[1] for use in query.uses_of(column) if use.clause == "where")
    sides = (side for test in tests if isinstance(test, exp.EQ) for side in test.iter_expressions())
    return any(_same(stand_in, str(number(side) if side.is_number else side.name)) for side in sides)


def _same(first: str, second: str) -> bool:
    try:
        return float(first) == float(second)
    except ValueError:
        return first.removesuffix(" 00:00:00") == second.removesuffix(" 00:00:00")
