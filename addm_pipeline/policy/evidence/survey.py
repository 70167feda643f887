"""What is known of a table of items before any policy is applied, and the date that verdicts are given for."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime

from pydantic import BaseModel

from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted
from addm_pipeline.policy.evidence.mapping import Evidence
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection


class Survey(BaseModel):
    repeats: int  # rows with the id of another
    ownerless: int
    undated: int
    items_by_day: dict[date, int]

    def as_of(self, setting: date | str | None) -> date | None:
        """By default the date of the newest item. One in the future is a slip, which must not age all the others."""
        now = today()
        if isinstance(setting, date):
            return setting
        if setting == "today":
            return now
        if not self.items_by_day:
            return None
        return max((day for day in self.items_by_day if day <= now), default=now)

    def after(self, day: date | None) -> int:
        """How many items are dated later."""
        return sum(count for dated, count in self.items_by_day.items() if day and dated > day)

    def warnings(self, evidence: Evidence) -> Iterator[str]:
        table = evidence.item_table.source.name
        if self.repeats:
            effect = "Such rows share their judgments, and of those of one entity only the newest counts."
            yield f"{table}: {counted(self.repeats, 'row')} with the id of another. {effect}"
        if self.ownerless:
            yield f"{table}: {counted(self.ownerless, 'row')} without an entity, which no verdict takes into account."


def today() -> date:
    return datetime.now(UTC).date()


def kept_survey(build: Build, evidence: Evidence, connect: Callable[[], Connection]) -> Survey:
    task = Task("survey", evidence.item_table.version, Survey, lambda: take_survey(connect(), evidence))
    return build.quiet_result_of(task)


def take_survey(connection: Connection, evidence: Evidence) -> Survey:
    by_day = f"SELECT dated::DATE, count(*), count(entity_id) FROM {evidence.rows} GROUP BY 1 ORDER BY 1"
    rows = connection.execute(by_day).fetchall()
    counts = {day: count for day, count, _ in rows}
    total = sum(counts.values())
    return Survey(
        repeats=total - _distinct_ids(connection, evidence) if evidence.has_item_ids else 0,
        ownerless=total - sum(owned for _, _, owned in rows),
        undated=counts.pop(None, 0),
        items_by_day=counts,
    )


def _distinct_ids(connection: Connection, evidence: Evidence) -> int:
    """Whole numbers are told apart faster as they are than as text."""
    table = evidence.item_table
    column, ids = table.columns["review_id"], evidence.rows
    if column.type.endswith(("INT", "INTEGER")) and not column.unparsed:
        ids = table.select(item_id=f"source.{identifier(column.name)}")
    ((count,),) = connection.execute(f"SELECT count(*) FROM (SELECT DISTINCT item_id FROM {ids})").fetchall()
    return int(count)
