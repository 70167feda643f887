"""A repair as an edit of the user's own text.

The gate gives a repair as a whole query in its own spelling. Held against the unrepaired query in that spelling, it
shows the few words that differ, and those are then found in what the user wrote.

Written:  select count(*) from orders where status = 'Sent'
Repair:   SELECT COUNT(*) FROM orders WHERE orders.status = 'sent'
Edit:     'Sent' -> 'sent'
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, unified_diff
from typing import NamedTuple

import sqlglot
from sqlglot.tokenizer_core import TokenType

from addm_pipeline.lint.origins import Span

CONTEXT_LINES = 1
REACHES = (0, 8, 40)  # changes with no more words than this between them are made as one


class Word(NamedTuple):
    """A token, or a dotted name."""

    span: Span
    text: str
    key: str  # the same however the name is qualified, quoted or cased


class Change(NamedTuple):
    """By the positions of words."""

    old: range
    new: range


def patched_versions(written: str, before: str, afters: Sequence[str], dialect: str) -> Iterator[str]:
    """`written` with the changes from `before` to any spelling of the repair, the finest edits first.

    The user's spelling can lack a word that changes, so the caller has to check each version.
    """
    own, old = _words(written, dialect), _words(before, dialect)
    twins = {-1: Span(0, 0), len(old): Span(len(written), len(written))}
    for in_old, in_own, size in _matcher(old, own, "key").get_matching_blocks():
        twins.update({in_old + step: own[in_own + step].span for step in range(size)})
    tried = {written}
    for reach in REACHES:
        for after in afters:
            new, patched = _words(after, dialect), written
            for change in reversed(_changes(old, new, reach)):
                patched = _with_change(patched, change, twins, after, new)
            if patched not in tried:
                tried.add(patched)
                yield patched


def _changes(old: list[Word], new: list[Word], reach: int) -> list[Change]:
    changes: list[Change] = []
    for kind, old_start, old_end, new_start, new_end in _matcher(old, new, "text").get_opcodes():
        if kind == "equal":
            continue
        if changes and old_start - changes[-1].old.stop <= reach:
            last = changes.pop()
            old_start, new_start = last.old.start, last.new.start
        changes.append(Change(range(old_start, old_end), range(new_start, new_end)))
    return changes


def _with_change(sql: str, change: Change, twins: dict[int, Span], after: str, new: list[Word]) -> str:
    """Replaces what lies between the nearest unchanged words that the user wrote too."""
    start = twins[max(index for index in twins if index < change.old.start)].end
    end = twins[min(index for index in twins if index >= change.old.stop)].start
    text = after[new[change.new[0]].span.start : new[change.new[-1]].span.end] if change.new else ""
    gap = sql[start:end]
    if gap.strip() and change.old:  # the user's line breaks and indents stay
        leading, trailing = gap[: len(gap) - len(gap.lstrip())], gap[len(gap.rstrip()) :]
    else:
        leading, trailing = "", gap
    if not text:
        return sql[:start] + (trailing or leading) + sql[end:]
    if not leading and after[: new[change.new[0]].span.start].endswith(" "):
        leading = " "
    if not trailing and after[new[change.new[-1]].span.end :].startswith(" "):
        trailing = " "
    return sql[:start] + leading + text + trailing + sql[end:]


def diff_of(before: str, after: str, old_name: str, new_name: str) -> str:
    old_lines, new_lines = (text.removesuffix("\n").split("\n") for text in (before, after))
    return "\n".join(unified_diff(old_lines, new_lines, old_name, new_name, n=CONTEXT_LINES, lineterm=""))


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
