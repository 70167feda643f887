"""SQL text to a tree in one plain form, in which every column names its table."""

from itertools import count
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import OptimizeError
from sqlglot.optimizer.qualify import qualify

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.sql.shorthand import spell_out
from addm_pipeline.sql.syntax import branches, conjuncts, cte_named_by, fold, has_aggregate

MAX_NODES = 50_000
WRITTEN = "written"  # marks the nodes that the query itself has
JOINED_BY = "joined_by"  # marks a join that was written with USING or NATURAL, since each gets an ON


def parse_as_written(sql: str, dialect: str) -> exp.Expr:
    statements = sqlglot.parse(sql, read=dialect)
    tree = next((found for found in statements if found and not isinstance(found, exp.Semicolon)), None)
    if tree is None:
        raise sqlglot.ParseError("There is no statement.")
    while isinstance(tree, exp.Subquery) and not any(value for key, value in tree.args.items() if key != "this"):
        tree = tree.this.pop()
    return tree


def parse(sql: str, catalog: Catalog, dialect: str) -> exp.Expr:
    """A query whose columns cannot be resolved is given as written, so that at least its tables are known.

    Before: SELECT * FROM orders JOIN items USING (id)
    After:  SELECT orders.id AS id, items.sku AS sku FROM orders JOIN items ON orders.id = items.id
    """
    tree = parse_as_written(sql, dialect)
    if not isinstance(tree, exp.Query):
        return tree
    while inner := _passed_on(tree):
        tree = inner
    spell_out(tree, catalog, dialect)
    _mark_what_is_written(tree)
    try:
        tree = _qualified(tree, catalog, dialect)
    except OptimizeError:
        return parse_as_written(sql, dialect)
    if catalog.server:
        _drop_quotes(tree)
    _simplify_using(tree)
    _keep_asof_inequality(tree)
    _spell_out_group_by_all(tree)
    return tree


def written_name(expression: exp.Expr) -> str:
    """The alias that the query gives an output, in its own case."""
    return str(expression.parent.meta.get(WRITTEN, "")) if isinstance(expression.parent, exp.Alias) else ""


def _passed_on(tree: exp.Expr) -> exp.Query | None:
    """The query that a bare `SELECT * FROM final` only hands on, so that checks meet the SELECT that makes the result.

    Before: WITH paid AS (...), final AS (SELECT sum(total) FROM paid) SELECT * FROM final
    After:  WITH paid AS (...) SELECT sum(total) FROM paid
    """
    clauses = {key for key, value in tree.args.items() if value} - {"with_"}
    if not isinstance(tree, exp.Select) or clauses != {"expressions", "from_"} or tree.expressions != [exp.Star()]:
        return None
    source, ctes = tree.args["from_"].this, list(tree.ctes)
    holder = ctes.pop() if isinstance(source, exp.Table) and ctes and cte_named_by(source) is ctes[-1] else source
    is_plain = not any(value for key, value in source.args.items() if key not in ("this", "alias"))
    if not is_plain or source.alias_column_names or holder.alias_column_names:
        return None
    inner = holder.this
    if not isinstance(inner, exp.Select | exp.SetOperation) or any(
        clause.recursive for clause in tree.find_all(exp.With)
    ):
        return None
    ctes += inner.ctes
    if len({cte.alias.lower() for cte in ctes}) < len(ctes):
        return None
    inner.pop()
    inner.set("with_", exp.With(expressions=ctes) if ctes else None)
    return inner


def _mark_what_is_written(tree: exp.Expr) -> None:
    for node in tree.find_all(exp.Coalesce, exp.Alias):
        node.meta[WRITTEN] = node.alias
    for join in tree.find_all(exp.Join):
        if join.method == "NATURAL":
            join.meta[JOINED_BY] = "NATURAL"
        elif join.args.get("using"):
            join.meta[JOINED_BY] = "USING"


def _qualified(tree: exp.Expr, catalog: Catalog, dialect: str) -> exp.Expr:
    def quoted(name: str) -> str:
        return exp.to_identifier(name, quoted=True).sql(dialect)

    schema: dict[str, dict[str, dict[str, str]]] = {}
    for table in tree.find_all(exp.Table):
        if names := catalog.column_names(table.db, table.name, table.catalog):
            tables = schema.setdefault(quoted(fold(table.db or "main")), {})
            tables[quoted(fold(table.name))] = dict.fromkeys(map(quoted, names), "UNKNOWN")
    options: dict[str, Any] = {"validate_qualify_columns": False, "quote_identifiers": False, "max_nodes": MAX_NODES}
    any_case = f"{dialect}, normalization_strategy = case_insensitive"  # rendering restores a server's spelling
    while True:
        tree = qualify(tree, dialect=any_case, db="main", schema=dict(schema), **options)
        if not _number_repeated_names(tree):
            return tree


def _number_repeated_names(tree: exp.Expr) -> bool:
    """DuckDB calls a subquery's second `id` `id_1`. Until it is, a `*` over that subquery cannot be expanded."""
    renamed = False
    for holder in tree.find_all(exp.CTE, exp.Subquery):
        taken: set[str] = set()
        for output in (output for select in branches(holder.this)[:1] for output in select.expressions):
            if isinstance(output, exp.Alias) and output.alias in taken and holder.alias:
                names = (f"{output.alias}_{number}" for number in count(1))
                output.set("alias", exp.to_identifier(next(name for name in names if name not in taken)))
                renamed = True
            taken.add(output.alias)
    return renamed


def _drop_quotes(tree: exp.Expr) -> None:
    """So that `"Total"` equals the `total` that a check writes. Rendering quotes what the server needs quoted."""
    for name in tree.find_all(exp.Identifier):
        if isinstance(name.parent, exp.Column | exp.Alias | exp.Table | exp.TableAlias):
            name.set("quoted", False)


def _simplify_using(tree: exp.Expr) -> None:
    """A USING column becomes a COALESCE of its sides, which is the first side unless that can be missing."""
    for merged in list(tree.find_all(exp.Coalesce)):
        joins = (select := merged.parent_select) and select.args.get("joins")
        if joins and WRITTEN not in merged.meta and not any(join.side in ("RIGHT", "FULL") for join in joins):
            merged.replace(merged.this)


def _keep_asof_inequality(tree: exp.Expr) -> None:
    """The last column of ASOF JOIN ... USING is matched by >=, where sqlglot writes =."""
    for join in tree.find_all(exp.Join):
        if join.method == "ASOF" and JOINED_BY in join.meta and (matches := conjuncts(join.args.get("on"))):
            last = matches[-1]
            last.replace(exp.GTE(this=last.this, expression=last.expression))


def _spell_out_group_by_all(tree: exp.Expr) -> None:
    for group in list(tree.find_all(exp.Group)):
        if group.args.get("all") and isinstance(group.parent, exp.Select) and not group.parent.is_star:
            outputs = [output.unalias() for output in group.parent.expressions]
            if any(output.find(exp.Columns) for output in outputs):
                continue
            keys = [key.copy() for key in outputs if key.find(exp.Column) and not has_aggregate(key)]
            group.parent.set("group", exp.Group(expressions=keys) if keys else None)
