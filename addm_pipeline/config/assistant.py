"""`assistant` in addm.yaml: ask, chat and the context decision."""

from addm_pipeline.common.yamlfile import Section


class AssistantSettings(Section):
    share_values: bool = True  # whether cell values may go to a model or an agent as context
