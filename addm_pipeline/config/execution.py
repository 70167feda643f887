"""`execution` in addm.yaml: where a refresh runs, and how long its files are kept."""

from typing import Literal

from pydantic import Field

from addm_pipeline.common.yamlfile import Section


class ExecutionSettings(Section):
    executor: Literal["in_process", "celery"] = "in_process"
    broker_env: str = "ADDM_BROKER_URL"
    sensor_seconds: int = Field(default=5, ge=1)
    worker_timeout_seconds: int = Field(default=1800, ge=1)
    keep_runs: int = Field(default=500, ge=1)
    keep_minutes: float = Field(default=60, ge=0)
