"""addm.yaml, and the gate's own file that may lie under it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import field_validator

from addm_pipeline.common.yamlfile import Document, read_yaml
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
BEHAVIOR_FILE = "config/entropy/query_behavior.yaml"  # holds what `behavior` does; addm.yaml wins, key by key
SETTINGS_FILES = (SETTINGS_FILE, BEHAVIOR_FILE)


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
    document = _read(root, SETTINGS_FILE)
    behavior = _read(root, BEHAVIOR_FILE)
    if behavior.data is not None:
        behavior.parse(BehaviorSettings)  # alone first, so that a fault is blamed on its own file
        document = replace(document, data=_laid_over({"behavior": behavior.data}, document.data))
    return document.parse(Settings)


def _read(root: Path, name: str) -> Document:
    return read_yaml(root / name, name) if (root / name).exists() else Document(name, None, {})


def _laid_over(under: Any, over: Any) -> Any:
    if over is None:
        return under
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _laid_over(under.get(key), value) for key, value in over.items()}
