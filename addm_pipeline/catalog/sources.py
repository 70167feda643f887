"""What loading learned about each table: the entries of `source_tables`, by table name."""

from typing import Literal

from pydantic import BaseModel

from addm_pipeline.common.notation import DateOrder, DecimalMark
from addm_pipeline.common.sql import identifier


class SourceColumn(BaseModel):
    name: str
    type: str
    comment: str | None = None
    added: bool = False  # made by the loader, like `_source_file` and `<column>_currency`
    conversions: list[str] = []  # a sentence for each change of spelling made at load
    assumptions: list[str] = []  # a sentence for each guess that the source could not settle, with its fix
    unparsed: int = 0  # cells that did not fit the type; they are NULL here and kept in meta.unparsed_cells
    unparsed_examples: list[str] = []
    null_tokens: dict[str, int] = {}  # text such as N/A that was read as NULL
    currency: str | None = None  # the one currency sign or code that the values carried
    currency_column: str | None = None  # the added column, when they carried several
    unit: str | None = None  # the one other unit that was taken off the values, such as kg or %
    units: dict[str, int] = {}  # cells by unit when there are several ('' for none); the column then stays text
    decimal_mark: DecimalMark | None = None  # set when the values had a decimal comma or thousands separators
    # Every value with a mark looks like 1,234 or 1.234, and nothing told whether that is a thousand or about one.
    decimal_mark_assumed: bool = False
    date_formats: dict[str, int] = {}  # cells by spelling of the date, such as DD/MM/YYYY; empty when all are ISO
    date_order: DateOrder | None = None  # how dates like 01/02/2024 were read
    date_order_assumed: bool = False  # nothing in the file or the settings told which
    utc_offsets: dict[str, int] = {}  # cells by written offset ('' for none), when any had one


class DeclaredForeignKey(BaseModel):
    columns: list[str]
    to_table: str
    to_columns: list[str]


class SourceTable(BaseModel):
    name: str  # `orders`, or `schema.table` outside main: what meta tables and rules call it
    schema_name: str
    table: str
    path: str  # a file, a folder, a glob, or postgres:VARIABLE
    parts: list[str] = []  # the files of a folder or glob
    source_schema: str = "main"  # the source's own, which the settings may replace
    sheet: str | None = None
    status: Literal["loaded", "stale", "failed"]
    message: str | None = None
    file: str | None = None  # the Parquet object, in the source's row order; None when failed
    version: str = ""  # changes whenever the loaded content does
    row_count: int = 0
    rejected_rows: int = 0
    columns: list[SourceColumn] = []
    comment: str | None = None
    primary_key: list[str] = []
    foreign_keys: list[DeclaredForeignKey] = []
    conversions: list[str] = []  # as for a column: the encoding, the header's place...
    assumptions: list[str] = []
    unparsed_file: str | None = None  # its rows of meta.unparsed_cells
    rejected_file: str | None = None  # its rows of meta.rejected_lines

    @property
    def sql_name(self) -> str:
        return identifier(self.schema_name, self.table)
