"""Giving a SELECT's aggregates a value that a window computes on each row, such as the row's number."""

from collections.abc import Iterator, Sequence

from sqlglot import exp

from addm_pipeline.sql.portable.target import UnportableError
from addm_pipeline.sql.syntax import collapses_rows, relations, with_modifiers

ROW_CLAUSES = ("from_", "joins", "laterals", "where")
ALIAS = "numbered"


def new_row_value(select: exp.Select, name: str, pending: dict[str, exp.Expr], value: exp.Expr) -> exp.Column:
    """A reference to a value that `add_row_values` will compute. An equal value is computed once."""
    for known_name, known in pending.items():
        if known == value:
            return exp.column(known_name)
    taken = {identifier.name for identifier in select.find_all(exp.Identifier)} | set(pending)
    number = 1
    while f"{name}_{number}" in taken:
        number += 1
    pending[f"{name}_{number}"] = value
    return exp.column(f"{name}_{number}")


def add_row_values(select: exp.Select, values: dict[str, exp.Expr]) -> None:
    """Move the joins and WHERE into a subquery that also computes these values.

    Before: SELECT sum(o.total) FILTER (WHERE n = 1) FROM o JOIN i ON ...
    After:  SELECT sum(total) FILTER (WHERE n = 1) FROM (SELECT o.total, ... AS n FROM o JOIN i ON ...)
    """
    if select.is_star:
        raise UnportableError("A SELECT * cannot be read through a subquery that numbers its rows.")
    names = {relation.alias_or_name for relation in relations(select)}
    passed: dict[tuple[str, str], exp.Alias] = {}
    for reference in list(_references(select, names, values)):
        key = (reference.table, reference.name)
        if key not in passed:
            name, taken = reference.name, {output.alias.lower() for output in passed.values()}
            while name.lower() in taken:
                name = f"{reference.table}_{name}"
            passed[key] = exp.Alias(this=reference.copy(), alias=exp.to_identifier(name))
        moved = exp.column(passed[key].alias, table=ALIAS)
        is_output = reference.parent is select and reference.arg_key == "expressions"
        reference.replace(exp.alias_(moved, reference.name) if is_output else moved)

    rows = exp.Select(expressions=[*passed.values(), *(exp.alias_(value, name) for name, value in values.items())])
    for clause in ROW_CLAUSES:
        part = select.args.get(clause)
        select.set(clause, None)
        rows.set(clause, part)
    select.from_(rows.subquery(ALIAS, copy=False), copy=False)
    _group_by_dependent_columns(select)


def _references(select: exp.Select, names: set[str], values: dict[str, exp.Expr]) -> Iterator[exp.Column]:
    """To the SELECT's own tables, from the clauses that come after WHERE."""
    aliases = {output.alias for output in select.expressions}
    for clause in select.iter_expressions():
        if clause.arg_key in (*ROW_CLAUSES, "with_"):
            continue
        for reference in clause.find_all(exp.Column):
            if reference.table:
                is_own = reference.table in names and _owner(reference) is select
            else:
                is_alias = reference.name in aliases and clause.arg_key in ("order", "distinct")
                is_own = reference.parent_select is select and not is_alias and reference.name not in values
            if is_own:
                yield reference


def _owner(reference: exp.Column) -> exp.Select | None:
    select = reference.parent_select
    while select and all(relation.alias_or_name != reference.table for relation in relations(select)):
        select = select.parent_select
    return select


def _group_by_dependent_columns(select: exp.Select) -> None:
    """PostgreSQL lets a query that groups by a table's primary key show its other columns, but not a subquery's."""
    group = select.args.get("group")
    if not group:
        return
    keys = list(group.walk())
    clauses: Sequence[exp.Expr | None] = [*select.expressions, select.args.get("having"), select.args.get("order")]
    for clause in filter(None, clauses):
        for node in clause.walk(prune=lambda inner: inner in keys or _is_aggregate(inner)):
            if isinstance(node, exp.Column) and node.table == ALIAS and node not in keys:
                group.append("expressions", node.copy())
                keys.append(node)


def _is_aggregate(node: exp.Expr) -> bool:
    if isinstance(node, exp.Filter | exp.WithinGroup):
        return not isinstance(with_modifiers(node), exp.Window)
    return collapses_rows(node) or isinstance(node, exp.Query)
