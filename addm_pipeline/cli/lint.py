"""Linting SQL files and dbt models."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from rich.text import Text

from addm_pipeline.cli.common import EXIT_REFUSED, JsonFlag, console, print_json, root_of, say
from addm_pipeline.common.text import one_line

if TYPE_CHECKING:
    from addm_pipeline.lint.records import Report

app = typer.Typer()

LintFormat = Literal["text", "json", "sarif", "github"]
SECONDS_BETWEEN_LINES = 5  # of progress, in a log
SEVERITY_STYLES = {"error": "red", "warning": "yellow"}
DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


@app.command()
def lint(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders; by default queries/ and every dbt model.")
    ] = None,
    state: Annotated[
        Path | None, typer.Option(help="The folder of an earlier dbt manifest: lint only the models that differ.")
    ] = None,
    mode: Annotated[str | None, typer.Option(help="strict, balanced or lenient.")] = None,
    dialect: Annotated[str | None, typer.Option(help="The dialect of the SQL files, such as postgres.")] = None,
    format_: Annotated[LintFormat, typer.Option("--format", help="github prints workflow annotations.")] = "text",
    as_json: JsonFlag = False,
) -> None:
    """Gate SQL files and dbt models on the data, and report each finding at its line."""
    with _progress() as progress:
        from addm_pipeline.lint.formats import as_github_commands, as_sarif
        from addm_pipeline.lint.run import Options, lint_project

        report = lint_project(root_of(context), Options(paths or (), state, mode, dialect), progress)
    if as_json or format_ == "json":
        print_json(report)
    elif format_ == "sarif":
        print_json(as_sarif(report))
    elif format_ == "github":
        print(*as_github_commands(report), report.summary, sep="\n")
    else:
        _print_text(report)
    if report.errors:
        raise typer.Exit(EXIT_REFUSED)


@contextmanager
def _progress() -> Iterator[Callable[[int, int, str], None]]:
    """A status line in a terminal, and a line now and then in a log."""
    last_said = time.monotonic()
    with console(stderr=True).status("starting") as status:

        def show(done: int, total: int, name: str) -> None:
            nonlocal last_said
            text = f"Linting {done + 1:,} of {total:,}: {one_line(name)}"
            status.update(Text(text))
            if not sys.stderr.isatty() and time.monotonic() - last_said >= SECONDS_BETWEEN_LINES:
                say(text, stderr=True)
                last_said = time.monotonic()

        yield show


def _print_text(report: "Report") -> None:
    from addm_pipeline.lint.formats import shown_path

    for finding in report.findings:
        place = f"{one_line(shown_path(finding))}:{finding.line}"
        say(f"{place}: {finding.severity}: {finding.kind}", style=SEVERITY_STYLES[finding.severity])
        say(f"  {one_line(finding.message)}")
        if finding.fix:
            say(f"  {one_line(finding.fix)}")
        for line in finding.diff.split("\n") if finding.diff else ():
            say(f"    {line}", style=DIFF_STYLES.get(line[:1]))
        say()
    for change in report.changes:
        say(f"{one_line(shown_path(change))}: changed", style="cyan")
        say(f"  {one_line(change.message)}\n")
    say(f"{report.summary}.")
