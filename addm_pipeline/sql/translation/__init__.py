"""Another engine's SQL as DuckDB's, with that engine's meaning.

Only the constructs in `safe_forms/` are trusted. Any other is left to sqlglot, and is named as a doubt.
"""

from contextlib import suppress
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.errors import OptimizeError
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.text import one_line
from addm_pipeline.sql.positions import LONGEST_QUOTE, line_of
from addm_pipeline.sql.syntax import NOTATION
from addm_pipeline.sql.translation.expressions import Doubt
from addm_pipeline.sql.translation.forms import DIALECTS
from addm_pipeline.sql.translation.queries import Translator
from addm_pipeline.sql.translation.reading import read

__all__ = ["DIALECTS", "Doubt", "Translation", "translate"]


@dataclass(frozen=True)
class Translation:
    sql: str
    doubts: list[Doubt]


def translate(sql: str, dialect: str, catalog: Catalog) -> Translation:
    """Raises SqlglotError for SQL that cannot be parsed. It is for the engine to refuse what is not one query.

    translate("SELECT units / 2 AS half FROM items", "postgres", catalog).sql  # SELECT units // 2 AS "half" FROM items
    """
    if dialect not in DIALECTS:
        return _by_sqlglot(sql, dialect, catalog, [Doubt("any part of the query", None)])
    statements = read(sql, dialect)
    if len(statements) != 1 or not isinstance(statements[0], exp.Query | exp.Values):
        return _by_sqlglot(sql, dialect, catalog, [])
    [query] = statements
    if part := next(filter(_reshapes_the_query, query.walk()), None):
        written = one_line(part.sql(dialect, comments=False, normalize_functions=False), LONGEST_QUOTE)
        return _by_sqlglot(sql, dialect, catalog, [Doubt(f"any part of a query with {written}", line_of(part))])
    translator = Translator(dialect, catalog)
    translator.query(query)
    return Translation(query.sql(NOTATION, copy=False, comments=False), list(dict.fromkeys(translator.doubts)))


def _reshapes_the_query(node: exp.Expr) -> bool:
    """sqlglot translates these only as part of a whole query that it has parsed in its own way."""
    if isinstance(node, exp.Table | exp.Lateral):
        return isinstance(node.this, exp.Anonymous)
    if isinstance(node, exp.Anonymous):
        return any(isinstance(argument, exp.Alias) for argument in node.expressions)
    return isinstance(node, exp.Pivot)


def _by_sqlglot(sql: str, dialect: str, catalog: Catalog, doubts: list[Doubt]) -> Translation:
    trees = [_with_types(tree, dialect, catalog) for tree in sqlglot.parse(sql, read=dialect) if tree]
    return Translation("; ".join(tree.sql(NOTATION, comments=False) for tree in trees), doubts)


def _with_types(tree: exp.Expr, dialect: str, catalog: Catalog) -> exp.Expr:
    """With the types of columns, sqlglot at least divides integers as the engine does."""
    if not isinstance(tree, exp.Query) or tree.find(exp.Pivot):  # whose columns only the engine can name
        return tree
    types = {table.name: catalog.column_types(table.db, table.name) for table in tree.find_all(exp.Table)}
    schema = sqlglot.MappingSchema({name: columns for name, columns in types.items() if columns}, dialect=NOTATION)
    with suppress(OptimizeError):
        any_case = f"{dialect}, normalization_strategy = case_insensitive"
        qualified = qualify(tree.copy(), dialect=any_case, schema=schema, quote_identifiers=False)
        return annotate_types(qualified, schema=schema, dialect=dialect)
    return tree
