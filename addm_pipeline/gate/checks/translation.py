"""A part of SQL in another dialect may behave otherwise here than on its own engine.

Before: SELECT soundex(name) FROM customers  -- with --dialect snowflake
After:  SELECT upper(name) FROM customers  -- only constructs that are known to mean the same
"""

from collections.abc import Sequence

from addm_pipeline.catalog.nodes import table_node
from addm_pipeline.common.text import first_few
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind
from addm_pipeline.sql.translation import Doubt

KIND = Kind(
    "translation",
    dimension=None,
    nature="convention",
    finds="A construct of [another dialect](dialects.md) whose translation is not known to give its engine's result, "
    "such as `to_char(amount, 'FM999.00')`. Also names in backticks, where no dialect is given.",
    spares="What is translated with its engine's meaning, such as the division of integers.",
)

MOST_NAMED = 5


def of_doubts(doubts: Sequence[Doubt], dialect: str, tables: Sequence[str]) -> Finding | None:
    if not doubts:
        return None
    constructs = first_few(list(dict.fromkeys(doubt.construct for doubt in doubts)), MOST_NAMED)
    return KIND.finding(
        _target(tables),
        f"The query ran on DuckDB, where {constructs} may give another result than on {dialect}.",
        UNDECLARED,
        question=f"Go on with a result that may differ from that of {dialect}?",
        fix=f"Compare that part with its result on {dialect}, or write it another way.",
        line=doubts[0].line,
    )


def of_backticks(tables: Sequence[str]) -> Finding:
    return KIND.finding(
        _target(tables),
        "Names in backticks look like BigQuery, Databricks or MySQL, but the query was run as DuckDB's SQL.",
        UNDECLARED,
        question="Go on with DuckDB's meaning of the query?",
        fix="Give the dialect: --dialect bigquery, say, or behavior.dialect in addm.yaml.",
    )


def _target(tables: Sequence[str]) -> str:
    return table_node(tables[0]) if tables else "query"
