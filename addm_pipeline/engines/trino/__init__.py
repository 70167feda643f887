"""Queries in place on a Trino cluster, through its own client."""

from addm_pipeline.engines.trino.engine import Trino

ENGINE = Trino
