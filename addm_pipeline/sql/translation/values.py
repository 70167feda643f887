"""An expression once it is translated: DuckDB's SQL for it, and the type that it has on its own engine."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from addm_pipeline.common.sql import literal

INTEGERS = ("int", "bigint")
# From the narrowest to the widest. A ratio is exact on its engine, with more digits than DuckDB's decimals can
# carry through arithmetic, so here it is a DOUBLE.
NUMBERS = (*INTEGERS, "decimal", "ratio", "float")
MOMENTS = ("date", "timestamp", "instant")
INTERVALS = ("days", "clock")  # of whole days or months, and with a time of day

_KINDS = {
    r"U?(TINY|SMALL)?INT(EGER)?": "int",
    r"U?(BIG|HUGE)INT": "bigint",
    r"FLOAT|REAL|DOUBLE": "float",
    r"VARCHAR|TEXT|UUID|ENUM\(.*\)": "text",
    r"BOOLEAN": "bool",
    r"DATE": "date",
    r"TIMESTAMP(_\w+)?": "timestamp",
    r"TIMESTAMP WITH TIME ZONE|TIMESTAMPTZ": "instant",
    r"TIME": "time",
    r"(VARCHAR|TEXT)\[\]": "texts",
}
DUCKDB_TYPES = {
    "int": "INTEGER",
    "bigint": "BIGINT",
    "decimal": "DECIMAL",
    "ratio": "DOUBLE",
    "float": "DOUBLE",
    "text": "VARCHAR",
    "bool": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
    "instant": "TIMESTAMPTZ",
    "texts": "VARCHAR[]",
}


@dataclass(frozen=True)
class Type:
    """`kind` is `unknown` for a column that no form takes, and `doubted` for what a doubtful construct gives."""

    kind: str
    scale: int = 0
    is_ragged: bool = False  # it differs from row to row: PostgreSQL's scale, or SQLite's integer or real

    @classmethod
    def of(cls, duckdb_type: str) -> "Type":
        if decimal := re.fullmatch(r"DECIMAL\(\d+, ?(\d+)\)", duckdb_type):
            return cls("decimal", int(decimal[1]))
        return cls(next((kind for names, kind in _KINDS.items() if re.fullmatch(names, duckdb_type)), "unknown"))


UNKNOWN, DOUBTED, BOOL, TEXT = Type("unknown"), Type("doubted"), Type("bool"), Type("text")


@dataclass(frozen=True)
class Value:
    sql: str
    type: Type
    operator: str = ""  # the outermost one, if the SQL needs brackets to be an operand
    constant: str | int | None = None

    @classmethod
    def text(cls, content: str) -> "Value":
        return cls(literal(content), TEXT, constant=content)

    @property
    def kind(self) -> str:
        return self.type.kind

    @property
    def operand(self) -> str:
        return f"({self.sql})" if self.operator else self.sql

    def cast(self, kind: str) -> "Value":
        return Value(f"CAST({self.sql} AS {DUCKDB_TYPES[kind]})", Type(kind))

    def as_decimal(self) -> "Value":
        """A ratio without the noise of binary fractions, so that a half rounds as a half."""
        if self.kind != "ratio":
            return self
        return replace(self, sql=f"CAST(printf('%.15g', CAST({self.sql} AS DOUBLE)) AS DECIMAL(38, 16))", operator="")


def widest(types: Iterable[Type]) -> Type:
    """The type of arithmetic on these numbers."""
    types = list(types)
    kind = max((number.kind for number in types), key=NUMBERS.index)
    is_ragged = any(number.is_ragged for number in types)
    if Type("float") in types:
        is_ragged = False
    return Type(kind, 0 if kind == "float" else max(number.scale for number in types), is_ragged)
