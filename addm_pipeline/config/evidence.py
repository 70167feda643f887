"""`evidence` in addm.yaml: where the policies' evidence is, and the date that it is judged at."""

from datetime import date

from addm_pipeline.common.yamlfile import Section


class EvidenceSettings(Section):
    as_of: date | None = None
