"""Entropy with its evidence, and readiness contracts."""

from typing import Annotated

import typer

from addm_pipeline.cli.common import EXIT_REFUSED, JsonFlag, print_json, root_of, say
from addm_pipeline.common.text import counted, one_line

app = typer.Typer()

MOST_REASONS = 5


@app.command()
def profile(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[TABLE[.COLUMN]]", help="Default: every table.")] = None,
    worse: Annotated[bool, typer.Option("--worse", help="Only the scores that rose at the last change.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show how far each column can be trusted, with the evidence and the fix."""
    from addm_pipeline.cli import profile_text
    from addm_pipeline.entropy.reports import risen_scores, table_reports
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    generation = current_generation(Layout(root_of(context)))
    tables, is_column = table_reports(generation, name)
    if worse:
        risen = risen_scores(generation, tables)
        print_json({"worse": risen}) if as_json else profile_text.show_risen(risen)
    elif as_json:
        print_json({"tables": tables})
    elif name is None:
        profile_text.show_overview(tables)
    elif is_column:
        profile_text.show_column(tables[0])
    else:
        profile_text.show_table(tables[0])


@app.command()
def check(
    context: typer.Context,
    contract: Annotated[str, typer.Option(help="regulatory, executive, operational, exploratory, or your own.")],
    tables: Annotated[list[str] | None, typer.Argument(metavar="[TABLE]...", help="Default: every table.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check the last refresh against a readiness contract. Exits 4 when it is not met."""
    from addm_pipeline.config.settings import load_settings
    from addm_pipeline.entropy.readiness import check_contract
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    root = root_of(context)
    results = check_contract(current_generation(Layout(root)), load_settings(root), contract, tables or [])
    unready = [result for result in results if not result.ready]
    if as_json:
        print_json({"contract": results[0].contract, "ready": not unready, "tables": results})
    else:
        for result in unready:
            say(one_line(result.table_name), style="bold")
            for reason in result.reasons[:MOST_REASONS]:
                say(f"  {one_line(reason)}")
            if result.reasons[MOST_REASONS:]:
                say(f"  And {len(result.reasons) - MOST_REASONS:,} more.")
        ready = f"{len(results) - len(unready):,} of {counted(len(results), 'table')} ready"
        advice = " `addm profile TABLE` gives the evidence and the fixes." if unready else ""
        say(
            f"The {contract} contract is {'not met' if unready else 'met'}: {ready}.{advice}",
            "red" if unready else "green",
        )
    if unready:
        raise typer.Exit(EXIT_REFUSED)
