"""The answer depends on whether the day or the month comes first, which the file does not show.

Before: SELECT count(*) FROM deliveries WHERE month(delivered_on) = 2
After:  SELECT count(*) FROM deliveries WHERE day(delivered_on) = 2  -- if 01/02 is January 2
"""

from collections.abc import Iterator

from addm_pipeline.common.notation import DateOrder
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.date_order import DateOrderRule, day_and_month_swapped, swaps_day_and_month
from addm_pipeline.rules.values import with_values
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query

KIND = Kind(
    "date_order",
    dimension="semantic.temporal",
    nature="error",
    finds="A result that depends on whether 01/02 is in January or in February, where the file does not tell. "
    "Dates that are only shown get a disclosure.",
    offers="The result in the other order.",
    spares="A query that needs only the year.",
    needs=("time",),
)

OTHER_ORDER: dict[DateOrder, DateOrder] = {"day_first": "month_first", "month_first": "day_first"}


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        order = column.source.date_order
        if not order or not column.source.date_order_assumed:
            continue
        if column.rule(DateOrderRule) or swaps_day_and_month(query, column):
            continue
        uses, other = query.uses_of(column), OTHER_ORDER[order]
        swapped = with_values({column: day_and_month_swapped(column.sql, column)})
        draft = Draft(query).correct((use.trail.scan for use in uses), swapped)
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"Dates in {column} such as 01/02 were read {_spoken(order)}, "
            "though the file does not show the order.",
            rewrites=[
                Rewrite(other, f"Read {_spoken(other)}", draft, DateOrderRule(column=str(column), date_order=other))
            ],
            assumption=f"{column} is written {_spoken(order)}.",
            question=f"Is {column} written day first or month first?",
            fix=f"Say which in rules.yaml: {{column: {column}, date_order: {order}}} or {other}",
            rule=DateOrderRule(column=str(column), date_order=order),
            only_disclose=all(use.is_display for use in uses),
        )


def _spoken(order: DateOrder) -> str:
    return order.replace("_", " ")
