"""Results as people read them."""

from collections.abc import Iterable
from decimal import Decimal

from addm_pipeline.common.text import counted, markdown_table, one_line
from addm_pipeline.common.values import as_text
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.findings import Alternative, Finding

ROWS_SHOWN = 40
ROWS_INLINE, COLUMNS_INLINE, CELL_INLINE = 6, 3, 30


def cell(value: object, places: int | None = None) -> str:
    """Whole numbers get no separators, as they are often years or ids. Floats are rounded for reading."""
    match value:
        case None:
            return "NULL"
        case Decimal():
            return f"{value:,f}"
        case float() if _is_ordinary(value):
            return f"{value:,.{_places([value]) if places is None else places}f}"
        case float():
            return f"{value:.4g}"
        case list() | tuple():
            return f"[{', '.join(map(cell, value))}]"
        case dict():
            return "{" + ", ".join(f"{as_text(key)}: {cell(item)}" for key, item in value.items()) + "}"
    return as_text(value)


def _is_ordinary(value: float) -> bool:
    return value == 0 or 0.01 <= abs(value) < 1e15


def _places(column: Iterable[object]) -> int:
    """0 for whole numbers; else two to four decimals, as the column's floats need."""
    floats = [value for value in column if isinstance(value, float) and _is_ordinary(value)]
    digits = (f"{value:.{4 if abs(value) < 1000 else 2}f}".partition(".")[2].rstrip("0") for value in floats)
    places = max(map(len, digits), default=0)
    return places and max(places, 2)


def table(result: Result) -> str:
    shown = result.rows[:ROWS_SHOWN]
    places = [_places(column) for column in zip(*shown, strict=True)]
    text = markdown_table(result.columns, (list(map(cell, row, places)) for row in shown))
    if not result.row_count:
        return f"{text}\n\nNo rows."
    if result.row_count == len(shown):
        return text
    kept = f" The answer holds the first {len(result.rows):,} (limits.max_rows)." if result.truncated else ""
    return f"{text}\n\nShowing {len(shown):,} of {counted(result.row_count, 'row')}.{kept}"


def problem(finding: Finding) -> str:
    """The message without its last sentence, where that only sizes the alternative which is listed next."""
    sized = [f" {other.label}: {other.effect}." for other in finding.alternatives[:1]]
    return finding.message.removesuffix("".join(sized))


def grounds(finding: Finding) -> str:
    """What follows an assumption. Beside its alternatives, a convention with no figure would only repeat it."""
    text = problem(finding)
    has_figure = any(word[:1].isdigit() for word in text.split())
    return text if has_figure or finding.nature == "error" or not finding.alternatives else ""


def outcome(other: Alternative) -> str:
    """How the answer moves; or, for a reading of another shape, its first rows, as `EUR 1,200.50; GBP 300.00`."""
    if other.relative_change is not None or len(other.columns) > COLUMNS_INLINE:
        return other.effect
    rows = [[one_line(cell(value), CELL_INLINE) for value in row] for row in other.rows[:ROWS_INLINE]]
    return "; ".join(map(" ".join, rows)) + "; …" * (len(other.rows) > ROWS_INLINE)
