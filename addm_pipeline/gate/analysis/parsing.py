"""SQL text to a tree in one plain form, in which every column names its table, and back to text."""

import re
from collections.abc import Sequence

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify

from addm_pipeline.gate.analysis.catalog import Catalog
from addm_pipeline.gate.analysis.syntax import DIALECT, branches, cte_named_by, has_aggregate, own_nodes, relations

MAX_NODES = 50_000
SYNONYMS: dict[str, type[exp.Func]] = {"mean": exp.Avg, "favg": exp.Avg, "fsum": exp.Sum, "kahan_sum": exp.Sum}


def parse(sql: str, catalog: Catalog) -> exp.Expr:
    statements = sqlglot.parse(sql, read=DIALECT)
    tree = next(statement for statement in statements if statement and not isinstance(statement, exp.Semicolon))
    while isinstance(tree, exp.Subquery) and not any(value for key, value in tree.args.items() if key != "this"):
        tree = tree.this.pop()
    if not isinstance(tree, exp.Query):
        return tree
    for step in (_unchain_calls, _use_usual_names, _unbracket_joins):
        step(tree)
    written = list(tree.find_all(exp.Coalesce))
    for node in written:
        node.meta["written"] = True
    schema: dict[str, dict[str, dict[str, str]]] = {}
    for table in tree.find_all(exp.Table):
        if names := catalog.column_names(table.db, table.name):
            schema.setdefault(table.db or "main", {})[table.name] = dict.fromkeys(names, "UNKNOWN")
    tree = qualify(
        tree,
        dialect=DIALECT,
        db="main",
        schema=dict(schema),
        validate_qualify_columns=False,
        quote_identifiers=False,
        max_nodes=MAX_NODES,
    )
    _simplify_using(tree)
    _spell_out_group_by_all(tree)
    return tree


def render(tree: exp.Expr, names: Sequence[str] = ()) -> str:
    """The tree's SQL, its last columns named `names`, without the noise that parsing added. Changes the tree."""
    _rename_outputs(tree, names)
    for node in list(tree.find_all(exp.Table, exp.Alias)):
        if isinstance(node, exp.Alias):
            if isinstance(node.this, exp.Column) and node.this.name == node.alias and node.arg_key == "expressions":
                node.replace(node.this)
            continue
        if node.alias == node.name and not node.alias_column_names:
            node.set("alias", None)
        if isinstance(node, exp.Table) and node.db == "main" and not node.catalog:
            schema = node.args["db"].pop()
            if cte_named_by(node):
                node.set("db", schema)
    return tree.sql(DIALECT, copy=False, comments=False)


def _rename_outputs(tree: exp.Expr, names: Sequence[str]) -> None:
    selects = branches(tree)
    if not names or not selects or selects[0].is_star or len(selects[0].expressions) < len(names):
        return
    outputs = selects[0].expressions
    positions = {output.alias: position for position, output in enumerate(outputs, 1)}
    clauses = [clause for key in ("order", "distinct") if (clause := tree.args.get(key))]
    references = [node for clause in clauses for node in own_nodes(clause) if isinstance(node, exp.Column)]
    kept = set()
    for reference in references:
        if not reference.table and reference.name in positions:
            if isinstance(reference.parent, exp.Ordered) and reference.parent.parent is tree.args.get("order"):
                reference.replace(exp.Literal.number(positions[reference.name]))
            else:
                kept.add(reference.name)
    for output, name in zip(outputs[-len(names) :], names, strict=True):
        if isinstance(output, exp.Alias) and (output.alias not in kept or output.alias == name.lower()):
            output.set("alias", exp.to_identifier(name))


def _unchain_calls(tree: exp.Expr) -> None:
    """`amount.round(2)` is `round(amount, 2)`."""
    chained = [dot for dot in tree.find_all(exp.Dot) if isinstance(dot.expression, exp.Func)]
    for dot in reversed(chained):
        if dot.parent and dot.this.name.lower() != "main" and not isinstance(dot.parent, exp.Table):
            arguments = ", ".join(argument.sql(DIALECT) for argument in [dot.this, *dot.expression.expressions])
            dot.replace(sqlglot.parse_one(f"{dot.expression.name}({arguments})", read=DIALECT))


def _use_usual_names(tree: exp.Expr) -> None:
    for call in list(tree.find_all(exp.Anonymous)):
        call.set("this", call.name.lower() if re.fullmatch(r"\w+", call.name) else call.this)
        if call.name in SYNONYMS and len(call.expressions) == 1:
            call.replace(SYNONYMS[call.name](this=call.expressions[0]))


def _unbracket_joins(tree: exp.Expr) -> None:
    """`FROM (a JOIN b) JOIN c` is `FROM a JOIN b JOIN c`."""
    for select in list(tree.find_all(exp.Select)):
        while (first := next(iter(relations(select)), None)) and isinstance(first, exp.Subquery):
            joins = first.this.args.get("joins")
            if first.alias or not joins or isinstance(first.this, exp.Select):
                break
            first.this.set("joins", None)
            first.replace(first.this)
            select.set("joins", [*joins, *(select.args.get("joins") or [])])


def _simplify_using(tree: exp.Expr) -> None:
    """A USING column becomes a COALESCE of its sides, which is the first side unless that can be missing."""
    for merged in list(tree.find_all(exp.Coalesce)):
        joins = (select := merged.parent_select) and select.args.get("joins")
        if joins and not merged.meta.get("written") and not any(join.side in ("RIGHT", "FULL") for join in joins):
            merged.replace(merged.this)


def _spell_out_group_by_all(tree: exp.Expr) -> None:
    for group in list(tree.find_all(exp.Group)):
        if group.args.get("all") and isinstance(group.parent, exp.Select) and not group.parent.is_star:
            outputs = [output.unalias() for output in group.parent.expressions]
            if any(output.find(exp.Columns) for output in outputs):
                continue
            keys = [key.copy() for key in outputs if key.find(exp.Column) and not has_aggregate(key)]
            group.parent.set("group", exp.Group(expressions=keys) if keys else None)
