"""The query gives a figure that a few extreme rows drive."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import counted
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.comparison import figure
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.values import typed, with_rows

DRIVEN = 0.1  # the share by which the extreme rows must move a figure


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        if not (outliers := column.profile.outliers) or len(column.units) > 1:
            continue
        sites = [
            (aggregate, trail)
            for aggregate in query.aggregates
            if aggregate.family in ("sum", "average", "spread")
            for trail in aggregate.values
            if trail.column is column and not trail.passes(exp.Ln, exp.Log, exp.Least)
        ]
        if not sites:
            continue
        bounds = {sign: bound for sign, bound in (("<", outliers.low), (">", outliers.high)) if bound is not None}
        extreme = " OR ".join(f"{column.sql} {sign} {bound!r}" for sign, bound in bounds.items())
        kept = "".join(f" OR {column.sql} = {typed(column, text)}" for text in column.profile.sentinels)
        draft = probes.draft().correct((trail.scan for _, trail in sites), with_rows(f"({extreme}) IS NOT TRUE{kept}"))
        without = probes.alternative("Without them", draft)
        has_figures = any(row[position] for row in without.rows for position in query.figures)
        if (without.relative_change or 0) < DRIVEN or not has_figures:
            continue
        alternatives = [without]
        if averages := [aggregate for aggregate, _ in sites if aggregate.family == "average" and aggregate.argument]:
            draft = probes.draft()
            for average in averages:
                draft.replace(average.whole, "$median", median=average.instead("median"))
            alternatives.append(probes.alternative("The median instead", draft))
        where = " or ".join(f"{'below' if sign == '<' else 'above'} {figure(bound)}" for sign, bound in bounds.items())
        yield from if_moved(
            probes,
            "outliers",
            column.target,
            f"{column} has {counted(outliers.count, 'extreme value')} ({where}).",
            alternatives,
            assumption=f"The extreme values of {column} are real, and count.",
            question=f"Should the extreme values of {column} count?",
            fix="Use the median, or filter the extreme rows out if they are mistakes.",
        )
