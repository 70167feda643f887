"""The explanation of one verdict, and its text."""

import datetime
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from addm_pipeline.common.text import counted, listed, one_line
from addm_pipeline.policy.language.format import Nouns
from addm_pipeline.policy.prompts.sentences import number, quantity

Number = Annotated[Decimal, AfterValidator(lambda value: Decimal(number(value)))]
MOST_IDS_LISTED = 10


class Check(BaseModel):
    text: str
    depth: int
    holds: bool
    count: int | None  # the items that it found


class RuleTried(BaseModel):
    verdict: str
    test: str
    holds: bool
    conditions: list[Check] = []


class Points(BaseModel):
    label: str
    points: Number


class ExplainedItem(BaseModel):
    item_id: str
    date: datetime.date | None
    values: dict[str, str | None]  # by term; None where the vote was tied
    quotes: dict[str, str] = {}  # by term
    excerpt: str | None = None
    awards: list[Points] = []
    points: Decimal | None = None
    weight: Decimal | None = None
    discarded: bool = False


class Flip(BaseModel):
    """A change to one disputed judgment, and the verdict that it would give."""

    item_id: str
    term: str
    current: str | None
    value: str
    verdict: str
    votes: dict[str, Number]  # weight by value


class Explanation(BaseModel):
    policy_id: str
    entity_id: str
    verdict: str
    score: Number | None
    as_of: datetime.date | None
    status: str
    items_total: int
    items_judged: int
    items_undated: int
    fragile: bool
    stale: bool
    rule: str
    rules: list[RuleTried]  # in order, up to the one that fired
    items: list[ExplainedItem]  # those that earned points or were counted
    items_left_out: int
    unjudged: list[str]
    entity_modifiers: list[Points]
    flip: Flip | None
    text: str = ""


def as_text(explanation: Explanation, nouns: Nouns) -> str:
    sections = (_heading, _rules, _items, _flip)
    blocks = ("\n".join(map(one_line, section(explanation, nouns))) for section in sections)
    return "\n\n".join(filter(None, blocks))


def describe_values(values: Mapping[str, str | None]) -> str:
    return ", ".join(f"{term} = {value or '(tied)'}" for term, value in values.items())


def _heading(one: Explanation, nouns: Nouns) -> Iterator[str]:
    score = "" if one.score is None else f", score {number(one.score)}"
    yield f"{one.entity_id} under {one.policy_id}: {one.verdict} ({one.status}{', fragile' * one.fragile}){score}"
    judged = f"{one.items_judged:,} of {counted(one.items_total, nouns.item, nouns.plural)} judged"
    yield f"{judged}, as of {one.as_of}." if one.as_of else f"{judged}."
    if one.status == "no_evidence":
        yield "Nothing has been judged, so this is not a clean record: it is what the policy gives for no evidence."
    elif one.items_judged < one.items_total:
        shown = one.unjudged[:MOST_IDS_LISTED]
        rest = one.items_total - one.items_judged - len(shown)
        yield f"Not fully judged, and could change the verdict: {listed(shown + [f'{rest:,} more'] * bool(rest))}."
    if one.items_undated:
        yield f"Without a date, though the policy weighs age: {counted(one.items_undated, nouns.item, nouns.plural)}."
    if one.stale:
        yield "Stale: a file behind this verdict is broken, so its last good version was used. See `addm refresh`."


def _rules(one: Explanation, _: Nouns) -> Iterator[str]:
    yield "Rules, in order:"
    for rule in one.rules:
        yield f"  {'FIRED' if rule.holds else 'no':5}  {rule.verdict} if {rule.test}"
        for check in rule.conditions:
            found = "" if check.count is None else f" (found {check.count:,})"
            yield f"         {'  ' * check.depth}[{'true' if check.holds else 'false'}] {check.text}{found}"


def _items(one: Explanation, nouns: Nouns) -> Iterator[str]:
    if one.items or one.entity_modifiers:
        yield "What counted:"
    for item in one.items:
        yield f"  {item.item_id}{f' ({item.date})' if item.date else ''}: {describe_values(item.values)}"
        if item.points is not None and item.weight is not None:
            awards = ", ".join(f"{award.label} {award.points:+f}" for award in item.awards)
            weighted = f"{quantity(item.points, 'point')} x weight {number(item.weight)}"
            reason = " (discarded by the recency exception)" * item.discarded
            yield f"    {awards}: {weighted} = {number(item.points * item.weight)}{reason}"
        yield from (f'    "{text}"' for text in dict.fromkeys([*item.quotes.values(), item.excerpt]) if text)
    if one.items_left_out:
        yield f"  and {one.items_left_out:,} more"
    for modifier in one.entity_modifiers:
        yield f"  The {nouns.entity}: {modifier.label} {modifier.points:+f}"


def _flip(one: Explanation, _: Nouns) -> Iterator[str]:
    if flip := one.flip:
        votes = ", ".join(f"{value} {number(weight)}" for value, weight in flip.votes.items())
        yield f"Fragile: on {flip.item_id}, the judges split over {flip.term} ({votes})."
        yield f"With {flip.value} instead of {flip.current or 'a tie'}, the verdict would be {flip.verdict}."
