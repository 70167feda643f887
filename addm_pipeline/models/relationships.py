"""Each table's keys and references: the entries of `relationships`, by table name."""

from typing import Literal

from pydantic import BaseModel


class Relationship(BaseModel):
    from_table: str  # the referring side
    from_columns: list[str]
    to_table: str
    to_columns: list[str]
    cardinality: Literal["many_to_one", "one_to_one"]
    orphan_rows: int  # rows whose key is set and has no match
    orphan_rate: float
    confidence: float
    basis: Literal["declared", "inferred"]


class TableKeys(BaseModel):
    name: str
    source_version: str
    keys: list[list[str]] = []  # column sets verified unique on every row, the likeliest primary key first
    references: list[Relationship] = []  # those that start at this table
