"""The asset that publishes."""

import dagster as dg

from addm_pipeline.assets.deployment import WAREHOUSE, Context, Deployment
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.text import markdown_table
from addm_pipeline.config.settings import load_settings
from addm_pipeline.pipeline import LINEAGE
from addm_pipeline.resources.instance import forget_old_runs
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.publish import publish
from addm_pipeline.store.sweep import sweep


def warehouse_asset(deployment: Deployment) -> dg.AssetsDefinition:
    @dg.asset(
        key=deployment.key(WAREHOUSE),
        deps=[deployment.key(LINEAGE.name)],
        group_name=deployment.name(LINEAGE.group),
        description="The DuckDB file that users read: every table of one run, published in one atomic step.",
        kinds={"duckdb"},
        required_resource_keys=deployment.resource_keys(),
    )
    def warehouse(context: dg.AssetExecutionContext) -> dg.MaterializeResult[None]:
        generation = _publish_and_sweep(deployment, context)
        manifests = [generation.manifest(asset) for asset in generation.assets]
        contents = markdown_table(["asset", "holds"], [(manifest.asset, manifest.summary) for manifest in manifests])
        return dg.MaterializeResult(
            data_version=dg.DataVersion(digest([manifest.version for manifest in manifests])),
            metadata={
                "generation": generation.number,
                "path": dg.MetadataValue.path(generation.layout.public_catalog),
                "tables": len(generation.tables),
                "preview": dg.MetadataValue.md(contents),
            },
        )

    return warehouse


def publish_without_the_asset(deployment: Deployment, context: Context) -> None:
    """For a run that left `warehouse` out, such as one asset materialized from the UI."""
    with LINEAGE.start(deployment.warehouse(context).run(context.run), load_settings(deployment.layout.root)) as build:
        LINEAGE.materialize(build)
    _publish_and_sweep(deployment, context)


def _publish_and_sweep(deployment: Deployment, context: Context) -> Generation:
    resource = deployment.warehouse(context)
    generation = publish(resource.run(context.run), resource.open_catalog)
    execution = load_settings(resource.layout.root).execution
    sweep(resource.layout, execution.keep_minutes * 60)
    forget_old_runs(context.instance, resource.layout, execution.keep_runs)
    return generation
