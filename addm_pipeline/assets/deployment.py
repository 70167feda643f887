"""The names that one project's definitions take, so that several can share a Dagster deployment."""

import re
from dataclasses import dataclass

import dagster as dg

from addm_pipeline.config.settings import Settings
from addm_pipeline.resources.model import ModelResource
from addm_pipeline.resources.warehouse import WarehouseResource
from addm_pipeline.store.layout import Layout

WAREHOUSE = "warehouse"
Context = dg.AssetExecutionContext | dg.OpExecutionContext


@dataclass(frozen=True)
class Deployment:
    layout: Layout
    settings: Settings  # as they were when the definitions loaded; a run reads them afresh
    prefix: tuple[str, ...] = ()
    upstream: tuple[dg.AssetKey, ...] = ()

    @property
    def on_workers(self) -> bool:
        return self.settings.execution.executor == "celery"

    def key(self, asset: str) -> dg.AssetKey:
        return dg.AssetKey([*self.prefix, asset])

    def name(self, name: str) -> str:
        """For a job, sensor, schedule, group or resource."""
        return re.sub(r"\W", "_", "_".join([*self.prefix, name]), flags=re.ASCII)

    @property
    def resources(self) -> dict[str, WarehouseResource | ModelResource]:
        warehouse = WarehouseResource(project=str(self.layout.root), one_at_a_time=not self.on_workers)
        return {self.name("addm_warehouse"): warehouse, self.name("addm_model"): ModelResource()}

    def resource_keys(self, with_model: bool = False) -> set[str]:
        return set(self.resources) if with_model else {self.name("addm_warehouse")}

    def warehouse(self, context: Context) -> WarehouseResource:
        resource: WarehouseResource = getattr(context.resources, self.name("addm_warehouse"))
        return resource

    def model(self, context: Context) -> ModelResource:
        resource: ModelResource = getattr(context.resources, self.name("addm_model"))
        return resource
