"""The query aggregates an amount of money whose currency nothing declares."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.checks.scoring import UNDECLARED, finding
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.unit import UnitRule
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail

UNNAMED = "one currency"


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    aggregated = {id(trail.node) for aggregate in query.aggregates for trail in aggregate.values}
    for use in query.uses:
        column, trail = use.column, use.trail
        is_shown = use.clause == "output" and trail.carries_value and id(trail.node) in aggregated
        if is_shown and column.profile.is_money and not (column.unit or column.unit_column or _cancels(query, trail)):
            yield finding(
                "unit_unknown",
                column.target,
                f"Nothing says which currency {column} is in.",
                UNDECLARED,
                assumption=f"All of {column} is in one currency.",
                question=f"Is all of {column} in one currency?",
                fix=f"Name the currency in rules.yaml: {{column: {column}, unit: EUR}}",
                rule=UnitRule(column=str(column), unit=UNNAMED),
            )


def _cancels(query: Query, trail: Trail) -> bool:
    """Money over money is a plain number."""
    others = (other for _, operand in trail.operations(exp.Div) for other in query.trails(operand))
    return any(other.column.profile.is_money and other.carries_value for other in others)
