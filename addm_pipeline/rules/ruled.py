"""A query under the project's rules."""

from collections.abc import Sequence

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.config.rules import Rule
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.rules.calendar import apply_fiscal_year
from addm_pipeline.rules.currency import apply_conversion
from addm_pipeline.rules.paths import apply_join_path
from addm_pipeline.rules.tables import Layer, layers_of
from addm_pipeline.rules.zones import apply_time_zone
from addm_pipeline.sql.parsing import parse_as_written, render
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import DIALECT, relations, wrap_table

# By kind of rule. Each edits the query's own expressions, and leaves alone a query that has the edit already.
EDITS = {
    "join_path": apply_join_path,
    "fiscal_year_starts": apply_fiscal_year,
    "time_zone": apply_time_zone,
    "convert": apply_conversion,
}


class RuledQuery:
    """The checks see `query`, which has the edits.

    Rules about tables are added only as SQL is written, to every alternative and probe alike, so that the checks
    need not look through them.
    """

    def __init__(self, query: Query, question: str | None, read: list[Column], sandbox: Sandbox) -> None:
        self.written: list[Rule] = []  # the rules that change the SQL
        for edit in EDITS.values():
            if edited := edit(query, question):
                query = Query(edited[0].tree, query.catalog)
                self.written += edited[1]
        self.query, self._sandbox, self._is_edited = query, sandbox, bool(self.written)
        self._read = list(dict.fromkeys([*read, *query.columns]))
        self._layers: dict[Table, list[Layer]] = {}
        self.written += [rule for table in query.tables for layer in self._layers_of(table) for rule in layer.rules]

    def write(self, sql: str, names: Sequence[str]) -> str:
        """The SQL to run. Where only tables change, the rest of the user's text stays exactly as it is."""
        tree = parse_as_written(sql)
        found = [(node, table) for node in tree.find_all(exp.Table) if (table := self.query.table_of(node))]
        scanned = [node for node in self.query.tree.find_all(exp.Table) if self.query.table_of(node)]
        is_plain = len(found) == len(scanned) and not any(column.db for column in tree.find_all(exp.Column))
        if self._is_edited or not is_plain:
            return self.render(self.query.tree.copy(), names)
        for node, table in sorted(found, key=lambda pair: -pair[0].this.meta["start"]):
            if self._layers_of(table):
                start, name, end = node.parts[0].meta["start"], node.this.meta["start"], node.this.meta["end"] + 1
                alias = "" if node.alias or isinstance(node.parent, exp.Summarize) else f" AS {sql[name:end]}"
                sql = f"{sql[:start]}({self._rows_of(node)}){alias}{sql[end:]}"
        return sql

    def _rows_of(self, node: exp.Table) -> str:
        """The SELECT that stands in a table's place."""
        name = node.copy()
        alone = exp.select("*").from_(exp.Table(this=name.this, db=name.args.get("db")))
        self._with_layers(alone)
        return str(relations(alone)[0].this.sql(DIALECT))

    def render(self, tree: exp.Expr, names: Sequence[str]) -> str:
        """The SQL of the query or of an edited copy, with the rules written in. Changes the tree."""
        return render(self._with_layers(tree), names)

    def _with_layers(self, tree: exp.Expr) -> exp.Expr:
        for node in list(tree.find_all(exp.Table)):
            if table := self.query.table_of(node):
                for layer in self._layers_of(table):
                    wrap_table(node, layer.sql)
        return tree

    def _layers_of(self, table: Table) -> list[Layer]:
        if table not in self._layers:
            self._layers[table] = layers_of(table, self.query, self._read, self._sandbox)
        return self._layers[table]
