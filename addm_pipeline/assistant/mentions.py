"""The things that a question names outright, as against those that merely share a word with it."""

import re
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from addm_pipeline.assistant.items import Kind
from addm_pipeline.assistant.search import Hit
from addm_pipeline.words.names import name_words, plain, stem
from addm_pipeline.words.prose import STOP_WORDS

FOLLOW_UP = " Follow-up: "  # joins a question to the one before, where no better rewriting can be had
WORD = re.compile(r"[^\W\d_]+|\d+")
# Of two things named by the same words, the earlier kind is meant.
PRECEDENCE: tuple[Kind, ...] = ("policy", "verdict", "table", "column", "value")


class Mention(BaseModel):
    kind: Kind
    name: str
    typed: str  # as it stands in the question
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    @property
    def family(self) -> str:
        """Things of one family can take each other's place in a question."""
        return {"column": "table", "value": f"value of {self.name}"}.get(self.kind, self.kind)


def mentions_in(question: str, hits: Sequence[Hit]) -> list[Mention]:
    """In the question's order. Where names overlap, the longest wins, and then the better hit."""
    tokens = list(WORD.finditer(question))
    stems = [stem(plain(token[0]).lower()) for token in tokens]
    found = [
        Mention(kind=hit.kind, name=hit.name, typed=question[start:end], start=start)
        for hit in hits
        if hit.kind in PRECEDENCE
        for first, last in _places(hit, stems)
        for start, end in [(tokens[first].start(), tokens[last].end())]
    ]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda mention: (-len(mention.typed), PRECEDENCE.index(mention.kind))):
        if not any(_hides(other, mention) for other in kept):
            kept.append(mention)
    current = [mention for mention in kept if not any(_replaces(other, mention, question) for other in kept)]
    return sorted(current, key=lambda mention: mention.start)


def _hides(kept: Mention, other: Mention) -> bool:
    """Entities of one name all count: to take one of them would pass its verdict off as the others'."""
    is_namesake = kept.kind == other.kind == "verdict" and kept.typed == other.typed and kept.name != other.name
    return kept.start < other.end and other.start < kept.end and not is_namesake


def _replaces(later: Mention, earlier: Mention, question: str) -> bool:
    return later.family == earlier.family and FOLLOW_UP in question[earlier.end : later.start]


def _places(hit: Hit, stems: list[str]) -> Iterator[tuple[int, int]]:
    names = [hit.label, re.sub(r"(?i)^the ", "", hit.label)]
    if hit.kind == "verdict":
        names.append(" ".join(names[-1].split()[:2]))  # a long name is seldom typed in full
    if hit.kind == "column" or (hit.kind == "verdict" and not hit.name.isdigit()):
        names.append(hit.name)
    # CustomerId is typed both as it is spelled and as two words.
    spellings = {tuple(split) for name in map(plain, names) for split in (name_words(name), WORD.findall(name.lower()))}
    for spelling in sorted(spellings):
        if STOP_WORDS.issuperset(spelling):
            continue
        wanted = list(map(stem, spelling))
        for first in range(len(stems) - len(wanted) + 1):
            if stems[first : first + len(wanted)] == wanted:
                yield first, first + len(wanted) - 1
