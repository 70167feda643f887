"""What loading a source gives."""

from pydantic import BaseModel

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.ingest.selection import TableName


class Loaded(BaseModel):
    tables: list[SourceTable] = []
    error: str | None = None  # why nothing of it could be read
    may_pass: bool = False
    matched: list[str] = []  # the names and patterns in its settings that stand for something


def failed_table(name: TableName, path: str, message: str) -> SourceTable:
    return SourceTable(
        name=str(name), schema_name=name.schema, table=name.table, path=path, status="failed", message=message
    )
