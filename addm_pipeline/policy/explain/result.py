"""The explanation of one verdict."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from addm_pipeline.policy.evidence.overrides import Override
from addm_pipeline.policy.history.changes import Change
from addm_pipeline.policy.language.fields import number

Number = Annotated[Decimal, AfterValidator(lambda value: Decimal(number(value)))]


class Check(BaseModel):
    text: str  # what was tested
    depth: int
    holds: bool
    count: int | None = None  # the items that it found
    found: str | None = None  # the count, rate, sum, score or value, in words
    wording: str | None = None  # the author's own, which nothing has checked


class RuleTried(BaseModel):
    verdict: str
    test: str
    holds: bool
    conditions: list[Check] = []


class Points(BaseModel):
    label: str
    points: Number


class Vote(BaseModel):
    judge: str | None
    value: str
    weight: Number
    quote: str | None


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
    time: datetime.time | None = None
    ties: dict[str, list[str]] = {}  # by term, the sides of a tied vote
    votes: dict[str, list[Vote]] = {}  # by term

    @property
    def when(self) -> str | None:
        if not self.date:
            return None
        return (
            f"{self.date} {self.time.isoformat('seconds' if self.time.second else 'minutes')}"
            if self.time
            else str(self.date)
        )


class Flip(BaseModel):
    """A change to one disputed judgment, and the verdict that it would give."""

    item_id: str
    term: str
    current: str | None
    value: str
    verdict: str
    votes: dict[str, Number] = {}  # weight by value, the heaviest first
    judges: dict[str, list[str]] = {}  # by value

    def count(self, votes: Sequence[Vote]) -> None:
        weights: dict[str, Decimal] = {}
        for vote in votes:
            weights[vote.value] = Decimal(number(weights.get(vote.value, 0) + vote.weight))
            if vote.judge:
                self.judges.setdefault(vote.value, []).append(vote.judge)
        self.votes = dict(sorted(weights.items(), key=lambda entry: (-entry[1], entry[0])))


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
    is_judged: bool = True  # false for a policy that reads only columns
    overrides: list[Override] = []  # those in force
    history: list[Change] = []  # oldest first
    given: Change | None = None  # for an earlier verdict, the change that gave it
