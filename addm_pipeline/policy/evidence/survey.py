"""What is known of a table of items before any policy is applied, and the date that verdicts are given for."""

from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime

from pydantic import BaseModel

from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted
from addm_pipeline.policy.evidence.mapping import Evidence
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection

LARGEST_BITMAP = 2**27


class Survey(BaseModel):
    repeats: int  # rows with the id of another
    ownerless: int
    has_tidy_entity_ids: bool  # none is blank or needs trimming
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
    by_day = f"SELECT dated::DATE, count(*) FROM {evidence.rows} GROUP BY 1 ORDER BY 1"
    counts = dict(connection.execute(by_day).fetchall())
    total = sum(counts.values())
    owners = evidence.rows_with({"entity_id": evidence.entity_cell or evidence.entity_id})
    ((ownerless, is_tidy),) = connection.execute(f"""
        SELECT sum(items) FILTER (coalesce(trim(entity_id), '') = ''),
            bool_and(entity_id = trim(entity_id) AND entity_id <> '')
        FROM (SELECT entity_id, count(*) AS items FROM {owners} GROUP BY entity_id)""").fetchall()
    return Survey(
        repeats=total - _distinct_ids(connection, evidence) if evidence.has_item_ids else 0,
        ownerless=ownerless or 0,
        has_tidy_entity_ids=bool(is_tidy),
        undated=counts.pop(None, 0),
        items_by_day=counts,
    )


def _distinct_ids(connection: Connection, evidence: Evidence) -> int:
    """Whole numbers that lie close together are ticked off in a bitmap, which is several times faster than hashing."""
    table = evidence.item_table
    column = table.columns["review_id"]
    sql = f"SELECT count(DISTINCT item_id) FROM {evidence.rows}"
    if column.type in ("INTEGER", "BIGINT") and not column.unparsed:
        ids = table.select(id=f"source.{identifier(column.name)}")
        ((low, high),) = connection.execute(f"SELECT min(id), max(id) FROM {ids}").fetchall()
        if low is not None and high - low < LARGEST_BITMAP:
            ticked = f"bit_count(bitstring_agg(id::BIGINT, {low}::BIGINT, {high}::BIGINT))"
            sql = f"SELECT {ticked} + (count(id) < count(*))::INTEGER FROM {ids}"  # missing ids count as one
    ((count,),) = connection.execute(sql).fetchall()
    return int(count)
