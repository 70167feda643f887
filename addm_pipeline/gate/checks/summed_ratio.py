"""The query adds up ratios or averages that it has worked out for each group.

Before: SELECT sum(rate) FROM (SELECT sum(clicks) / sum(views) AS rate FROM ads GROUP BY site)
After:  SELECT sum(c) / sum(v) FROM (SELECT sum(clicks) AS c, sum(views) AS v FROM ads GROUP BY site)
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import COSMETIC, aggregate_behind, definition, is_mean
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.ratios import is_share, ratio_in, ratio_of_totals, weighted_mean
from addm_pipeline.sql.syntax import has_aggregate
from addm_pipeline.sql.wording import aliases, says

KIND = Kind(
    "summed_ratio",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum of ratios or averages that the query works out. It stops the query if the sum is itself named as a "
    "rate or an average. Otherwise it is disclosed.",
    offers="The ratio of the totals, or the average over all the rows.",
    spares="Shares of one whole, a conversion such as `amount / fx_rate`, and a sum that is divided to give a mean.",
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for total in query.aggregates:
        if total.family != "sum" or not total.argument or not total.trails:
            continue
        draft = _overall_average(query, total) or _overall_ratio(query, total, total.argument)
        if not draft or is_mean(query, total.call):
            continue
        name = aliases(query, total.call) or total.argument.name.replace("_", " ")
        yield Suspicion(
            kind=KIND,
            target=total.trails[0].column.target,
            problem=f"{query.quote(total.call)} adds up ratios or averages, which do not add up.",
            rewrites=[Rewrite("weighted", "Over all the rows", draft, is_repair=True)],
            assumption=f"The values of {query.quote(total.argument)} add up.",
            question="Is one figure over all the rows meant?",
            fix="Divide the sum of the numerators by the sum of the denominators.",
            at=total.call,
            only_disclose=not says(name, "measures.ratio") or says(name, "sums.totals"),
        )


def _overall_average(query: Query, total: Aggregate) -> Draft | None:
    behind = aggregate_behind(query, total)
    if not behind or behind[0].family != "average" or behind[0].window or total.window:
        return None
    return weighted_mean(Draft(query), total, *behind)


def _overall_ratio(query: Query, total: Aggregate, argument: exp.Expr) -> Draft | None:
    if query.bare(argument):
        return None  # a stored rate, which `non_additive` knows
    ratio = ratio_in(query, argument)
    if not ratio or is_share(query, ratio):
        return None
    is_of_totals = has_aggregate(definition(query, ratio.denominator, (*COSMETIC, exp.Nullif)).node)
    name = f"{aliases(query, total.call)} {written_name(definition(query, argument).node)}".replace("_", " ")
    if not is_of_totals and not says(name, "measures.ratio"):
        return None
    overall = ratio_of_totals(query, [total])
    return overall[0] if overall else None
