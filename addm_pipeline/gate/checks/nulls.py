"""The query skips a material share of NULLs, in an aggregate or in a filter such as `<>`."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import percent
from addm_pipeline.gate.checks.scoring import aggregated_without, if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.nulls import NullsRule, as_zero
from addm_pipeline.rules.values import tests_for_null
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.syntax import build

MATERIAL_SHARE = 0.05


def check(probes: Probes) -> Iterator[Finding]:
    for column in probes.query.columns:
        if column.profile.null_count > column.source.unparsed and not column.rule(NullsRule):
            yield from _in_aggregates(probes, column)
            yield from _in_filters(probes, column)


def _in_aggregates(probes: Probes, column: Column) -> Iterator[Finding]:
    sites = [
        (aggregate, trail)
        for aggregate in probes.query.aggregates
        if aggregate.family != "extreme" and (column.is_numeric or column.source.type == "VARCHAR")
        for trail in aggregate.values
        if trail.column is column and (column.is_numeric or trail.passes(exp.Cast))
        if not trail.passes(exp.Coalesce, exp.AggFunc)
        if aggregate.family != "sum" or trail.passes(exp.Add, exp.Sub)  # in a plain sum, NULL and 0 come to the same
    ]
    if not sites or (share := max(_missing_share(probes, it, column) for it, _ in sites)) < MATERIAL_SHARE:
        return
    draft = probes.draft()
    for _, trail in sites:
        # Only here: a filter elsewhere on the same column must still see its NULLs.
        draft.replace(trail.steps[-1] if trail.is_bare else trail.node, as_zero("$it", column))
    yield from if_moved(
        probes,
        "nulls",
        column.target,
        f"{sites[0][0].function}() skips the {percent(share)} of rows where {column} is NULL.",
        [probes.alternative("With NULL as 0", draft, NullsRule(column=str(column), nulls="zero"))],
        assumption=f"NULL in {column} means unknown, and those rows are left out.",
        question=f"Does NULL in {column} mean unknown, or zero?",
        fix=f"Say which in rules.yaml: {{column: {column}, nulls: skip}} or nulls: zero",
        rule=NullsRule(column=str(column), nulls="skip"),
        combines=aggregated_without("value.nulls", share),
    )


def _missing_share(probes: Probes, aggregate: Aggregate, column: Column) -> float:
    """Among the rows that the aggregate's SELECT reads, where they can be counted apart."""
    draft, overall = probes.draft(), column.profile.null_count / column.table.source.row_count
    trail = next(trail for trail in aggregate.values if trail.column is column)
    if aggregate.window or trail.passes(exp.AggFunc):
        return overall
    share = aggregate.like("avg(($value IS NULL)::INT)", value=draft.carry_column(trail.route, column.name))
    measured = probes.measure(draft, aggregate.select, build("coalesce($share, 0)", share=share))
    return float(measured[0]) if measured else overall


def _in_filters(probes: Probes, column: Column) -> Iterator[Finding]:
    tests = [test for use in probes.query.uses_of(column) if (test := use.exclusion)]
    if not tests or tests_for_null(probes.query, column):
        return
    draft = probes.draft().replace_all(tests, "($it) IS NOT FALSE")
    alternative = probes.alternative("Keeping those rows", draft)
    if (alternative.relative_change or 0) >= probes.material_change:
        yield from if_moved(
            probes,
            "nulls",
            column.target,
            f"The filter that excludes values of {column} also drops the rows where it is NULL.",
            [alternative],
            assumption=f"Rows where {column} is NULL are left out.",
            question=f"Should rows where {column} is NULL count?",
            fix=f"Use IS DISTINCT FROM, or add OR {column.name} IS NULL.",
            rule=NullsRule(column=str(column), nulls="skip"),
        )
