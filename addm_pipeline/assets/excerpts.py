"""What an asset's page shows besides the first rows of its main table: the rows that a person goes there to read."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from addm_pipeline.common.text import markdown_table, one_line, printable

MOST_ROWS = 50
WIDEST_CELL = 400
WIDEST_LINE = 110  # Dagster does not wrap fenced text
Rows = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Excerpt:
    name: str
    sql: str  # over the asset's own meta tables, by their bare names
    render: Callable[[str, Sequence[str], Rows], dict[str, str]]  # from its name, header and rows, to named Markdown


def _as_table(name: str, header: Sequence[str], rows: Rows) -> dict[str, str]:
    filled = [["" if cell is None else cell for cell in row] for row in rows]
    return {name: markdown_table(header, filled, WIDEST_CELL)}


def _as_documents(name: str, header: Sequence[str], rows: Rows) -> dict[str, str]:
    """Each text whole, under its own name. A fence keeps users' links and images from being followed."""
    documents = {}
    for title, text in rows:
        longest_run = max(map(len, re.findall("`+", text)), default=0)
        fence = "`" * max(3, longest_run + 1)
        lines = [textwrap.fill(line, WIDEST_LINE, break_on_hyphens=False) for line in printable(text).splitlines()]
        documents[f"{name} {one_line(title)}"] = "\n".join([f"{fence}text", *lines, fence])
    return documents


# A line's text is left out: Dagster's history would keep it after its source had excluded a column.
REJECTED_LINES = "SELECT path, line, reason FROM rejected_lines WHERE is_data ORDER BY path, line"
LATEST_QUERIES = f"""
SELECT strftime(executed_at, '%Y-%m-%d %H:%M') AS "when (UTC)", user_id AS "user", action, question, sql, found, assumed
FROM (FROM executions ORDER BY executed_at DESC LIMIT {MOST_ROWS}) AS latest,
LATERAL (SELECT string_agg(message, ' ' ORDER BY finding_id) AS found
         FROM findings WHERE findings.execution_id = latest.execution_id),
LATERAL (SELECT string_agg(assumption, ' ' ORDER BY assumption_id) AS assumed
         FROM assumptions WHERE assumptions.execution_id = latest.execution_id)
ORDER BY executed_at DESC"""
LATEST_FEEDBACK = """
SELECT strftime(timestamp, '%Y-%m-%d %H:%M') AS "when (UTC)", user_id AS "user", feedback_type, correction, execution_id
FROM feedback ORDER BY timestamp DESC"""

EXCERPTS: dict[str, tuple[Excerpt, ...]] = {
    "source_tables": (Excerpt("rejected lines", REJECTED_LINES, _as_table),),
    "rendered_prompts": (Excerpt("prompt", "SELECT policy_id, prompt FROM prompts ORDER BY 1", _as_documents),),
    "assumption_log": (
        Excerpt("latest queries", LATEST_QUERIES, _as_table),
        Excerpt("latest feedback", LATEST_FEEDBACK, _as_table),
    ),
}
