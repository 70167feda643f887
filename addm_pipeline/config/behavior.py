"""`behavior` and `limits` in addm.yaml: how the gate acts, and what one query may cost."""

from addm_pipeline.common.yamlfile import Section


class BehaviorSettings(Section):
    default_mode: str = "balanced"


class Limits(Section):
    query_seconds: float = 60
    probe_seconds: float = 10
    memory_mb: int = 4096
    max_rows: int = 100_000
