"""The assumption loop: what was assumed, whether it was right, and rules that settle it."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from addm_pipeline.cli.common import JsonFlag, print_json, print_table, root_of, say
from addm_pipeline.common.text import counted

if TYPE_CHECKING:
    from addm_pipeline.rules.rule import Rule

app = typer.Typer()


@app.command()
def assumptions(
    context: typer.Context,
    execution_id: Annotated[str, typer.Argument(help="An execution's id, or last.")],
    as_json: JsonFlag = False,
) -> None:
    """List the assumptions behind an answer."""
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate:
        made = gate.get_assumptions(execution_id)
    if as_json:
        print_json(made)
    elif not made:
        say("No assumptions were made.")
    else:
        rows = []
        for assumed in made:
            promotion = "possible" if assumed.can_promote else ""
            if assumed.promoted_at:
                promotion = f"by {assumed.promoted_by}"
            confidence = f"{assumed.confidence:.0%}"
            rows.append(
                (assumed.assumption_id, assumed.target, assumed.assumption, assumed.basis, confidence, promotion)
            )
        print_table(("Id", "Target", "Assumption", "Basis", "Confidence", "Promotion"), rows)


@app.command()
def feedback(
    context: typer.Context,
    execution_id: Annotated[str, typer.Argument(help="An execution's id, last, or the id of one assumption.")],
    feedback_type: Annotated[
        Literal["accept", "reject", "correct", "clarify"], typer.Argument(help="What you make of it.")
    ],
    correction: Annotated[str | None, typer.Argument(help="What is right, or what was unclear.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Say whether an answer's assumptions were right. Later answers' confidence in them moves."""
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate:
        given = gate.feedback(execution_id, feedback_type, correction)
    if as_json:
        return print_json(given)
    say(f"Logged {feedback_type} for execution {given.execution_id}.")
    if given.assumption_ids and feedback_type != "clarify":
        moves = "rises" if feedback_type == "accept" else "falls"
        say(f"The confidence in {counted(len(given.assumption_ids), 'assumption')} {moves} in later answers.")
    return None


@app.command()
def promote(
    context: typer.Context,
    assumption_id: Annotated[str, typer.Argument(help="An assumption's id, such as last-a1.")],
    value: Annotated[str | None, typer.Option(help="The unit, time zone or first month of the fiscal year.")] = None,
    reason: Annotated[str | None, typer.Option(help="Why, for those who read the rule.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Make an assumption a rule in rules.yaml."""
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate:
        _show(gate.promote(assumption_id, value, reason), as_json)


@app.command()
def waive(
    context: typer.Context,
    finding_id: Annotated[str, typer.Argument(help="A finding's id, such as last-f1.")],
    reason: Annotated[str, typer.Option(help="Why the finding is wrong. Answers that it affects show this.")],
    as_json: JsonFlag = False,
) -> None:
    """Set aside a finding that you know to be wrong, by a rule in rules.yaml."""
    from addm_pipeline.gate.gate import Gate

    with Gate(root_of(context)) as gate:
        _show(gate.waive(finding_id, reason), as_json)


def _show(rule: "Rule", as_json: bool) -> None:
    from addm_pipeline.rules.file import rule_text

    if as_json:
        print_json({"rule_id": rule.id, "rule": rule.as_written()})
    else:
        say(f"rules.yaml now has:\n  - {rule_text(rule)}\nIt applies from the next query. Delete the line to undo it.")
