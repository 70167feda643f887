"""What profiling learned about each table: the entries of `column_entropy`, by table name.

Scores and `declared_role` reflect the rules of the last refresh. Every other field is a fact about the data as loaded,
whatever the rules say, so that the gate can apply or drop a rule the moment rules.yaml changes.
"""

from typing import Literal

from pydantic import BaseModel

from addm_pipeline.common.entropy import Dimension, Role
from addm_pipeline.words.text_forms import TextForm

NUMERIC_ROLES: tuple[Role, ...] = ("measure", "ratio", "balance")
LARGE_ROWS = 100_000  # from here on, reading a table costs more than planning a query does


class Score(BaseModel):
    score: float
    evidence: str
    fix: str = ""


class RowSet(BaseModel):
    """Some of a table's rows."""

    condition: str  # SQL over the table's unqualified columns; true for these rows, false (never NULL) for the rest
    others: str  # the filter that keeps the rest, as a person would write it in a rule
    columns: list[str]  # the columns that the condition reads
    count: int
    description: str  # "rows whose status is 'cancelled'"


class Outliers(BaseModel):
    """Values below `low` or above `high` are extreme. Sentinels are not counted."""

    low: float | None = None
    high: float | None = None
    count: int


class ColumnProfile(BaseModel):
    name: str
    data_type: str
    role: Role
    declared_role: Role | None = None  # from the rules of the last refresh
    scores: dict[Dimension, Score] = {}  # an absent dimension scores 0
    null_count: int = 0
    distinct_count: int = 0
    distinct_is_estimate: bool = False  # from a sample of a large table
    counts_are_estimates: bool = False  # its other figures are too: the exact passes on a table in place were cut short
    minimum: str | None = None
    maximum: str | None = None
    values: dict[str, int] = {}  # rows by value, most common first, for a column of few values

    is_money: bool = False
    unit: str | None = None  # the one currency or unit that its name, values or a sibling column give
    unit_column: str | None = None  # the sibling column that gives each row's currency or unit
    units: dict[str, int] = {}  # rows by unit when there are several, in the sibling column or in the text
    unit_reference: str | None = None  # "table.column" of a referenced table that gives each row's currency
    minor_units: bool = False  # cents rather than euros
    ratio_scale: Literal["fraction", "percent"] | None = None
    ratio_of: tuple[str, str] | None = None  # the numerator and denominator columns, when they are in the table
    sentinels: dict[str, int] = {}  # rows by stand-in for missing, as text that casts to the column's type
    null_tokens: dict[str, int] = {}  # rows by text such as N/A that a text column still holds
    outliers: Outliers | None = None
    spellings: list[list[str]] = []  # groups of values that spell one category, most common first
    has_time_of_day: bool = False
    text_form: TextForm | None = None  # what its text stands for, as far as a sample shows

    @property
    def composite_score(self) -> float:
        return max((entry.score for entry in self.scores.values()), default=0.0)


class Snapshot(BaseModel):
    """The table repeats the same entities at each date, so its balances do not add up over time."""

    time_column: str
    entity_columns: list[str]


class TableProfile(BaseModel):
    name: str
    source_version: str  # the profile is stale when this is not the table's version
    row_count: int
    columns: dict[str, ColumnProfile]
    duplicate_rows: int = 0  # surplus copies of whole records, `_source_file` aside; 0 where repeats are natural
    duplicate_keys: dict[str, int] = {}  # surplus rows by column that ought to be unique
    listed_key: str | None = None  # meta.repeated_keys has every value of this column that repeats
    total_rows: RowSet | None = None
    inactive_rows: list[RowSet] = []  # cancelled, void or deleted
    snapshot: Snapshot | None = None

    @property
    def highest_score(self) -> float:
        return max((column.composite_score for column in self.columns.values()), default=0.0)
