"""DuckDB's shorthand spelled out, so that the analysis meets one way of saying each thing."""

import re

import sqlglot
from sqlglot import exp

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.sql.syntax import NOTATION, cte_named_by, own_nodes, put, relations

SYNONYMS: dict[str, type[exp.Func]] = {"mean": exp.Avg, "favg": exp.Avg, "fsum": exp.Sum, "kahan_sum": exp.Sum}


def spell_out(tree: exp.Expr, catalog: Catalog, dialect: str) -> None:
    if dialect == "duckdb":
        _unchain_calls(tree)
        _write_date_add_as_plus(tree)
        _keep_log2(tree)
    _use_usual_names(tree)
    for select in list(tree.find_all(exp.Select)):
        _gather_joins(select)
        if names := _only_table_columns(select, catalog):
            _name_columns(select, names)


def as_grouping(pivot: exp.Expr, catalog: Catalog) -> str | None:
    """The GROUP BY that computes the same figures as a PIVOT statement, one to a row."""
    if not isinstance(pivot, exp.Pivot) or pivot.args.get("unpivot") or not pivot.args.get("using"):
        return None
    source, figures = pivot.this, pivot.args["using"]
    keys = [key.this if isinstance(key, exp.In) else key for key in pivot.expressions]
    if group := pivot.args.get("group"):
        keys = [*group.expressions, *keys]
    else:  # then every other column makes a row
        names = (
            source.named_selects if isinstance(source, exp.Subquery) else catalog.column_names(source.db, source.name)
        )
        if not names or "*" in names or (isinstance(source, exp.Table) and cte_named_by(source)):
            return None
        taken = {column.name.lower() for part in [*keys, *figures] for column in part.find_all(exp.Column)}
        keys = [*(exp.column(name) for name in names if name.lower() not in taken), *keys]
    select = exp.select(*keys, *figures).from_(source.copy()).group_by(*keys)
    select.set("with_", (ctes := pivot.args.get("with_")) and ctes.copy())
    return select.where(*(key for key in pivot.expressions if isinstance(key, exp.In))).sql(NOTATION)


def _unchain_calls(tree: exp.Expr) -> None:
    """`amount.round(2)` is `round(amount, 2)`."""
    chained = [dot for dot in tree.find_all(exp.Dot) if isinstance(dot.expression, exp.Func)]
    for dot in reversed(chained):
        if dot.this.name.lower() != "main" and not isinstance(dot.parent, exp.Table):
            arguments = ", ".join(argument.sql(NOTATION) for argument in [dot.this, *dot.expression.expressions])
            dot.replace(sqlglot.parse_one(f"{dot.expression.name}({arguments})", read=NOTATION))


def _write_date_add_as_plus(tree: exp.Expr) -> None:
    """`date_add(day, 3)` is the date `day + 3`. sqlglot would add an interval, which makes a timestamp."""
    for call in reversed(list(tree.find_all(exp.DateAdd))):
        if not call.args.get("unit"):
            total = exp.Add(this=exp.null(), expression=exp.null())
            put(total.this, call.this)
            put(total.expression, call.expression)
            put(call, total)


def _keep_log2(tree: exp.Expr) -> None:
    """sqlglot reads `log2(x)` as `log(2, x)`, which differs in the last digit. The 2 that it adds has no position."""
    for call in reversed(list(tree.find_all(exp.Log))):
        if call.expression and call.this.name == "2" and call.this.meta_get("start") is None:
            call.replace(exp.Anonymous(this="log2", expressions=[call.expression]))


def _use_usual_names(tree: exp.Expr) -> None:
    for call in reversed(list(tree.find_all(exp.Anonymous))):
        name, arguments = call.name.lower(), call.expressions
        if name in SYNONYMS and len(arguments) == 1:
            call.replace(SYNONYMS[name](this=arguments[0]))
        elif name == "now" and not arguments:
            call.replace(exp.CurrentTimestamp())
        elif name == "query_table" and len(arguments) == 1 and re.fullmatch(r"\w+", arguments[0].name):
            call.replace(exp.to_identifier(arguments[0].name))
    for group in list(tree.find_all(exp.WithinGroup)):
        if isinstance(group.this, exp.PercentileCont | exp.PercentileDisc):
            [key] = group.expression.expressions
            if not key.args.get("desc"):
                group.replace(type(group.this)(this=key.this, expression=group.this.this))


def _gather_joins(select: exp.Select) -> None:
    """In `FROM (a JOIN b) JOIN c`, and when FROM comes first, sqlglot hangs the joins on `a`."""
    while first := next(iter(relations(select)), None):
        if joins := first.args.get("joins"):
            first.set("joins", None)
            select.set("joins", [*joins, *(select.args.get("joins") or [])])
        if not isinstance(first, exp.Subquery) or first.alias or not isinstance(first.this, exp.Table | exp.Subquery):
            return
        first.replace(first.this)


def _only_table_columns(select: exp.Select, catalog: Catalog) -> list[str]:
    match relations(select):
        case [exp.Table() as table] if not cte_named_by(table) and not table.alias_column_names:
            return catalog.column_names(table.db, table.name)
    return []


def _name_columns(select: exp.Select, names: list[str]) -> None:
    """`#2` is the second column, and an output with COLUMNS(...) is one output for each column that it matches."""
    outputs = []
    for output in select.expressions:
        stars = [node for node in own_nodes(output) if isinstance(node, exp.Columns)]
        matched = _matched(stars[0], names) if len(stars) == 1 and not output.alias else []
        outputs += [exp.alias_(_with_column(output, name), name) for name in matched] or [output]
    select.set("expressions", outputs)
    for position in list(select.find_all(exp.PositionalColumn)):
        if isinstance(position.parent, exp.Ordered) and position.parent.parent is select.args.get("order"):
            position.replace(position.this)
        elif position.find_ancestor(exp.Order, exp.Group, exp.Select) is select:
            position.replace(exp.column(names[int(position.name) - 1]))


def _matched(star: exp.Columns, names: list[str]) -> list[str]:
    which = star.this
    if star.args.get("unpack"):
        return []
    if isinstance(which, exp.Star) and not any(which.args.values()):
        return names
    return [name for name in names if re.search(which.name, name)] if which.is_string else []


def _with_column(output: exp.Expr, name: str) -> exp.Expr:
    return output.transform(lambda node: exp.column(name) if isinstance(node, exp.Columns) else node)
