"""How far two results of one query are apart."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite

from addm_pipeline.common.text import counted, one_line, percent
from addm_pipeline.engines.result import Result

NOISE = 1e-9  # floating-point sums differ by this much with the order of their terms

Row = Sequence[object]
Labelled = dict[tuple[str, ...], list[Row]]
Number = int | float | Decimal


@dataclass(frozen=True)
class Change:
    size: float  # relative to the result as written; 0 when the answer stays the same
    phrase: str = "the same answer"  # "149,901 instead of 167,638 (-11%)"
    numbers: tuple[float | None, float | None] = (None, None)  # the phrase's two figures or row counts, old and new
    swaps_rows: bool = False  # as many rows come as go


def compare(written: Result, other: Result, figures: Set[int], in_order: bool = False) -> Change:
    """The largest change of any figure, or the share of rows that come or go if that is larger.

    Rows are matched by the columns that are not figures, so their order counts only with `in_order`.
    """
    if len(written.columns) != len(other.columns):
        return Change(1.0, counted(other.row_count, "row"))
    before, after = _by_label(written.rows, figures), _by_label(other.rows, figures)
    changes = [*_changed_figures(written.columns, before, after, figures), _changed_rows(written, other, before, after)]
    largest = max(changes, key=lambda change: change.size)
    if largest.size > NOISE:
        return largest
    return _changed_order(written, other, figures) if in_order else Change(0.0)


def figure(value: object) -> str:
    """A value as an analyst would write it."""
    if isinstance(value, bool) or not isinstance(value, Number):
        return "NULL" if value is None else one_line(value, 40)
    if not isfinite(value) or 0 < abs(float(value)) < 1:
        return f"{float(value):.4g}"
    return f"{value:,.2f}".removesuffix(".00")


def _by_label(rows: Sequence[Row], figures: Set[int]) -> Labelled:
    labelled = defaultdict(list)
    for row in rows:
        labelled[tuple(_label(value) for position, value in enumerate(row) if position not in figures)].append(row)
    return labelled


def _label(value: object) -> str:
    return f"{float(value):.12g}" if isinstance(value, float | Decimal) else "NULL" if value is None else str(value)


def _changed_figures(
    names: Sequence[str],
    before: Labelled,
    after: Labelled,
    figures: Set[int],
) -> Iterator[Change]:
    for label, rows in before.items():
        if len(rows) != len(after.get(label, ())):
            continue
        for position in sorted(figures):
            olds, news = (sorted((row[position] for row in side), key=_order) for side in (rows, after[label]))
            for old, new in zip(olds, news, strict=True):
                if old != new:
                    where = f" for {one_line(', '.join(label), 40)}" if label else ""
                    what = f"{one_line(names[position], 40)} " if len(figures) > 1 else ""
                    size, note = _distance(old, new)
                    phrase = f"{what}{figure(new)} instead of {figure(old)}{where}{note}"
                    yield Change(size, phrase, (_number(old), _number(new)))


def _changed_order(written: Result, other: Result, figures: Set[int]) -> Change:
    pairs = zip(written.rows, other.rows, strict=False)
    moved = [(place, old, new) for place, (old, new) in enumerate(pairs, 1) if _name(old, ()) != _name(new, ())]
    if not moved:
        return Change(0.0)
    place, *rows = moved[0]
    names = [one_line(_name(row, figures), 40) for row in rows]
    phrase = f"another order, with {names[1]} instead of {names[0]} in place {place:,}"
    return Change(len(moved) / len(written.rows), phrase)


def _name(row: Row, figures: Container[int]) -> str:
    """A row by its labels, or by its figures if it has none."""
    labels = [_label(value) for position, value in enumerate(row) if position not in figures]
    return ", ".join(labels or map(figure, row))


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, Number) and isfinite(value) else None


def _order(value: object) -> tuple[float, str]:
    return (float(value), "") if isinstance(value, Number) else (float("inf"), str(value))


def _distance(old: object, new: object) -> tuple[float, str]:
    if not (isinstance(old, Number) and isinstance(new, Number)):
        return 1.0, ""
    before, after = float(old), float(new)
    if not (isfinite(before) and isfinite(after)):
        return float(str(before) != str(after)), ""
    if abs(before) < NOISE:
        return float(abs(after) >= NOISE), ""
    size = abs(after - before) / abs(before)
    sign = "" if size < 0.001 else "+" if after > before else "-"
    return size, f" ({sign}{percent(size)})"


def _changed_rows(written: Result, other: Result, before: Labelled, after: Labelled) -> Change:
    gone = sum(max(0, len(rows) - len(after.get(label, ()))) for label, rows in before.items())
    if written.truncated or other.truncated:  # the two may have kept different rows
        gone = max(0, written.row_count - other.row_count)
    come = other.row_count - written.row_count + gone
    size = max(gone, come) / max(1, written.row_count)
    if gone == come == written.row_count == 1:
        old, new = next(pair for pair in zip(written.rows[0], other.rows[0], strict=True) if pair[0] != pair[1])
        return Change(size, f"{figure(new)} instead of {figure(old)}", (_number(old), _number(new)), swaps_rows=True)
    phrase = f"{counted(other.row_count, 'row')} instead of {written.row_count:,}"
    counts = (written.row_count, other.row_count) if gone != come else (None, None)
    if gone == come:
        phrase = f"a change in {gone:,} of {counted(written.row_count, 'row')}"
    if written.truncated or other.truncated:
        return Change(size, phrase, counts)
    examples = [*_first_missing(after, before, "with"), *_first_missing(before, after, "without")]
    return Change(size, f"{phrase} ({', '.join(examples)})" if examples else phrase, counts, swaps_rows=gone == come)


def _first_missing(rows: Labelled, others: Labelled, word: str) -> list[str]:
    """Names the first row that the other result lacks, if there is one."""
    missing = [label for label in rows if label and label not in others]
    if not missing:
        return []
    more = f" and {len(missing) - 1:,} more" if len(missing) > 1 else ""
    return [f"{word} {one_line(', '.join(missing[0]), 40)}{more}"]
