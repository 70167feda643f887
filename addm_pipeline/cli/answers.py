"""A gated answer in the terminal, or as CSV."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Literal

import typer
from rich.console import Console
from rich.text import Text

from addm_pipeline.cli.common import EXIT_CLARIFY, EXIT_REFUSED, console, print_json, say
from addm_pipeline.cli.csvtext import csv_lines
from addm_pipeline.common.text import printable

if TYPE_CHECKING:
    from addm_pipeline.gate.answer import Answer

Format = Literal["table", "csv", "json", "sql"]

# The little Markdown that the responses use. Whatever came from a user is escaped in it.
SPAN = re.compile(r"\\(.)|(\*\*|`)|([^\\*`]+|.)")
CELL = re.compile(r" ((?:\\.|[^\\|])*) \|")
LIST_MARK = re.compile(r" *(?:- \[ \] |- |\d+\. )")
NUMBER = re.compile(r"-?[\d,]+(?:\.\d+)?(?:e[-+]\d+)?|NULL")
NARROWEST = 20
HEADLINE_STYLES = {"answer_with_caveat": "yellow", "clarify": "yellow", "refuse": "red"}


def finish_with(answer: "Answer", format_: Format) -> None:
    """Print the answer, and exit with the code of its action."""
    if format_ == "json":
        print_json(answer)
    elif format_ == "sql":
        say(answer.annotated_sql)
    elif format_ == "csv":
        _print_csv(answer)
    else:
        print_answer(answer)
    raise typer.Exit(exit_code(answer))


def exit_code(answer: "Answer") -> int:
    return {"clarify": EXIT_CLARIFY, "refuse": EXIT_REFUSED}.get(answer.action, 0)


def print_answer(answer: "Answer") -> None:
    print_markdown(answer.text, HEADLINE_STYLES.get(answer.action, ""))


def print_markdown(text: str, headline_style: str = "", stderr: bool = False) -> None:
    screen = console(stderr)
    for is_table, group in groupby(printable(text).split("\n"), lambda line: line.startswith("| ")):
        lines = list(group)
        shown = (
            _table(lines) if is_table else (part for line in lines for part in _wrapped(line, screen, headline_style))
        )
        for line in shown:
            line.rstrip()
            screen.print(line, soft_wrap=True)
        headline_style = ""


def _wrapped(line: str, screen: Console, style: str) -> Iterator[Text]:
    """A line with a command or a rule stays whole, so that it can be copied."""
    mark = match[0] if (match := LIST_MARK.match(line)) else ""
    styled = _styled(line.removeprefix(mark), style)
    parts = [styled] if "`" in line or "{" in line else styled.wrap(screen, max(screen.width - len(mark), NARROWEST))
    return (Text(" " * len(mark) if index else mark) + part for index, part in enumerate(parts))


def _styled(line: str, style: str = "") -> Text:
    text, open_marks = Text(), set[str]()
    for escaped, mark, plain in SPAN.findall(line):
        open_marks ^= {mark} - {""}
        text.append(escaped or plain, "cyan" if "`" in open_marks else f"bold {style}" if open_marks else None)
    return text


def _table(lines: Iterable[str]) -> list[Text]:
    """As wide as its cells: a table squeezed to the screen would break numbers across lines."""
    header, _, *rows = ([_styled(cell) for cell in CELL.findall(line)] for line in lines)
    for column in zip(header, *rows, strict=True):
        width = max(cell.cell_len for cell in column)
        is_numeric = all(NUMBER.fullmatch(cell.plain) for cell in column[1:])
        for cell in column:
            cell.align("right" if is_numeric else "left", width)
    heading, *body = (Text("   ").join(row) for row in (header, *rows))
    heading.stylize("bold")
    return [heading, Text("─" * heading.cell_len), *body]


def _print_csv(answer: "Answer") -> None:
    """The rows go to standard output, and whatever else the answer says to standard error."""
    if answer.rows is not None:
        is_terminal = sys.stdout.isatty()
        if isinstance(sys.stdout, io.TextIOWrapper) and not is_terminal:  # a file holds every letter, in any locale
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        for line in csv_lines(answer.columns, answer.types, answer.rows):
            print(printable(line) if is_terminal else line)
    said = re.sub(r"(?m)^(\| .*\n)+\n(Showing .*\n\n|No rows.\n\n)?", "", answer.text)
    print_markdown(said, HEADLINE_STYLES.get(answer.action, ""), stderr=True)
    if answer.rows is not None and answer.truncated:
        say(f"Cut to {len(answer.rows):,} of {answer.row_count:,} rows (limits.max_rows).", "yellow", stderr=True)
