"""Telling a text file's delimiter, quote and escape from its first lines."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile, islice

from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.layout.cells import RULE, VALUES, Row, are_names, filled, kind_of
from addm_pipeline.ingest.layout.records import Dialect, Records

USUAL = ",;\t|\x1f\x01"
# These also occur inside values, so they are delimiters only on strong evidence.
UNUSUAL = " :~^¦"
COMMENT = re.compile(r"#[ #]|#?\s*$")
ROWS_JUDGED = 300
CELLS_JUDGED = 300
CHARACTERS_JUDGED = 20_000
REGULAR = 0.9  # of the rows


def find_dialect(lines: list[str], settings: SourceSettings, declared: str | None) -> Dialect:
    """`declared` is the delimiter that the file names itself."""
    lines = [line for line in dropwhile(COMMENT.match, lines) if not RULE.fullmatch(line.rstrip())] or lines
    delimiter = settings.delimiter if settings.delimiter is not None else declared
    if delimiter is not None:
        return _best_for(delimiter, lines, settings)[0]
    text = "".join(lines)
    one_column = _best_for("", lines, settings)
    if _is_one_typed_column(one_column[1]):
        return one_column[0]
    found: list[tuple[Dialect, list[Row]]] = []
    for signs, is_plausible in ((USUAL, _is_table), (UNUSUAL, _is_regular_table)):
        tried = [_best_for(sign, lines, settings) for sign in signs if sign in text and sign != settings.quote]
        found = [(dialect, rows) for dialect, rows in tried if is_plausible(rows)] or found
        if any(len(rows[0].cells) > 1 or _usual_width(rows)[1] >= REGULAR * len(rows) for _, rows in found):
            break
    return max(found, key=lambda pair: _score(*pair), default=one_column)[0]


def _best_for(delimiter: str, lines: list[str], settings: SourceSettings) -> tuple[Dialect, list[Row]]:
    """The quoting that splits most lines alike with least mending. A tie goes to the more usual."""
    text, is_padded = "".join(lines), _is_padded(delimiter, lines)
    tried = []
    for quote in _quotes(delimiter, lines) if settings.quote is None else [settings.quote]:
        has_backslashes = any(sign and "\\" + sign in text for sign in (quote, delimiter))
        for escape in ["", "\\"][: 1 + has_backslashes] if settings.escape is None else [settings.escape]:
            dialect = Dialect(delimiter, quote, escape, is_padded)
            records = Records(lines, dialect)
            rows = [row for row in islice(records, ROWS_JUDGED) if filled(row.cells)]
            faults = len(rows) - _usual_width(rows)[1] + (records.mended + sum(row.is_broken for row in rows)) / 2
            tried.append((faults, dialect, rows))
    _, dialect, rows = min(tried, key=lambda found: found[0])
    if delimiter == " " and _has_unquoted_spaces(rows):
        dialect = replace(dialect, cells_a_line=len(rows[0].cells))
    return dialect, rows


def _quotes(delimiter: str, lines: list[str]) -> list[str]:
    """The quotes worth trying, the likelier first."""
    text, edge = "".join(lines)[:CHARACTERS_JUDGED], re.escape(delimiter or "\n")
    single = len(re.findall(rf"(?:^|{edge}) ?'[^\n]*?'(?={edge}|\r?$)", text, re.MULTILINE))
    if not single or delimiter == "'":
        return [""] if delimiter == '"' else ['"']
    is_habit = single >= min(len(lines), 20) / 2 and not re.search(rf'(?:^|{edge}) ?"', text, re.MULTILINE)
    return ["'", '"'] if is_habit else ['"', "'"]


def _has_unquoted_spaces(rows: list[Row]) -> bool:
    """The rows vary, and none is narrower than a header of several names."""
    widths = [len(row.cells) for row in rows]
    return len(set(widths[1:])) > 1 and 2 < widths[0] == min(widths) and are_names(rows[0].cells)


def _is_padded(delimiter: str, lines: list[str]) -> bool:
    """Whether nearly every delimiter has a space beside it, or runs of spaces line the columns up."""
    text = re.sub(r'"[^"]*"', "x", "".join(lines[:50])[:CHARACTERS_JUDGED])
    if delimiter == " ":
        return sum("  " in line for line in lines) > len(lines) / 2 and not text.startswith("x ")
    if not delimiter:
        return False
    sign = re.escape(delimiter)
    bare = len(re.findall(rf"[^ {sign}\n]{sign}[^\s{sign}]", text))
    return len(re.findall(rf" {sign}|{sign} ", text)) > 9 * bare


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return widths.most_common(1)[0] if widths else (1, len(rows))


def _is_one_typed_column(rows: list[Row]) -> bool:
    """A name above 1,5 and 2,25 is one column, not a title above two."""
    if len(rows) < 2 or any(sign in rows[0].cells[0] for sign in USUAL):
        return False
    return sum(kind_of(row.cells[0]) != "text" for row in rows[1:]) >= 0.8 * (len(rows) - 1)


def _is_table(rows: list[Row]) -> bool:
    """Most rows are split, or a run of them under a long title. Commas in a list of names split only some."""
    split = [len(row.cells) > 1 for row in rows]
    if not any(split):
        return False
    below_title = split[split.index(True) :]
    if split[0]:
        return sum(split) >= len(split) / 2
    return sum(below_title) >= max(2, 0.7 * len(below_title)) and not _is_prose(rows)


def _is_prose(rows: list[Row]) -> bool:
    """One name above rows such as `Smith, Ann`."""
    cells = [cell for row in rows[1:] for cell in row.cells]
    has_space = all(", " in (row.text or "") for row in rows[1:] if len(row.cells) > 1)
    return " " not in rows[0].cells[0] and has_space and all(kind_of(cell) == "text" for cell in cells[:CELLS_JUDGED])


def _is_regular_table(rows: list[Row]) -> bool:
    below_title = list(dropwhile(lambda row: len(row.cells) == 1, rows))
    if below_title and (below_title[0].text or "").count('"') == 2 * len(below_title[0].cells):
        rows = below_title  # names in quotes are a header, even under a title
    width, count = _usual_width(rows)
    if width == 1 or len(rows[0].cells) == 1:
        return False
    typed = [sum(kind_of(cell) in VALUES for cell in row.cells[:CELLS_JUDGED]) for row in rows[:30]]
    is_quoted = all('"' in (row.text or "") and len(row.cells) == width for row in rows[:30]) and not any(
        cell.count('"') > 1 for cell in rows[0].cells
    )
    if count >= REGULAR * len(rows) or count == len(rows) - 1 > 1:
        return is_quoted or sum(map(bool, typed)) >= len(typed) / 2
    return _has_unquoted_spaces(rows) and sum(typed) >= 1.5 * len(typed)


def _score(dialect: Dialect, rows: list[Row]) -> float:
    """Higher where the rows are split alike, into numbers and dates, and no other delimiter is left in the cells."""
    width, count = _usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width]
    ragged = sum(1 < len(row.cells) < len(rows[0].cells) and len(row.cells) != width for row in rows)
    cells = [cell for row in regular[:30] for cell in row.cells[: CELLS_JUDGED // 10]]
    typed = sum(kind_of(cell) in VALUES for cell in cells)
    others = re.compile(f'[{USUAL.replace(dialect.delimiter, "")}]|^[^"]*"[^"]*$')
    unsplit = sum(kind_of(cell) == "text" and bool(others.search(cell)) for cell in cells)
    # A comma is the likeliest to be inside values, so it loses a tie.
    bonus = 0.5 * (count == len(rows)) - 0.01 * (dialect.delimiter == ",")
    return (count + 0.8 * ragged) / len(rows) + (0.5 * typed - 0.6 * unsplit) / len(cells) + bonus
