"""What Dagster loads, through workspace.yaml."""

from pathlib import Path

from addm_pipeline.definitions import standalone_definitions

defs = standalone_definitions(Path(__file__).parent)
