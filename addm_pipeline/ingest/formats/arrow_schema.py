"""The durations in the Arrow schema that pyarrow and Polars keep in a Parquet file, which itself has no such type.

The schema is a FlatBuffer. pyarrow is too large to need for this, and nanoarrow refuses Polars' string views.
"""

import base64
import struct
from dataclasses import dataclass

# The places of fields in their tables, and the values of enums, from Arrow's Message.fbs and Schema.fbs.
MESSAGE_HEADER = 2
SCHEMA_FIELDS = 1
FIELD_NAME, FIELD_TYPE_TAG, FIELD_TYPE = 0, 2, 3
DURATION_UNIT = 0
DURATION_TAG = 18
UNITS = ("s", "ms", "us", "ns")
DEFAULT_UNIT = 1
CONTINUATION = b"\xff" * 4  # before a message's length, since Arrow 0.15


def duration_units(encoded: bytes) -> dict[str, str]:
    """The unit of each duration, by column name. A schema that cannot be read names none."""
    units = {}
    try:
        data = base64.b64decode(encoded).removeprefix(CONTINUATION)[4:]
        schema = _Table(data, _follow(data, 0)).table(MESSAGE_HEADER)
        for field in schema.tables(SCHEMA_FIELDS):
            if field.number(FIELD_TYPE_TAG, "B", 0) == DURATION_TAG:
                unit = field.table(FIELD_TYPE).number(DURATION_UNIT, "h", DEFAULT_UNIT)
                units[field.text(FIELD_NAME)] = UNITS[unit]
    except (struct.error, ValueError, IndexError):
        return {}
    return units


@dataclass(frozen=True)
class _Table:
    data: bytes
    start: int

    def number(self, field: int, format_: str, default: int) -> int:
        offset = self._offset(field)
        return _read(self.data, self.start + offset, format_) if offset else default

    def table(self, field: int) -> "_Table":
        return _Table(self.data, self._target(field))

    def tables(self, field: int) -> list["_Table"]:
        start = self._target(field)
        places = range(start + 4, start + 4 + 4 * _read(self.data, start, "I"), 4)
        return [_Table(self.data, _follow(self.data, place)) for place in places]

    def text(self, field: int) -> str:
        start = self._target(field)
        return self.data[start + 4 : start + 4 + _read(self.data, start, "I")].decode()

    def _target(self, field: int) -> int:
        return _follow(self.data, self.start + self._offset(field))

    def _offset(self, field: int) -> int:
        """From the table's start; 0 for a field that was left at its default."""
        offsets = self.start - _read(self.data, self.start, "i")
        entry = 4 + 2 * field
        return _read(self.data, offsets + entry, "H") if entry < _read(self.data, offsets, "H") else 0


def _follow(data: bytes, place: int) -> int:
    return place + _read(data, place, "I")


def _read(data: bytes, place: int, format_: str) -> int:
    return int(struct.unpack_from(f"<{format_}", data, place)[0])
