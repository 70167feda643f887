"""Translates a query clause by clause, and learns the types of its columns on the way."""

from collections.abc import Callable

from sqlglot import exp

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.sql import identifier
from addm_pipeline.sql.syntax import NOTATION
from addm_pipeline.sql.translation.expressions import Doubt, Expressions
from addm_pipeline.sql.translation.names import output_names
from addm_pipeline.sql.translation.scope import Columns, Relation, Scope
from addm_pipeline.sql.translation.typing_rules import ANY_CASE, column_type, unified
from addm_pipeline.sql.translation.values import DOUBTED, UNKNOWN, Value

CONDITIONS = ("where", "having", "qualify")
SAFE_CLAUSES = {
    *("with_", "expressions", "distinct", "from_", "joins", *CONDITIONS, "group", "windows", "order", "limit"),
    *("offset", "hint", "this", "expression", "by_name", "alias", "db", "catalog"),
}
GROUPINGS = (exp.Rollup, exp.Cube, exp.GroupingSets, exp.Tuple, exp.Paren)


class Translator:
    """Changes the trees that it is given: each expression becomes a node that holds DuckDB's SQL for it."""

    def __init__(self, dialect: str, catalog: Catalog) -> None:
        self.dialect, self.catalog = dialect, catalog
        self.doubts: list[Doubt] = []

    def query(self, node: exp.Expr, outer: Scope | None = None) -> Columns | None:
        """Gives the query's columns, where they are known."""
        scope = Scope(outer)
        expressions = Expressions(self.dialect, scope, self.doubts, lambda inner: self._subquery(inner, scope))
        for cte in node.args["with_"].expressions if node.args.get("with_") else []:
            self._cte(cte, scope)
        if isinstance(node, exp.Select):
            columns = self._select(node, expressions)
        elif isinstance(node, exp.Values):
            return self._values(node, expressions)
        else:
            columns = self._combined(node, expressions) if isinstance(node, exp.SetOperation) else None
            if isinstance(node, exp.Subquery):
                columns = self.query(node.this, scope)
            scope.relations = [Relation("", columns)]
        self._order(node, expressions)
        self._other_clauses(node, expressions)
        return columns

    def _subquery(self, node: exp.Expr, scope: Scope) -> tuple[str, Columns]:
        query = node.unnest().copy() if isinstance(node, exp.Subquery) and node.is_wrapper else node.copy()
        columns = self.query(query, scope)
        return query.sql(NOTATION, copy=False, comments=False), columns or [("", DOUBTED)]

    def _cte(self, cte: exp.CTE, scope: Scope) -> None:
        name = cte.alias.lower()
        if isinstance(cte.this, exp.Union) and cte.parent and cte.parent.args.get("recursive"):
            anchor = Translator(self.dialect, self.catalog).query(cte.this.this.copy(), scope)
            scope.ctes[name] = _renamed(anchor, cte)
        scope.ctes[name] = _renamed(self.query(cte.this, scope), cte)

    def _combined(self, node: exp.SetOperation, expressions: Expressions) -> Columns | None:
        is_regrouped = isinstance(node, exp.Intersect) and isinstance(node.this, exp.Union | exp.Except)
        if is_regrouped and self.dialect == "sqlite":  # which takes them from left to right
            expressions.doubt(node.expression, "INTERSECT after UNION or EXCEPT")
        left, right = self.query(node.this, expressions.scope), self.query(node.expression, expressions.scope)
        if left is None or right is None or node.args.get("by_name"):
            return left
        columns = []
        for (name, first), (_, second) in zip(left, right, strict=False):
            values = [Value("", first), Value("", second)]
            common = unified(values, self.dialect)
            if first != second and DOUBTED not in (first, second) and (not common or common[0] != values):
                expressions.doubt(node, f"{node.key.upper()} of {first.kind} and {second.kind} in {name}")
            columns.append((name, common[1] if common else first if first == second else DOUBTED))
        return columns

    def _values(self, node: exp.Values, expressions: Expressions) -> Columns:
        columns = []
        for position, cells in enumerate(zip(*(row.expressions for row in node.expressions), strict=False)):
            values = list(map(expressions.value, cells))
            if not (common := unified(values, self.dialect)):
                expressions.doubt(node, "VALUES of mixed types")
            for cell, value in zip(cells, common[0] if common else values, strict=True):
                _put(cell, value)
            columns.append((f"col{position}", common[1] if common else DOUBTED))
        return columns

    def _select(self, select: exp.Select, expressions: Expressions) -> Columns | None:
        scope = expressions.scope
        if source := select.args.get("from_"):
            self._relation(source.this, expressions)
        self._joins(select, expressions)
        if select.args.get("laterals"):
            scope.relations.append(Relation("", None))
        determined = _determined_by_group(select, scope)
        columns = self._outputs(select, expressions)
        for clause in CONDITIONS:
            scope.clause = clause
            if holder := select.args.get(clause):
                _put(holder.this, expressions.condition(holder.this))
        if group := select.args.get("group"):
            scope.clause = "group"
            _group(group, expressions.value)
            group.set("expressions", [*group.expressions, *determined])
        scope.clause = "windows"
        for window in select.args.get("windows") or []:
            window.replace(expressions.window(window))
        if (distinct := select.args.get("distinct")) and distinct.args.get("on"):
            for key in list(distinct.args["on"].expressions):
                _sort_key(key, expressions)
        return columns

    def _joins(self, holder: exp.Expr, expressions: Expressions) -> None:
        for join in holder.args.get("joins") or []:
            self._relation(join.this, expressions)
            if join.method not in ("", "NATURAL"):
                expressions.doubt(join, f"{join.method} JOIN")
            if condition := join.args.get("on"):
                _put(condition, expressions.condition(condition))

    def _relation(self, node: exp.Expr, expressions: Expressions) -> None:
        scope, name = expressions.scope, node.alias_or_name.lower()
        inner = node.this if isinstance(node, exp.Subquery | exp.Lateral) else node
        if isinstance(node, exp.Subquery) and isinstance(inner, exp.Table) and not node.alias:  # joins in brackets
            self._relation(inner, expressions)
            self._joins(node, expressions)
            return
        if isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier):
            relation = self._table(node, scope)
        elif isinstance(inner, exp.Query | exp.Values):
            sees_siblings = isinstance(node, exp.Lateral)
            relation = Relation(
                name, self.query(inner, scope if sees_siblings else Scope(scope.outer, ctes=scope.ctes))
            )
        else:
            expressions.doubt(node)
            node.replace(expressions.rebuilt(node))
            scope.relations.append(Relation(name, None))
            return
        relation.name, relation.columns = name, _renamed(relation.columns, node)
        scope.relations.append(relation)
        if node.args.get("sample") or node.args.get("when") or node.args.get("version"):
            self._other_clauses(node, expressions)
            relation.columns = None
        self._joins(node, expressions)

    def _table(self, node: exp.Table, scope: Scope) -> Relation:
        if not node.db and (cte := scope.cte(node.name.lower())):
            return cte
        table = self.catalog.find(node.db, node.name)
        stored = self.catalog.column_types(node.db, node.name)
        columns = [(name.lower(), column_type(type_, self.dialect)) for name, type_ in stored.items()]
        texts = [identifier(name) for name, type_ in stored.items() if type_ == "VARCHAR"]
        if self.dialect == "mysql" and texts:
            collated = ", ".join(f"{name} {ANY_CASE} AS {name}" for name in texts)
            path = ".".join(part.sql(NOTATION) for part in node.parts)
            node.set("alias", node.args.get("alias") or exp.TableAlias(this=node.this.copy()))
            node.set("this", exp.Var(this=f"(SELECT * REPLACE ({collated}) FROM {path})"))
            node.set("db", None)
        key = [name.lower() for name in table.keys.primary_key] if table else []
        return Relation("", columns or None, key)

    def _outputs(self, select: exp.Select, expressions: Expressions) -> Columns | None:
        columns: Columns = []
        is_known = True
        for output, name in zip(list(select.expressions), output_names(select, self.dialect), strict=True):
            if isinstance(output, exp.Star) or (isinstance(output, exp.Column) and output.is_star):
                starred = _starred(output, select, expressions)
                columns, is_known = columns + (starred or []), is_known and starred is not None
                continue
            node = output.unalias()
            value = expressions.value(node)
            if self.dialect == "mysql" and value.kind == "ratio":  # MySQL keeps more digits until a value is given
                value = Value(f"round({value.as_decimal().sql}, {value.type.scale})", value.type)
            columns.append((name.lower(), value.type))
            is_same_column = isinstance(node, exp.Column) and node.name.lower() == name.lower()
            if not is_same_column:
                expressions.scope.aliases[name.lower()] = value
            if not is_same_column or isinstance(output, exp.Alias) or value.constant is not None:
                output.replace(exp.Var(this=f"{value.sql} AS {identifier(name)}"))
        return columns if is_known else None

    def _order(self, query: exp.Expr, expressions: Expressions) -> None:
        expressions.scope.clause = "order"
        for ordered in query.args["order"].expressions if query.args.get("order") else []:
            _sort_key(ordered.this, expressions)

    def _other_clauses(self, node: exp.Expr, expressions: Expressions) -> None:
        for clause, parts in list(node.args.items()):
            for part in parts if isinstance(parts, list) else [parts]:
                is_plain = clause in SAFE_CLAUSES and not (clause == "limit" and _has_options(part))
                if isinstance(part, exp.Expr) and not is_plain:
                    expressions.doubt(part)
                    part.replace(expressions.rebuilt(part))


