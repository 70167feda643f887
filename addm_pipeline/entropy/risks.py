"""Pairs of uncertainties that make each other worse."""

from collections.abc import Iterator, Sequence

from addm_pipeline.catalog.profiles import NUMERIC_ROLES, TableProfile
from addm_pipeline.common.entropy import MEASURE_SCORE, Dimension
from addm_pipeline.config.risks import CompoundRisk
from addm_pipeline.entropy.records import Risk

AGGREGATIONS: Dimension = "computational.aggregations"
FILTERS: Dimension = "computational.filters"


def risks_of(table: TableProfile, pairs: Sequence[CompoundRisk]) -> Iterator[Risk]:
    # Cancelled rows are scored on their status column, but they are rows of every column.
    filters = max(
        (column.scores[FILTERS].score for column in table.columns.values() if FILTERS in column.scores), default=0
    )
    for column in table.columns.values():
        scores = {dimension: entry.score for dimension, entry in column.scores.items()} | {FILTERS: filters}
        if (column.declared_role or column.role) in NUMERIC_ROLES:
            scores[AGGREGATIONS] = max(scores.get(AGGREGATIONS, 0), MEASURE_SCORE)
        for pair in pairs:
            if (score := pair.score(scores)) is not None:
                yield Risk(
                    table_name=table.name,
                    column_name=column.name,
                    dimensions=list(pair.dimensions),
                    risk_level=pair.level,
                    score=round(score, 2),
                    impact=pair.impact,
                )
