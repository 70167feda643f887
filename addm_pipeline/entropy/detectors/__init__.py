"""Each detector notes facts in the scan's profile and yields what it saw. A later one may use the earlier facts."""

from collections.abc import Callable, Iterable

from addm_pipeline.entropy.detectors.caps import caps
from addm_pipeline.entropy.detectors.currencies import currencies
from addm_pipeline.entropy.detectors.dates import unclear_dates
from addm_pipeline.entropy.detectors.duplicates import duplicates
from addm_pipeline.entropy.detectors.impossible import impossible_values
from addm_pipeline.entropy.detectors.inactive import inactive_rows
from addm_pipeline.entropy.detectors.misfits import misfits
from addm_pipeline.entropy.detectors.mixed_units import mixed_units
from addm_pipeline.entropy.detectors.nulls import nulls
from addm_pipeline.entropy.detectors.outliers import outliers
from addm_pipeline.entropy.detectors.periods import incomplete_periods
from addm_pipeline.entropy.detectors.ratios import ratios
from addm_pipeline.entropy.detectors.roles import roles
from addm_pipeline.entropy.detectors.sentinels import sentinels
from addm_pipeline.entropy.detectors.snapshots import snapshots
from addm_pipeline.entropy.detectors.spellings import spellings
from addm_pipeline.entropy.detectors.totals import total_rows
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.scan import Scan

DETECTORS: tuple[Callable[[Scan], Iterable[Observation]], ...] = (
    roles,
    sentinels,
    ratios,
    currencies,
    mixed_units,
    nulls,
    misfits,
    spellings,
    unclear_dates,
    snapshots,
    total_rows,
    duplicates,
    inactive_rows,
    outliers,
    caps,
    impossible_values,
    incomplete_periods,
)
