"""addm.yaml."""

from pathlib import Path

from pydantic import field_validator

from addm_pipeline.common.yamlfile import read_yaml
from addm_pipeline.config.assistant import AssistantSettings
from addm_pipeline.config.behavior import BehaviorSettings, Limits
from addm_pipeline.config.evidence import EvidenceSettings
from addm_pipeline.config.execution import ExecutionSettings
from addm_pipeline.config.journal import JournalSettings
from addm_pipeline.config.mcp import McpSettings
from addm_pipeline.config.model import JudgingSettings, ModelSettings
from addm_pipeline.config.risks import DEFAULT_CONTRACTS, DEFAULT_RISKS, CompoundRisk, Contract
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.config.versioned import VersionedFile

SETTINGS_FILE = "addm.yaml"


class Settings(VersionedFile):
    sources: list[SourceSettings] = []
    behavior: BehaviorSettings = BehaviorSettings()
    limits: Limits = Limits()
    compound_risks: list[CompoundRisk] = DEFAULT_RISKS
    contracts: dict[str, Contract] = DEFAULT_CONTRACTS
    evidence: EvidenceSettings = EvidenceSettings()
    model: ModelSettings | None = None
    judging: JudgingSettings = JudgingSettings()
    assistant: AssistantSettings = AssistantSettings()
    mcp: McpSettings = McpSettings()
    schedule: str = "0 6 * * *"
    schedule_time_zone: str = "UTC"
    execution: ExecutionSettings = ExecutionSettings()
    journal: JournalSettings = JournalSettings()

    @field_validator("contracts")
    @classmethod
    def _add_to_the_defaults(cls, contracts: dict[str, Contract]) -> dict[str, Contract]:
        return DEFAULT_CONTRACTS | contracts


def load_settings(root: Path) -> Settings:
    path = root / SETTINGS_FILE
    return read_yaml(path).parse(Settings) if path.exists() else Settings()
