"""Writing a table as typed Parquet.

The first pass casts each column to the type that its sample suggests, and proves that on every row. For most
files it is the only pass. Columns that need converting, or that fail the proof, are written as text, looked at in
full, and converted in a second pass. The first pass also proves that text is in its plain form, or starts again and
puts it so.
"""

import re
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import duckdb

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.parts import new_file
from addm_pipeline.ingest.scans import read_parquet
from addm_pipeline.ingest.selection import unique_names
from addm_pipeline.ingest.union import SOURCE_FILE, Field, Union
from addm_pipeline.ingest.values.columns import Hope, hope_for, read_columns
from addm_pipeline.ingest.values.intervals import read_intervals
from addm_pipeline.ingest.values.plain_text import is_not_plain_sql, plain_form_sql
from addm_pipeline.ingest.values.reading import Reading, TextColumn
from addm_pipeline.ingest.values.real_values import has_ragged_decimals
from addm_pipeline.ingest.values.shapes import Shapes, shapes_of, survey
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.units import currency_of, unit_of

UNPROVEN = re.compile(r"unproven (c\d+)")
NOT_PLAIN = "text is not plain"
ROW_GROUP_ROWS, ROW_GROUP_CELLS = 122_880, 8_000_000
EXAMPLES = 5
EXAMPLE_LENGTH = 80


@dataclass
class Written:
    file: Path
    row_count: int
    columns: list[SourceColumn]
    unparsed_file: Path | None = None


