"""`mcp` in addm.yaml: what a user's own agent may do."""

from addm_pipeline.common.yamlfile import Section


class McpSettings(Section):
    pass
