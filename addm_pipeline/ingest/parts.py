"""What every format is read into: tables of parts, each a relation that DuckDB can scan."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from addm_pipeline.catalog.sources import DeclaredForeignKey, LoadGuess
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.store.duck import Connection


@dataclass(frozen=True)
class Workspace:
    """What a format's reader is given beside its file."""

    settings: SourceSettings
    scratch: Path
    connection: Connection


@dataclass
class Part:
    """One file's rows of a table."""

    relation: str  # SQL with the columns line, c0, c1...
    names: list[str]  # '' where the header has none
    types: dict[int, str] = field(default_factory=dict)  # by place, where the source declares them; the rest is text
    sample: list[list[str]] = field(default_factory=list)
    has_header: bool = True
    is_plain: bool = False  # its text is known to be in its plain form
    delimiter: str = ""
    conversions: list[str] = field(default_factory=list)
    guesses: list[LoadGuess] = field(default_factory=list)
    set_aside: Path | None = None  # JSON Lines of line, reason, is_data and text
    rejected_rows: int = 0
    path: str = ""
    true_numbers: set[int] = field(default_factory=set)  # the places of columns that store fractions as numbers
    exact_numbers: set[int] = field(default_factory=set)  # the places of a database's numbers of no set size
    aliases: dict[int, list[str]] = field(default_factory=dict)  # by place: other names that exclude the column
    column_conversions: dict[int, str] = field(default_factory=dict)  # by place: what the format's reader changed
    column_guesses: dict[int, LoadGuess] = field(default_factory=dict)
    units: dict[int, str] = field(default_factory=dict)  # by place, where the header has a row of them
    column_comments: dict[str, str] = field(default_factory=dict)
    primary_key: list[str] = field(default_factory=list)
    foreign_keys: list[tuple[str, DeclaredForeignKey]] = field(default_factory=list)  # each with its target's schema
    # For a part that DuckDB reads straight from the source: a slower reading, for when that fails.
    carefully: Callable[[], "Part"] | None = None


@dataclass
class Found:
    """A table in a source. It is read only if it is wanted, and may fail alone."""

    read: Callable[[], Part]
    table: str | None = None  # a database's name for it
    schema: str = "main"
    sheet: str | None = None  # in a file that has several tables
    aliases: list[str] = field(default_factory=list)  # other names that exclude it: the objects that it is in
    comment: str | None = None


def new_file(scratch: Path, suffix: str = "") -> Path:
    return scratch / f"{uuid4().hex}{suffix}"
