"""`journal` in addm.yaml."""

from pydantic import Field

from addm_pipeline.common.yamlfile import Section


class JournalSettings(Section):
    keep_days: int | None = Field(default=None, ge=1, le=36_500)  # each refresh prunes older executions
