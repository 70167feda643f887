"""People's decisions on single values. Each beats any vote, and stays in the journal when it is withdrawn."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from pydantic import BaseModel

from addm_pipeline.common.sql import literal
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.store.journal import Journal

OVERRIDE = "policy_override"  # the kind of journal entry; its key is the topic


class Override(BaseModel):
    topic: str
    item_id: str
    term: str
    value: str | None  # None withdraws the one before
    decided_by: str
    reason: str
    decided_at: datetime | None = None  # these two come from the journal
    seq: int = 0

    @property
    def subject(self) -> tuple[str, str, str]:
        return self.topic, self.item_id, self.term


def record_override(journal: Journal, override: Override) -> None:
    journal.append(OVERRIDE, override.topic, override.model_dump(exclude={"decided_at", "seq"}))


def read_overrides(journal: Journal, topic: str | None = None) -> list[Override]:
    """Every decision and withdrawal, oldest first."""
    return [Override(**entry.body, decided_at=entry.at, seq=entry.seq) for entry in journal.read(OVERRIDE, topic)]


def in_force(log: Sequence[Override]) -> list[Override]:
    latest = {override.subject: override for override in log}
    return [override for override in latest.values() if override.value is not None]


def applicable(overrides: Sequence[Override], terms: Mapping[str, Term]) -> list[Override]:
    """Those that give one of these terms a value that it still has, in the term's own spelling."""
    found = []
    for override in overrides:
        term = terms.get(override.term)
        if term and (value := term.spelling_of(override.value or "")):
            found.append(override.model_copy(update={"value": value}))
    return found


def with_status(log: Sequence[Override]) -> Iterator[tuple[Override, str]]:
    """Newest first."""
    following: dict[tuple[str, str, str], Override] = {}
    for override in reversed(log):
        later = following.get(override.subject)
        following[override.subject] = override
        if override.value is None:
            yield override, "withdrawal"
        elif later is None:
            yield override, "active"
        else:
            yield override, "withdrawn" if later.value is None else "replaced"


def overrides_relation(overrides: Sequence[Override]) -> str:
    """item_id, term and value, for a FROM clause."""
    columns = []
    for name in ("item_id", "term", "value"):
        columns.append(f"unnest({literal([getattr(override, name) for override in overrides])}::VARCHAR[]) AS {name}")
    return f"(SELECT {', '.join(columns)})"
