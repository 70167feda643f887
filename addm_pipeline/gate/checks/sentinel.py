"""The query computes with a stand-in for a missing value, such as -999 or 9999-12-31."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import counted, listed
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.missing import MissingRule, as_missing
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, number
from addm_pipeline.sql.trails import Use


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        declared = [text for rule in column.rules_of(MissingRule) for text in rule.missing]
        is_denied = any(rule.missing == [] for rule in column.rules_of(MissingRule))
        stand_ins = [text for text in column.profile.sentinels if not any(_same(text, it) for it in declared)]
        uses = [use for use in query.uses_of(column) if _computes(query, use)] if stand_ins and not is_denied else []
        if not uses or not (stand_ins := [text for text in stand_ins if not _is_sought(query, column, text)]):
            continue
        draft = probes.draft().replace_all((use.trail.node for use in uses), as_missing("$it", column, stand_ins))
        named, rows = listed(stand_ins), counted(sum(column.profile.sentinels[it] for it in stand_ins), "row")
        rule = MissingRule(column=str(column), missing=stand_ins)
        alternatives = [probes.alternative(f"With {named} as missing", draft, rule)]
        if alternatives[0].relative_change and any(aggregate.argument is None for aggregate in query.aggregates):
            real = f"{column.sql} IS NOT DISTINCT FROM {as_missing(column.sql, column, stand_ins)}"
            draft = probes.draft().correct((use.trail.scan for use in uses), with_rows(real))
            alternatives.append(probes.alternative("Without those rows", draft))
        yield from if_moved(
            probes,
            "sentinel",
            column.target,
            f"{column} is {named} on {rows}, which looks like a stand-in for missing.",
            alternatives,
            assumption=f"{named} is a real value of {column}.",
            question=f"Does {named} in {column} mean missing?",
            fix=f"Add to rules.yaml: {{column: {column}, missing: [{', '.join(stand_ins)}]}}",
            rule=MissingRule(column=str(column), missing=[]),
        )


def _computes(query: Query, use: Use) -> bool:
    """Showing, joining or grouping by a stand-in is harmless, and so is a far date as the open end of a range."""
    trail = use.trail
    _, step = trail.first_use(exp.Cast)
    if use.clause in ("group", "distinct"):
        return step is not None and not isinstance(step, exp.Group | exp.Distinct | exp.Tuple | exp.Rollup | exp.Cube)
    if isinstance(step, exp.Ordered):
        ranks = any(it.picks_rows and any(other.node is trail.node for other in it.values) for it in query.rankings)
        return ranks and not use.column.is_time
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
