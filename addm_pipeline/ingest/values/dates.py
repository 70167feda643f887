"""Reading a column as dates, timestamps or times.

A shape cannot tell 31/12 from 12/31, so rival readings are tried on every row and counted.
"""

import re
from collections import Counter
from dataclasses import dataclass

from addm_pipeline.catalog.sources import LoadGuess, SourceColumn
from addm_pipeline.common.notation import DateOrder
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.ingest.values.date_shapes import ZONES, DateShape, parse_date, parse_time
from addm_pipeline.ingest.values.reading import Reading, TextColumn
from addm_pipeline.ingest.values.shapes import by_shape
from addm_pipeline.store.duck import Connection
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

INSTANT = "TIMESTAMP WITH TIME ZONE"
ORDERS: tuple[DateOrder, ...] = ("day_first", "month_first")
ISO = "YYYY-MM-DD"
SERIAL = "Excel serial number"
SERIAL_SHAPE = re.compile(r"99999([.,]9+)?")
SERIALS = (10_000, 73_050)  # 1927 to 2099: what a date would be, where nothing but a name says that it is one
COMPACT = {"99999999": DateShape("%Y%m%d"), "99999999999999": DateShape("%Y%m%d", "%H%M%S")}
SPELLINGS = {"%Y": "YYYY", "%y": "YY", "%m": "MM", "%d": "DD", "%b": "Month"}


@dataclass
class Candidate:
    """One way to read a column, and how many of its cells that reads."""

    column: TextColumn
    type: str
    values: dict[str, str]  # SQL by shape
    spellings: dict[str, str]  # by shape
    order: str | None = None  # how open dates are read, where there are any
    count: int = 0
    last_day: int | None = None  # of a month

    @property
    def sql(self) -> str:
        return f"({by_shape(self.column.cell, self.values)})::{self.type}"

    @property
    def count_sql(self) -> str:
        return f"count({self.sql}), {f'max(day({self.sql}))' if self.order else 'NULL'}"


@dataclass
class Rivals:
    """A column's candidates."""

    candidates: list[Candidate]
    either_count: int = 0  # cells that one order or the other reads

    @property
    def by_order(self) -> dict[DateOrder, Candidate]:
        return {order: found for order in ORDERS for found in self.candidates if found.order == order}

    @property
    def best(self) -> Candidate | None:
        best = max(self.candidates, key=lambda candidate: candidate.count, default=None)
        return best if best and _is_enough(best.column, max(best.count, self.either_count)) else None

    @property
    def is_open(self) -> bool:
        return len(self.by_order) > 1 and self.best is not None and self.best.order in ORDERS

    @property
    def proven(self) -> set[DateOrder]:
        """The orders that some cell needs."""
        failing = {order for order, found in self.by_order.items() if found.count < self.either_count}
        return {order for order in ORDERS if self.is_open and failing - {order}}


def count_cells(connection: Connection, relation: str, columns: list[Rivals]) -> None:
    """Fill in how many cells each candidate reads, in one scan."""
    counts = []
    for column in columns:
        either = ", ".join([*(candidate.sql for candidate in column.by_order.values()), "NULL"])
        counts += [f"count(coalesce({either}))", *(candidate.count_sql for candidate in column.candidates)]
    found = iter(connection.execute(f"SELECT {', '.join(counts)} FROM {relation}").fetchall()[0] if counts else ())
    for column in columns:
        column.either_count = next(found)
        for candidate in column.candidates:
            candidate.count, candidate.last_day = next(found), next(found)


def date_candidates(column: TextColumn) -> list[Candidate]:
    """The readings that the shapes allow, the preferred ones first."""
    if column.settings.date_format:
        return [_as_formatted(column, column.settings.date_format)]
    dates = {shape: date for shape in column.filled if (date := parse_date(shape))}
    serials = []
    if dates or _is_named_as_date(column):
        dates |= {shape: COMPACT[shape] for shape in column.filled if shape in COMPACT}
        serials = [shape for shape in column.filled if SERIAL_SHAPE.fullmatch(shape)]
    times = {shape: time for shape in column.filled if (time := parse_time(shape))}
    if times and not column.settings.type and is_named(column.last_word, vocabulary("loading.not_times")):
        times = {}
    candidates = [_as_dates(column, dates, serials, order) for order in _orders(column, dates)]
    clocks = {shape: time.sql(column.cell, None) for shape, time in times.items()}
    candidates.insert(0 if "time" in column.words else len(candidates), Candidate(column, "TIME", clocks, {}))
    return [candidate for candidate in candidates if _is_enough(column, column.cells(candidate.values))]


def read_dates(column: Rivals, in_table: set[DateOrder]) -> Reading | None:
    """The best of the counted candidates. `in_table` has the orders that the table's columns prove."""
    if not (best := column.best):
        return None
    is_tie = column.is_open and not column.proven
    if is_tie:
        best = column.by_order[next(iter(in_table)) if len(in_table) == 1 else _likelier_order(column)]
    facts = SourceColumn(name=best.column.name, type=best.type)
    _describe_spellings(facts, best)
    facts.date_order = next((order for order in ORDERS if order == best.order), None)
    if is_tie and len(in_table) != 1:
        _assume_order(facts, "Nothing tells whether the day or the month comes first.")
    elif len(column.proven) > 1:
        _assume_order(facts, "Some dates have the day first and others the month.")
    return Reading(facts, best.sql, is_lossy=best.count < best.column.filled_count)


