"""Tables that keep a row for each version of a thing, recognised by their names, keys and profiles."""

from dataclasses import dataclass
from functools import lru_cache

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.words.names import CACHED_NAMES, is_named, name_words
from addm_pipeline.words.vocabulary import vocabulary

FAR_FUTURE = "2900"  # an end from this year on stands for none


@dataclass(frozen=True)
class History:
    entity: Column  # which thing a row is a version of
    order: Column | None  # a later version has a greater value: its number, or when it began
    start: Column | None = None
    end: Column | None = None  # empty or in the far future for a version that still holds
    flag: Column | None = None  # true for the current version

    @property
    def markers(self) -> list[Column]:
        """The columns by which a query can choose among versions."""
        times = [column for column in self.entity.table.columns.values() if column.is_time and not self.end]
        return [column for column in (self.order, self.start, self.end, self.flag, *times) if column]


def history_of(table: Table) -> History | None:
    columns = list(table.columns.values())
    if not _may_be_history(" ".join([table.source.table, *(column.name for column in columns)])):
        return None
    name = table.source.table.lower()
    is_named_so = is_named(name, vocabulary("joins.history_tables")) or name.endswith("history")
    start, end = (_bound(columns, side, is_named_so) for side in ("joins.period_starts", "joins.period_ends"))
    flag = next(filter(_is_current_flag, columns), None)
    version = next(filter(_is_version_number, columns), None)
    if start and end:
        if not (flag or end.profile.null_count or has_far_end(end)):
            return None  # every period is over, so none is the current one
        order: Column | None = start
    else:
        start = end = None
        order = version or (_time_of_change(columns) if is_named_so else None)
    entity = _entity(table, version or order) if order or flag else None
    if entity and version and not end and not flag and not is_named_so and not _is_key(table, entity, version):
        return None  # the version of something else, such as an app
    return History(entity, order, start, end, flag) if entity else None


@lru_cache(maxsize=CACHED_NAMES)
def _may_be_history(names: str) -> bool:
    """Most tables have none of the words, and every query asks about its tables."""
    lists = ("joins.history_tables", "joins.validity", "joins.period_starts", "joins.current_flags", "keys.versions")
    return "history" in names.lower() or any(is_named(names, vocabulary(name)) for name in lists)


def has_far_end(end: Column) -> bool:
    return (end.profile.maximum or "") >= FAR_FUTURE or any(value >= FAR_FUTURE for value in end.profile.sentinels)


def _bound(columns: list[Column], side: str, is_history: bool) -> Column | None:
    """`valid_from` or `from_date` anywhere, and `start_date` in a table that is named as a history."""
    for column in columns:
        named = set(name_words(column.name))
        if column.is_time and named & vocabulary(side):
            is_plain = named in ({"from", "date"}, {"to", "date"})
            if is_history or is_plain or named & vocabulary("joins.validity"):
                return column
    effective = [column for column in columns if column.is_time and name_words(column.name) == ("effective", "date")]
    if effective and side == "joins.period_starts":
        return effective[0]
    has_effective_end = effective and side == "joins.period_ends"
    return _bound(columns, side, is_history=True) if has_effective_end and not is_history else None


def _is_current_flag(column: Column) -> bool:
    named = set(name_words(column.name)) - {"is", "flag", "ind", "indicator", "row", "record", "version"}
    return len(named) == 1 and named <= vocabulary("joins.current_flags") and column.profile.distinct_count == 2


def _is_version_number(column: Column) -> bool:
    return column.is_numeric and is_named(column.name, vocabulary("keys.versions"))


def _time_of_change(columns: list[Column]) -> Column | None:
    times = [column for column in columns if column.is_time and not column.profile.null_count]
    named = [column for column in times if is_named(column.name, vocabulary("joins.change_times"))]
    return named[0] if named else None


def _entity(table: Table, order: Column | None) -> Column | None:
    """The rest of a key that has the version; or else the id that has the most values, without being unique."""
    for key in table.keys.keys:
        if order and order.name in key and len(key) > 1:
            rest = [name for name in key if name != order.name]
            return table.column(rest[0]) if len(rest) == 1 else None
    ids = [column for column in table.columns.values() if column.role == "key" and column is not order]
    repeated = [column for column in ids if 0 < column.profile.distinct_count < table.profile.row_count]
    return max(repeated, key=lambda column: column.profile.distinct_count, default=None)


def _is_key(table: Table, *columns: Column) -> bool:
    return any(set(key) == {column.name for column in columns} for key in table.keys.keys)
