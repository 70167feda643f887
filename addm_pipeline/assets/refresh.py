"""Running the refresh job from the command or from Python."""

import sqlite3
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import dagster as dg
from sqlalchemy.exc import SQLAlchemyError

from addm_pipeline.assets.steps import PROGRESS
from addm_pipeline.common.errors import AddmError, StoreError
from addm_pipeline.config.settings import load_settings
from addm_pipeline.pipeline import STAGES
from addm_pipeline.resources.instance import open_instance
from addm_pipeline.resources.warehouse import refresh_lock
from addm_pipeline.resources.workers import require_workers
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from addm_pipeline.store.refresh import AssetSummary, RefreshResult
from addm_pipeline.store.run import Run

if TYPE_CHECKING:
    from dagster._core.definitions.reconstruct import ReconstructableJob

Result = dg.JobExecutionResult | dg.ExecuteInProcessResult
QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
HOLDS_THE_LOCK = {"addm/started_by": "refresh"}


class RefreshError(AddmError):
    code = "refresh_failed"


def run_refresh(layout: Layout, job: "ReconstructableJob", progress: Callable[[str], None]) -> RefreshResult:
    execution = load_settings(layout.root).execution
    Run(layout, "").published()  # refuses a newer format before anything is written
    on_workers = execution.executor == "celery"
    if on_workers:
        require_workers(execution)
    token = PROGRESS.set(progress)
    try:
        progress("waiting for another refresh")
        with refresh_lock(layout), open_instance(layout) as instance:
            progress("running on the workers" if on_workers else "starting")
            _close_killed_runs(instance)
            result = _execute(job, instance, on_workers)
            if not result.success:
                raise _failure(layout, result)
            return _summary(layout, result.run_id)
    except (SQLAlchemyError, sqlite3.Error) as error:
        advice = "Check the disk's free space. If the history is damaged, delete that folder."
        cause = getattr(error, "orig", error)
        raise StoreError(f"Dagster's history in {layout.dagster_home} cannot be used: {cause}. {advice}") from None
    finally:
        PROGRESS.reset(token)


def _close_killed_runs(instance: dg.DagsterInstance) -> None:
    """Such a run holds the lock while it lives, and we hold it now."""
    unfinished = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED]
    for run in instance.get_runs(dg.RunsFilter(statuses=unfinished, tags=HOLDS_THE_LOCK)):
        instance.report_run_failed(run, "The process ended before the run did.")


def _execute(job: "ReconstructableJob", instance: dg.DagsterInstance, on_workers: bool) -> Result:
    if on_workers:
        with warnings.catch_warnings():  # dagster-celery registers its task again for each step
            warnings.filterwarnings("ignore", "Task name .* is already registered")
            return dg.execute_job(job, instance, run_config=QUIET, tags=HOLDS_THE_LOCK)
    return job.get_definition().execute_in_process(QUIET, instance, raise_on_error=False, tags=HOLDS_THE_LOCK)


def _failure(layout: Layout, result: Result) -> RefreshError:
    published = Run(layout, result.run_id).published()
    outcome = "was published first" if published and published.run_id == result.run_id else "is as it was"
    return RefreshError(f"{_cause(result.all_events)} The warehouse {outcome}. See run {result.run_id} in `addm ui`.")


def _cause(events: Sequence[dg.DagsterEvent]) -> str:
    for event in events:
        if error := getattr(event.event_specific_data, "error", None):
            while error.cause:
                error = error.cause
            return f"{event.step_key or 'The refresh'} failed: {error.message.strip().splitlines()[0].rstrip('.')}."
    return "The refresh was stopped."


def _summary(layout: Layout, run_id: str) -> RefreshResult:
    generation = current_generation(layout)
    manifests = [generation.manifest(stage.name) for stage in STAGES]
    quiet = {stage.name for stage in STAGES if stage.check and not stage.check.in_summary}
    problems, assets = [], []
    for manifest in manifests:
        problems += [problem for problem in manifest.problems if problem.is_error or manifest.asset not in quiet]
        assets.append(AssetSummary(name=manifest.asset, summary=manifest.summary, changed=manifest.run_id == run_id))
    return RefreshResult(
        run_id=run_id,
        generation=generation.number,
        published=generation.run_id == run_id,
        assets=assets,
        errors=list(dict.fromkeys(problem.message for problem in problems if problem.is_error)),
        warnings=[problem.message for problem in problems if not problem.is_error],
    )
