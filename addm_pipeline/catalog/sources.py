"""What loading learned about each table: the entries of `source_tables`, by table name."""

from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from addm_pipeline.common.notation import DateOrder, DecimalMark
from addm_pipeline.common.sql import identifier

# What would differ if a guess were wrong. For a table: which rows it has, which name each column has, any text, or
# text beyond ASCII. For a column: its values, in one of two common ways or in another.
Stake = Literal["rows", "columns", "text", "accents", "decimal_mark", "date_order", "values", "nothing"]
SERVER = "server:"  # and a variable, as the path of a table whose source has a `url_env`
LONGEST_KEPT_LINE = 10_000  # characters, in meta.rejected_lines


class LoadGuess(BaseModel, frozen=True):
    """A reading that the source did not settle."""

    reading: str
    fix: str = ""
    bears_on: Stake = "values"
    rows: int | None = None  # that rest on it; None for all, or for an unknown number of rows that are not there

    def __str__(self) -> str:
        return f"{self.reading} {self.fix}".strip()


class Guessed(BaseModel):
    guesses: list[LoadGuess] = []

    @property
    def assumptions(self) -> list[str]:
        """Each guess and its fix, as a sentence."""
        return list(map(str, self.guesses))

    @model_validator(mode="before")
    @classmethod
    def _from_sentences(cls, stored: Any) -> Any:
        """Version 0.1 stored only the sentences."""
        if not isinstance(stored, dict) or not stored.get("assumptions"):
            return stored
        stake: Stake = "values" if "type" in stored else "columns"
        if stored.get("date_order_assumed"):
            stake = "date_order"
        elif stored.get("decimal_mark"):
            stake = "decimal_mark"
        return stored | {"guesses": [LoadGuess(reading=text, bears_on=stake) for text in stored["assumptions"]]}


class SourceColumn(Guessed):
    name: str
    type: str
    comment: str | None = None
    added: bool = False  # made by the loader, like `_source_file` and `<column>_currency`
    conversions: list[str] = []  # a sentence for each change of spelling made at load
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
    mixture: dict[str, int] = {}  # cells by kind, where real values among numbers, dates or times kept it text
    aliases: list[str] = []  # other names that exclude it: the objects that it is in, and the fields inside it
    own_type: str | None = None  # for a table in place, what its engine calls the type

    @property
    def sql(self) -> str:
        return identifier(self.name)

    @property
    def needs_cast(self) -> bool:
        """It reads as text, as an enum or a UUID does, and its engine takes it for text only after a cast."""
        is_text = self.type in ("VARCHAR", "UUID")
        return bool(is_text and self.own_type and not self.own_type.startswith(("text", "char", "varchar", "bpchar")))


class DeclaredForeignKey(BaseModel):
    columns: list[str]
    to_table: str
    to_columns: list[str]


class InPlace(BaseModel):
    """Where a table that is not copied stays, and what its engine said of it."""

    variable: str  # the environment variable that holds the server's URL
    dialect: str
    database: str  # on Trino, the catalog
    is_in_default_database: bool = True
    is_on_path: bool = False  # its name alone reaches it
    is_view: bool = False
    version: str | None = None  # as the engine tells it; None if it cannot
    is_row_count_exact: bool = True
    excluded_columns: list[str] = []  # that no query may read


class DbtFacts(BaseModel):
    """What a dbt manifest says of a table."""

    node: str  # dbt's unique id
    database: str = ""
    description: str = ""
    descriptions: dict[str, str] = {}  # by column
    rules: list[dict[str, Any]] = []  # as in rules.yaml
    parents: list[str] = []  # the tables that it is made from
    notes: list[str] = []  # what could not be carried over


class SourceTable(Guessed):
    name: str  # `orders`, or `schema.table` outside main: what meta tables and rules call it
    schema_name: str
    table: str
    path: str  # a file, a folder, a glob, postgres:VARIABLE or server:VARIABLE
    parts: list[str] = []  # the files of a folder or glob
    source_schema: str = "main"  # the source's own, which the settings may replace
    databases: list[str] = []  # what SQL may call the database that it was copied from
    sheet: str | None = None
    aliases: list[str] = []  # other names that exclude it: the JSON objects that its records are in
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
    dbt: DbtFacts | None = None
    unparsed_file: str | None = None  # its rows of meta.unparsed_cells
    rejected_file: str | None = None  # its rows of meta.rejected_lines
    server: InPlace | None = None  # set for a table in place, which has no file

    @classmethod
    def in_place(
        cls, server: InPlace, schema: str, table: str, columns: list[SourceColumn], comment: str | None
    ) -> Self:
        parts = [schema, table] if server.is_in_default_database else [server.database, schema, table]
        return cls(
            name=".".join(identifier(part) if "." in part else part for part in parts),
            schema_name=schema,
            source_schema=schema,
            table=table,
            path=f"{SERVER}{server.variable}",
            status="loaded",
            columns=columns,
            comment=comment,
            server=server,
        )

    @property
    def variable(self) -> str | None:
        """Tables with the same one can be queried together. None for a copy."""
        return self.server.variable if self.server else None

    @property
    def dialect(self) -> str:
        return self.server.dialect if self.server else "duckdb"

    @property
    def spellings(self) -> list[tuple[str, ...]]:
        """Each way in which SQL can name a table in place."""
        assert self.server
        names = [(self.server.database, self.schema_name, self.table)]
        if self.server.is_in_default_database:
            return [*names, (self.schema_name, self.table), *([(self.table,)] * self.server.is_on_path)]
        return list(names)

    @property
    def is_present(self) -> bool:
        """It can be queried, as a copy or in place."""
        return bool(self.file or self.server)

    @property
    def database(self) -> str:
        """The first of three parts in its name, where two do not reach it."""
        return self.server.database if self.server and not self.server.is_in_default_database else ""

    @property
    def rejected_share(self) -> float:
        """Of the source's lines of data."""
        return self.rejected_rows / max(1, self.row_count + self.rejected_rows)

    @property
    def sql_name(self) -> str:
        return identifier(*filter(None, [self.database]), self.schema_name, self.table)
