"""Each stage as a software-defined asset."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast

import dagster as dg

from addm_pipeline.assets.deployment import Deployment
from addm_pipeline.assets.steps import materialize, started
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.stage import Stage

SOURCES = "source_tables"


def stage_asset(stage: Stage, deployment: Deployment) -> dg.AssetsDefinition:
    key = deployment.key(stage.name)
    deps = [*map(deployment.key, stage.deps), *(deployment.upstream if stage.name == SOURCES else ())]
    checks = (
        [dg.AssetCheckSpec(stage.check.name, asset=key, description=stage.check.description)] if stage.check else []
    )
    shared: dict[str, Any] = {
        "key": key,
        "description": stage.description,
        "group_name": deployment.name(stage.group),
        "code_version": stage.code_version,
        "kinds": {"duckdb", "openai"} if stage.uses_model else {"duckdb"},
        "check_specs": checks,
    }
    if deployment.on_workers and stage.tasks:
        return _fanned_out(stage, deployment, deps, shared)

    @dg.asset(
        deps=deps, dagster_type=dg.Nothing, required_resource_keys=deployment.resource_keys(stage.uses_model), **shared
    )
    def asset(context: dg.AssetExecutionContext):  # type: ignore[no-untyped-def]  # Dagster would take it for the type
        yield from materialize(stage, deployment, context)

    return cast(dg.AssetsDefinition, asset)


def _fanned_out(
    stage: Stage, deployment: Deployment, deps: list[dg.AssetKey], shared: dict[str, Any]
) -> dg.AssetsDefinition:
    """One step for each task that is not done yet. The last step builds as usual, and finds their results kept."""
    name, resources = deployment.name(stage.name), deployment.resource_keys(stage.uses_model)
    inputs = {f"after_{index}": dep for index, dep in enumerate(deps)}
    outputs = ["result", *(check.get_python_identifier() for check in shared["check_specs"])]

    def tasks(build: Build) -> list[Task[Any]]:
        return list(stage.tasks(build)) if stage.tasks else []

    @dg.op(
        name=f"plan_{name}",
        ins={input_: dg.In(dg.Nothing) for input_ in inputs},
        out=dg.DynamicOut(str),
        required_resource_keys=resources,
    )
    def plan(context: dg.OpExecutionContext) -> Iterator[dg.DynamicOutput[str]]:
        with started(stage, deployment, context) as build:
            pending = {task.name for task in tasks(build) if not build.is_done(task)}
        for task in sorted(pending):
            yield dg.DynamicOutput(task, mapping_key=re.sub(r"\W", "_", f"{task}_{digest(task)[:6]}", flags=re.ASCII))

    @dg.op(name=f"work_on_{name}", required_resource_keys=resources)
    def work(context: dg.OpExecutionContext, task_name: str) -> str:
        with started(stage, deployment, context) as build:
            for task in tasks(build):
                if task.name == task_name:
                    with suppress(AddmError):  # the last step meets the same fault, and reports it
                        build.result_of(task)
        return task_name

    @dg.op(
        name=f"finish_{name}",
        ins={"done": dg.In()},
        out={output: dg.Out(dg.Nothing) for output in outputs},
        required_resource_keys=resources,
    )
    def finish(context: dg.OpExecutionContext, done):  # type: ignore[no-untyped-def]
        yield from materialize(stage, deployment, context)

    def graph(**after: object) -> object:
        results = finish(plan(**after).map(work).collect())
        return dict(zip(outputs, results, strict=True)) if len(outputs) > 1 else results

    ins = {input_: dg.AssetIn(dep, dagster_type=dg.Nothing) for input_, dep in inputs.items()}
    asset: dg.AssetsDefinition = dg.graph_asset(ins=ins, **shared)(graph)
    return asset
