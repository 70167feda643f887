"""JSON and JSON Lines. A record is a row; nested objects become columns such as address_city."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from addm_pipeline.config.sources import SourceSettings
from addm_pipeline.ingest.errors import MAX_COLUMNS, MAX_JSON_BYTES, MAX_ROW_CHARACTERS, SourceError, check_width
from addm_pipeline.ingest.formats.json_shapes import Key, aliases_of, keys_inside, leaves, lists_in
from addm_pipeline.ingest.layout.body import SetAside
from addm_pipeline.ingest.layout.cells import Row, TrueNumber
from addm_pipeline.ingest.layout.encoding import Utf8File, as_utf8
from addm_pipeline.ingest.layout.records import lines_of
from addm_pipeline.ingest.parts import Found, Part, Workspace
from addm_pipeline.ingest.spooling import part_of_grid, spool

# Numbers stay as they were written, so that money keeps its digits.
decode = json.JSONDecoder(parse_float=TrueNumber, parse_int=TrueNumber, parse_constant=TrueNumber, strict=False).decode
NO_RECORD = ("//", "#", "```")  # as a line of JSON Lines starts


@contextmanager
def tables_in(path: Path, work: Workspace) -> Iterator[list[Found]]:
    text = as_utf8(path, work.scratch, work.settings.encoding)
    if _has_a_record_a_line(text.path):
        yield [Found(partial(_noting, text, partial(_read_lines, text.path, work.scratch)))]
    else:
        yield [
            Found(
                partial(_noting, text, partial(_read_list, items, work.settings, work.scratch)),
                sheet="_".join(key) or None,
                aliases=aliases_of(key),
            )
            for key, items in lists_in(_document(text.path)).items()
        ]


def _noting(text: Utf8File, read: Callable[[], Part]) -> Part:
    part = read()
    part.conversions += text.conversions
    part.guesses += text.guesses
    return part


def _has_a_record_a_line(file: Path) -> bool:
    with file.open(encoding="utf-8-sig") as text:
        lines = (line.rstrip() for line in iter(lambda: text.readline(MAX_ROW_CHARACTERS), ""))
        first = list(islice(filter(None, lines), 20))
    whole = sum(line.startswith("{") and line.endswith("}") for line in first)
    return whole > 1 or (len(first) > 1 and first[0].startswith("{") and first[0].endswith("}"))


def _document(file: Path) -> object:
    if file.stat().st_size > MAX_JSON_BYTES:
        raise SourceError(
            f"Is larger than the limit of {MAX_JSON_BYTES:,} bytes for one JSON document. Save it as JSON Lines."
        )
    try:
        return decode(file.read_text(encoding="utf-8-sig"))
    except json.JSONDecodeError as error:
        raise SourceError(f"Is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}.") from None


def _read_lines(file: Path, scratch: Path) -> Part:
    with file.open(encoding="utf-8-sig") as text:
        return _spool(_decoded(lines_of(text)), scratch)


def _decoded(lines: Iterable[str]) -> Iterator[tuple[int, object] | SetAside]:
    for number, line in enumerate(lines, 1):
        try:
            if line.lstrip().startswith(NO_RECORD):
                yield SetAside(Row(number, [], line), "A comment.", is_data=False)
            elif line.strip():
                yield number, decode(line.rstrip().removesuffix(","))
        except json.JSONDecodeError as error:
            yield SetAside(Row(number, [], line), f"Is not valid JSON at column {error.colno}: {error.msg}.")


def _read_list(items: list[object], settings: SourceSettings, scratch: Path) -> Part:
    rows = [Row(number, [*map(cell_of, item)]) for number, item in enumerate(items, 1) if isinstance(item, list)]
    if rows and len(rows) == len(items):
        return part_of_grid(rows, settings, scratch)
    has_objects = any(isinstance(item, dict) for item in items)
    return _spool(enumerate(items if has_objects else ({"value": item} for item in items), 1), scratch)


def _spool(records: Iterable[tuple[int, object] | SetAside], scratch: Path) -> Part:
    names: list[str] = []
    places: dict[Key, int] = {}
    valued: set[Key] = set()
    inside: dict[Key, set[Key]] = defaultdict(set)  # the fields in each list

    def row_of(number: int, record: object) -> Row | SetAside:
        if not isinstance(record, dict):
            return SetAside(Row(number, [_as_json(record)]), "Is not a JSON object.")
        cells = [""] * len(names)
        for key, value in leaves(record):
            if key not in places:
                places[key] = len(names)
                names.append("_".join(key).strip().encode(errors="replace").decode())
                cells.append("")
                check_width(len(names))
            if value is not None:
                cells[places[key]] = cell_of(value)
                valued.add(key)
                if type(value) is list and len(inside[key]) < MAX_COLUMNS:
                    inside[key].update(keys_inside(value, key))
        return Row(number, cells)

    part = spool((entry if isinstance(entry, SetAside) else row_of(*entry) for entry in records), names, scratch)
    if not names:
        raise SourceError("Has no records. Remove it, or export it again.")
    part.aliases = {place: aliases_of(key) for key, place in places.items()}
    for key, fields in inside.items():
        part.aliases[places[key]] += sorted(map(".".join, fields))
    # An object that is null in some records is no column of its own, and without a name it is dropped.
    objects = {key[:depth] for key in places for depth in range(1, len(key))}
    for key in (objects & places.keys()) - valued:
        names[places[key]] = ""
    return part


def cell_of(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else _as_json(value)


def _as_json(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_json, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_json(key)}: {_as_json(item)}" for key, item in value.items()) + "}"
    return value if isinstance(value, TrueNumber) else json.dumps(value, ensure_ascii=False)