def has_short_years(facts: SourceColumn) -> bool:
    return any("YY" in spelling and "YYYY" not in spelling for spelling in facts.date_formats)


def offset_sql(cell: str) -> str:
    """SQL for the offset that a timestamp was written with, as +01:00, or '' for none."""
    pattern = r"[:.]\d+ ?(?:[AaPp][Mm] ?)?(?:GMT|UTC)?([-+])(\d\d?):?(\d\d)?\s*$"
    written = f"(regexp_extract({cell}, '{pattern}', ['sign', 'h', 'm']))"
    offset = f"{written}.sign || lpad({written}.h, 2, '0') || ':' || lpad({written}.m, 2, '0')"
    named = " ".join(f"WHEN ends_with(trim({cell}), '{zone}') THEN '{ZONES[zone]}'" for zone in sorted(ZONES))
    return f"CASE WHEN {written}.h <> '' THEN {offset} {named} ELSE '' END"


def _likelier_order(column: Rivals) -> DateOrder:
    """The one that gives the first of each month. Else day first, as most of the world; but 3:00 PM is American."""
    monthly = [order for order, candidate in column.by_order.items() if candidate.last_day == 1]
    has_pm = any(shape.upper().endswith(("AM", "PM")) for shape in column.candidates[0].column.filled)
    return monthly[0] if monthly else "month_first" if has_pm else "day_first"


def _is_enough(column: TextColumn, count: int) -> bool:
    return count > 0 if column.settings.type == "date" or column.settings.date_format else column.is_mostly(count)


def _is_named_as_date(column: TextColumn) -> bool:
    has_date_word = not vocabulary("loading.dates").isdisjoint(column.words)
    named = has_date_word or column.last_word in vocabulary("loading.last_in_dates")
    return column.settings.type == "date" or (named and vocabulary("loading.not_dates").isdisjoint(column.words))


def _orders(column: TextColumn, dates: dict[str, DateShape]) -> list[str | None]:
    open_dates = [date for date in dates.values() if date.is_open]
    if not open_dates:
        return [None]
    if column.settings.date_order:
        return [column.settings.date_order]
    return [*ORDERS, *(["year_first"] if all("%y" in date.date for date in open_dates) else [])]


def _as_dates(column: TextColumn, dates: dict[str, DateShape], serials: list[str], order: str | None) -> Candidate:
    values = {shape: date.sql(column.cell, order) for shape, date in dates.items()}
    spellings = {shape: _spelling(date.date_format(order)) for shape, date in dates.items()}
    for shape in values.keys() & COMPACT.keys():
        values[shape] = f"CASE WHEN {column.cell}[:2] IN ('18', '19', '20', '21', '99') THEN {values[shape]} END"
    days = f"TRY_CAST(replace({column.cell}, ',', '.') AS DOUBLE)"
    serial = f"TIMESTAMP '1899-12-30' + to_seconds(round({days} * 86400))"
    values |= dict.fromkeys(serials, f"CASE WHEN {days} BETWEEN {SERIALS[0]} AND {SERIALS[1]} THEN {serial} END")
    has_time = any(date.time for date in dates.values()) or not all(map(str.isdecimal, serials))
    type_ = INSTANT if any(date.zone for date in dates.values()) else "TIMESTAMP" if has_time else "DATE"
    return Candidate(column, type_, values, spellings | dict.fromkeys(serials, SERIAL), order)


def _as_formatted(column: TextColumn, format_: str) -> Candidate:
    has_date, has_time = (re.search(f"%-?[{letters}]", format_) for letters in ("YyxcG", "HIXcT"))
    type_ = INSTANT if re.search("%[zZ]", format_) else "TIMESTAMP" if has_time else "DATE"
    values = dict.fromkeys(column.filled, f"try_strptime({column.cell}, {literal(format_)})")
    return Candidate(column, type_ if has_date else "TIME", values, dict.fromkeys(values, _spelling(format_)))


def _spelling(format_: str) -> str:
    plain = re.sub("(?<=%d)(st|nd|rd|th)", "", format_)
    return re.sub("%[Yymdb]", lambda directive: SPELLINGS[directive[0]], plain)


def _describe_spellings(facts: SourceColumn, best: Candidate) -> None:
    counts = Counter[str]()
    for shape, spelling in best.spellings.items():
        counts[spelling] += best.column.filled[shape]
    if counts.keys() <= {ISO}:
        return
    facts.date_formats = dict(counts.most_common())
    facts.conversions.append(f"Dates were read as {listed(facts.date_formats)}.")
    if has_short_years(facts):
        facts.conversions.append("Two-digit years were read as 1969 to 2068.")
    if counts.keys() == {SERIAL} and best.column.settings.type != "date":
        reading = "The name suggests dates, so its numbers were read as Excel serial dates."
        facts.guesses.append(LoadGuess(reading=reading, fix="Set the column's type to date or number in addm.yaml."))


def _assume_order(facts: SourceColumn, reason: str) -> None:
    facts.date_order_assumed = True
    reading = f"{reason} 01/02 was read as {'1 February' if facts.date_order == 'day_first' else '2 January'}."
    fix = "Set date_order for this source in addm.yaml."
    facts.guesses.append(LoadGuess(reading=reading, fix=fix, bears_on="date_order"))
