"""The sensor that looks at the tables in place, and refreshes when one has changed."""

from typing import TYPE_CHECKING

import dagster as dg

from addm_pipeline.assets.deployment import WAREHOUSE, Deployment
from addm_pipeline.assets.sensors import MOST_NAMED, is_refreshing
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import first_few, one_line
from addm_pipeline.config.settings import load_settings
from addm_pipeline.ingest.stages import ASSET
from addm_pipeline.ingest.watching import changed_tables
from addm_pipeline.pipeline import downstream_of
from addm_pipeline.store.run import Run

if TYPE_CHECKING:
    from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

LOOKING_SECONDS = 30  # Dagster ends a tick after 60 s


def table_sensors(deployment: Deployment, job: "UnresolvedAssetJobDefinition") -> list[dg.SensorDefinition]:
    """One if any source is in place and watched."""
    intervals = [entry.watch_seconds for entry in deployment.settings.sources if entry.in_place and entry.watch_seconds]
    if not intervals:
        return []

    @dg.sensor(
        name=deployment.name("tables_changed"),
        description="Profiles a table in place again when it has changed on its server.",
        job=job,
        minimum_interval_seconds=min(intervals),
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def evaluate(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        published = Run(deployment.layout, "sensor")
        if ASSET not in published.assets() or is_refreshing(deployment.layout):
            return dg.SkipReason("Waiting for a refresh to end.")
        try:
            settings = load_settings(deployment.layout.root)
            changes = changed_tables(published, settings, LOOKING_SECONDS, after=context.cursor or "")
        except AddmError as error:
            raise dg.Failure(str(error)) from None
        context.update_cursor(changes.go_on_after)
        if not changes.names:
            return dg.SkipReason("No table has changed.")
        return dg.RunRequest(
            asset_selection=[deployment.key(name) for name in [*downstream_of([ASSET]), WAREHOUSE]],
            tags={"addm/changed": one_line(first_few(changes.names, MOST_NAMED))},
        )

    return [evaluate]
