"""A query under the project's rules."""

from collections.abc import Sequence

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import Session
from addm_pipeline.engines.result import Result
from addm_pipeline.rules.kinds import RULE_KINDS
from addm_pipeline.rules.kinds.currency import CurrencyRule
from addm_pipeline.rules.rule import QueryRule, Reading, RowRule, Rule, ValueRule
from addm_pipeline.rules.values import with_values
from addm_pipeline.sql.parsing import parse_as_written
from addm_pipeline.sql.portable import UnportableError
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.rendering import render
from addm_pipeline.sql.syntax import relations, wrap_table

QUERY_KINDS = [kind for kind in RULE_KINDS if issubclass(kind, QueryRule)]
ROW_KINDS = [kind for kind in RULE_KINDS if issubclass(kind, RowRule)]
VALUE_KINDS = [kind for kind in RULE_KINDS if issubclass(kind, ValueRule)]


def informing_rules(columns: Sequence[Column]) -> list[Rule]:
    """The rules that an answer about these columns rests on, though they may change no SQL."""
    kinds = [kind for kind in RULE_KINDS if kind.informs_answers]
    rules = [rule for column in columns for kind in kinds if (rule := column.rule(kind))]
    for column in columns:
        if column.default_currency and (currency := column.table.catalog.rule(CurrencyRule)):
            rules.append(currency)
    return rules


class RuledQuery:
    """The checks see `query`, which has the edits.

    Rules about tables are added only as SQL is written, to every alternative and probe alike, so that the checks
    need not look through them.
    """

    def __init__(self, query: Query, read: list[Column], session: Session | None) -> None:
        """`session` is needed only for a query with conditions, which a default filter may give way to."""
        self.written: list[Rule] = []  # the rules that change the SQL
        for kind in QUERY_KINDS:
            if edit := kind.rewrite(query):
                query = query.with_tree(edit.draft.tree)
                self.written += edit.rules
        self.query, self._session, self._is_edited = query, session, bool(self.written)
        self._read = list(dict.fromkeys([*read, *query.columns]))
        self._layers: dict[Table, list[Reading]] = {}
        self.written += [rule for table in query.tables for layer in self._layers_of(table) for rule in layer.rules]

    def write(self, sql: str, names: Sequence[str]) -> str:
        """The SQL to run. Where only tables change, the rest of the user's text stays exactly as it is."""
        tree = parse_as_written(sql, self.query.dialect)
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
        alone = exp.select("*").from_(
            exp.Table(this=name.this, db=name.args.get("db"), catalog=name.args.get("catalog"))
        )
        self._with_layers(alone)
        return render(relations(alone)[0].this.pop(), self.query.dialect, catalog=self.query.catalog)

    def render(self, tree: exp.Expr, names: Sequence[str]) -> str:
        """The SQL of the query or of an edited copy, with the rules written in. Changes the tree."""
        try:
            return render(self._with_layers(tree), self.query.dialect, names, self.query.catalog)
        except UnportableError as error:
            raise QueryError(str(error)) from None

    def _with_layers(self, tree: exp.Expr) -> exp.Expr:
        for node in list(tree.find_all(exp.Table)):
            if table := self.query.table_of(node):
                for layer in self._layers_of(table):
                    wrap_table(node, layer.sql)
        return tree

    def _layers_of(self, table: Table) -> list[Reading]:
        """The subqueries in a table's place, outermost first: rules about rows see the values as rules read them."""
        if table not in self._layers:
            layers = [layer for kind in ROW_KINDS for layer in kind.read_rows(table, self.query, self._run)][::-1]
            columns = [column for column in self._read if column.table is table]
            columns += [column for layer in layers for column in layer.columns]
            if values := self._read_values(list(dict.fromkeys(columns))):
                layers.append(values)
            self._layers[table] = layers
        return self._layers[table]

    def _read_values(self, columns: list[Column]) -> Reading | None:
        values: dict[Column, str] = {}
        rules = []
        for column in columns:
            for kind in VALUE_KINDS if column.rules else ():
                if reading := kind.read_value(values.get(column, column.sql), column, self.query):
                    values[column] = reading.sql
                    rules += reading.rules
        return Reading(with_values(values), rules) if values else None

    def _run(self, tree: exp.Expr) -> Result:
        assert self._session
        return self._session.run(render(tree.copy(), self._session.dialect, catalog=self.query.catalog))
