"""The query takes any one value of a column that differs within its group.

Before: SELECT team, any_value(name), max(salary) FROM staff GROUP BY team
After:  SELECT team, arg_max(name, salary), max(salary) FROM staff GROUP BY team
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import function_name, group_keys, with_modifiers
from addm_pipeline.sql.wording import aliases, says

KIND = Kind(
    "arbitrary_value",
    dimension="computational.aggregations",
    nature="error",
    finds="`any_value`, or `first` or `last` with no order, of a column that has several values in a group. It stops "
    "the query beside a `min` or `max`, or where there is a question. Otherwise it is disclosed.",
    offers="The value from the row that has the `min` or `max`, or a group for each value.",
    spares="A column that the group's key fixes, rows that a subquery has ordered, and an alias such as `example`.",
)

PICKS = ("any_value", "arbitrary", "first", "last")


@dataclass(kw_only=True)
class VaryingValue(Suspicion):
    blanked: Draft  # the picks are NULL where there are several values to pick from

    def confirm(self, probes: Probes) -> Finding | None:
        """The pick may be right today, and another one tomorrow."""
        return (super().confirm(probes) or self.finding(MEDIUM)) if probes.moves(self.blanked) else None


def suspect(query: Query) -> Iterator[Suspicion]:
    sites = [(node, value) for node in query.live_nodes if (value := _picked_value(query, node))]
    if not sites or not (select := sites[0][0].parent_select):
        return
    sites = [site for site in sites if site[0].parent_select is select]
    blanked = Draft(query)
    for pick, value in sites:
        blanked.replace(
            with_modifiers(pick), "CASE WHEN min($value) <> max($value) THEN NULL ELSE $it END", value=value
        )
    rewrite = _from_the_extreme_row(query, select, sites) or _split(query, select, sites)
    written = query.quote(sites[0][1])
    yield VaryingValue(
        kind=KIND,
        target=query.trails(sites[0][1])[0].column.target,
        problem=f"{written} differs within a group, and {query.quote(sites[0][0])} takes any one of its values.",
        blanked=blanked,
        rewrites=[rewrite],
        assumption=f"Any {written} of a group will do.",
        question=f"Which {written} is meant?",
        fix="Group by the column, or say which row it comes from, as arg_max does.",
        at=sites[0][0],
        only_disclose=not rewrite.is_repair and not query.question,
    )


def _picked_value(query: Query, node: exp.Expr) -> exp.Expr | None:
    if not isinstance(node, exp.AnyValue | exp.First | exp.Last | exp.Anonymous) or function_name(node) not in PICKS:
        return None
    value, select = next(node.iter_expressions(), None), node.parent_select
    if (
        not value
        or not select
        or isinstance(value, exp.Order)
        or isinstance(with_modifiers(node), exp.Window | exp.Filter)
    ):
        return None
    trails = query.trails(value)
    if not trails or any(source.select.args.get("order") for source in trails[0].route[1:]):
        return None
    grain = Grain(query, select)
    free = grain.undetermined([], group_keys(select))
    if value in group_keys(select) or not any(owner in free for owner in grain.owners(value)):
        return None
    return None if says(aliases(query, node), "ordering.samples") else value


def _from_the_extreme_row(query: Query, select: exp.Select, sites: list[tuple[exp.Expr, exp.Expr]]) -> Rewrite | None:
    own: dict[exp.Expr, Aggregate] = {other.call: other for other in query.aggregates if other.select is select}
    extremes = [aggregate for aggregate in own.values() if aggregate.function in ("min", "max")]
    if len(extremes) != 1 or not extremes[0].argument or extremes[0].window:
        return None
    extreme, by, draft = extremes[0], extremes[0].argument, Draft(query)
    for pick, value in sites:
        chosen = extreme.like(f"arg_{extreme.function}($value, $by)", value=value, by=by)
        draft.replace(with_modifiers(pick), "$chosen", chosen=chosen)
    return Rewrite("extreme_row", f"From the row that has {query.quote(extreme.call)}", draft, is_repair=True)


def _split(query: Query, select: exp.Select, sites: list[tuple[exp.Expr, exp.Expr]]) -> Rewrite:
    draft = Draft(query)
    for _, value in sites:
        draft.group_by(select, value)
    return Rewrite("split", "With a group for each value", draft)
