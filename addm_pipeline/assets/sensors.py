"""Sensors, which compare what each stage watches with what the published warehouse was built from."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import dagster as dg
from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition
from filelock import Timeout
from pydantic import BaseModel

from addm_pipeline.assets.deployment import WAREHOUSE, Deployment
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.settings import SETTINGS_FILE, Settings, load_settings
from addm_pipeline.pipeline import STAGES, downstream_of
from addm_pipeline.resources.warehouse import refresh_lock
from addm_pipeline.rules.file import RULES_FILE
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run
from addm_pipeline.store.stage import Stage

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 3600


@dataclass(frozen=True)
class Watch:
    name: str
    description: str
    covers: Callable[[Stage, str], bool]  # given a stage and one kind of its inputs
    every: int = 1  # in units of `sensor_seconds`


WATCHES = (
    Watch(
        "policies_changed",
        "Rebuilds prompts and verdicts when a policy, library or template changes.",
        lambda stage, kind: kind == "files" and stage.group == "policies",
    ),
    Watch(
        "data_changed",
        f"Reloads and profiles when a source, {RULES_FILE} or {SETTINGS_FILE} changes.",
        lambda stage, kind: kind == "settings" or (kind == "files" and stage.group != "policies"),
    ),
    Watch(
        "journal_changed",
        "Folds new executions, feedback and model judgments into the warehouse.",
        lambda _, kind: kind == "journal",
        every=6,  # a busy project would otherwise never stop publishing
    ),
)


class Cursor(BaseModel):
    sizes_and_times: str = ""
    requested: str = ""
    attempts: int = 0
    retry_at: float = 0


def sensor(watch: Watch, deployment: Deployment, job: UnresolvedAssetJobDefinition) -> dg.SensorDefinition:
    @dg.sensor(
        name=deployment.name(watch.name),
        description=watch.description,
        job=job,
        minimum_interval_seconds=deployment.settings.execution.sensor_seconds * watch.every,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def evaluate(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        cursor = Cursor.model_validate_json(context.cursor or "{}")
        try:
            return _evaluate(watch, deployment, cursor)
        except AddmError as error:
            return dg.SkipReason(str(error))
        finally:
            context.update_cursor(cursor.model_dump_json())

    return evaluate


def _evaluate(watch: Watch, deployment: Deployment, cursor: Cursor) -> dg.RunRequest | dg.SkipReason:
    layout = deployment.layout
    settings = load_settings(layout.root)
    before, cursor.sizes_and_times = cursor.sizes_and_times, _sizes_and_times(watch, layout, settings)
    if before != cursor.sizes_and_times:
        return dg.SkipReason("Waiting for the files to stop changing.")
    if _is_refreshing(layout):
        return dg.SkipReason("Waiting for a refresh to end.")
    changes = _changes(watch, layout, settings)
    if not changes:
        cursor.requested = ""
        return dg.SkipReason("Nothing has changed.")
    if cursor.requested != digest(changes):
        cursor.requested, cursor.attempts = digest(changes), 0
    elif time.time() < cursor.retry_at:
        return dg.SkipReason("A run was requested for this change. It is tried again later if it does not settle it.")
    cursor.retry_at = time.time() + min(FIRST_RETRY_SECONDS * 2**cursor.attempts, LONGEST_RETRY_SECONDS)
    cursor.attempts += 1
    return dg.RunRequest(
        asset_selection=[deployment.key(name) for name in [*_with_unbuilt(changes, layout), WAREHOUSE]]
    )


def _sizes_and_times(watch: Watch, layout: Layout, settings: Settings) -> str:
    stages = [stage for stage in STAGES if watch.covers(stage, "files")]
    paths = [path for stage in stages for path in stage.watched_files(layout.root, settings)]
    seen = []
    for path in [*paths, layout.root / SETTINGS_FILE]:
        with suppress(OSError):
            stat = path.stat()
            seen.append((stat.st_ino, stat.st_size, stat.st_mtime_ns))
    return digest(seen)


def _is_refreshing(layout: Layout) -> bool:
    try:
        with refresh_lock(layout).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _changes(watch: Watch, layout: Layout, settings: Settings) -> dict[str, dict[str, str]]:
    """The present inputs of each stage that was built from others, or that met a fault which may have passed."""
    run, changes = Run(layout, "sensor"), {}
    for stage in STAGES:
        if kinds := [kind for kind in stage.watches if watch.covers(stage, kind)]:
            with stage.start(run, settings) as build:
                now = stage.inputs(build, kinds)
            last = run.manifest(stage.name)
            may_pass = "files" in kinds and any(problem.may_pass for problem in last.problems)
            # The first build of a stage that only reads the journal is left to the sensors that watch files.
            if (may_pass or now.items() - last.inputs.items()) and (last.version or "journal" not in kinds):
                changes[stage.name] = now
    return changes


def _with_unbuilt(changes: dict[str, dict[str, str]], layout: Layout) -> list[str]:
    built = Run(layout, "sensor").assets()
    return downstream_of([*changes, *(stage.name for stage in STAGES if stage.name not in built)])
