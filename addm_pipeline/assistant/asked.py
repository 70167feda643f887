"""A question, with what was retrieved for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from addm_pipeline.assistant.conversation import Conversation
from addm_pipeline.assistant.items import Kind
from addm_pipeline.assistant.mentions import Mention, mentions_in
from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.text import words
from addm_pipeline.context.wording import cues_in, gist
from addm_pipeline.gate.gate import Gate
from addm_pipeline.words.prose import root, topic_words
from addm_pipeline.words.vocabulary import groups, vocabulary


@dataclass(frozen=True)
class Asked:
    question: str  # in full
    typed: str
    hits: Sequence[Hit]
    index: Index
    conversation: Conversation
    gate: Gate
    has_model: bool
    query_type: str

    @cached_property
    def query(self) -> str:
        return gist(self.question)

    @cached_property
    def typed_query(self) -> str:
        return gist(self.typed)

    @cached_property
    def cues(self) -> list[str]:
        return cues_in(self.query)

    @cached_property
    def mentions(self) -> list[Mention]:
        return mentions_in(self.question, self.hits)

    def named(self, *kinds: Kind) -> list[str]:
        return list(dict.fromkeys(mention.name for mention in self.mentions if mention.kind in kinds))

    def found(self, kind: Kind) -> list[Hit]:
        return [hit for hit in self.hits if hit.kind == kind]

    @cached_property
    def subjects(self) -> list[str]:
        """The columns named, and the tables named other than as those columns' owners."""
        in_full = [named.name for named in self.mentions if named.kind == "column" and "." in named.typed]
        tables = self.named("table")
        # Beside a table's name, a bare word does not mean another table's column.
        bare = [name for name in self.named("column") if not tables or any(name.startswith(f"{t}.") for t in tables)]
        columns = in_full or bare
        return columns + [table for table in tables if not any(name.startswith(f"{table}.") for name in columns)]

    def about_subjects(self, hits: Sequence[Hit]) -> list[Hit]:
        tables = {hit.table_name for hit in self.hits if hit.name in self.subjects}
        return [hit for hit in hits if not tables or hit.table_name in tables]

    @cached_property
    def sources(self) -> list[SourceTable]:
        """The tables that are named, or else all."""
        tables, named = self.index.generation.entries("source_tables", SourceTable), self.named("table")
        return [source for name, source in tables.items() if not named or name in named]

    def mentions_beside(self, fact: str) -> list[Mention]:
        """In "What values can tier take?", a column called `value` is not meant."""
        asking = set(map(root, groups(f"facts.{fact}")["names"]))
        return [named for named in self.mentions if named.kind != "column" or root(named.typed.lower()) not in asking]

    def words_beyond(self, fact: str, *kinds: Kind) -> set[str] | None:
        """The topic words that neither ask for this fact nor name a thing of these kinds. None if it is not asked."""
        lists = groups(f"facts.{fact}")
        rest = self.question
        for mention in self.mentions_beside(fact):
            if mention.kind in kinds:
                rest = rest[: mention.start] + " " * len(mention.typed) + rest[mention.end :]
        rest = gist(rest)
        roots = f" {' '.join(map(root, words(rest)))} "
        triggers = lists["names"] if self.has_model else lists["names"] + lists["hints"]
        if not any(f" {' '.join(map(root, phrase.split()))} " in roots for phrase in triggers):
            return None
        if not vocabulary("facts.conditions").isdisjoint(words(re.sub(r"(identified|keyed) by", "", rest))):
            return None
        harmless = " ".join([*vocabulary("facts"), *(phrase for phrases in lists.values() for phrase in phrases)])
        return set(topic_words(rest)) - set(topic_words(harmless))
