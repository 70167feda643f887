"""The query adds up distinct counts, so whatever is in several groups counts several times.

Before: SELECT sum(n) FROM (SELECT day, count(DISTINCT user_id) AS n FROM visits GROUP BY day)
After:  SELECT count(DISTINCT user_id) FROM (SELECT day, user_id FROM visits GROUP BY day, user_id)
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.role import RoleRule
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import Definition, aggregate_behind, is_mean
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, group_keys
from addm_pipeline.sql.wording import aliases, says
from addm_pipeline.words.names import is_named, stems
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "summed_distinct",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum of a subquery's distinct counts, where some values are in several groups. A sum of a stored count "
    "such as `unique_users` is only disclosed.",
    offers="One distinct count over all the groups.",
    spares="Groups that do not overlap, a sum that is divided to give a mean, and one named like `user_days`.",
    needs=("aggregate",),
)

CUTS = ("having", "limit", "qualify", "distinct")


@dataclass(frozen=True)
class Site:
    total: Aggregate
    count: Aggregate
    counted: exp.Expr
    defined: Definition


def suspect(query: Query) -> Iterator[Suspicion]:
    sums = [total for total in query.aggregates if total.family == "sum" and not total.window]
    yield from _stored_counts(query, sums)
    sites = [site for total in sums if (site := _site(query, total))]
    if not sites or not (draft := _regrouped(query, sites) or _counted_apart(query, sites)):
        return
    first = sites[0]
    counted, name = query.quote(first.counted), aliases(query, first.total.call)
    yield Suspicion(
        kind=KIND,
        target=first.count.trails[-1].column.target,
        problem=f"{query.quote(first.total.call)} adds up {query.quote(first.count.call)}, "
        f"so each {counted} counts once for every group that it is in.",
        rewrites=[Rewrite("once", "Counting each once", draft, is_repair=True)],
        assumption=f"Each {counted} counts once in each group.",
        question=f"Should each {counted} count once in all?",
        fix="Take the distinct count over all the rows, not over each group.",
        at=first.total.call,
        only_disclose=bool(name) and not _names_what_is_counted(query, first, name),
    )


def _site(query: Query, total: Aggregate) -> Site | None:
    if not (behind := aggregate_behind(query, total)):
        return None
    count, defined = behind
    if count.function != "count" or not count.is_distinct or count.window or not count.argument or not count.trails:
        return None
    if len(count.call.this.expressions) > 1 or not group_keys(count.select):
        return None
    grain = Grain(query, count.select)
    free = grain.undetermined([], [count.argument])
    if not any(owner in free for key in group_keys(count.select) for owner in grain.owners(key)):
        return None  # each value is in one group
    if is_mean(query, total.call) or says(aliases(query, total.call), "sums.pairs"):
        return None
    counted = count.argument
    if isinstance(count.whole, exp.Filter):
        counted = build("CASE WHEN $test THEN $value END", test=count.whole.expression.this, value=counted)
    return Site(total, count, counted, defined)


def _names_what_is_counted(query: Query, site: Site, name: str) -> bool:
    things = stems(f"{site.count.trails[-1].column.name} {written_name(site.count.whole)}")
    return bool(things & stems(name)) or says(f"{query.question or ''} {name}", "sums.distinct")


def _regrouped(query: Query, sites: list[Site]) -> Draft | None:
    """Split the subquery's groups by what they count, if the query only adds its figures up again."""
    inner, outer = sites[0].count.select, sites[0].total.select
    if any(inner.args.get(cut) for cut in CUTS) or any(len(site.defined.subqueries) > 1 for site in sites):
        return None
    if sum(source.query is inner for select in query.selects for source in query.sources(select)) > 1:
        return None
    for aggregate in query.aggregates:
        if aggregate.select is outer and all(aggregate is not site.total for site in sites):
            behind = aggregate_behind(query, aggregate)
            adds_up = behind and behind[0].family in ("sum", "count") and not behind[0].is_distinct
            if aggregate.family != "sum" or not adds_up:
                return None
    filters = [use for use in query.uses if use.select is outer and use.clause in ("where", "joins", "group")]
    if any(use.trail.passes(exp.AggFunc) for use in filters):
        return None
    draft = Draft(query)
    for site in sites:
        value = draft.carry(site.defined.route(query), site.counted, "counted")
        draft.replace(site.total.whole, "$count", count=site.total.like("count(DISTINCT $value)", value=value))
    return draft


def _counted_apart(query: Query, sites: list[Site]) -> Draft | None:
    """Count in a subquery of its own, if the sum takes every group."""
    draft = Draft(query)
    for site in sites:
        readers = [source.select for source in site.defined.subqueries]
        if any(select.args.get(key) for select in readers for key in ("where", "joins", "group")):
            return None
        if any(select.args.get(cut) for select in [*readers[1:], site.count.select] for cut in CUTS):
            return None
        count = draft.standalone(site.count.select, build("count(DISTINCT $value)", value=site.counted))
        draft.replace(site.total.whole, "max($count)", count=count.subquery())
    return draft


def _stored_counts(query: Query, sums: list[Aggregate]) -> Iterator[Suspicion]:
    """The overlap cannot be worked out from the counts, so the largest is offered as the least that it can be."""
    for total in sums:
        trail = query.bare(total.argument) if total.argument else None
        if not trail or not is_named(trail.column.name, vocabulary("sums.distinct_counts")):
            continue
        if trail.column.rule(RoleRule) or is_mean(query, total.call):
            continue
        largest = Draft(query).replace(total.whole, "$largest", largest=total.instead("max"))
        yield Suspicion(
            kind=KIND,
            target=trail.column.target,
            problem=f"{trail.column} is a distinct count, so {query.quote(total.call)} counts again whatever "
            "is in several rows.",
            rewrites=[Rewrite("largest", "If they overlap wholly", largest)],
            assumption=f"The rows of {trail.column} do not overlap.",
            question=f"Can the same thing be counted in two rows of {trail.column}?",
            fix="Take the distinct count from the rows that were counted.",
            rule=RoleRule(column=str(trail.column), role="measure"),
            at=total.call,
            only_disclose=True,
        )
