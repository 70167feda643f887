"""How far two results of one query are apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from decimal import Decimal
from math import isfinite

from addm_pipeline.common.text import counted, one_line, percent
from addm_pipeline.engines.result import Result

NOISE = 1e-9  # floating-point sums differ by this much with the order of their terms

Row = Sequence[object]
Number = int | float | Decimal


@dataclass(frozen=True)
class Change:
    size: float  # relative to the result as written; 0 when the answer stays the same
    phrase: str = "the same answer"  # "149,901 instead of 167,638 (-11%)"


def compare(written: Result, other: Result, figures: Set[int]) -> Change:
    """The largest change of any figure, or the share of rows that come or go if that is larger.

    Rows are matched by the columns that are not figures, so their order does not count.
    """
    if len(written.columns) != len(other.columns):
        return Change(1.0, counted(other.row_count, "row"))
    before, after = _by_label(written.rows, figures), _by_label(other.rows, figures)
    changes = [*_changed_figures(written.columns, before, after, figures), _changed_rows(written, other, before, after)]
    largest = max(changes, key=lambda change: change.size)
    return largest if largest.size > NOISE else Change(0.0)


def figure(value: object) -> str:
    """A value as an analyst would write it."""
    if isinstance(value, bool) or not isinstance(value, Number):
        return "NULL" if value is None else one_line(value, 40)
    if not isfinite(value) or 0 < abs(float(value)) < 1:
        return f"{float(value):.4g}"
    return f"{value:,.2f}".removesuffix(".00")


def _by_label(rows: Sequence[Row], figures: Set[int]) -> dict[tuple[str, ...], list[Row]]:
    labelled = defaultdict(list)
    for row in rows:
        labelled[tuple(_label(value) for position, value in enumerate(row) if position not in figures)].append(row)
    return labelled


def _label(value: object) -> str:
    return f"{float(value):.12g}" if isinstance(value, float | Decimal) else "NULL" if value is None else str(value)


def _changed_figures(
    names: Sequence[str],
    before: dict[tuple[str, ...], list[Row]],
    after: dict[tuple[str, ...], list[Row]],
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
                    yield Change(size, f"{what}{figure(new)} instead of {figure(old)}{where}{note}")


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


def _changed_rows(
    written: Result, other: Result, before: dict[tuple[str, ...], list[Row]], after: dict[tuple[str, ...], list[Row]]
) -> Change:
    gone = sum(max(0, len(rows) - len(after.get(label, ()))) for label, rows in before.items())
    if written.truncated or other.truncated:  # the two may have kept different rows
        gone = max(0, written.row_count - other.row_count)
    come = other.row_count - written.row_count + gone
    size = max(gone, come) / max(1, written.row_count)
    if gone == come == written.row_count == 1:
        old, new = next(pair for pair in zip(written.rows[0], other.rows[0], strict=True) if pair[0] != pair[1])
        return Change(size, f"{figure(new)} instead of {figure(old)}")
    if gone == come:
        return Change(size, f"a change in {gone:,} of {counted(written.row_count, 'row')}")
    return Change(size, f"{counted(other.row_count, 'row')} instead of {written.row_count:,}")
