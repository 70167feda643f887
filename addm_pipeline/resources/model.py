"""The model that judges reviews."""

import dagster as dg

from addm_pipeline.config.model import ModelSettings
from addm_pipeline.config.settings import Settings


class ModelResource(dg.ConfigurableResource["ModelResource"]):
    """An OpenAI-compatible server. A field that is set here, or in a run's config, overrides `model` in addm.yaml."""

    name: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None  # the variable's name, so that the key itself stays out of Dagster's records

    def applied_to(self, settings: Settings) -> Settings:
        overrides = self.model_dump(exclude_none=True)
        if not overrides or not (settings.model or self.name):
            return settings
        model = (settings.model.model_dump() if settings.model else {}) | overrides
        return settings.model_copy(update={"model": ModelSettings(**model)})
