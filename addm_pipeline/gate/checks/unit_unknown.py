"""The query aggregates an amount of money whose currency nothing declares.

Before: SELECT sum(amount) FROM donations
After:  SELECT sum(amount) FROM donations  -- with {column: donations.amount, unit: EUR} in rules.yaml
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.unit import UnitRule
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail

KIND = Kind(
    "unit_unknown",
    dimension="semantic.units",
    nature="convention",
    finds="An aggregate of money whose currency nothing names. It scores 0.35, and takes one line of the answer.",
    spares="Money divided by money.",
    needs=("aggregate",),
)

UNNAMED = "one currency"


class UnnamedCurrency(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """No other reading could be run."""
        return self.finding(UNDECLARED)


def suspect(query: Query) -> Iterator[Suspicion]:
    aggregated = {id(trail.node) for aggregate in query.aggregates for trail in aggregate.values}
    shown = []
    for use in query.uses:
        is_shown = use.clause == "output" and use.trail.carries_value and id(use.trail.node) in aggregated
        if is_shown and use.column.profile.is_money and not _cancels(query, use.trail):
            shown.append(use.column)
    for column in dict.fromkeys(shown):
        if not column.unit and not column.unit_column:
            yield UnnamedCurrency(
                kind=KIND,
                target=column.target,
                problem=f"Nothing says which currency {column} is in.",
                assumption=f"All of {column} is in one currency.",
                question=f"Is all of {column} in one currency?",
                fix=f"Name the currency in rules.yaml: {{column: {column}, unit: EUR}}",
                rule=UnitRule(column=str(column), unit=UNNAMED),
            )


def _cancels(query: Query, trail: Trail) -> bool:
    """Money over money is a plain number."""
    others = [other for _, operand in trail.operations(exp.Div) for other in query.trails(operand)]
    return any(other.column.profile.is_money and other.carries_value for other in others)
