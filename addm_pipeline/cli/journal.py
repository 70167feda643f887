"""Looking after the journal."""

import re
from contextlib import closing, suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from addm_pipeline.cli.common import JsonFlag, print_json, root_of, say
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import counted, first_few

if TYPE_CHECKING:
    from addm_pipeline.gate.log.pruning import Pruned

app = typer.Typer(no_args_is_help=True, help="Look after the log of queries.")

AGE = re.compile(r"(\d{1,5}) ?(h|hours?|d|days?|w|weeks?|)", re.IGNORECASE)
DAYS_IN = {"h": 1 / 24, "d": 1, "w": 7, "": 1}
IDS_SHOWN = 5


@app.command()
def prune(
    context: typer.Context,
    older_than: Annotated[
        str | None, typer.Option(metavar="AGE", help="Such as 90d, 12w or 6h, or a date. By default journal.keep_days.")
    ] = None,
    tables: Annotated[
        list[str] | None, typer.Option("--table", help="Only executions that read this table. Can be repeated.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would go, and remove nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Remove executions and their feedback for good, by age or by table. Those that a rule rests on stay."""
    from addm_pipeline.config.settings import load_settings
    from addm_pipeline.gate.log import pruning
    from addm_pipeline.rules.file import load_rules
    from addm_pipeline.store.journal import Journal
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    layout, tables = Layout(root_of(context)), tables or []
    if older_than is None and not tables:
        keep_days = load_settings(layout.root).journal.keep_days
        if keep_days is None:
            raise AddmError("Say what to prune: give --older-than or --table, or set journal.keep_days in addm.yaml.")
        older_than = f"{keep_days}d"
    before = None if older_than is None else _cutoff(older_than)
    present = current_generation(layout).manifest("source_tables").entries
    with closing(Journal(layout.journal)) as journal:
        pruning.check_tables(journal, tables, present)
        pruned = pruning.prune(journal, load_rules(layout.root), before, tables, dry_run)
        if pruned.executions and not dry_run:
            journal.shrink()
    if as_json:
        print_json(dict(pruned) | {"dry_run": dry_run})
    else:
        _report(pruned, dry_run)


def _cutoff(text: str) -> datetime:
    from addm_pipeline.gate.log.pruning import days_ago

    if age := AGE.fullmatch(text.strip()):
        return days_ago(int(age[1]) * DAYS_IN[age[2][:1].lower()])
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip())
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise AddmError(f"--older-than cannot read '{text}'. Give an age such as 90d, 12w or 6h, or a date: 2025-01-31.")


def _report(pruned: "Pruned", dry_run: bool) -> None:
    feedback = counted(pruned.feedback, "piece of feedback", "pieces of feedback")
    say(f"{'Would remove' if dry_run else 'Removed'} {counted(pruned.executions, 'execution')} and {feedback}.")
    if kept := pruned.kept_for_rules:
        say(f"Kept {counted(len(kept), 'execution')} that rules.yaml rests on: {first_few(kept, IDS_SHOWN)}.")
    if pruned.executions and not dry_run:
        say("Run `addm refresh` to take them out of the warehouse's tables.")
