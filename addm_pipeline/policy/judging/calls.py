"""Calls to models, and the journal's receipts for them, which keep any from being paid for twice."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from addm_pipeline.common.jsontext import digest
from addm_pipeline.config.model import Judge
from addm_pipeline.config.settings import Settings
from addm_pipeline.llm.errors import Usage
from addm_pipeline.llm.requests import Schema
from addm_pipeline.store.journal import Journal

Kind = Literal["model_judgment", "model_verdict"]  # of journal entry
Voter = tuple[str, float, int]  # the model, its temperature and the number of the repeat

CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Prompt:
    """What is asked about each of many texts."""

    kind: Kind
    topic: str
    instructions: str
    schema: Schema
    needs: tuple[str, ...]  # a reply without these keys is of no use
    reply_tokens: int  # a guess, for estimates

    @cached_property
    def id(self) -> str:
        return digest(self.instructions, self.schema)

    def key(self, text: str) -> str:
        return f"{self.id}:{digest(text)}"


class Receipt(BaseModel):
    """What a call gave. Its key in the journal stands for the prompt and the text."""

    topic: str
    model: str
    temperature: float
    repeat: int
    data: dict[str, Any] = {}
    failure: str | None = None
    usage: Usage = Usage()

    @property
    def voter(self) -> Voter:
        # max_tokens is left out: a whole reply does not depend on it, and raising it must not cost every reply again.
        return self.model, self.temperature, self.repeat


@dataclass(frozen=True)
class Call:
    prompt: Prompt
    text: str
    judge: Judge
    repeat: int = 1

    @property
    def voter(self) -> Voter:
        return self.judge.name, self.judge.temperature, self.repeat

    @property
    def estimate(self) -> Usage:
        return Usage((len(self.prompt.instructions) + len(self.text)) // CHARACTERS_PER_TOKEN, self.prompt.reply_tokens)


class Receipts:
    """The journal's receipts of one kind: for each prompt and text, the latest from each voter."""

    def __init__(self, journal: Journal, kind: Kind) -> None:
        self._by_key: dict[str, dict[Voter, Receipt]] = defaultdict(dict)
        for entry in journal.read(kind):
            receipt = Receipt.model_validate(entry.body)
            self._by_key[entry.key][receipt.voter] = receipt

    def about(self, prompt: Prompt, text: str) -> dict[Voter, Receipt]:
        return self._by_key.get(prompt.key(text), {})

    def of(self, call: Call) -> Receipt | None:
        return self.about(call.prompt, call.text).get(call.voter)

    def sort(self, calls: Iterable[Call]) -> tuple[list[Call], list[Call]]:
        """The calls that were never made, and those that failed. Equal texts share a call."""
        distinct = {(call.prompt.id, call.text, call.voter): call for call in calls}.values()
        found = [(call, self.of(call)) for call in distinct]
        return [call for call, paid in found if not paid], [call for call, paid in found if paid and paid.failure]


def judges_of(settings: Settings) -> list[Judge]:
    return settings.judging.judges or ([Judge(**dict(settings.model))] if settings.model else [])
