"""An explanation as text."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from addm_pipeline.common.text import counted, first_few, listed, one_line
from addm_pipeline.policy.explain.result import ExplainedItem, Explanation, Vote
from addm_pipeline.policy.language.fields import number
from addm_pipeline.policy.language.format import Nouns
from addm_pipeline.policy.prompts.phrases import quantity

MOST_IDS_LISTED, MOST_JUDGES_LISTED, MOST_CHANGES_LISTED = 10, 5, 10


def as_text(case: Explanation, nouns: Nouns) -> str:
    sections = (_heading(case, nouns), _rules(case), _items(case, nouns), _overrides(case), _flip(case), _history(case))
    blocks = ("\n".join(map(one_line, lines)) for lines in sections)
    return "\n\n".join(filter(None, blocks))


def describe_values(values: Mapping[str, str | None]) -> str:
    return ", ".join(f"{term} = {value or '(tied)'}" for term, value in values.items())


def describe_votes(votes: Sequence[Vote]) -> str:
    """As in: mild (ana, ben), severe (cy)."""
    judges: dict[str, list[str]] = {}
    for vote in votes:
        weight = "" if vote.weight == 1 else f" x{number(vote.weight)}"
        judges.setdefault(vote.value, []).append(f"{vote.judge or 'unnamed'}{weight}")
    return ", ".join(f"{value} ({first_few(names, MOST_JUDGES_LISTED)})" for value, names in judges.items())


def minute(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M}"


def caveats(case: Explanation, nouns: Nouns) -> Iterator[str]:
    if case.status == "no_evidence":
        lack = "Nothing has been judged" if case.is_judged else f"No {nouns.item} has any value"
        if not case.is_judged and not case.items_total:
            lack = f"There are no {nouns.plural}"
        yield f"{lack}, so this is not a clean record: it is what the policy gives for no evidence."
    elif case.items_judged < case.items_total:
        shown = case.unjudged[:MOST_IDS_LISTED]
        if rest := case.items_total - case.items_judged - len(shown):
            shown.append(f"{rest:,} more" if shown else counted(rest, nouns.item, nouns.plural))
        lack = "Not fully judged" if case.is_judged else "Lacking a value"
        yield f"{lack}, and could change the verdict: {listed(shown)}."
    if case.items_undated:
        yield f"Without a date, though the policy weighs age: {counted(case.items_undated, nouns.item, nouns.plural)}."
    if case.stale:
        yield "Stale: a file behind this verdict is broken, so its last good version was used. See `addm refresh`."


def _heading(case: Explanation, nouns: Nouns) -> Iterator[str]:
    score = "" if case.score is None else f", score {number(case.score)}"
    yield f"{case.entity_id} under {case.policy_id}: {case.verdict} ({case.status}{', fragile' * case.fragile}){score}"
    if given := case.given:
        when = f"on {minute(given.recorded_at)} UTC, in revision {given.revision}"
        yield f"As given {when}, when the policy's hash was {given.policy_hash}."
    items = counted(case.items_total, nouns.item, nouns.plural)
    if case.is_judged:
        items = f"{case.items_judged:,} of {items} judged"
    yield f"{items}, as of {case.as_of}." if case.as_of else f"{items}."
    yield from caveats(case, nouns)


def _rules(case: Explanation) -> Iterator[str]:
    yield "Rules, in order:"
    for rule in case.rules:
        yield f"  {'FIRED' if rule.holds else 'no':5}  {rule.verdict} if {rule.test}"
        for check in rule.conditions:
            found = f" (found {check.found})" if check.found else ""
            yield f"         {'  ' * check.depth}[{'true' if check.holds else 'false'}] {check.text}{found}"


def _items(case: Explanation, nouns: Nouns) -> Iterator[str]:
    if case.items or case.entity_modifiers:
        yield "What counted:"
    for item in case.items:
        yield from _item(item)
    if case.items and case.items_left_out:
        yield f"  and {case.items_left_out:,} more"
    for modifier in case.entity_modifiers:
        yield f"  The {nouns.entity}: {modifier.label} {modifier.points:+f}"


def _item(item: ExplainedItem) -> Iterator[str]:
    name = f"{item.item_id} ({item.when})" if item.when else item.item_id
    ties = {term: f"(a tie of {listed(sides)})" for term, sides in item.ties.items() if sides}
    yield f"  {name}: {describe_values(item.values | ties)}" if item.values else f"  {name}"
    if item.points is not None and item.weight is not None:
        awards = ", ".join(f"{award.label} {award.points:+f}" for award in item.awards)
        weighted = f"{quantity(item.points, 'point')} x weight {number(item.weight)}"
        reason = " (discarded by the recency exception)" * item.discarded
        yield f"    {awards}: {weighted} = {number(item.points * item.weight)}{reason}"
    yield from (f'    "{text}"' for text in dict.fromkeys([*item.quotes.values(), item.excerpt]) if text)
    if judges := sorted({vote.judge for votes in item.votes.values() for vote in votes if vote.judge}):
        yield f"    Judged by {first_few(judges, MOST_JUDGES_LISTED)}."
    for term, votes in item.votes.items():
        if any(vote.value != item.values[term] for vote in votes):
            yield f"    Votes on {term}: {describe_votes(votes)}."


def _overrides(case: Explanation) -> Iterator[str]:
    if case.overrides:
        yield "Overrides:"
    for override in case.overrides:
        when = f" on {minute(override.decided_at)} UTC" if override.decided_at else ""
        reason = f": {override.reason}" if override.reason else ""
        yield f"  {override.item_id}: {override.term} = {override.value}, by {override.decided_by}{when}{reason}"


def _flip(case: Explanation) -> Iterator[str]:
    if not (flip := case.flip):
        return
    votes = ", ".join(f"{value} {number(weight)}" for value, weight in flip.votes.items())
    yield f"Fragile: on {flip.item_id}, the judges split over {flip.term}{f' ({votes})' if votes else ''}."
    instead = f" instead of {flip.current or 'a tie'}" if votes else ""
    backers = (
        f" That was the vote of {first_few(names, MOST_JUDGES_LISTED)}."
        if (names := flip.judges.get(flip.value))
        else ""
    )
    yield f"With {flip.value}{instead}, the verdict would be {flip.verdict}.{backers}"


def _history(case: Explanation) -> Iterator[str]:
    if len(case.history) > 1:
        yield "History (--at REVISION shows a verdict as it was given):"
        for change in case.history[-MOST_CHANGES_LISTED:]:
            yield f"  {change.revision}  {minute(change.recorded_at)} UTC  {change.in_words}"
