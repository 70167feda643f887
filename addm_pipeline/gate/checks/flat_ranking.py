"""The query ranks groups by their count, and groups by a primary key, so every count is 1.

Before: SELECT order_id FROM orders GROUP BY order_id ORDER BY count(*) DESC LIMIT 1
After:  SELECT order_id FROM order_lines GROUP BY order_id ORDER BY count(*) DESC LIMIT 1
"""

from collections.abc import Iterator

from addm_pipeline.common.entropy import HIGH
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.top_n import key_counted_once, limit_of, sort_keys

KIND = Kind(
    "flat_ranking",
    dimension="computational.aggregations",
    nature="error",
    finds="A top-N by a count, grouped by a primary key that leaves one row in each group.",
    spares="A join that gives each key several rows.",
    needs=("aggregate", "order", "limit"),
)


class EveryRowTies(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """The keys prove it, so there is nothing to run."""
        return self.finding(HIGH) if probes.result.rows else None


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        if limit_of(select) and (key := key_counted_once(query, select)):
            count = sort_keys(select)[0]
            yield EveryRowTies(
                kind=KIND,
                target=key.target,
                problem=f"Each {key} has one row here, so {query.quote(count)} is 1 in every group and the ranking "
                "means nothing.",
                assumption="Any of the groups will do.",
                question="What should be counted?",
                fix=f"Count the rows of a table that refers to {key.table.name}, or group by another column.",
                at=count,
            )
