"""Admits one query that only reads, and only the tables and columns that the project includes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import sqlglot
from sqlglot import TokenType, exp
from sqlglot.errors import ParseError, SqlglotError

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import LimitError, unknown_name
from addm_pipeline.common.text import one_line
from addm_pipeline.engines.errors import QueryError, check_length
from addm_pipeline.engines.protocol import ColumnName
from addm_pipeline.sql.syntax import cte_named_by, fold

ONLY_QUERIES = "The gate runs one read-only query: SELECT, WITH or VALUES."
STARTS_OF_A_QUERY = (TokenType.SELECT, TokenType.WITH, TokenType.VALUES, TokenType.L_PAREN)
FORBIDDEN = {exp.DML: "", exp.DDL: "", exp.Command: "", exp.Into: "SELECT INTO", exp.Lock: "Locking rows"}


@dataclass(frozen=True)
class Statement:
    text: str  # without its closing semicolons
    tree: exp.Expr  # shared, so not to be changed


@lru_cache(maxsize=32)
def read_statement(sql: str, dialect: str) -> Statement:
    """What cannot be parsed cannot be vouched for, so it is refused."""
    check_length(sql)
    if re.search('[\0\ud800-\udfff]|[uU]&"', sql):
        raise QueryError('The SQL has a NUL, a byte that is not UTF-8, or a name written as U&"...". Remove it.')
    reader = sqlglot.Dialect.get_or_raise(dialect)
    try:
        tokens = reader.tokenize(sql)
        while tokens and tokens[-1].token_type == TokenType.SEMICOLON:
            sql = sql[: tokens.pop().start]
        if not tokens or any(token.token_type == TokenType.SEMICOLON for token in tokens):
            raise QueryError(f"Found {'several statements' if tokens else 'no statement'}. {ONLY_QUERIES}")
        # TABLE names a table, or on Trino passes SQL on to another database, in ways that the tree does not show.
        odd = [token for token in tokens[1:] if token.token_type == TokenType.TABLE]
        if tokens[0].token_type not in STARTS_OF_A_QUERY or odd:
            word = odd[0] if tokens[0].token_type in STARTS_OF_A_QUERY else tokens[0]
            raise QueryError(f"{one_line(word.text.upper(), 40)} is not allowed. {ONLY_QUERIES}")
        [tree] = reader.parser().parse(tokens, sql)
    except RecursionError:
        raise LimitError("The SQL is nested too deeply. Use WITH.") from None
    except SqlglotError as error:
        raise QueryError(f"Parser Error: {_place_of(error)} The gate runs no SQL that it cannot read.") from None
    assert tree
    for kind, name in FORBIDDEN.items():
        if node := tree.find(kind):
            raise QueryError(f"{name or node.key.upper()} is not allowed. {ONLY_QUERIES}")
    return Statement(sql, tree)


class Admission:
    def __init__(self, dialect: str, readable: Sequence[SourceTable], is_case_sensitive: bool) -> None:
        self._dialect, self._is_case_sensitive = dialect, is_case_sensitive
        self._tables: dict[tuple[str, ...], SourceTable] = {}
        for table in readable:
            self._tables |= dict.fromkeys(table.spellings, table)

    def admit(self, sql: str) -> str:
        """The query without its closing semicolons. Raises QueryError."""
        statement = read_statement(sql, self._dialect)
        scans = list(self._scans(statement.tree))
        for node, table in scans:
            if table.server and table.server.excluded_columns:
                others = {self._alias(other) for other, its_table in scans if not _excluded(its_table)}
                others -= {self._alias(other) for other, its_table in scans if _excluded(its_table)}
                self._check_columns(statement.tree, node, table, others)
        return statement.text

    def columns_read(self, sql: str) -> set[ColumnName]:
        tree = read_statement(sql, self._dialect).tree
        references = {(self._name(node.args.get("table")), node.name.lower()) for node in tree.find_all(exp.Column)}
        read = set()
        for node, table in self._scans(tree):
            names = {name for qualifier, name in references if qualifier in ("", self._alias(node))}
            is_whole = "*" in names or any(_takes_every_column(star, node) for star in tree.find_all(exp.Star))
            columns = [column.name for column in table.columns if is_whole or column.name.lower() in names]
            read |= {(table.schema_name, table.table, column) for column in columns or [""]}
        return read

    def _scans(self, tree: exp.Expr) -> Iterator[tuple[exp.Table, SourceTable]]:
        for node in tree.find_all(exp.Table):
            if not node.this or isinstance(node.this, exp.Func | exp.Table | exp.Query):
                continue
            name = tuple(map(self._name, node.parts))
            cte = cte_named_by(node)
            if cte and name == (self._name(cte.args["alias"].this),):
                continue
            if name not in self._tables:
                known = {table.name for table in self._tables.values()}
                elsewhere = [other for other in known if other.lower().endswith(f".{name[-1].lower()}")]
                is_miscased = ".".join(name).lower() in (".".join(other).lower() for other in self._tables)
                advice = " A name with capitals goes in double quotes." if is_miscased else ""
                raise QueryError(unknown_name("table", ".".join(name), elsewhere or known) + advice)
            yield node, self._tables[name]

    def _check_columns(self, tree: exp.Expr, node: exp.Table, table: SourceTable, other_aliases: set[str]) -> None:
        """Refuse an excluded column, and each way to read a whole row."""
        alias, known = self._alias(node), {column.name for column in table.columns}
        takes_whole_rows = (
            bool(node.alias_column_names)
            or isinstance(node.parent, exp.Subquery)
            or any(outer.alias for outer in _bracketed_joins_around(node))
            or any(join.method == "NATURAL" for join in tree.find_all(exp.Join))
            or any(_takes_every_column(star, node) for star in tree.find_all(exp.Star))
        )
        named = [("", self._name(name)) for join in tree.find_all(exp.Join) for name in join.args.get("using") or []]
        named += [(self._name(ref.args.get("table")), self._name(ref.this)) for ref in tree.find_all(exp.Column)]
        for qualifier, name in named:
            if name in _excluded(table) and qualifier not in other_aliases:
                raise QueryError(f"The column {table.name}.{name} is excluded in addm.yaml, so no query can read it.")
            is_row = qualifier == alias or (not qualifier and name == alias)
            if is_row and name not in known and name not in ("*", alias):
                raise QueryError(unknown_name("column", name, known))
            takes_whole_rows |= is_row and name not in known
        if takes_whole_rows:
            raise QueryError(f"{table.name} has excluded columns, so a query must name each column that it reads.")

    def _alias(self, node: exp.Table) -> str:
        alias = node.args.get("alias")
        return self._name(alias.this if alias and alias.this else node.this)

    def _name(self, name: exp.Expr | None) -> str:
        """As the engine takes it."""
        if name is None:
            return ""
        if not self._is_case_sensitive:
            return name.name.lower()
        identifier = name.this if isinstance(name, exp.Column) else name
        return name.name if identifier.args.get("quoted") else fold(name.name)


def _excluded(table: SourceTable) -> list[str]:
    return table.server.excluded_columns if table.server else []


def _takes_every_column(star: exp.Star, table: exp.Table) -> bool:
    select = star.parent
    return select is table.parent_select and not (select and isinstance(select.parent, exp.Exists))


def _bracketed_joins_around(table: exp.Table) -> Iterator[exp.Expr]:
    node = table.parent
    while node and not isinstance(node, exp.Select):
        if isinstance(node, exp.Subquery):
            yield node
        node = node.parent


def _place_of(error: SqlglotError) -> str:
    if isinstance(error, ParseError) and error.errors:
        fault = error.errors[0]
        return f'syntax error at or near "{one_line(fault["highlight"], 40)}", on line {fault["line"]}.'
    return "a quote or a comment is not closed."
