"""The project's own Dagster instance, which `addm refresh` and `addm ui` share."""

from pathlib import Path
from typing import Any

import dagster as dg

from addm_pipeline.common.yamlfile import read_yaml
from addm_pipeline.resources.event_log import KeptOpenEventLog
from addm_pipeline.store.layout import Layout, write_atomically

FINISHED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]
SETTINGS = """\
telemetry:
  enabled: false
nux:
  enabled: false
# Runs take turns on a file lock. A queue would count killed runs as running, and fill up.
run_coordinator:
  module: dagster._core.run_coordinator
  class: DefaultRunCoordinator
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
retention:
  sensor:
    purge_after_days: {skipped: 1, failure: 30, success: 30}
"""


def prepare_home(layout: Layout) -> Path:
    """The instance's folder. Its dagster.yaml is written once, and is then the user's to edit."""
    settings = layout.dagster_home / "dagster.yaml"
    if not settings.exists():
        write_atomically(settings, SETTINGS.encode())
    return layout.dagster_home


def open_instance(layout: Layout) -> dg.DagsterInstance:
    home = prepare_home(layout)
    settings = read_yaml(home / "dagster.yaml", "warehouse/dagster/dagster.yaml").data or {}
    overrides: dict[str, Any] = {"telemetry": {"enabled": False}}
    if "storage" not in settings and "event_log_storage" not in settings:
        overrides["event_log_storage"] = {
            "module": KeptOpenEventLog.__module__,
            "class": KeptOpenEventLog.__name__,
            "config": {"base_dir": str(home / "history/runs")},
        }
    # Despite its name, this is Dagster's public way to open a lasting folder with overrides.
    return dg.DagsterInstance.local_temp(str(home), overrides)


def forget_old_runs(instance: dg.DagsterInstance, layout: Layout, keep: int) -> None:
    """Sensors start many runs. Only the project's own instance is pruned, never a user's deployment."""
    finished = dg.RunsFilter(statuses=FINISHED)
    if instance.is_ephemeral or Path(instance.root_directory) != layout.dagster_home:
        return
    if (surplus := instance.get_runs_count(finished) - keep) > 0:
        for run in instance.get_runs(finished, limit=surplus, ascending=True):
            instance.delete_run(run.run_id)
            # Dagster empties a run's event log, and leaves its file.
            for file in layout.dagster_home.glob(f"history/runs/{run.run_id}.db*"):
                file.unlink()
