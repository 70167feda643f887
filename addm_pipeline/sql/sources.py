"""What each SELECT of a query reads from, as sqlglot's scopes resolve it."""

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

from addm_pipeline.catalog.tables import Catalog, Table
from addm_pipeline.sql.syntax import branches, cte_named_by, relations
from addm_pipeline.sql.trails import Source


class Sources:
    def __init__(self, tree: exp.Expr, catalog: Catalog) -> None:
        self._catalog = catalog
        self.selects = list(tree.find_all(exp.Select, bfs=False))
        self._scopes: dict[int, Scope] = {}
        self._by_alias: dict[int, dict[str, Source]] = {}
        for select in self.selects:
            if id(select) not in self._scopes:
                self._add_scopes(select)
            self._by_alias[id(select)] = {node.alias_or_name: self._source(select, node) for node in relations(select)}

    def of(self, select: exp.Select) -> list[Source]:
        return list(self._by_alias[id(select)].values())

    def named_by(self, reference: exp.Column) -> Source | None:
        """The source of a column, in its own SELECT or in one around it."""
        select = reference.parent_select
        while select:
            if source := self._by_alias.get(id(select), {}).get(reference.table):
                return source
            select = select.parent_select
        return None

    def ctes(self, select: exp.Select) -> list[exp.CTE]:
        """The CTEs that a SELECT can name, in the order in which they are defined."""
        scopes = self._scopes[id(select)].cte_sources.values()
        return [cte for scope in scopes if isinstance(scope, Scope) and (cte := _cte_of(scope))]

    def table_of(self, node: exp.Table) -> Table | None:
        """The source table that a name stands for. It may be in the query, or in an edited copy."""
        if cte_named_by(node) or node.find_ancestor(exp.Describe):
            return None
        return self._catalog.find(node.db, node.name, node.catalog)

    def _add_scopes(self, select: exp.Select) -> None:
        """From the outermost query around it: a statement such as SUMMARIZE has no scope of its own."""
        outermost: exp.Expr = select
        while above := outermost.find_ancestor(exp.Query):
            outermost = above
        for scope in traverse_scope(outermost):
            self._scopes.setdefault(id(scope.expression), scope)
        self._scopes.setdefault(id(select), Scope(select))

    def _source(self, select: exp.Select, node: exp.Expr) -> Source:
        if node.args.get("pivots"):
            return Source(select, node)
        if not isinstance(node, exp.Table):
            return Source(select, node, query=node.this if branches(node) else None)
        named = None if node.db else self._scopes[id(select)].cte_sources.get(node.name)
        if isinstance(named, Scope) and (cte := _cte_of(named)):
            return Source(select, node, query=cte.this)
        return Source(select, node, table=None if node.alias_column_names else self.table_of(node))


def _cte_of(scope: Scope) -> exp.CTE | None:
    return scope.expression.find_ancestor(exp.CTE)
