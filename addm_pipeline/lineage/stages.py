"""This package's part of the pipeline."""

from addm_pipeline.store.stage import Stage

STAGES: tuple[Stage, ...] = ()
