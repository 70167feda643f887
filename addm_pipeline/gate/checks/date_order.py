"""The answer depends on whether the day or the month comes first, which the file does not show."""

from collections.abc import Iterator

from addm_pipeline.common.notation import DateOrder
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.date_order import DateOrderRule, day_and_month_swapped, swaps_day_and_month
from addm_pipeline.rules.values import with_values

OTHER_ORDER: dict[DateOrder, DateOrder] = {"day_first": "month_first", "month_first": "day_first"}


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        order = column.source.date_order
        if (
            not (order and column.source.date_order_assumed)
            or column.rule(DateOrderRule)
            or swaps_day_and_month(query, column)
        ):
            continue
        uses, other = query.uses_of(column), OTHER_ORDER[order]
        swapped = with_values({column: day_and_month_swapped(column.sql, column)})
        draft = probes.draft().correct((use.trail.scan for use in uses), swapped)
        yield from if_moved(
            probes,
            "date_order",
            column.target,
            f"Dates in {column} such as 01/02 were read {_spoken(order)}, though the file does not show the order.",
            [probes.alternative(f"Read {_spoken(other)}", draft, DateOrderRule(column=str(column), date_order=other))],
            assumption=f"{column} is written {_spoken(order)}.",
            question=f"Is {column} written day first or month first?",
            fix=f"Say which in rules.yaml: {{column: {column}, date_order: {order}}} or {other}",
            rule=DateOrderRule(column=str(column), date_order=order),
            only_disclose=all(use.is_display for use in uses),
        )


def _spoken(order: DateOrder) -> str:
    return order.replace("_", " ")
