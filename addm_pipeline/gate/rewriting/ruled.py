"""A query under the project's rules."""

from collections.abc import Sequence

from sqlglot import exp

from addm_pipeline.config.rules import Rule
from addm_pipeline.gate.analysis.catalog import Column, Table
from addm_pipeline.gate.analysis.parsing import render
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.analysis.syntax import wrap_table
from addm_pipeline.gate.rewriting.calendar import apply_fiscal_year
from addm_pipeline.gate.rewriting.currency import apply_conversion
from addm_pipeline.gate.rewriting.paths import apply_join_path
from addm_pipeline.gate.rewriting.tables import Layer, layers_of
from addm_pipeline.gate.rewriting.zones import apply_time_zone
from addm_pipeline.gate.sandbox import Sandbox

# Each edits the query's own expressions, and leaves alone a query that has the edit already.
EDITS = {
    "join_path": apply_join_path,
    "fiscal_year_starts": apply_fiscal_year,
    "time_zone": apply_time_zone,
    "convert": apply_conversion,
}


class RuledQuery:
    """The checks see `query`, which has the edits. Rules about tables are added only as SQL is written, to every
    alternative and probe alike, so that the checks need not look through them."""

    def __init__(self, query: Query, question: str | None, read: list[Column], sandbox: Sandbox) -> None:
        self.written: list[Rule] = []  # the rules that changed the SQL
        for edit in EDITS.values():
            if edited := edit(query, question):
                query = Query(edited[0].tree, query.catalog)
                self.written += edited[1]
        self.query, self._sandbox = query, sandbox
        self._read = list(dict.fromkeys([*read, *query.columns]))
        self._layers: dict[Table, list[Layer]] = {}
        self.written += [rule for table in query.tables for layer in self._layers_of(table) for rule in layer.rules]

    def render(self, tree: exp.Expr, names: Sequence[str]) -> str:
        """The SQL of the query or of an edited copy, with the rules written in. Changes the tree."""
        for node in list(tree.find_all(exp.Table)):
            if table := self.query.table_of(node):
                for layer in self._layers_of(table):
                    wrap_table(node, layer.sql)
        return render(tree, names)

    def _layers_of(self, table: Table) -> list[Layer]:
        if table not in self._layers:
            self._layers[table] = layers_of(table, self.query, self._read, self._sandbox)
        return self._layers[table]
