"""Passes about the clauses of a SELECT."""

from sqlglot import exp

from addm_pipeline.sql.portable.target import Target, UnportableError
from addm_pipeline.sql.syntax import branches, own_nodes, relations, unaliased

AFTER_QUALIFY = ("distinct", "order", "limit", "offset", "with_")


def list_star_columns(tree: exp.Expr, target: Target) -> None:
    """Also over a table in place whose other columns are excluded, and so must not be asked for.

    Before: SELECT * EXCLUDE (note) REPLACE (nullif(total, 0) AS total) FROM orders
    After:  SELECT id, nullif(total, 0) AS total FROM orders
    """
    for select in reversed(list(tree.find_all(exp.Select))):
        star = select.expressions[0] if select.expressions else None
        if not isinstance(star, exp.Star):
            continue
        if not (star.args.get("except_") or star.args.get("replace") or _has_excluded_columns(select, target)):
            continue
        names = _names(select, target)
        names = names[: len(names) - len(select.expressions) + 1]
        replaced = {output.alias.lower(): output.this for output in star.args.get("replace") or []}
        listed = []
        for name in names:
            value = replaced.get(name.lower())
            listed.append(exp.column(name) if value is None else exp.alias_(value, name))
        select.set("expressions", [*listed, *select.expressions[1:]])


def union_by_position(tree: exp.Expr, target: Target) -> None:
    """For a second branch that has only some of the first one's columns.

    Before: SELECT * FROM customers UNION ALL BY NAME (SELECT 7 AS id)
    After:  SELECT * FROM customers UNION ALL SELECT id, NULL AS name FROM (SELECT 7 AS id) AS added
    """
    for union in reversed(list(tree.find_all(exp.Union))):
        if not union.args.get("by_name"):
            continue
        added = union.expression.unnest()
        given = {name.lower(): name for name in _names(added, target)}
        nulls = {output.alias.lower() for output in branches(added)[0].expressions if output.unalias() == exp.null()}
        outputs = []
        for name in _names(union.this, target):
            own_name = given.pop(name.lower(), None)
            # PostgreSQL takes a subquery's NULL for text, and a branch's own NULL for whatever the other branch has.
            is_null = own_name is None or name.lower() in nulls
            outputs.append(exp.alias_(exp.null(), name) if is_null else exp.column(str(own_name)))
        if given:
            raise UnportableError(f"UNION BY NAME with new columns cannot be written for {target.dialect}.")
        union.set("by_name", None)
        union.set("expression", exp.select(*outputs).from_(added.subquery("added")))


def filter_after_windows(tree: exp.Expr, target: Target) -> None:
    """sqlglot would apply the LIMIT before the filter.

    Before: SELECT id FROM orders QUALIFY rank() OVER (...) = 1 ORDER BY total LIMIT 3
    After:  SELECT value_1 AS id FROM (SELECT id AS value_1, total AS value_2, rank() OVER (...) = 1 AS value_3 ...)
            WHERE value_3 ORDER BY value_2 LIMIT 3
    """
    for select in reversed(list(tree.find_all(exp.Select))):
        if select.args.get("qualify") and not select.is_star:
            _filter_after_windows(select)


def compare_rows_by_column(tree: exp.Expr, target: Target) -> None:
    """Before: (item, day) IN (SELECT (item, max(day)) FROM stock GROUP BY item)
    After:  (item, day) IN (SELECT item, max(day) FROM stock GROUP BY item)
    """
    for test in tree.find_all(exp.In):
        for select in branches(test.args.get("query")) if isinstance(test.this, exp.Tuple) else []:
            if isinstance(row := select.expressions[0].unalias(), exp.Tuple):
                select.set("expressions", row.expressions)


def _has_excluded_columns(select: exp.Select, target: Target) -> bool:
    for table in select.find_all(exp.Table):
        source = target.source(table) if table.parent_select is select else None
        if source and source.server and source.server.excluded_columns:
            return len(relations(select)) == 1
    return False


def _names(query: exp.Expr, target: Target) -> list[str]:
    names = [output.name for output in target.outputs(query)]
    if not names:
        raise UnportableError(f"The columns of a * are not known, and {target.dialect} needs them listed.")
    return names


def _filter_after_windows(select: exp.Select) -> None:
    values: list[exp.Expr] = []

    def passed_up(value: exp.Expr) -> exp.Column:
        if value not in values:
            values.append(value.copy())
        return exp.column(f"value_{values.index(value) + 1}", table="ranked")

    def spelled_out(value: exp.Expr) -> exp.Expr:
        """An output's alias is not in scope in the select list."""
        if isinstance(value, exp.Column):
            return unaliased(value)
        for reference in [node for node in own_nodes(value) if isinstance(node, exp.Column)]:
            reference.replace(unaliased(reference).copy())
        return value

    outputs = [
        exp.alias_(passed_up(output.unalias()), output.alias_or_name or "value") for output in select.expressions
    ]
    keys = [ordered.this for ordered in order.expressions] if (order := select.args.get("order")) else []
    if (distinct := select.args.get("distinct")) and distinct.args.get("on"):
        keys += distinct.args["on"].expressions
    for key in keys:
        if not key.is_int:
            key.replace(passed_up(spelled_out(key)))
    is_kept = passed_up(spelled_out(select.args["qualify"].this))

    ranked = exp.Select(expressions=[exp.alias_(value, f"value_{place}") for place, value in enumerate(values, 1)])
    for clause, part in list(select.args.items()):
        if clause not in (*AFTER_QUALIFY, "expressions"):
            select.set(clause, None)
            ranked.set(clause, None if clause == "qualify" else part)
    select.set("expressions", outputs)
    select.from_(ranked.subquery("ranked", copy=False), copy=False).where(is_kept, copy=False)