def _put(node: exp.Expr, value: Value) -> None:
    node.replace(exp.Var(this=value.sql))


def _has_options(limit: exp.Expr | None) -> bool:
    options = limit.args.get("limit_options") if limit else None
    return bool(options and (options.args.get("percent") or options.args.get("with_ties")))


def _sort_key(key: exp.Expr, expressions: Expressions) -> None:
    """A bare name or a position means the same on every engine."""
    if not isinstance(key, exp.Column | exp.Literal | exp.Var):
        _put(key, expressions.value(key))


def _group(holder: exp.Expr, value_of: Callable[[exp.Expr], Value]) -> None:
    for key in list(holder.iter_expressions()):
        if isinstance(key, exp.Rollup | exp.Cube) and not key.expressions:  # GROUP BY a, b WITH ROLLUP
            key.pop()
            key.set("expressions", holder.expressions)
            holder.set("expressions", [key])
        elif isinstance(key, GROUPINGS):
            _group(key, value_of)
        elif not key.is_int:
            _put(key, value_of(key))


def _determined_by_group(select: exp.Select, scope: Scope) -> list[exp.Expr]:
    """The other columns of a table whose key is grouped by. DuckDB wants them in the GROUP BY too."""
    keys = select.args["group"].expressions if select.args.get("group") else []
    outputs = {str(position): output.unalias() for position, output in enumerate(select.expressions, 1)}
    keys = [outputs.get(key.name, key) if key.is_int else key for key in keys]
    columns = [key for key in keys if isinstance(key, exp.Column)]
    determined: list[exp.Expr] = []
    for relation in scope.relations:
        grouped = {column.name.lower() for column in columns if scope.holder(column) is relation}
        if relation.key and grouped.issuperset(relation.key) and not select.args["group"].find(exp.Rollup, exp.Cube):
            named = {column.name.lower() for column in select.find_all(exp.Column)}
            others = [name for name, _ in relation.columns or [] if name in named or select.is_star]
            determined += [exp.column(name, relation.name, quoted=True) for name in others if name not in grouped]
    return determined


