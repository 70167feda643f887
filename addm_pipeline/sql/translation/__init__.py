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
    statements = read(sql, dialect) if dialect in DIALECTS else []
    if len(statements) != 1 or not isinstance(statements[0], exp.Query | exp.Values):
        trees = [_with_types(tree, dialect, catalog) for tree in sqlglot.parse(sql, read=dialect) if tree]
        doubts = [] if dialect in DIALECTS else [Doubt("any part of the query", None)]
        return Translation("; ".join(tree.sql(NOTATION, comments=False) for tree in trees), doubts)
    translator = Translator(dialect, catalog)
    translator.query(statements[0])
    return Translation(statements[0].sql(NOTATION, copy=False, comments=False), list(dict.fromkeys(translator.doubts)))


def _with_types(tree: exp.Expr, dialect: str, catalog: Catalog) -> exp.Expr:
    """With the types of columns, sqlglot at least divides integers as the engine does."""
    if not isinstance(tree, exp.Query):
        return tree
    types = {table.name: catalog.column_types(table.db, table.name) for table in tree.find_all(exp.Table)}
    schema = sqlglot.MappingSchema({name: columns for name, columns in types.items() if columns}, dialect=NOTATION)
    with suppress(OptimizeError):
        any_case = f"{dialect}, normalization_strategy = case_insensitive"
        qualified = qualify(tree.copy(), dialect=any_case, schema=schema, quote_identifiers=False)
        return annotate_types(qualified, schema=schema, dialect=dialect)
    return tree
