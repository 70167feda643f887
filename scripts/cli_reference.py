"""Writes docs/cli.md from the commands themselves: python scripts/cli_reference.py"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from addm_pipeline.cli.main import app

PAGE = Path(__file__).parent.parent / "docs/cli.md"
INTRODUCTION = """\
# Commands

`addm [-C PROJECT] COMMAND`. This page is written by `scripts/cli_reference.py`.

With `--json`, standard output holds only JSON: decimals as numbers, times in ISO 8601, and a failure as
`{"error": {"code", "message"}}`.

| Exit code | Meaning |
| --- | --- |
| 0 | Done or answered |
| 1 | An error |
| 2 | Wrong usage |
| 3 | A clarification is needed |
| 4 | Refused, or a contract is not met |
"""


def commands(group: Any, path: str = "addm") -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{path} {name}")
        else:
            yield f"{path} {name}", command


def section(path: str, command: Any) -> str:
    rows = []
    for parameter in command.params:
        is_option = parameter.param_type_name == "option"
        name = ", ".join(parameter.opts) if is_option else parameter.name.upper()
        shows_default = is_option and parameter.default not in (None, False, (), "")
        default = f" Default: `{getattr(parameter.default, 'value', parameter.default)}`." if shows_default else ""
        rows.append(f"| `{name}` | {parameter.help or ''}{default} |\n")
    table = "\n| Takes | Meaning |\n| --- | --- |\n" + "".join(rows) if rows else ""
    return f"## {path}\n\n{command.help}\n{table}"


def reference() -> str:
    return "\n".join([INTRODUCTION, *(section(*entry) for entry in commands(typer.main.get_command(app)))])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
