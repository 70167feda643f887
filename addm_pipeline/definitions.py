"""The Dagster definitions of a project."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import dagster as dg

from addm_pipeline.assets.deployment import Deployment
from addm_pipeline.assets.refresh import run_refresh
from addm_pipeline.assets.sensors import WATCHES, sensor
from addm_pipeline.assets.stages import stage_asset
from addm_pipeline.assets.table_sensor import table_sensors
from addm_pipeline.assets.warehouse import warehouse_asset
from addm_pipeline.common.yamlfile import read_yaml
from addm_pipeline.config.settings import SETTINGS_FILE, load_settings
from addm_pipeline.pipeline import STAGES
from addm_pipeline.resources.workers import executor
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.refresh import RefreshResult

if TYPE_CHECKING:
    from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

__all__ = ["build_definitions", "standalone_definitions"]


def build_definitions(
    project: str | PathLike[str] = ".",
    key_prefix: str | Sequence[str] | None = None,
    deps: Iterable[str | Sequence[str] | dg.AssetKey | dg.AssetSpec | dg.AssetsDefinition] | None = None,
    automation: bool = True,
) -> dg.Definitions:
    """Definitions to merge into your own deployment.

    `project` is a folder or a `Project`. `key_prefix` goes before each asset key and name. `deps` are your assets
    that write the sources. `automation=False` leaves out the sensors and the schedule.
    """
    root = Path(project).resolve()
    prefix = (key_prefix,) if isinstance(key_prefix, str) else tuple(key_prefix or ())
    upstream = tuple(key for dep in deps or () for key in _keys_of(dep))
    deployment = Deployment(Layout(root), load_settings(root), prefix, upstream)
    assets = [*(stage_asset(stage, deployment) for stage in STAGES), warehouse_asset(deployment)]
    job = dg.define_asset_job(
        deployment.name("addm_refresh"),
        selection=assets,
        description="Rebuilds what has changed, and publishes it.",
        executor_def=executor(deployment.settings.execution),
    )
    sensors = [*(sensor(watch, deployment, job) for watch in WATCHES), *table_sensors(deployment, job)]
    return dg.Definitions(
        assets=assets,
        jobs=[job],
        resources=deployment.resources,
        sensors=sensors if automation else [],
        schedules=[_schedule(deployment, job)] if automation else [],
    )


def standalone_definitions(project: str | Path) -> dg.Definitions:
    """The project as a code location of its own, where its executor also runs what is materialized by hand."""
    default = dg.Definitions(executor=executor(load_settings(Path(project)).execution))
    return dg.Definitions.merge(build_definitions(project), default)


def refresh_project(root: Path, progress: Callable[[str], None] = lambda _: None) -> RefreshResult:
    job = dg.build_reconstructable_job(__name__, refresh_job.__name__, (str(root),), reconstructor_working_directory="")
    return run_refresh(Layout(root), job, progress)


def refresh_job(project: str) -> dg.JobDefinition:
    """Workers call this by name, to rebuild the job that they run a step of."""
    return build_definitions(project).resolve_job_def("addm_refresh")


def _keys_of(dep: str | Sequence[str] | dg.AssetKey | dg.AssetSpec | dg.AssetsDefinition) -> list[dg.AssetKey]:
    return sorted(dep.keys) if isinstance(dep, dg.AssetsDefinition) else [dg.AssetDep(dep).asset_key]


def _schedule(deployment: Deployment, job: "UnresolvedAssetJobDefinition") -> dg.ScheduleDefinition:
    settings = deployment.settings
    try:
        return dg.ScheduleDefinition(
            name=deployment.name("addm_scheduled_refresh"),
            job=job,
            cron_schedule=settings.schedule,
            execution_timezone=settings.schedule_time_zone,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    except dg.DagsterInvalidDefinitionError:
        problem = "The schedule needs five cron fields, such as '0 6 * * *', and a time zone such as Europe/Paris."
        raise read_yaml(deployment.layout.root / SETTINGS_FILE).error(["schedule"], problem) from None
