"""What a Dagster step does for a stage, in this process or on a worker."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import dagster as dg

from addm_pipeline.assets.deployment import WAREHOUSE, Context, Deployment
from addm_pipeline.assets.metadata import MOST_LISTED, check_result, materialization_metadata
from addm_pipeline.assets.warehouse import publish_without_the_asset
from addm_pipeline.common.text import first_few, one_line
from addm_pipeline.config.settings import load_settings
from addm_pipeline.pipeline import downstream_of
from addm_pipeline.store.build import Build
from addm_pipeline.store.stage import Stage, changed_files

# Set by `addm refresh`, which shows what is being worked on in place of Dagster's log.
PROGRESS: ContextVar[Callable[[str], None]] = ContextVar("progress", default=lambda _: None)


@contextmanager
def started(stage: Stage, deployment: Deployment, context: Context) -> Iterator[Build]:
    settings = load_settings(deployment.layout.root)
    if stage.uses_model:
        settings = deployment.model(context).applied_to(settings)
    report = PROGRESS.get()
    report(stage.name)
    run = deployment.warehouse(context).run(context.run)
    with stage.start(run, settings, lambda detail: report(f"{stage.name}: {detail}")) as build:
        yield build


def materialize(stage: Stage, deployment: Deployment, context: Context) -> Iterator[object]:
    """Build the asset, and yield Dagster's events for it and its check."""
    with started(stage, deployment, context) as build:
        before = build.manifest(stage.name)
        manifest = stage.materialize(build)
        changed = changed_files(before.inputs, manifest.inputs)
        metadata = materialization_metadata(stage, manifest, changed, build, deployment)
    if changed:
        context.log.info(f"Changed files: {one_line(first_few(changed, MOST_LISTED))}")
    if not _has_later_step(stage, deployment, context):
        publish_without_the_asset(deployment, context)
    for problem in manifest.problems:
        if problem.is_error:
            context.log.error(problem.message)
    with warnings.catch_warnings(action="ignore", category=dg.BetaWarning):
        output = dg.Output(None, metadata=metadata, data_version=dg.DataVersion(manifest.version))
    yield output
    if stage.check:
        yield check_result(deployment.key(stage.name), stage.check.name, manifest)


def _has_later_step(stage: Stage, deployment: Deployment, context: Context) -> bool:
    later = {deployment.key(name) for name in {*downstream_of([stage.name]), WAREHOUSE} - {stage.name}}
    later &= set(context.job_def.asset_layer.selected_asset_keys)
    if steps := context.run.step_keys_to_execute:  # a retry of some steps
        return any(step.partition(".")[0] == key.to_python_identifier() for key in later for step in steps)
    return bool(later)
