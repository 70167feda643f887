"""Finding the table or column that a user named, in any case."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from addm_pipeline.common.errors import UnknownNameError

Named = TypeVar("Named")


def find(what: str, name: str | None, known: Mapping[str, Named]) -> Named:
    for spelling, found in known.items():
        if spelling.casefold() == (name or "").casefold():
            return found
    raise UnknownNameError(what, name or "", known)


def split_name(name: str, tables: Collection[str]) -> tuple[str, str | None]:
    """TABLE or TABLE.COLUMN. Both may have dots, so the table is the longest one that the name starts with."""
    starts = [table for table in tables if f"{name}.".casefold().startswith(f"{table}.".casefold())]
    if not starts:
        raise UnknownNameError("table", name.rpartition(".")[0] or name, tables)
    table = max(starts, key=len)
    return table, name[len(table) + 1 :] or None
