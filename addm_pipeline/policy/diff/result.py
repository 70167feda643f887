"""The difference between two policies, and its text."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping

from pydantic import BaseModel, JsonValue

from addm_pipeline.common.text import counted, one_line
from addm_pipeline.policy.explain.result import Number
from addm_pipeline.policy.explain.text import describe_values
from addm_pipeline.policy.language.fields import number


class Change(BaseModel):
    place: str
    a: JsonValue
    b: JsonValue


class Verdict(BaseModel):
    verdict: str
    score: Number | None
    status: str | None = None  # None for a made-up case

    def __str__(self) -> str:
        details = ", ".join(filter(None, ["" if self.score is None else f"score {number(self.score)}", self.status]))
        return f"{self.verdict} ({details})" if details else self.verdict


class ChangedEntity(BaseModel):
    entity_id: str
    a: Verdict
    b: Verdict


class MadeUpItem(BaseModel):
    date: datetime.date | None
    values: Mapping[str, str | None]
    count: int = 1


class Counterexample(BaseModel):
    as_of: datetime.date | None
    entity: dict[str, str]
    items: list[MadeUpItem]
    a: Verdict
    b: Verdict
    is_smallest: bool  # or else it is one that could not be made smaller step by step


class Difference(BaseModel):
    a: str
    b: str
    rules: list[Change]
    prompt: str  # a unified diff
    entities: list[ChangedEntity] | None = None  # None: they could not be compared
    counterexample: Counterexample | None = None
    notes: list[str] = []


def as_text(difference: Difference, limit: int) -> str:
    prompt = ["Prompt:", *difference.prompt.splitlines()] if difference.prompt else ["The prompts are the same."]
    sections = (_rules(difference), prompt, _entities(difference, limit), _counterexample(difference), difference.notes)
    return "\n\n".join(filter(None, ("\n".join(map(one_line, lines)) for lines in sections)))


def _rules(difference: Difference) -> Iterator[str]:
    yield "Rules:" if difference.rules else "The rules are the same."
    for change in difference.rules:
        if change.a is None or change.b is None:
            sign, value = ("+", change.b) if change.a is None else ("-", change.a)
            yield f"  {sign} {change.place}: {_as_yaml(value)}"
        else:
            yield f"  ~ {change.place}: {_as_yaml(change.a)} -> {_as_yaml(change.b)}"


def _as_yaml(value: JsonValue) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_as_yaml(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(_as_yaml, value))}]" if isinstance(value, list) else str(value)


def _entities(difference: Difference, limit: int) -> Iterator[str]:
    if (entities := difference.entities) is None:
        return
    yield f"The verdict changes for {counted(len(entities), 'entity', 'entities')}{':' if entities else '.'}"
    yield from (f"  {entity.entity_id}: {entity.a} -> {entity.b}" for entity in entities[:limit])
    if entities[limit:]:
        yield f"  and {len(entities[limit:]):,} more"


def _counterexample(difference: Difference) -> Iterator[str]:
    if not (case := difference.counterexample):
        return
    as_of = f", as of {case.as_of}" if case.as_of else ""
    size = counted(sum(item.count for item in case.items), "item")
    yield f"A {'smallest' if case.is_smallest else 'small'} case on which they disagree ({size}{as_of}):"
    if case.entity:
        yield f"  the entity has {describe_values(case.entity)}"
    kinds: Counter[tuple[str, datetime.date | None]] = Counter()
    for item in case.items:
        kinds[describe_values(item.values) or "any item", item.date] += item.count
    yield from (f"  {count} x {values}{f', dated {day}' if day else ''}" for (values, day), count in kinds.items())
    yield f"  {difference.a} gives {case.a}; {difference.b} gives {case.b}"
