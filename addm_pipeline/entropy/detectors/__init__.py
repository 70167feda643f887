"""One module for each kind of doubt about a table's data.

A `find_` function returns facts for the profile, and takes the other facts that it needs as arguments. An `observe_`
function says what a reader should be told, with a score. Neither changes anything.
"""

from collections.abc import Callable, Iterable

from addm_pipeline.entropy.detectors.balances import find_balances, observe_balances
from addm_pipeline.entropy.detectors.caps import observe_caps
from addm_pipeline.entropy.detectors.currencies import currency_columns, find_currencies, observe_currencies
from addm_pipeline.entropy.detectors.dates import observe_dates
from addm_pipeline.entropy.detectors.duplicates import find_duplicates, observe_duplicates
from addm_pipeline.entropy.detectors.impossible import observe_impossible_values
from addm_pipeline.entropy.detectors.inactive import find_inactive_rows, observe_inactive_rows
from addm_pipeline.entropy.detectors.misfits import observe_misfits
from addm_pipeline.entropy.detectors.nulls import observe_nulls
from addm_pipeline.entropy.detectors.outliers import find_extremes, observe_outliers
from addm_pipeline.entropy.detectors.periods import observe_periods
from addm_pipeline.entropy.detectors.ratios import find_ratios, observe_ratios
from addm_pipeline.entropy.detectors.sentinels import observe_sentinels
from addm_pipeline.entropy.detectors.spellings import find_spellings, observe_spellings
from addm_pipeline.entropy.detectors.statistics import statistics_of
from addm_pipeline.entropy.detectors.totals import find_total_rows, observe_total_rows
from addm_pipeline.entropy.detectors.unit_labels import observe_mixed_units
from addm_pipeline.entropy.detectors.units import find_units
from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.scan import Scan

# The order only settles which of two equal scores in one dimension is told first.
OBSERVERS: tuple[Callable[[Scan, Facts], Iterable[Observation]], ...] = (
    observe_sentinels,
    observe_ratios,
    observe_currencies,
    observe_mixed_units,
    observe_nulls,
    observe_misfits,
    observe_spellings,
    observe_dates,
    observe_balances,
    observe_total_rows,
    observe_duplicates,
    observe_inactive_rows,
    observe_outliers,
    observe_caps,
    observe_impossible_values,
    observe_periods,
)


def find_facts(scan: Scan) -> Facts:
    ratios = find_ratios(scan)
    currencies = find_currencies(scan, ratios)
    units = currencies | find_units(scan, ratios, currencies)
    balances = find_balances(scan, ratios)
    total_rows = find_total_rows(scan, ratios, units)
    return Facts(
        statistics={column.name: statistics_of(column) for column in scan.columns},
        ratios=ratios,
        units=units,
        currency_columns=[column.name for column in currency_columns(scan)],
        spellings=find_spellings(scan),
        extremes={} if total_rows else find_extremes(scan, units),  # totals are extreme for a known reason
        balances=balances,
        total_rows=total_rows,
        inactive_rows=find_inactive_rows(scan),
        duplicates=find_duplicates(scan, is_snapshot=balances is not None),
    )
