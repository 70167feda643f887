"""Reading the history: whose verdict changed, when and why."""

from datetime import UTC, date, datetime, time
from typing import Any

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import literal
from addm_pipeline.policy.history.build import NAME, PolicyHistory
from addm_pipeline.policy.verdicts.build import verdicts_under
from addm_pipeline.store.duck import Connection, connect, records
from addm_pipeline.store.generation import Generation

When = int | date | datetime  # a revision, a day in UTC, or an instant
CAUSES = {"rule_edit": "a rule edit", "override": "an override", "upgrade": "an upgrade of ADDM"}


class Change(BaseModel):
    entity_id: str
    before: str | None
    after: str | None
    cause: str | None  # None for the first verdicts
    revision: int
    recorded_at: datetime
    as_of: date | None
    policy_hash: str

    @property
    def in_words(self) -> str:
        """As in: Warned -> Good, by ageing."""
        if not self.cause:
            return f"{self.after}, first given"
        return f"{self.before or '(new)'} -> {self.after or '(gone)'}, by {CAUSES.get(self.cause, self.cause)}"


class Changes(BaseModel):
    policy_id: str
    changes: list[Change]


def read_when(text: str) -> When:
    if text.isdecimal() and len(text) < len("20260101"):
        return int(text)
    try:
        return date.fromisoformat(text)
    except ValueError:
        pass
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        forms = "a revision such as 3, a date such as 2026-01-31, or a time such as 2026-01-31T09:00 (UTC)"
        raise AddmError(f"'{text}' is no point in the history. Give {forms}.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def changes_of(generation: Generation, policy: str, since: When | None = None) -> Changes:
    """By default those of the last refresh that changed any. `since` takes in its own day, but not its own revision."""
    policy_id = policy if policy in generation.manifest(NAME).entries else verdicts_under(generation, policy).policy.id
    if not (history := history_of(generation, policy_id)):
        raise AddmError(f"{policy_id} has no history yet. It starts at the next `addm refresh`.")
    if since is None:
        wanted = f"revision = {history.revision}"
    elif isinstance(since, int):
        wanted = f"revision > {since}"
    else:
        wanted = f"recorded_at >= {literal(_instant(since, time.min))}"
    with connect() as connection:
        return Changes(
            policy_id=policy_id, changes=select_changes(connection, generation, policy_id, f"revision > 1 AND {wanted}")
        )


def history_of(generation: Generation, policy_id: str) -> PolicyHistory | None:
    entry = generation.manifest(NAME).entries.get(policy_id)
    return PolicyHistory.model_validate(entry) if entry else None


def select_changes(connection: Connection, generation: Generation, policy_id: str, where: str) -> list[Change]:
    if not (history := history_of(generation, policy_id)):
        return []
    columns = ", ".join(Change.model_fields)
    sql = f"SELECT {columns} FROM {generation.parquet(history.file)} WHERE {where} ORDER BY revision, entity_id"
    return [Change(**row) for row in records(connection, sql)]


def in_force_at(
    connection: Connection, generation: Generation, policy_id: str, entity: str, at: When
) -> dict[str, Any]:
    """The row of the history that gave the entity the verdict that it had then. A day means its end."""
    rows = []
    if history := history_of(generation, policy_id):
        wanted = f"revision <= {at}" if isinstance(at, int) else f"recorded_at <= {literal(_instant(at, time.max))}"
        sql = f"FROM {generation.parquet(history.file)} WHERE entity_id = ? AND {wanted} ORDER BY revision DESC LIMIT 1"
        rows = records(connection, sql, entity)
    if not rows or rows[0]["after"] is None:
        when = f"revision {at}" if isinstance(at, int) else at.isoformat()
        advice = "A date here is that of a refresh, not an as_of. Without --at, explain lists the history."
        raise AddmError(f"{entity} had no verdict under {policy_id} at {when}. {advice}")
    return rows[0]


def _instant(when: date, time_of_day: time) -> datetime:
    return when if isinstance(when, datetime) else datetime.combine(when, time_of_day, UTC)
