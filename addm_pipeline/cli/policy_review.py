"""`addm policy changes`, `review`, `override` and `audit`: the commands for those who answer for the verdicts."""

import getpass
import re
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from addm_pipeline.cli.common import JsonFlag, print_json, print_table, root_of, say
from addm_pipeline.common.text import counted, listed, one_line

if TYPE_CHECKING:
    from addm_pipeline.policy.review.queue import Doubt
    from addm_pipeline.store.generation import Generation

app = typer.Typer()

HEADINGS = {
    "flip": "Disputed, and would flip a verdict",
    "missing": "Missing, so a verdict is incomplete",
    "tie": "Tied, though no verdict hangs on it alone",
}

PolicyName = Annotated[str, typer.Argument(help="A policy's id or alias.")]


@app.command()
def changes(
    context: typer.Context,
    policy: PolicyName,
    since: Annotated[
        str | None,
        typer.Option(metavar="WHEN", help="All changes from this date or time (UTC), or after this revision."),
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most changes to list; --json gives all.")] = 50,
    as_json: JsonFlag = False,
) -> None:
    """List whose verdict changed and why. By default, at the last refresh that changed any."""
    from addm_pipeline.policy.explain.text import minute
    from addm_pipeline.policy.history.changes import changes_of, read_when

    found = changes_of(_generation(context), policy, read_when(since) if since else None)
    if as_json:
        return print_json(found)
    if not found.changes:
        return say(f"No verdict under {found.policy_id} has changed since {since or 'the first were given'}.")
    causes = Counter(str(change.cause).replace("_", " ") for change in found.changes)
    by_cause = listed(f"{cause} ({count:,})" for cause, count in causes.most_common())
    say(f"{counted(len(found.changes), 'change')} under {found.policy_id}, by {by_cause}.\n")
    rows = []
    for change in found.changes[:limit]:
        verdicts = [change.before or "(new)", change.after or "(gone)", str(change.cause).replace("_", " ")]
        rows.append([change.entity_id, *verdicts, change.as_of, change.revision, minute(change.recorded_at)])
    print_table(["Entity", "Before", "After", "Cause", "As of", "Revision", "Recorded (UTC)"], rows)
    return say(f"and {len(found.changes) - limit:,} more") if len(found.changes) > limit else None


@app.command()
def review(
    context: typer.Context,
    policy: Annotated[str | None, typer.Argument(help="A policy's id or alias, or a topic; all by default.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most values to list.")] = 20,
    as_json: JsonFlag = False,
) -> None:
    """List what is worth a person's time: first the disputed judgments that would flip a verdict."""
    from addm_pipeline.policy.review.queue import review

    found = review(_generation(context), policy, limit)
    if as_json:
        return print_json(found)
    if not any(found.totals.values()):
        return say("Nothing needs a review: no value is missing or tied, and no disputed one would flip a verdict.")
    for kind, total in found.totals.items():
        doubts = [doubt for doubt in found.doubts if doubt.kind == kind]
        if total:
            say(f"{HEADINGS[kind]}: {total:,}", style="bold")
            for _, about_one_item in groupby(doubts, key=lambda doubt: (doubt.topic, doubt.item_id)):
                _print_item(list(about_one_item))
            say(f"  and {total - len(doubts):,} more\n" if 0 < len(doubts) < total else "")
    return say('To decide one: addm policy override TOPIC ITEM TERM VALUE --reason "..."')


@app.command()
def override(
    context: typer.Context,
    policy: Annotated[str, typer.Argument(help="A topic, or one of its policies. The decision holds for all of them.")],
    item: Annotated[str, typer.Argument(help="The id of the review or other item.")],
    term: Annotated[str, typer.Argument(help="The term to decide.")],
    reason: Annotated[str, typer.Option(help="Why. It is kept, and shown with the verdict.")],
    value: Annotated[str | None, typer.Argument(help="Its value. Put -- before a negative number.")] = None,
    by: Annotated[str | None, typer.Option(help="Who decided; your user name by default.")] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Withdraw the override, in place of a value.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Record a person's decision on one value. It beats any vote or cell, until it is withdrawn."""
    from addm_pipeline.policy.review.deciding import decide

    if withdraw == (value is not None):
        raise typer.BadParameter("Give a value, or --withdraw.")
    decided = decide(_generation(context), policy, item, term, value, by or _user_name(), reason)
    if as_json:
        return print_json(decided)
    own = decided.override
    decision = f"the override of {own.term} is withdrawn" if withdraw else f"{own.term} is {own.value}"
    say(one_line(f"Recorded for {own.decided_by}: on {own.item_id}, {decision}."))
    for effect in decided.effects:
        say(one_line(f"  {effect.entity_id} under {effect.policy_id}: {effect.before} -> {effect.after}"))
    return say(f"{'' if decided.effects else 'It changes no verdict. '}Run `addm refresh` to apply it.")


@app.command()
def audit(
    context: typer.Context,
    policy: PolicyName,
    entity: Annotated[str, typer.Argument(help="An entity's id or name.")],
    output: Annotated[Path | None, typer.Option(help="The file to write; audit_POLICY_ENTITY.html by default.")] = None,
) -> None:
    """Write one entity's case as a self-contained page: the rule, the evidence, the overrides and the history."""
    from addm_pipeline.policy.review.audit import audit_page

    entity_id, page = audit_page(_generation(context), policy, entity)
    path = output or Path(re.sub(r"[^\w-]", "_", f"audit_{policy}_{entity_id}") + ".html")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")
    say(f"Wrote {path}")


def _generation(context: typer.Context) -> "Generation":
    from addm_pipeline.store.layout import Layout
    from addm_pipeline.store.publish import current_generation

    return current_generation(Layout(root_of(context)))


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):  # as in a container whose user has no entry
        raise typer.BadParameter("Your user name is not known. Give --by.") from None


def _print_item(doubts: list["Doubt"]) -> None:
    from addm_pipeline.policy.explain.text import describe_votes

    first = doubts[0]
    lines = [f'"{first.text}"'] if first.text else []
    for doubt in doubts:
        if doubt.votes:
            lines.append(f"Votes on {doubt.term}: {describe_votes(doubt.votes)}")
        if doubt.set_aside:
            reasons = listed(dict.fromkeys(doubt.set_aside))
            lines.append(f"Set aside on {doubt.term}: {counted(len(doubt.set_aside), 'vote')}, for {reasons}")
        for effect in doubt.effects:
            change = f"{effect.entity_id} under {effect.policy_id}: {effect.before} -> {effect.after}"
            lines.append(f"With {effect.value}, {change}")
    say(one_line(f"  {first.topic} {first.item_id} (of {first.entity_id}): {listed(doubt.term for doubt in doubts)}"))
    for line in lines:
        say(one_line(f"    {line}"))
