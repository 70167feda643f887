"""Queries in place on PostgreSQL, through psycopg."""

from addm_pipeline.engines.postgres.engine import Postgres

ENGINE = Postgres
