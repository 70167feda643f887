"""Passes about names. The analysis folds them to lower case, and an engine may not."""

from itertools import count

from sqlglot import exp

from addm_pipeline.sql.portable.target import Target, name_of
from addm_pipeline.sql.syntax import branches


def name_subqueries(tree: exp.Expr, target: Target) -> None:
    """Before: FROM (SELECT ...)
    After:  FROM (SELECT ...) AS rows_1
    """
    taken = {alias.name for alias in tree.find_all(exp.TableAlias)}
    names = (name for number in count(1) if (name := f"rows_{number}") not in taken)
    for subquery in tree.find_all(exp.Subquery, exp.Lateral):
        holder = subquery.parent
        is_relation = isinstance(holder, exp.From | exp.Join | exp.Table) and subquery.arg_key == "this"
        if holder and is_relation and not subquery.alias and not holder.alias and branches(subquery):
            subquery.set("alias", exp.TableAlias(this=exp.to_identifier(next(names))))


def alias_inside_subqueries(tree: exp.Expr, target: Target) -> None:
    """Before: FROM (SELECT id FROM orders) AS members(member)
    After:  FROM (SELECT id AS member FROM orders) AS members
    """
    for subquery in tree.find_all(exp.Subquery):
        names, selects = subquery.alias_column_names, branches(subquery)
        if names and selects and not selects[0].is_star and not subquery.this.args.get("order"):
            for output, name in zip(list(selects[0].expressions), names, strict=False):
                output.replace(exp.alias_(output.unalias(), name))
            subquery.args["alias"].set("columns", None)


def spell_as_stored(tree: exp.Expr, target: Target) -> None:
    """A table on a server, and each of its columns, as that server spells it.

    Before: SELECT orders.total FROM orders
    After:  SELECT "Orders"."Total" FROM sales."Orders"
    """
    stored = [(node, source) for node in tree.find_all(exp.Table) if (source := target.source(node)) and source.server]
    if not stored:
        return
    for node, source in stored:
        if node.alias.lower() == source.table.lower():
            node.args["alias"].set("this", exp.to_identifier(source.table))
        node.set("this", exp.to_identifier(source.table))
        node.set("db", exp.to_identifier(source.schema_name))
        if source.database:
            node.set("catalog", exp.to_identifier(source.database))
    for reference in tree.find_all(exp.Column):
        if reference.table and (named := target.relations_of(reference)):
            reference.set("table", exp.to_identifier(name_of(named[0])))
        if not _names_an_output(reference) and (output := target.resolve(reference)):
            reference.set("this", exp.to_identifier(output.name))


def quote_capitals(tree: exp.Expr, target: Target) -> None:
    """PostgreSQL folds a name unless it is quoted. On a copy, case does not matter, and the names stay as written."""
    if target.catalog and target.catalog.server:
        for name in tree.find_all(exp.Identifier):
            if name.name != name.name.lower() and not isinstance(name.parent, exp.Func | exp.DataType | exp.Dot):
                name.set("quoted", True)


def _names_an_output(reference: exp.Column) -> bool:
    """As in ORDER BY total, where the SELECT has `AS total`."""
    select = reference.parent_select
    if reference.table or not select or not reference.find_ancestor(exp.Order, exp.Distinct):
        return False
    return any(output.alias == reference.name for output in select.expressions)
