"""The answer rests on a reading that the source did not settle when it was loaded.

Before: SELECT sum(column_2) FROM readings  -- where the first line was taken for data
After:  SELECT sum(level) FROM readings  -- with `header_rows: 1` for that source in addm.yaml
"""

from collections.abc import Iterator
from dataclasses import dataclass

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.text import percent
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build

KIND = Kind(
    "load_guess",
    dimension="structural.types",
    nature="convention",
    finds="A query that an assumption in `meta.conversions` could change: where the header ends, which column has "
    "which name, the encoding, a time's offset, or rows that row-level security may hide. It gives the share of rows "
    "that rest on it. A guessed decimal mark is under `unparsed`, and day and month under `date_order`.",
    spares="A query that reads nothing which the assumption bears on, such as a count where only names were guessed.",
)


@dataclass(kw_only=True)
class Guesses(Suspicion):
    """All those about one table or one column, since an answer has one finding of a kind on a target."""

    subject: Table | Column
    guesses: list[LoadGuess]

    def confirm(self, probes: Probes) -> Finding | None:
        table = self.subject.table if isinstance(self.subject, Column) else self.subject
        sentences, fixes = [], []
        for guess in self.guesses:
            rows = _rows_with_accents(probes, table) if guess.bears_on == "accents" else guess.rows
            if rows != 0:
                sentences.append(f"{guess.reading} {_extent(guess, rows, table)}")
                fixes.append(guess.fix)
        if not sentences:
            return None
        self.fix = " ".join(dict.fromkeys(fixes)).strip() or "Run `addm refresh` for the fix."
        return self.finding(UNDECLARED, " ".join(sentences))


def suspect(query: Query) -> Iterator[Suspicion]:
    for table in query.tables:
        if guesses := [guess for guess in table.source.guesses if _could_change(query, table, guess)]:
            yield _suspicion(table, table.name, guesses)
    for column in query.columns:
        if guesses := [guess for guess in column.source.guesses if guess.bears_on == "values"]:
            yield _suspicion(column, str(column), guesses)


def _suspicion(subject: Table | Column, name: str, guesses: list[LoadGuess]) -> Suspicion:
    return Guesses(
        kind=KIND,
        target=subject.target,
        subject=subject,
        guesses=guesses,
        problem=f"{name} was loaded under an assumption.",
        assumption=f"{name} was read as it should be.",
        question=f"Was {name} read as it should be?",
    )


def _could_change(query: Query, table: Table, guess: LoadGuess) -> bool:
    if guess.bears_on in ("text", "accents"):
        return bool(_text_columns(query, table))
    if guess.bears_on == "columns":
        return any(column.table is table for column in query.columns)
    return guess.bears_on == "rows"


def _text_columns(query: Query, table: Table) -> list[Column]:
    return [column for column in query.columns if column.table is table and column.source.type == "VARCHAR"]


def _rows_with_accents(probes: Probes, table: Table) -> int:
    """Those with more bytes than characters in a column that the query reads."""
    tests = [f"strlen({column.sql}) <> length({column.sql})" for column in _text_columns(probes.query, table)]
    return int(probes.rows(build(f"SELECT count(*) FROM {table.source.sql_name} WHERE {' OR '.join(tests)}"))[0][0])


def _extent(guess: LoadGuess, rows: int | None, table: Table) -> str:
    if rows is None:
        return "Their share is not known." if guess.bears_on == "rows" else f"That bears on every row of {table.name}."
    total = max(rows, table.source.row_count)
    return f"That bears on {rows:,} of {total:,} rows ({percent(rows / total)}) of {table.name}."
