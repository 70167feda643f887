"""Turns what our templates say in DuckDB's notation into what another engine runs, with the same result.

sqlglot translates most of it. Each pass here mends one thing that sqlglot leaves as it is, or gets wrong. A pass
changes nothing that is already valid in its dialects, since the user's own SQL is in the same tree.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.sql.portable import aggregates, constants, functions, names, selects
from addm_pipeline.sql.portable.target import Target, UnportableError

__all__ = ["UnportableError", "make_portable"]


@dataclass(frozen=True)
class Pass:
    run: Callable[[exp.Expr, Target], None]
    only: tuple[str, ...] = ()  # by default, every dialect
    spared: tuple[str, ...] = ()

    def is_for(self, dialect: str) -> bool:
        return dialect not in self.spared and (dialect in self.only or not self.only)


POSTGRES, TRINO = ("postgres",), ("trino", "presto", "athena")

# Names and types are resolved first, while each column still stands beside the table that it comes from.
PASSES = (
    Pass(names.name_subqueries),
    Pass(names.spell_as_stored),
    Pass(selects.list_star_columns),
    Pass(names.alias_inside_subqueries, only=("bigquery", "sqlite")),
    Pass(selects.union_by_position),
    Pass(constants.type_text_constants, only=TRINO),
    Pass(constants.add_days_as_intervals, only=TRINO),
    Pass(constants.cast_to_text, only=POSTGRES + TRINO),
    Pass(selects.filter_after_windows, spared=("snowflake", "bigquery", "databricks", "redshift", "teradata")),
    Pass(selects.compare_rows_by_column),
    Pass(aggregates.take_first_of_each_row),
    Pass(aggregates.interpolate_quantiles),
    Pass(aggregates.filter_windows_by_case, only=TRINO),
    Pass(aggregates.count_rows_as_text, spared=POSTGRES + TRINO),
    Pass(aggregates.list_least_values, only=POSTGRES + TRINO),
    Pass(aggregates.pick_from_ordered_array, only=POSTGRES),
    Pass(functions.guard_division),
    Pass(functions.truth_by_coalesce, only=(*TRINO, "snowflake")),
    Pass(functions.guard_try_cast, only=POSTGRES),
    Pass(functions.replace_every_match, only=TRINO),
    Pass(functions.ignore_case_in_pattern, only=POSTGRES + TRINO),
    Pass(functions.replace_missing_functions),
    Pass(functions.round_as_decimal, only=POSTGRES),
    Pass(names.quote_capitals, only=POSTGRES),
)


def make_portable(tree: exp.Expr, dialect: str, catalog: Catalog | None) -> exp.Expr:
    """Changes the tree. Without a catalog, no `*` over a table can be listed. Raises UnportableError."""
    holder = exp.Paren(this=tree)  # so that a pass can replace the root
    for step in PASSES:
        if step.is_for(dialect):
            step.run(holder, Target(dialect, catalog))
    portable: exp.Expr = holder.this.pop()
    return portable
