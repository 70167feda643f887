"""Results as people read them."""

from datetime import date, time
from decimal import Decimal
from math import isfinite

from addm_pipeline.common.text import counted, markdown_table, one_line
from addm_pipeline.gate.findings import Alternative
from addm_pipeline.gate.result import Result

ROWS_SHOWN = 40
ROWS_INLINE, COLUMNS_INLINE, CELL_INLINE = 6, 3, 30


def cell(value: object) -> str:
    """Whole numbers get no separators, as they are often years or ids."""
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).lower()
        case Decimal():
            return f"{value:,f}"
        case float() if isfinite(value) and 1 <= abs(value) < 1e15:
            return f"{float(f'{value:.14g}'):,.{4 if abs(value) < 1000 else 2}f}".rstrip("0").removesuffix(".")
        case float():
            return f"{value:.4g}"
        case list() | tuple():
            return f"[{', '.join(map(cell, value))}]"
        case dict():
            return "{" + ", ".join(f"{key}: {cell(item)}" for key, item in value.items()) + "}"
        case date() | time():
            return str(value)
    return str(value)


def table(result: Result) -> str:
    shown = result.rows[:ROWS_SHOWN]
    text = markdown_table(result.columns, ([cell(value) for value in row] for row in shown))
    if not result.row_count:
        return f"{text}\n\nNo rows."
    if result.row_count == len(shown):
        return text
    kept = f" The answer holds the first {len(result.rows):,} (limits.max_rows)." if result.truncated else ""
    return f"{text}\n\nShowing {len(shown):,} of {counted(result.row_count, 'row')}.{kept}"


def outcome(result: Result | Alternative) -> str:
    """A small result on one line, such as `EUR: 1,200.50; GBP: 300.00`, or nothing for a large one."""
    if not result.rows:
        return "no rows"
    if len(result.rows) > ROWS_INLINE or len(result.columns) > COLUMNS_INLINE:
        return ""
    rows = [[one_line(cell(value), CELL_INLINE) for value in row] for row in result.rows]
    return "; ".join(f"{first}: {', '.join(rest)}" if rest else first for first, *rest in rows)
