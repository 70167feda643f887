"""Whether a table's repeated rows are mistakes."""

from collections.abc import Sequence
from typing import Literal

from addm_pipeline.catalog.tables import Table
from addm_pipeline.common.sql import identifier
from addm_pipeline.rules.kinds.key import KeyRule
from addm_pipeline.rules.rule import Reading, RowRule, Run
from addm_pipeline.rules.values import select_list
from addm_pipeline.sql.query import Query

SOURCE_FILE = "_source_file"


class DuplicatesRule(RowRule):
    """Counts repeated rows once (`drop`), or says that they are real (`keep`).

    FROM payments  ->  FROM (SELECT DISTINCT * FROM payments) AS payments
    """

    kind = "duplicates"
    example = "{table: payments, duplicates: drop}"
    dimension = "structural.relations"
    settles = lowers = ("duplicates",)

    duplicates: Literal["drop", "keep"]

    @property
    def drops_repeats(self) -> bool:
        return self.duplicates == "drop"

    def sentence(self) -> str:
        return f"Repeated rows of {self.table} {'count once' if self.drops_repeats else 'all count'}."

    @classmethod
    def read_rows(cls, table: Table, query: Query, run: Run) -> list[Reading]:
        rule, key_rule = table.rule(cls), table.rule(KeyRule)
        if not rule or not rule.drops_repeats:
            return []
        return [Reading(without_repeats(table, key_rule.key if key_rule else ()), [rule])]


def without_repeats(table: Table, key: Sequence[str] = ()) -> str:
    """Each record once; with a key, the last record of each key."""
    if key:
        return _last_of_each_key(table, key)
    if source_file := table.column(SOURCE_FILE):  # a record that two files repeat is still one record
        outputs = select_list(table, {source_file: f"min({source_file.sql})"})
        others = ", ".join(column.sql for column in table.columns.values() if column is not source_file)
        return f"SELECT {outputs} FROM $rows GROUP BY {others}"
    return "SELECT DISTINCT * FROM $rows"


def _last_of_each_key(table: Table, key: Sequence[str]) -> str:
    names = [column.sql if (column := table.column(name)) else identifier(name) for name in key]
    numbered = "SELECT *, row_number() OVER () AS _position FROM $rows"
    marked = f"SELECT *, max(_position) OVER (PARTITION BY {', '.join(names)}) AS _last FROM ({numbered}) AS numbered"
    has_no_key = " OR ".join(f"{name} IS NULL" for name in names)
    return f"SELECT {select_list(table, {})} FROM ({marked}) AS marked WHERE _position = _last OR {has_no_key}"
