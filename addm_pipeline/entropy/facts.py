"""What the detectors find in a table's own rows. `deciding` turns these facts into the table's profile."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from addm_pipeline.catalog.profiles import Outliers, RowSet, Snapshot
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.words.text_forms import TextForm

# What a column's own name and values say that it is for. Its role also depends on other columns and tables.
Purpose = Literal["key", "time", "measure", "category", "text"]


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True)


class Statistics(Fact):
    """The fields other than `purpose` are those of `ColumnProfile`."""

    purpose: Purpose
    data_type: str
    null_count: int
    distinct_count: int
    distinct_is_estimate: bool
    minimum: str | None
    maximum: str | None
    values: dict[str, int]
    sentinels: dict[str, int]
    null_tokens: dict[str, int]
    has_time_of_day: bool
    text_form: TextForm | None


class Ratio(Fact):
    scale: Literal["fraction", "percent"] | None
    parts: tuple[str, str] | None  # the numerator and the denominator
    is_money: bool
    adds_up: bool  # its values are the shares of one whole


class Unit(Fact):
    """A column's currency or unit of measure."""

    is_money: bool = False
    name: str | None = None  # when there is just one
    column: str | None = None  # the sibling column that gives it row by row
    mix: dict[str, int] = {}  # rows by unit, when there are several
    is_minor: bool = False  # cents rather than euros

    @property
    def is_unknown_currency(self) -> bool:
        return self.is_money and not self.name and not self.column


class Balances(Fact):
    snapshot: Snapshot
    columns: list[str]


class TotalRows(Fact):
    rows: RowSet
    proof: str


class Duplicates(Fact):
    copies: int = 0  # rows that repeat another in every column
    key: str | None = None  # the column that reads as the table's own key
    repeated_keys: int = 0  # rows beyond the first of each of its values


class Extremes(Fact):
    outliers: Outliers
    share_of_sum: float


class Facts(Fact):
    """Each mapping is by column name, and has only the columns that there is something to say about."""

    statistics: dict[str, Statistics]
    ratios: dict[str, Ratio]
    units: dict[str, Unit]
    currency_columns: list[str]
    spellings: dict[str, list[list[str]]]
    extremes: dict[str, Extremes]
    balances: Balances | None
    total_rows: TotalRows | None
    inactive_rows: dict[str, RowSet]
    duplicates: Duplicates


class Measurements(Fact):
    """Everything that one version of a table tells by itself."""

    name: str
    source_version: str
    row_count: int
    facts: Facts
    observations: list[Observation]
    skipped: list[str] = []  # why exact passes on a table in place were cut short; its counts are then estimates
