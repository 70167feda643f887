"""`sources` in addm.yaml: sources outside data/, and overrides of what the loader would guess."""

import io
import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from addm_pipeline.common.notation import DateOrder, DecimalMark
from addm_pipeline.common.yamlfile import Section

Format = Literal["csv", "json", "excel", "parquet", "sqlite", "duckdb"]
Patterns = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
IN_PLACE_KEYS = {
    *("sample_rows", "keep_sample", "checksum"),
    *("refresh_seconds", "refresh_statements", "statement_seconds", "watch_seconds"),
}
SERVER_KEYS = {"url_env", "postgres_url_env", "in_place", "include", "exclude", "dbt"}
SIGN_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "none": ""}


class ColumnSettings(Section):
    type: Literal["text", "number", "date", "boolean"] | None = None
    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    date_format: str | None = None  # as for strptime

    @model_validator(mode="before")
    @classmethod
    def _a_word_is_the_type(cls, value: object) -> object:
        return {"type": value} if isinstance(value, str) else value


class SourceSettings(Section):
    path: str | None = Field(default=None, min_length=1)  # a file, a folder or a glob
    url_env: str | None = None  # the environment variable with a postgresql:// or trino:// URL
    postgres_url_env: str | None = None  # the same, for PostgreSQL only
    dbt: str | None = Field(default=None, min_length=1)  # the manifest of the dbt project that builds it

    in_place: bool = False
    sample_rows: int = Field(default=20_000, ge=1000, le=100_000)
    keep_sample: bool = False
    checksum: bool = False  # tells a change by a pass over the table, and not by the engine's statistics
    refresh_seconds: float = Field(default=1800, gt=0, le=7 * 86_400)
    refresh_statements: int = Field(default=5000, ge=1)
    statement_seconds: float = Field(default=300, gt=0, le=86_400)
    watch_seconds: int = Field(default=600, ge=0)  # between the sensor's looks; 0 for none

    table: str | None = Field(default=None, min_length=1)
    schema_name: str | None = Field(default=None, alias="schema", min_length=1)
    include: Patterns = []  # tables
    exclude: Patterns = []  # tables and columns

    format: Format | None = None
    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    quote: str | None = None
    escape: str | None = None
    skip_rows: int | None = Field(default=None, ge=0)
    header_rows: int | None = Field(default=None, ge=0, le=20)
    footer_rows: int | None = Field(default=None, ge=0, le=10_000)
    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    columns: dict[str, ColumnSettings] = {}

    @property
    def url_variable(self) -> str | None:
        return self.url_env or self.postgres_url_env

    def for_column(self, name: str) -> ColumnSettings:
        """The column's own settings, over those of the whole source."""
        own = next((value for key, value in self.columns.items() if key.casefold() == name.casefold()), None)
        shared = ColumnSettings(decimal_mark=self.decimal_mark, date_order=self.date_order)
        return shared.model_copy(update=own.model_dump(exclude_none=True)) if own else shared

    def overlaid_with(self, later: "SourceSettings") -> Self:
        """For a file that two entries match: the later one wins, and whatever either excludes stays out."""
        update = {name: getattr(later, name) for name in later.model_fields_set}
        merged = {"exclude": list(dict.fromkeys(self.exclude + later.exclude)), "columns": self.columns | later.columns}
        return self.model_copy(update=update | merged)

    @field_validator("delimiter", "quote", "escape")
    @classmethod
    def _one_character(cls, value: str | None) -> str | None:
        sign = value and SIGN_NAMES.get(value, value)
        if sign and (len(sign) > 1 or sign in "\r\n\0"):
            raise ValueError("Give one character, or tab, space or none.")
        return sign

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            return name and io.TextIOWrapper(io.BytesIO(), name).encoding
        except LookupError:
            raise ValueError(f"Unknown encoding '{name}'. Use a name such as utf-8, cp1252 or shift_jis.") from None

    @field_validator("url_env", "postgres_url_env")
    @classmethod
    def _names_a_variable(cls, name: str | None, info: ValidationInfo) -> str | None:
        if name is not None and not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise ValueError(f"{info.field_name} is the name of an environment variable. Put the URL in that variable.")
        return name

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        if [self.path, self.url_env, self.postgres_url_env].count(None) != 2:
            raise ValueError("A source needs either path or url_env.")
        if self.path and "://" in self.path:
            raise ValueError("path is a file, a folder or a glob, not a URL. For a server, use url_env.")
        if self.url_variable and not self.include:
            raise ValueError("Name the server's tables to read, as in include: [public.orders].")
        if self.delimiter and self.delimiter in (self.quote, self.escape):
            raise ValueError("The delimiter cannot also be the quote or the escape.")
        return self

    @model_validator(mode="after")
    def _fits_in_place_or_a_copy(self) -> Self:
        given = self.model_fields_set
        if self.in_place and self.path:
            raise ValueError("in_place is for a server. Give url_env in place of path.")
        if not self.in_place and (odd := sorted(given & IN_PLACE_KEYS)):
            raise ValueError(f"{odd[0]} is for a source with in_place: true.")
        if self.in_place and (odd := sorted(given - IN_PLACE_KEYS - SERVER_KEYS)):
            key = odd[0].removesuffix("_name")
            raise ValueError(f"{key} is for a source that is copied. A table in place keeps its name and its values.")
        return self
