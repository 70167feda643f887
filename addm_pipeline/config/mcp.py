"""`mcp` in addm.yaml: what a user's own agent may do."""

from pydantic import Field

from addm_pipeline.common.yamlfile import Section


class McpSettings(Section):
    allow_promote: bool = False
    allow_waive: bool = False
    allow_looser_mode: bool = False
    allow_journal: bool = False  # other sessions' queries, assumptions and feedback
    max_rows: int = Field(default=50, ge=1)
    max_characters: int = Field(default=16_000, ge=2000)
