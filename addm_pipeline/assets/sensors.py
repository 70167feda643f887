"""Sensors, which compare what each stage watches with what the published warehouse was built from."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import dagster as dg
from filelock import Timeout
from pydantic import BaseModel

from addm_pipeline.assets.deployment import WAREHOUSE, Deployment
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.text import first_few, one_line
from addm_pipeline.config.settings import SETTINGS_FILE, SETTINGS_FILES, Settings, load_settings
from addm_pipeline.pipeline import STAGES, downstream_of
from addm_pipeline.resources.warehouse import refresh_lock
from addm_pipeline.rules.file import RULES_FILE
from addm_pipeline.store.build import Build
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run
from addm_pipeline.store.stage import Stage, changed_files

if TYPE_CHECKING:
    from dagster._core.definitions.unresolved_asset_job_definition import UnresolvedAssetJobDefinition

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 60, 3600
# Dagster ends a tick after 60 s. What a sensor cannot read well within that, it leaves to a run.
HASHING_SECONDS, LARGEST_HASHED_BYTES = 10, 64 * 2**20
MOST_NAMED = 5

Changes = dict[str, dict[str, str]]  # the present inputs of the stages to rebuild


@dataclass(frozen=True)
class Watch:
    name: str
    description: str
    covers: Callable[[Stage, str], bool]  # given a stage and one kind of its inputs
    every: int = 1  # in units of `sensor_seconds`
    builds_first: bool = False  # true of one sensor only, or each would request the whole first build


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
        builds_first=True,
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


def sensor(watch: Watch, deployment: Deployment, job: "UnresolvedAssetJobDefinition") -> dg.SensorDefinition:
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
            raise dg.Failure(str(error)) from None  # a skipped tick would look as if all were well
        finally:
            context.update_cursor(cursor.model_dump_json())

    return evaluate


def _evaluate(watch: Watch, deployment: Deployment, cursor: Cursor) -> dg.RunRequest | dg.SkipReason:
    layout = deployment.layout
    settings = load_settings(layout.root)
    before, cursor.sizes_and_times = cursor.sizes_and_times, _sizes_and_times(watch, layout, settings)
    if before != cursor.sizes_and_times:
        return dg.SkipReason("Waiting for the files to stop changing.")
    if is_refreshing(layout):
        return dg.SkipReason("Waiting for a refresh to end.")
    published = Run(layout, "sensor")
    built = published.assets()
    unbuilt: Changes = {stage.name: {} for stage in STAGES if stage.name not in built}
    if unbuilt and not watch.builds_first:
        return dg.SkipReason(f"Waiting for the first build, which {deployment.name('data_changed')} requests.")
    changes = _changes(watch, published, settings) | unbuilt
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
        asset_selection=[deployment.key(name) for name in [*downstream_of(changes), WAREHOUSE]],
        tags={"addm/changed": _what_changed(changes, published)},
    )


def _sizes_and_times(watch: Watch, layout: Layout, settings: Settings) -> str:
    stages = [stage for stage in STAGES if watch.covers(stage, "files")]
    paths = [path for stage in stages for path in stage.watched_files(layout.root, settings)]
    seen = []
    for path in [*paths, *(layout.root / name for name in SETTINGS_FILES)]:
        with suppress(OSError):
            stat = path.stat()
            seen.append((stat.st_ino, stat.st_size, stat.st_mtime_ns))
    return digest(seen)


def is_refreshing(layout: Layout) -> bool:
    try:
        with refresh_lock(layout).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _changes(watch: Watch, published: Run, settings: Settings) -> Changes:
    """The stages that were built from other inputs, or that met a fault which may have passed."""
    changes = {}
    deadline = time.monotonic() + HASHING_SECONDS
    for stage in STAGES:
        if kinds := [kind for kind in stage.watches if watch.covers(stage, kind)]:
            with stage.start(published, settings) as build:
                now = stage.inputs(build, kinds, partial(_quick_hash, build, deadline))
            last = published.manifest(stage.name)
            may_pass = "files" in kinds and any(problem.may_pass for problem in last.problems)
            if may_pass or any(now[kind] != last.inputs.get(kind) for kind in kinds if kind in now):
                changes[stage.name] = now
    return changes


def _quick_hash(build: Build, deadline: float, path: Path) -> str:
    """A file that would take too long counts as changed. The run hashes it, and later ticks find that hash kept."""
    if kept := build.kept_file_hash(path):
        return kept
    stat = path.stat()
    if stat.st_size <= LARGEST_HASHED_BYTES and time.monotonic() < deadline:
        return build.file_hash(path)
    path.open("rb").close()  # one that cannot be read must fail here as it does in the run
    return f"unread: {stat.st_size} bytes at {stat.st_mtime_ns}"


def _what_changed(changes: Changes, published: Run) -> str:
    causes = []
    for name, now in changes.items():
        last = published.manifest(name)
        if not last.version:
            return "first build"
        causes += changed_files(last.inputs, now)
        causes += [kind for kind in ("settings", "journal") if kind in now and now[kind] != last.inputs.get(kind)]
    return one_line(first_few(list(dict.fromkeys(causes)), MOST_NAMED)) or "a source that could not be read before"
