"""The rows of a table that count, unless a query asks for others."""

from collections.abc import Iterator

from pydantic import field_validator
from sqlglot import exp

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.text import counted
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.rules.evidence import Contradicted, Evidence
from addm_pipeline.rules.rule import Reading, RowRule, Run
from addm_pipeline.rules.values import with_rows
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import NOTATION, build


class DefaultFilterRule(RowRule):
    """Keeps only the rows that meet a SQL condition.

    FROM orders  ->  FROM (SELECT * FROM orders WHERE status <> 'cancelled') AS orders
    """

    kind = "default_filter"
    example = """{table: orders, default_filter: "status <> 'cancelled'"}"""
    dimension = "computational.filters"
    settles = ("excluded_status", "total_rows")

    default_filter: str

    @field_validator("default_filter")
    @classmethod
    def _is_not_blank(cls, condition: str) -> str:
        if not condition.strip():
            raise ValueError("A default_filter is a SQL condition, such as status <> 'cancelled'.")
        return condition

    @property
    def keeps_every_row(self) -> bool:
        return self.default_filter.strip().lower() == "true"

    def sentence(self) -> str:
        if self.keeps_every_row:
            return f"Every row of {self.table} counts."
        return f"Only the rows of {self.table} where {self.default_filter} count."

    def test(self, data: Evidence) -> None:
        table = data.table(self.table)
        trial = data.try_filter(table, self.default_filter, self._doubtful_rows(data))
        if table.row_count and not trial.kept:
            raise Contradicted(f"It leaves none of the {counted(table.row_count, 'row')} of {table.name}.")

    def filters_out(self, data: Evidence) -> list[str]:
        table, row_sets = data.table(self.table), self._doubtful_rows(data)
        trial = data.try_filter(table, self.default_filter, row_sets)
        dealt_with = []
        for rows, kept in zip(row_sets, trial.kept_of, strict=True):
            # Totals must all go. Of several statuses, the user may well mean to keep some.
            is_named = any(name.casefold() in self.default_filter.casefold() for name in rows.columns)
            chooses_statuses = rows != data.profile(table).total_rows and is_named and kept < rows.count
            if self.keeps_every_row or not kept or chooses_statuses:
                dealt_with.append(rows.condition)
        return dealt_with

    def _doubtful_rows(self, data: Evidence) -> list[RowSet]:
        profile = data.profile(data.table(self.table))
        return [rows for rows in (profile.total_rows, *profile.inactive_rows) if rows]

    @classmethod
    def read_rows(cls, table: Table, query: Query, run: Run) -> list[Reading]:
        readings = []
        for rule in reversed(table.rules_of(cls)):
            condition = exp.condition(rule.default_filter, dialect=NOTATION)
            named = [table.column(node.name) for node in condition.find_all(exp.Column)]
            columns = tuple(dict.fromkeys(column for column in named if column))
            if condition != exp.true() and not _asks_for_excluded_rows(query, columns, condition, run):
                readings.append(Reading(with_rows(condition.sql(NOTATION, comments=False)), [rule], columns))
        return readings


def _asks_for_excluded_rows(query: Query, columns: tuple[Column, ...], condition: exp.Expr, run: Run) -> bool:
    """A default gives way to a query that names a value which it would filter out."""
    unqualified = condition.transform(lambda node: exp.Column(this=node.this) if isinstance(node, exp.Column) else node)
    for column in columns:
        wanted = [exp.Tuple(expressions=[value.copy()]) for value in _wanted_values(query, column)]
        if not wanted:
            continue
        # The filter's other columns are unknown, so it excludes a value only when it is false whatever they hold.
        outputs = [
            f"CAST({'_value' if other is column else 'NULL'} AS {other.source.type}) AS {other.sql}"
            for other in columns
        ]
        rows = f"SELECT {', '.join(outputs)} FROM (VALUES (NULL)) AS wanted (_value)"
        excluded = build(f"SELECT count(*) FROM ({rows}) AS tried WHERE NOT ($condition)", condition=unqualified)
        next(excluded.args["from_"].find_all(exp.Values)).set("expressions", wanted)
        try:
            if run(excluded).rows[0][0]:
                return True
        except QueryError:
            continue
    return False


def _wanted_values(query: Query, column: Column) -> Iterator[exp.Expr]:
    for use in query.uses_of(column):
        _, test = use.trail.first_use(exp.Lower, exp.Trim)
        if use.trail.passes(exp.Not):
            continue
        if isinstance(test, exp.EQ | exp.In | exp.Is | exp.NullSafeEQ):
            yield from (node for node in test.iter_expressions() if isinstance(node, exp.Literal | exp.Boolean))
        elif isinstance(test, exp.Where | exp.Connector | exp.If | exp.CountIf) and column.source.type == "BOOLEAN":
            yield exp.true()
