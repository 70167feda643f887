"""A repair as an edit of the user's own text.

The gate gives a repair as a whole query in its own spelling. Held against the unrepaired query in that spelling, it
shows the few words that differ, and those are then found in what the user wrote.

Written:  select count(*) from orders where status = 'Sent'
Repair:   SELECT COUNT(*) FROM orders WHERE orders.status = 'sent'
Edit:     'Sent' -> 'sent'
"""

from collections.abc import Iterable
from difflib import SequenceMatcher, unified_diff
from typing import NamedTuple

import sqlglot
from sqlglot.tokens import TokenType

from addm_pipeline.lint.origins import Span

CONTEXT_LINES = 1


class Edit(NamedTuple):
    span: Span
    text: str


class Word(NamedTuple):
    """A token, or a dotted name."""

    span: Span
    text: str
    key: str  # the same however the name is qualified, quoted or cased


def edits_of(written: str, before: str, after: str, dialect: str) -> list[Edit] | None:
    """The edits of `written` that match those from `before` to `after`. None if it lacks a word that they change."""
    own, old, new = (_words(sql, dialect) for sql in (written, before, after))
    twins: dict[int, Word] = {}
    for in_old, in_own, size in _matcher(old, own, "key").get_matching_blocks():
        twins.update(zip(range(in_old, in_old + size), own[in_own : in_own + size], strict=True))

    edits = []
    for change, old_start, old_end, new_start, new_end in _matcher(old, new, "text").get_opcodes():
        if change == "equal":
            continue
        text = after[new[new_start].span.start : new[new_end - 1].span.end] if new_end > new_start else ""
        replaced = [twins[index] for index in range(old_start, old_end) if index in twins]
        earlier = [word for index, word in twins.items() if index < old_start]
        if replaced:
            span = Span(replaced[0].span.start, replaced[-1].span.end)
            edits.append(Edit(span, _spaced(text, written, span)))
        elif change == "insert":
            end = earlier[-1].span.end if earlier else 0
            is_apart = new_start > 0 and new[new_start - 1].span.end < new[new_start].span.start
            edits.append(Edit(Span(end, end), _spaced(" " * is_apart + text, written, Span(end, end))))
        else:
            return None
    return edits


def edited(text: str, edits: Iterable[Edit]) -> str:
    for span, replacement in reversed(list(edits)):
        text = text[: span.start] + replacement + text[span.end :]
    return text


def diff_of(before: str, after: str, old_name: str, new_name: str) -> str:
    old_lines, new_lines = (text.removesuffix("\n").split("\n") for text in (before, after))
    return "\n".join(unified_diff(old_lines, new_lines, old_name, new_name, n=CONTEXT_LINES, lineterm=""))


def _spaced(text: str, written: str, span: Span) -> str:
    """Keeps new text from running into the words beside it."""
    if text[:1].isalnum() and written[span.start - 1 : span.start].isalnum():
        text = f" {text}"
    if text[-1:].isalnum() and written[span.end : span.end + 1].isalnum():
        text = f"{text} "
    return text


def _matcher(old: list[Word], new: list[Word], part: str) -> SequenceMatcher[str]:
    return SequenceMatcher(None, [getattr(word, part) for word in old], [getattr(word, part) for word in new], False)


def _words(sql: str, dialect: str) -> list[Word]:
    words: list[Word] = []
    for token in sqlglot.tokenize(sql, read=dialect):
        start = token.start
        if words and (token.token_type == TokenType.DOT or words[-1].text.endswith(".")):
            start = words.pop().span.start
        words.append(Word(Span(start, token.end + 1), sql[start : token.end + 1], token.text.casefold()))
    return words
