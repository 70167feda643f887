"""`sources` in addm.yaml."""

from addm_pipeline.common.yamlfile import Section


class SourceSettings(Section):
    path: str
