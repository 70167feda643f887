"""What addm.yaml and rules.yaml have in common."""

from typing import Any

from pydantic import model_validator

from addm_pipeline.common.yamlfile import Section

FORMAT_VERSION = 1


class VersionedFile(Section):
    version: int = FORMAT_VERSION

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer_and_drop_empty(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        version = str(data.get("version"))
        if version.isdecimal() and int(version) > FORMAT_VERSION:
            raise ValueError(f"Has format {version}, and this release reads {FORMAT_VERSION}. Upgrade addm-pipeline.")
        # A heading whose entries are all commented out means the defaults.
        return {key: value for key, value in data.items() if value is not None}
