"""A tree back to SQL text, in a given dialect."""

import re
from collections.abc import Sequence
from functools import cache

import sqlglot
from sqlglot import exp

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.sql.portable import make_portable
from addm_pipeline.sql.syntax import NOTATION, branches, cte_named_by, own_nodes

PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
NAMED = (exp.Column, exp.Alias, exp.Table, exp.TableAlias)
RESERVED_BUT_NOT_TOKENS = ("AT", "BY", "FREEZE", "VERBOSE")
RESERVED_ELSEWHERE = (
    *("ANALYSE", "BOTH", "CAST", "CHECK", "CURRENT_ROLE", "DEALLOCATE", "DEFERRABLE", "DO", "EXTRACT", "FOREIGN"),
    *("GROUP", "GROUPING", "INITIALLY", "LEADING", "LISTAGG", "NORMALIZE", "ORDER", "PLACING", "PREPARE", "PRIMARY"),
    *("SKIP", "SYMMETRIC", "TO", "TRAILING", "TRIM", "UESCAPE", "USER", "VARIADIC"),
)


def render(tree: exp.Expr, dialect: str, names: Sequence[str] = (), catalog: Catalog | None = None) -> str:
    """The tree's SQL, its last columns named `names`, without the noise that parsing added. Changes the tree.

    For any dialect but DuckDB's, give the catalog, which has the tables' columns. Raises UnportableError.
    """
    _rename_outputs(tree, dialect, names)
    _drop_default_schema(tree)
    if dialect != NOTATION:
        tree = make_portable(tree, dialect, catalog)
    _quote_where_needed(tree, dialect)
    _drop_needless_aliases(tree)
    return tree.sql(dialect, copy=False, comments=False)


@cache
def _keywords(dialect: str) -> set[str]:
    keywords = {*sqlglot.Dialect.get_or_raise(dialect).tokenizer_class.KEYWORDS, *RESERVED_BUT_NOT_TOKENS}
    return keywords if dialect == NOTATION else keywords.union(RESERVED_ELSEWHERE)


def _quote_where_needed(tree: exp.Expr, dialect: str) -> None:
    for name in tree.find_all(exp.Identifier):
        is_keyword = name.name.upper() in _keywords(dialect) and isinstance(name.parent, NAMED)
        if is_keyword or not PLAIN_NAME.fullmatch(name.name):
            name.set("quoted", True)


def _drop_needless_aliases(tree: exp.Expr) -> None:
    for alias in list(tree.find_all(exp.Alias)):
        if isinstance(alias.this, exp.Column) and alias.this.name == alias.alias and alias.arg_key == "expressions":
            alias.replace(alias.this)
    for table in tree.find_all(exp.Table):
        if table.alias == table.name and not table.alias_column_names:
            table.set("alias", None)


def _drop_default_schema(tree: exp.Expr) -> None:
    for table in list(tree.find_all(exp.Table)):
        if table.db == "main" and not table.catalog:
            schema = table.args["db"].pop()
            if cte_named_by(table):
                table.set("db", schema)


def _rename_outputs(tree: exp.Expr, dialect: str, names: Sequence[str]) -> None:
    selects = branches(tree)
    if not names or not selects or selects[0].is_star or len(selects[0].expressions) < len(names):
        return
    outputs = selects[0].expressions
    still_named = _order_by_position(tree, outputs)
    for output, name in zip(outputs[-len(names) :], names, strict=True):
        if name.isidentifier() and not output.find(exp.Column) and output.unalias().sql(dialect) == name.upper():
            output.replace(output.unalias())  # `current_date AS current_date` would be taken for a loop
        elif isinstance(output, exp.Alias) and (output.alias not in still_named or output.alias == name.lower()):
            output.set("alias", exp.to_identifier(name))


def _order_by_position(tree: exp.Expr, outputs: list[exp.Expr]) -> set[str]:
    """Free the outputs' aliases for renaming. Gives those that an expression still refers to."""
    positions = {output.alias: position for position, output in enumerate(outputs, 1)}
    order, still_named = tree.args.get("order"), set()
    for clause in (order, tree.args.get("distinct")):
        nodes = list(own_nodes(clause)) if isinstance(clause, exp.Expr) else []
        for reference in nodes:
            if not isinstance(reference, exp.Column) or reference.table or reference.name not in positions:
                continue
            if isinstance(reference.parent, exp.Ordered) and reference.parent.parent is order:
                reference.replace(exp.Literal.number(positions[reference.name]))
            else:
                still_named.add(reference.name)
    return still_named
