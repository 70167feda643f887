"""Splitting a file into statements, and finding the query in each. Tokens are enough, so one bad statement is alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import sqlglot
from sqlglot.errors import TokenError
from sqlglot.tokenizer_core import Token, TokenType

from addm_pipeline.lint.origins import Span

QUERY_STARTS = {"SELECT", "WITH", "FROM", "VALUES", "PIVOT", "UNPIVOT"}
# A statement that starts with no known word is taken for a query, so that a misspelled SELECT is reported.
OTHER_STARTS = {
    *("ALTER", "ANALYZE", "ATTACH", "BEGIN", "CALL", "CHECKPOINT", "COMMENT", "COMMIT", "COPY", "DEALLOCATE"),
    *("DECLARE", "DELETE", "DETACH", "DO", "DROP", "END", "EXECUTE", "EXPLAIN", "EXPORT", "GRANT", "IMPORT"),
    *("INSTALL", "LOAD", "LOCK", "MERGE", "OPTIMIZE", "PRAGMA", "PREPARE", "REFRESH", "RESET", "REVOKE"),
    *("ROLLBACK", "SAVEPOINT", "SET", "SHOW", "START", "TRUNCATE", "UPDATE", "USE", "VACUUM"),
}
WRITES = {"UPDATE", "DELETE", "MERGE"}
ROUTINES = {"MACRO", "FUNCTION", "PROCEDURE", "TRIGGER"}
# What may follow the query of a CREATE or an INSERT.
ENDINGS = (
    *(["WITH", word] for word in ("DATA", "NO", "CHECK", "CASCADED", "LOCAL")),
    ["ON", "CONFLICT"],
    ["ON", "DUPLICATE"],
    ["RETURNING"],
)


@dataclass(frozen=True)
class Statement:
    span: Span  # with the comments that belong to it
    query: Span | None  # None if it has no query to gate
    comments: list[Span]  # the stretches between its tokens
    creates: list[str] = field(default_factory=list)  # the parts of the name of its view or table
    column_list: str = ""  # as in CREATE VIEW v (a, b)


def statements_in(text: str, dialect: str) -> list[Statement]:
    """A statement has the comments above it, and one that follows it on its last line."""
    tokens = _tokens(text, dialect)
    statements, start = [], 0
    own: list[Token] = []
    for index, token in enumerate(tokens):
        own.append(token)
        is_last = index == len(tokens) - 1
        if token.token_type != TokenType.SEMICOLON and not is_last:
            continue
        end = len(text) if is_last else tokens[index + 1].start
        if not is_last and (line_end := text.find("\n", token.end, end)) >= 0:
            end = line_end
        if own[0].token_type != TokenType.SEMICOLON:
            statements.append(_statement(text, own, Span(start, end)))
        own, start = [], end
    return statements


def on_one_line(sql: str, dialect: str) -> str:
    """Without comments and line breaks, so that putting it into another query moves none of that one's lines."""
    pieces, last_end = [], 0
    for token in _tokens(sql, dialect):
        pieces += [" " if token.start > last_end else "", sql[max(token.start, last_end) : token.end + 1]]
        last_end = token.end + 1
    return "".join(pieces).strip()


def _tokens(text: str, dialect: str) -> list[Token]:
    tokenizer = sqlglot.Dialect.get_or_raise(dialect).tokenizer()
    try:
        return tokenizer.tokenize(text)
    except TokenError:  # an open quote or comment: the rest is one token, and the engine says what is wrong with it
        tokens = list(tokenizer.tokens)
        rest = text[tokens[-1].end + 1 :] if tokens else text
        return [*tokens, Token(TokenType.UNKNOWN, rest, start=len(text) - len(rest.lstrip()), end=len(text) - 1)]


def _statement(text: str, tokens: list[Token], span: Span) -> Statement:
    comments = [Span(span.start, tokens[0].start), Span(tokens[-1].end + 1, span.end)]
    comments += [Span(token.end + 1, after.start) for token, after in pairwise(tokens) if after.start > token.end + 2]
    if tokens[-1].token_type == TokenType.SEMICOLON:
        tokens = tokens[:-1]
    words = [text[token.start : token.end + 1].upper() for token in tokens]
    outer = list(_outside_brackets(words))
    first = _start_of_query(words, outer)
    if first is None:
        return Statement(span, None, comments)
    last = len(tokens) - 1
    for index in reversed(outer) if first else ():
        if index > first and any(words[index : index + len(ending)] == ending for ending in ENDINGS):
            last = index - 1
    query = Span(tokens[first].start, tokens[last].end + 1)
    if words[0] != "CREATE":
        return Statement(span, query, comments)
    return Statement(span, query, comments, *_created(tokens[:first], words[:first], text))


def _outside_brackets(words: list[str]) -> Iterator[int]:
    """The positions of the words that no bracket holds, opening brackets among them."""
    depth = 0
    for index, word in enumerate(words):
        if depth == 0:
            yield index
        depth += (word == "(") - (word == ")")


def _start_of_query(words: list[str], outer: list[int]) -> int | None:
    starts = [index for index in outer if _opens_query(words[index : index + 8])]
    if words[0] == "CREATE":
        made = next((word for word in words if word in {"TABLE", "VIEW", *ROUTINES}), None)
        after_as = [index for index in starts if words[index - 1] == "AS"]
        return after_as[0] if after_as and made in ("TABLE", "VIEW") else None
    if words[0] == "INSERT":
        return starts[0] if starts and words[starts[0]] != "VALUES" else None
    after_ctes = {words[index] for index in outer if words[0] == "WITH" and words[index - 1] == ")"}
    if words[0].split()[0] in OTHER_STARTS or after_ctes & {"INSERT", *WRITES}:
        return None
    return 0


def _opens_query(words: list[str]) -> bool:
    return next((word for word in words if word != "("), "") in QUERY_STARTS


def _created(tokens: list[Token], words: list[str], text: str) -> tuple[list[str], str]:
    """The name and the column list in what stands before a CREATE's query."""
    index = next(index for index, word in enumerate(words) if word in ("TABLE", "VIEW")) + 1
    if words[index : index + 3] == ["IF", "NOT", "EXISTS"]:
        index += 3
    parts = [token.text for token in tokens[index : index + 1]]
    while words[index + 1 : index + 2] == ["."] and index + 2 < len(tokens):
        index += 2
        parts.append(tokens[index].text)
    if words[index + 1 : index + 2] != ["("]:
        return parts, ""
    names, depth = [], 0
    for position in range(index + 1, len(tokens) - 1):
        depth += (words[position] == "(") - (words[position] == ")")
        if depth == 0:
            break
        if depth == 1 and words[position] in ("(", ","):
            names.append(text[tokens[position + 1].start : tokens[position + 1].end + 1])
    return parts, f"({', '.join(names)})"
