"""The query averages ratios that have different weights.

Before: SELECT avg(clicks / views) FROM ads
After:  SELECT sum(clicks) / sum(views) FROM ads
"""

from collections.abc import Iterator

from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.ratios import ratio_of_totals
from addm_pipeline.sql.wording import says, wording

KIND = Kind(
    "average_of_ratios",
    dimension="computational.aggregations",
    nature="error",
    finds="An average of a ratio, where the ratio of the totals differs by 1% or more. It stops the query if an "
    "alias or the question asks for the overall rate. Otherwise it is disclosed.",
    offers="The ratio of the totals.",
    spares="A ratio that the query weights.",
    needs=("aggregate",),
)


class UnweightedAverage(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        return self.if_material(probes)


def suspect(query: Query) -> Iterator[Suspicion]:
    averages = [mean for mean in query.aggregates if mean.family == "average" and not mean.is_distinct]
    if not (weighted := ratio_of_totals(query, averages)):
        return
    draft, average = weighted
    said = wording(query, average.call)
    yield UnweightedAverage(
        kind=KIND,
        target=average.trails[0].column.target,
        problem=f"{query.quote(average.whole)} gives a row with a small denominator as much weight as a large one.",
        rewrites=[Rewrite("weighted", "As the ratio of the totals", draft, is_repair=True)],
        assumption="Each row's ratio has the same weight, whatever its denominator.",
        question="Is the average of the ratios meant, or the ratio of the totals?",
        fix="Divide the sum of the numerators by the sum of the denominators.",
        at=average.call,
        only_disclose=not says(said, "sums.pooled") or says(said, "sums.unweighted"),
    )
