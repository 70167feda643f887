"""The entry point. Commands import what they need when they run, so that each starts quickly."""

import atexit
import gc
import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from addm_pipeline.cli import (
    ask,
    feedback,
    journal,
    lineage,
    lint,
    mcp,
    pipeline,
    policy,
    policy_judge,
    policy_review,
    profile,
    query,
    report,
)
from addm_pipeline.cli.common import EXIT_ERROR, print_json, say
from addm_pipeline.common.errors import AddmError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in (pipeline, profile, report, query, lint, feedback, ask, mcp, lineage):
    app.add_typer(module.app)

policy_group = typer.Typer(no_args_is_help=True, help="Render, check, compare, apply and review policies.")
policy_group.add_typer(policy.app)
policy_group.add_typer(policy_review.app)
policy_group.add_typer(policy_judge.app)
app.add_typer(policy_group, name="policy")
app.add_typer(journal.app, name="journal")


@app.callback()
def choose_project(
    context: typer.Context,
    project: Annotated[
        Path, typer.Option("-C", "--project", help="The project's folder.", exists=True, file_okay=False)
    ] = Path(),
) -> None:
    """A DuckDB warehouse that knows how far it can be trusted."""
    context.obj = project.resolve()


def main(arguments: list[str] | None = None) -> None:
    # Importing Dagster or sqlglot makes a million objects that all stay, and the collector would keep walking them.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # and would take them all apart on the way out
    if isinstance(sys.stdout, io.TextIOWrapper):  # a letter that the terminal's encoding lacks is spelled out
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        app(arguments, prog_name="addm")
    except (AddmError, OSError) as error:
        if "--json" in arguments:
            code = error.code if isinstance(error, AddmError) else "io_error"
            print_json({"error": {"code": code, "message": str(error)}})
        else:
            say(f"Error: {error}", style="red", stderr=True)
        sys.exit(EXIT_ERROR)
