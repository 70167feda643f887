"""`sources` in addm.yaml: sources outside data/, and overrides of what the loader would guess."""

import io
import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from addm_pipeline.common.notation import DateOrder, DecimalMark
from addm_pipeline.common.yamlfile import Section

Format = Literal["csv", "json", "excel", "parquet", "sqlite", "duckdb"]
Patterns = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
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
    postgres_url_env: str | None = None
    dbt: str | None = Field(default=None, min_length=1)  # the manifest of the dbt project that builds it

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

    @field_validator("postgres_url_env")
    @classmethod
    def _names_a_variable(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise ValueError("postgres_url_env is the name of an environment variable. Put the URL in that variable.")
        return name

    @model_validator(mode="after")
    def _names_one_source(self) -> Self:
        if (self.path is None) == (self.postgres_url_env is None):
            raise ValueError("A source needs either path or postgres_url_env.")
        if self.path and "://" in self.path:
            raise ValueError("path is a file, a folder or a glob, not a URL. For PostgreSQL, use postgres_url_env.")
        if self.postgres_url_env and not self.include:
            raise ValueError("Name the PostgreSQL tables to read, as in include: [public.orders].")
        if self.delimiter and self.delimiter in (self.quote, self.escape):
            raise ValueError("The delimiter cannot also be the quote or the escape.")
        return self
