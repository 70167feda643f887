"""What the commands share: the project's folder, and output that keeps users' text as text."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from addm_pipeline.common.jsontext import dumps
from addm_pipeline.common.text import one_line, printable

EXIT_ERROR, EXIT_CLARIFY, EXIT_REFUSED = 1, 3, 4
LEVEL_STYLES = {"low": "green", "medium": "yellow", "high": "dark_orange", "critical": "bold red"}
PIPED_WIDTH = 160

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def root_of(context: typer.Context) -> Path:
    """The project's folder, absolute."""
    root: Path = context.find_root().obj
    return root


def console(stderr: bool = False) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPED_WIDTH
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)


def say(text: str = "", style: str | None = None, stderr: bool = False) -> None:
    console(stderr).print(printable(text), style=style, soft_wrap=True)


def print_json(value: object) -> None:
    print(dumps(value))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A plain table. A cell that names a level takes its colour."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in header:
        table.add_column(one_line(name), overflow="fold")
    screen = console()
    for row in rows:
        cells = ["" if cell is None else one_line(cell) for cell in row]
        table.add_row(*(screen.render_str(cell, style=LEVEL_STYLES.get(cell, "")) for cell in cells))
    screen.print(table)
