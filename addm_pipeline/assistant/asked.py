"""A question, with what was retrieved for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from addm_pipeline.assistant.conversation import Conversation
from addm_pipeline.assistant.items import Kind
from addm_pipeline.assistant.mentions import Mention, mentions_in
from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.context.wording import cues_in, normalized
from addm_pipeline.gate.gate import Gate


@dataclass(frozen=True)
class Asked:
    question: str
    hits: Sequence[Hit]
    index: Index
    conversation: Conversation
    gate: Gate
    has_model: bool
    query_type: str

    @cached_property
    def query(self) -> str:
        return normalized(self.question)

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
        in_full = [one.name for one in self.mentions if one.kind == "column" and "." in one.typed]
        tables = self.named("table")
        # Beside a table's name, a bare word does not mean another table's column.
        bare = [name for name in self.named("column") if not tables or any(name.startswith(f"{t}.") for t in tables)]
        columns = in_full or bare
        return columns + [table for table in tables if not any(name.startswith(f"{table}.") for name in columns)]

    def about_subjects(self, hits: Sequence[Hit]) -> list[Hit]:
        tables = {hit.table_name for hit in self.hits if hit.name in self.subjects}
        return [hit for hit in hits if not tables or hit.table_name in tables]
