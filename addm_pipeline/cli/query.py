"""Asking for a gated answer, and choosing among its readings."""

import sys
from typing import Annotated

import typer

from addm_pipeline.cli.answers import Format, finish_with
from addm_pipeline.cli.common import JsonFlag, print_json, root_of, say

app = typer.Typer()

FormatOption = Annotated[Format, typer.Option("--format", help="sql prints the query as it ran, with its comments.")]
ProceedFlag = Annotated[bool, typer.Option("--proceed", help="Take the defaults of a clarification, with a warning.")]


@app.command()
def query(
    context: typer.Context,
    sql: Annotated[str, typer.Argument(help="One read-only query, or - to read it from standard input.")],
    mode: Annotated[str | None, typer.Option(help="strict, balanced or lenient.")] = None,
    proceed: ProceedFlag = False,
    question: Annotated[str | None, typer.Option(help="The question that the SQL stands for.")] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Take the recommended repair of each error.")] = False,
    dialect: Annotated[str | None, typer.Option(help="The SQL's dialect, such as postgres or snowflake.")] = None,
    format_: FormatOption = "table",
    as_json: JsonFlag = False,
) -> None:
    """Run SQL, and answer, ask or refuse by how far the result can be trusted."""
    from addm_pipeline.gate.gate import Gate

    if sql == "-":
        sql = sys.stdin.read().removeprefix("\ufeff")
    with Gate(root_of(context)) as gate:
        answer = gate.query(sql, mode, proceed, question, fix, dialect)
    finish_with(answer, "json" if as_json else format_)


@app.command()
def choose(
    context: typer.Context,
    execution_id: Annotated[str, typer.Argument(help="An execution's id, or last.")],
    option_ids: Annotated[list[str], typer.Argument(help="One option for each question, such as 1b 2a.")],
    proceed: ProceedFlag = False,
    format_: FormatOption = "table",
    as_json: JsonFlag = False,
) -> None:
    """Answer a clarification, or take another reading of an answer or a refusal."""
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate:
        answer = gate.choose(execution_id, *option_ids, proceed=proceed)
    finish_with(answer, "json" if as_json else format_)


@app.command()
def warnings(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(help="Tables or table.column names; all by default.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the entropy warnings as a section for your own agent's prompt."""
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate:
        section = gate.warnings(names or None)
    if as_json:
        print_json({"text": section})
    else:
        say(section)
