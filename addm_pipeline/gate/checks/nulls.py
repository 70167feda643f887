"""The query skips a material share of NULLs, in an aggregate or in a filter such as `<>`.

Before: SELECT avg(discount) FROM orders
After:  SELECT avg(coalesce(discount, 0)) FROM orders
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.common.text import percent
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import aggregated_without
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.nulls import NullsRule, as_zero
from addm_pipeline.rules.values import tests_for_null
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import is_year_column
from addm_pipeline.sql.operations import keep_unknown
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "nulls",
    dimension="value.nulls",
    nature="convention",
    finds="An aggregate of a column that is NULL on 5% or more of its rows. Also a filter with `<>`, `NOT IN` or "
    "`NOT LIKE` that loses 1% or more to NULLs.",
    offers="The result with NULL as 0, unless 0 is no value of the column (an age, a year, a rating), or with those "
    "rows kept.",
    spares="A query that tests for NULL or fills it in, and a plain sum.",
)

MATERIAL_SHARE = 0.05


@dataclass(kw_only=True)
class SkippedValues(Suspicion):
    sites: dict[Aggregate, Trail]

    def confirm(self, probes: Probes) -> Finding | None:
        shares = {aggregate: _missing_share(probes, aggregate, trail) for aggregate, trail in self.sites.items()}
        aggregate = max(shares, key=shares.__getitem__)
        share, column = shares[aggregate], self.sites[aggregate].column
        if share < MATERIAL_SHARE:
            return None
        self.problem = (
            f"{probes.query.quote(aggregate.call)} skips the {percent(share)} of rows where {column} is NULL."
        )
        if not self.rewrites:
            return self.finding(MEDIUM) if probes.result.rows else None
        self.combines = aggregated_without("value.nulls", share)
        return super().confirm(probes)


class DroppedRows(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        return self.if_material(probes)


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        if column.profile.null_count > column.source.unparsed and not column.rule(NullsRule):
            yield from _in_aggregates(query, column)
            yield from _in_filters(query, column)


def _in_aggregates(query: Query, column: Column) -> Iterator[Suspicion]:
    sites = [(found, trail) for found in query.aggregates for trail in found.values if trail.column is column]
    sites = [(aggregate, trail) for aggregate, trail in sites if _skips_nulls(aggregate, trail)]
    if not sites:
        return
    suspicion = SkippedValues(
        kind=KIND,
        target=column.target,
        problem=f"The query skips the rows where {column} is NULL.",
        sites=dict(sites),
        assumption=f"NULL in {column} means unknown, and those rows are left out.",
        question=f"Are the rows that have a {column.name} typical of the rest?",
        fix=f"Say so in rules.yaml: {{column: {column}, nulls: skip}}",
        rule=NullsRule(column=str(column), nulls="skip"),
    )
    if _can_be_zero(column):
        zero = NullsRule(column=str(column), nulls="zero")
        suspicion.rewrites = [Rewrite("as_zero", "With NULL as 0", _with_zeros(query, sites), zero)]
        suspicion.question = f"Does NULL in {column} mean unknown, or zero?"
        suspicion.fix = f"Say which in rules.yaml: {{column: {column}, nulls: skip}} or nulls: zero"
    yield suspicion


def _can_be_zero(column: Column) -> bool:
    """A missing age or rating is unknown. A missing `rating_count` or `weight_loss` may well be none."""
    if is_named(column.name, vocabulary("sums.amounts_of")):
        return True
    return not is_year_column(column) and not is_named(column.name, vocabulary("sums.readings"))


def _with_zeros(query: Query, sites: list[tuple[Aggregate, Trail]]) -> Draft:
    draft = Draft(query)
    for _, trail in sites:
        # Only here: a filter elsewhere on the same column must still see its NULLs.
        draft.replace(trail.steps[-1] if trail.is_bare else trail.node, as_zero("$it", trail.column))
    return draft


def _skips_nulls(aggregate: Aggregate, trail: Trail) -> bool:
    column = trail.column
    is_number = column.is_numeric or (column.source.type == "VARCHAR" and trail.passes(exp.Cast))
    if not is_number or aggregate.family == "extreme" or trail.passes(exp.Coalesce, exp.AggFunc):
        return False
    return aggregate.family != "sum" or trail.passes(exp.Add, exp.Sub)  # in a plain sum, NULL and 0 come to the same


def _missing_share(probes: Probes, aggregate: Aggregate, trail: Trail) -> float:
    """Among the rows that the aggregate's SELECT reads, where they can be counted apart."""
    column = trail.column
    overall = column.profile.null_count / column.table.source.row_count
    if aggregate.window:
        return overall
    draft = Draft(probes.query)
    # The flag is made beside the column, so the rows of a union's other branches have none, and count as present.
    is_missing = draft.carry(trail.route, build("$value IS NULL", value=trail.scan.column(column.name)), "is_missing")
    share = aggregate.like("avg(CASE WHEN $is_missing THEN 1e0 ELSE 0e0 END)", is_missing=is_missing)
    measured = probes.measure(draft, aggregate.select, build("coalesce($share, 0)", share=share))
    return float(measured[0]) if measured else overall


def _in_filters(query: Query, column: Column) -> Iterator[Suspicion]:
    tests = [test for use in query.uses_of(column) if (test := use.exclusion)]
    if not tests or tests_for_null(query, column):
        return
    yield DroppedRows(
        kind=KIND,
        target=column.target,
        problem=f"{query.quote(tests[0])} also drops the rows where {column} is NULL.",
        rewrites=[Rewrite("keep_nulls", "Keeping those rows", keep_unknown(Draft(query), tests))],
        assumption=f"Rows where {column} is NULL are left out.",
        question=f"Should rows where {column} is NULL count?",
        fix=f"Use IS DISTINCT FROM, or add OR {column.name} IS NULL.",
        rule=NullsRule(column=str(column), nulls="skip"),
        at=tests[0],
    )