class TableWriter:
    def __init__(
        self, connection: Connection, scratch: Path, table: str, union: Union, settings: SourceSettings
    ) -> None:
        self._connection, self._scratch, self._table, self._union = connection, scratch, table, union
        self._settings = settings
        self._fields = {column.cell: column for column in union.fields}
        self._samples: dict[str, TextColumn] = {}
        self._hopes: dict[str, Hope] = {}
        self._not_plain: set[str] | None = None  # the cells to put in plain form; None until that is known
        if all(part.is_plain for part in union.parts):
            self._not_plain = set()
        for column in union.fields:
            if not union.declared_type(column) or settings.for_column(column.name).type:
                self._take_sample(column)

    def _take_sample(self, column: Field) -> None:
        cells = self._union.sample(column)
        sample = self._samples[column.cell] = self._text_column(column, shapes_of(cells))
        if hope := hope_for(sample, has_ragged_decimals(cells)):
            self._hopes[column.cell] = hope

    def write(self) -> Written:
        hopes = self._hopes
        is_first_try = True
        while True:
            try:
                return self._write(hopes)
            except duckdb.InvalidInputException as error:
                if NOT_PLAIN in str(error) and self._not_plain is None:
                    self._not_plain = self._find_not_plain()
                    continue
                if not (unproven := UNPROVEN.search(str(error))) or unproven[1] not in hopes:
                    raise
            # One column may be unlucky. After two, another failed pass is likelier than not.
            failed = [unproven[1]] if is_first_try else [cell for cell, hope in hopes.items() if hope.pattern]
            hopes, is_first_try = {cell: hope for cell, hope in hopes.items() if cell not in failed}, False

    def _text_cells(self) -> list[str]:
        """Those that are read in their plain form. `type: text` keeps a column as it was written."""
        return [cell for cell, sample in self._samples.items() if sample.settings.type != "text"]

    def _find_not_plain(self) -> set[str]:
        cells = self._text_cells()
        tests = ", ".join(f"bool_or({is_not_plain_sql(cell)})" for cell in cells)
        source = self._union.relation(as_text=set(self._samples))
        [found] = self._connection.execute(f"SELECT {tests} FROM {source}").fetchall()
        return set(compress(cells, found))

    def _write(self, hopes: dict[str, Hope]) -> Written:
        source = self._union.relation(as_text=set(self._samples))
        values = {cell: _proven(cell, hopes[cell]) if cell in hopes else cell for cell in self._fields}
        if self._not_plain is None:
            for cell in self._text_cells():
                if values[cell] == cell:  # a pattern proves it too
                    values[cell] = f"if({is_not_plain_sql(cell)}, error('{NOT_PLAIN}'), {cell})"
        elif self._not_plain:
            plain = ", ".join(f"{plain_form_sql(cell)} AS {cell}" for cell in sorted(self._not_plain))
            source = f"(SELECT * REPLACE ({plain}) FROM {source})"
        open_cells = [cell for cell in self._samples if cell not in hopes]
        if not open_cells:
            return self._finish(source, [self._as_it_is(cell, sql) for cell, sql in values.items()])
        readings = {cell: self._as_it_is(cell, cell) for cell in self._fields}
        for cell, reading in readings.items():
            if reading.sql != cell:  # intervals that the first file could not hold either
                values[cell], reading.sql = reading.sql, cell
        columns = ", ".join(f"{sql} AS {cell}" for cell, sql in values.items())
        file, _ = self._copy(f"SELECT path, line, {columns} FROM {source}")
        staged = read_parquet(file)
        shapes = survey(self._connection, staged, open_cells)
        texts = [self._text_column(self._fields[cell], found) for cell, found in zip(open_cells, shapes, strict=True)]
        samples = [self._samples[cell] for cell in hopes]
        decided = read_columns(self._connection, staged, texts, samples, self._union.parts[0].delimiter)
        readings.update(zip(open_cells, decided, strict=True))
        unparsed = self._keep_unparsed(staged, [(text, readings[text.cell]) for text in texts])
        unnamed = (text for text in texts if not self._fields[text.cell].is_named)
        blank = {text.cell for text in unnamed if not "".join(text.shapes).strip()}
        written = self._finish(staged, [reading for cell, reading in readings.items() if cell not in blank])
        written.unparsed_file = unparsed
        return written

    def _text_column(self, column: Field, shapes: Shapes) -> TextColumn:
        union = self._union
        has_true_numbers = union.has_true_numbers(column)
        return TextColumn(
            column.name,
            column.cell,
            shapes,
            self._settings.for_column(column.name),
            has_true_numbers,
            is_stored_as_text=not has_true_numbers and not union.parts[0].delimiter,
            is_exact=union.is_exact(column),
            header_unit=union.unit(column),
        )

    def _add_notes(self, column: Field, facts: SourceColumn) -> None:
        self._union.add_notes(column, facts)
        if unit := self._union.unit(column):
            _note_unit(facts, unit)
        if column.cell in (self._not_plain or ()):
            facts.conversions.append("Digits and accents were put in their plain forms.")

    def _as_it_is(self, cell: str, sql: str) -> Reading:
        column = self._fields[cell]
        if self._union.declared_type(column) == "INTERVAL" and cell not in self._samples:
            return read_intervals(self._connection, self._union.relation(as_text=set()), cell, column.name)
        return Reading(SourceColumn(name=column.name, type=""), sql)

    def _finish(self, source: str, readings: list[Reading]) -> Written:
        taken = [reading.facts.name for reading in readings]
        fields = {column.name: column for column in self._fields.values()}
        columns: list[tuple[SourceColumn, str]] = []
        for reading in readings:
            self._add_notes(fields[reading.facts.name], reading.facts)
            columns.append((reading.facts, reading.sql))
            if reading.currency_sql:
                [name] = unique_names([f"{reading.facts.name}_currency"], taken)
                reading.facts.currency_column = name
                reading.facts.conversions.append(f"Each cell's currency was moved to {name}.")
                columns.append((_added(name, f"The currency written with {reading.facts.name}."), reading.currency_sql))
        if self._union.has_parts:
            columns.append((_added(SOURCE_FILE, "The file that the row came from."), "path"))
        # Named last, so that a column named like a cell (c1) cannot stand for it.
        values = ", ".join(f"{sql} AS v{place}" for place, (_, sql) in enumerate(columns))
        names = ", ".join(identifier(facts.name) for facts, _ in columns)
        file, row_count = self._copy(f"FROM (SELECT {values} FROM {source}) AS typed({names})")
        types = self._connection.execute(f"DESCRIBE FROM {read_parquet(file)}").fetchall()
        for (facts, _), (_, type_, *_) in zip(columns, types, strict=True):
            facts.type = type_
        return Written(file, row_count, [facts for facts, _ in columns])

    def _keep_unparsed(self, staged: str, columns: list[tuple[TextColumn, Reading]]) -> Path | None:
        """Write the cells that are lost in conversion, and count them in each column's facts."""
        lossy = [(text, reading) for text, reading in columns if reading.is_lossy]
        if not lossy:
            return None
        cells = ", ".join(_lost_text(text, reading) for text, reading in lossy)
        file, count = self._copy(f"""
            SELECT {literal(self._table)} AS table_name, column_name, row_number, value, path, line FROM (
                SELECT unnest({literal([text.name for text, _ in lossy])}) AS column_name, unnest([{cells}]) AS value,
                    file_row_number + 1 AS row_number, path, line
                FROM {staged})
            WHERE value IS NOT NULL""")
        facts = {text.name: reading.facts for text, reading in lossy}
        summary = f"""
            SELECT column_name, sum(cells), min_by(left(value, {EXAMPLE_LENGTH}), first_row, {EXAMPLES})
            FROM (SELECT column_name, value, count(*) AS cells, min(row_number) AS first_row
                FROM {read_parquet(file)} GROUP BY ALL)
            GROUP BY ALL"""
        for name, cell_count, examples in self._connection.execute(summary).fetchall():
            facts[name].unparsed, facts[name].unparsed_examples = cell_count, examples
        return file if count else None

    def _copy(self, sql: str) -> tuple[Path, int]:
        file = new_file(self._scratch, ".parquet")
        rows = min(ROW_GROUP_ROWS, ROW_GROUP_CELLS // len(self._fields))
        copied = self._connection.execute(f"COPY ({sql}) TO {literal(file)} (FORMAT parquet, ROW_GROUP_SIZE {rows})")
        return file, copied.fetchall()[0][0]


def _proven(cell: str, hope: Hope) -> str:
    if hope.pattern is None:
        return cell
    value = f"if(regexp_full_match({cell}, {literal(hope.pattern)}), TRY_CAST({cell} AS {hope.type}), NULL)"
    return f"coalesce({value}, if({cell} IS NULL, NULL, error('unproven {cell}')))"


def _lost_text(column: TextColumn, reading: Reading) -> str:
    is_missing = f"list_contains({literal([*column.missing, ''])}, {column.cell})"
    return f"if({reading.sql} IS NULL AND NOT {is_missing}, {column.cell}, NULL)"


def _note_unit(facts: SourceColumn, unit: str) -> None:
    facts.conversions.append(f"The header gives the unit '{unit}'.")
    if currency := currency_of(unit):
        facts.currency = facts.currency or currency
    else:
        facts.unit = facts.unit or unit_of(unit) or unit


def _added(name: str, comment: str) -> SourceColumn:
    return SourceColumn(name=name, type="", comment=comment, added=True)
