"""What an asset produced."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator
from pydantic_core import to_jsonable_python

from addm_pipeline.common.sql import identifier


class StoredColumn(BaseModel):
    name: str
    type: str
    comment: str | None = None


class StoredTable(BaseModel):
    """A table of the warehouse, as Parquet objects."""

    schema_name: str
    name: str
    comment: str | None = None
    columns: list[StoredColumn]
    files: list[str]
    large: bool = False  # published as a view over its files, not copied into the catalog

    @property
    def sql_name(self) -> str:
        return identifier(self.schema_name, self.name)


class StoredView(BaseModel):
    """A view over the warehouse's tables."""

    schema_name: str
    name: str
    sql: str
    comment: str | None = None


class MetaTable:
    """The shape of a table in `meta`. Each keyword is a column: its SQL type and its comment."""

    def __init__(self, name: str, comment: str, /, **columns: tuple[str, str]) -> None:
        self.name, self.comment = name, comment
        self.columns = [
            StoredColumn(name=column, type=type_, comment=text) for column, (type_, text) in columns.items()
        ]

    def stored_in(self, files: list[str], large: bool = False) -> StoredTable:
        return StoredTable(
            schema_name="meta", name=self.name, comment=self.comment, columns=self.columns, files=files, large=large
        )


class Problem(BaseModel):
    """Something that the asset's check shows. The message names its subject and the fix."""

    message: str
    is_error: bool = True  # an error makes `addm refresh` exit 1; anything else is a warning about the data
    may_pass: bool = False  # such as a locked file: the sensor tries again though nothing has changed
    details: list[str] = []  # the whole of a list that the message cuts short, for the report


class Output(BaseModel):
    summary: str  # "12 tables, 15,607 rows"
    tables: list[StoredTable] = []
    views: list[StoredView] = []
    entries: Annotated[dict[str, Any], BeforeValidator(to_jsonable_python)] = {}  # models, for later readers
    edges: list[tuple[str, str]] = []  # lineage, as (upstream, downstream) nodes
    edge_files: list[str] = []  # more of them, as Parquet objects, where there are too many to list here
    versions: dict[str, str] = {}  # a content hash for each lineage node that this asset reads from disk or makes
    problems: list[Problem] = []


class Manifest(Output):
    asset: str
    version: str = ""  # a hash of the output
    run_id: str = ""  # the run that first produced this version
    inputs: dict[str, str] = {}  # hashes of the files, settings and journal that it was built from, for the sensors
    files: list[str] = []  # every object that must outlive a sweep