def _starred(output: exp.Expr, select: exp.Select, expressions: Expressions) -> Columns | None:
    star = output.this if isinstance(output, exp.Column) else output
    relations = [
        relation for relation in expressions.scope.relations if output.text("table").lower() in ("", relation.name)
    ]
    changed = {}
    for alias in star.args.get("replace") or []:
        value = expressions.value(alias.this)
        changed[alias.alias.lower()] = value.type
        _put(alias.this, value)
    if star.args.get("rename") or star.args.get("ilike"):
        expressions.doubt(star)
        return None
    joins = select.args.get("joins") or []
    shared = {name.name.lower() for join in joins for name in join.args.get("using") or []}
    is_natural = any(join.method == "NATURAL" for join in joins)
    left_out = {column.name.lower() for column in star.args.get("except_") or []}
    columns: Columns = []
    for relation in relations:
        if relation.columns is None:
            return None
        merged = {name for name, _ in columns if is_natural or name in shared}
        columns += [
            (name, changed.get(name, type_)) for name, type_ in relation.columns if name not in left_out | merged
        ]
    return columns


def _renamed(columns: Columns | None, holder: exp.Expr) -> Columns | None:
    """Under the names of `AS t(a, b)`."""
    names = [name.lower() for name in holder.alias_column_names]
    if columns is None:
        return None
    types = [type_ for _, type_ in columns] + [UNKNOWN] * len(names)
    return [*zip(names, types, strict=False), *columns[len(names) :]]
