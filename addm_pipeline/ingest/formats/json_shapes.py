"""Finding the records in a JSON document, however its writer laid them out."""

from collections.abc import Iterator

from addm_pipeline.ingest.errors import SourceError
from addm_pipeline.words.vocabulary import groups

Object = dict[str, object]
Key = tuple[str, ...]  # the path to a value
Lists = dict[Key, list[object]]
NAMES_KEYS, ROWS_KEYS = groups("loading.json")["names"], groups("loading.json")["rows"]


def lists_in(document: object) -> Lists:
    match document:
        case [dict(), [dict(), *_] as records]:  # a page's description, then the page
            return {(): list(records)}
        case list():
            return {(): document}
        case dict():
            return next(filter(None, (find(document) for find in LAYOUTS)), {(): [document]})
    raise SourceError("Holds a single value, not records. Save a list of objects.")


def leaves(record: dict[str, object], above: Key = ()) -> Iterator[tuple[Key, object]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from leaves(value, (*above, key))
        else:
            yield (*above, key), value


def aliases_of(key: Key) -> list[str]:
    """The names for a nested value and for each object that it is in: `who`, `who_home`, `who.home`..."""
    names = [joint.join(key[:depth]) for depth in range(1, len(key) + 1) for joint in "_."]
    return list(dict.fromkeys(names)) if len(key) > 1 else []


def keys_inside(value: object, above: Key) -> Iterator[Key]:
    """The paths to the fields of the objects in a list, at any depth."""
    if isinstance(value, list):
        for item in value:
            if not isinstance(item, str):
                yield from keys_inside(item, above)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield (*above, key)
            yield from keys_inside(item, (*above, key))


def _objects(record: Object, above: Key = ()) -> Iterator[tuple[Key, Object]]:
    yield above, record
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _objects(value, (*above, key))


def _rows_under_names(document: Object) -> Lists:
    """{"columns": ["a", "b"], "data": [[1, 2]]}"""
    found: Lists = {}
    for key, holder in _objects(document):
        names = next((holder[name] for name in NAMES_KEYS if name in holder), None)
        rows = next((holder[name] for name in ROWS_KEYS if name in holder), None)
        if not (isinstance(names, list) and isinstance(rows, list) and rows):
            continue
        names = [name.get("name", name.get("id")) if isinstance(name, dict) else name for name in names]
        is_named = all(isinstance(name, str) for name in names) and len(set(names)) == len(names)
        if is_named and all(isinstance(row, list) and len(row) == len(names) for row in rows):
            found[key] = [dict(zip(names, row, strict=True)) for row in rows]
    return found


def _wrapped(document: Object) -> Lists:
    """{"data": [{"a": 1}]}"""
    return {
        key: value
        for key, value in leaves(document)
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }


def _columns(document: Object) -> Lists:
    """{"a": [1, 2], "b": [3, 4]}, or {"a": {"0": 1, "1": 2}, "b": {"0": 3, "1": 4}} as pandas writes."""
    found: Lists = {}
    for key, holder in _objects(document):
        columns = [_as_column(value) for value in holder.values()]
        if len(columns) > 1 and len(set(map(len, columns))) == 1 and len(columns[0]) > 1:
            found[key] = [dict(zip(holder, row, strict=True)) for row in zip(*columns, strict=True)]
    return found


def _as_column(value: object) -> list[object]:
    if isinstance(value, dict) and all(key == str(place) for place, key in enumerate(value)):
        return list(value.values())
    return value if isinstance(value, list) else []


def _keyed(document: Object) -> Lists:
    """{"u1": {"a": 1}, "u2": {"a": 2}}, where each key becomes a cell."""
    records = {key: value for key, value in document.items() if isinstance(value, dict)}
    if not 1 < len(records) == len(document):
        return {}
    shared = set.intersection(*map(set, records.values()))
    name = "_key" if any("key" in record for record in records.values()) else "key"
    return {(): [{name: key, **record} for key, record in records.items()]} if shared else {}


LAYOUTS = (_rows_under_names, _wrapped, _columns, _keyed)
