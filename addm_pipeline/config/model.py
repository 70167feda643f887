"""`model` and `judging` in addm.yaml."""

from addm_pipeline.common.yamlfile import Section


class ModelSettings(Section):
    name: str
    base_url: str | None = None
    api_key_env: str = "OPENAI_API_KEY"


class JudgingSettings(Section):
    pass
