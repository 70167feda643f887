"""From a place in the SQL that runs to its place in the file, which may be a Jinja template."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from addm_pipeline.lint.records import LintFinding, Severity

JINJA = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", re.DOTALL)
PREAMBLE = re.compile(r"(?:\s+|--.*|/\*(?s:.*?)\*/)+")
WORD = re.compile(r"\w+|\S")


@dataclass(frozen=True)
class SqlFile:
    name: str  # as it is reported
    path: Path
    text: str = ""
    is_template: bool = False

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def finding(self, kind: str, message: str, line: int = 1, severity: Severity = "error", **more: Any) -> LintFinding:
        return LintFinding(
            file=self.name, path=self.path, line=line, severity=severity, kind=kind, message=message, **more
        )


class Span(NamedTuple):
    start: int
    end: int


class Inclusion(NamedTuple):
    """A part of the SQL that is another file's, and where this file asks for it."""

    span: Span
    asked_at: int


@dataclass(frozen=True)
class Origin:
    """Matches the words of the SQL with those of a part of the file. It does so only when a place is asked for."""

    file: SqlFile
    span: Span
    sql: str
    inclusions: Sequence[Inclusion] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)  # of tables: `{{ ref('orders') }}` for `orders`

    def line(self, sql_line: int | None) -> int:
        """The file's line for a line of the SQL. With none given, the line where the query starts."""
        lines = self.sql.split("\n")
        if not sql_line or sql_line > len(lines):
            preamble = PREAMBLE.match(self._own_text, *self.span)
            return self.file.line_at(min(preamble.end(), self.span.end - 1) if preamble else self.span.start)
        start = sum(len(line) + 1 for line in lines[: sql_line - 1])
        return self.file.line_at(self._offset_of_line(Span(start, start + len(lines[sql_line - 1]))))

    def file_for(self, edited_sql: str) -> str | None:
        """The file's text with an edit of the SQL made in it. None unless it has the edited lines letter for letter."""
        old, new = (self._as_the_file_spells(sql).split("\n") for sql in (self.sql, edited_sql))
        lines = self.file.text.split("\n")
        for kind, old_start, old_end, new_start, new_end in reversed(SequenceMatcher(None, old, new).get_opcodes()):
            if kind == "equal":
                continue
            if old_start and kind != "replace":  # the line before says where
                old_start, new_start = old_start - 1, new_start - 1
            was, now = "\n".join(old[old_start:old_end]).strip(), "\n".join(new[new_start:new_end]).strip()
            first = self.line(old_start + 1) - 1
            place = slice(first, first + old_end - old_start)
            written = "\n".join(lines[place])
            if not was or written.count(was) != 1:
                return None
            lines[place] = written.replace(was, now).split("\n")
        return "\n".join(lines)

    def _as_the_file_spells(self, sql: str) -> str:
        if not self.spellings:
            return sql
        names = "|".join(map(re.escape, sorted(self.spellings, key=len, reverse=True)))
        tables = re.compile(rf"(\b(?i:from|join)\s+)({names})(?![\w.])")
        return tables.sub(lambda table: table[1] + self.spellings[table[2]], sql)

    def _offset_of_line(self, line: Span) -> int:
        written = [offset for offset in range(*line) if offset in self._places]
        if named := [offset for offset in written if self.sql[offset].isalnum()]:
            return self._places[named[0]]
        for inclusion in self.inclusions:
            if inclusion.span.start < line.end and line.start < inclusion.span.end:
                return inclusion.asked_at
        # A loop gives one line of the template many times.
        own_lines = [text.strip() for text in self._own_text[slice(*self.span)].split("\n")]
        if similar := get_close_matches(self.sql[slice(*line)].strip(), filter(None, own_lines), n=1):
            return self._own_text.index(similar[0], self.span.start)
        # A macro wrote it: the first one after the last word that the file has.
        before = max((place for offset, place in self._places.items() if offset < line.start), default=self.span.start)
        for tag in JINJA.finditer(self.file.text, before):
            if tag[0].startswith("{{") and not re.match(r"\W*config\b", tag[0]):
                return tag.start()
        return before

    @cached_property
    def _own_text(self) -> str:
        """The file with blanks in place of Jinja."""
        if not self.file.is_template:
            return self.file.text
        return JINJA.sub(lambda tag: re.sub(r"\S", " ", tag[0]), self.file.text)

    @cached_property
    def _places(self) -> dict[int, int]:
        """The offset in the file of each character of the SQL that comes from it."""
        if self.file.text[slice(*self.span)] == self.sql:
            return dict(enumerate(range(*self.span)))
        written = list(WORD.finditer(self._own_text, *self.span))
        running = [word for word in WORD.finditer(self.sql) if not self._is_included(word.start())]
        matcher = SequenceMatcher(None, [word[0] for word in running], [word[0] for word in written], autojunk=False)
        places: dict[int, int] = {}
        for in_sql, in_file, size in matcher.get_matching_blocks():
            for word, twin in zip(running[in_sql : in_sql + size], written[in_file : in_file + size], strict=True):
                places.update(zip(range(*word.span()), range(*twin.span()), strict=True))
        return places

    def _is_included(self, offset: int) -> bool:
        return any(inclusion.span.start <= offset < inclusion.span.end for inclusion in self.inclusions)
