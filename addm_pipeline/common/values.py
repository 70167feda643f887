"""A value of a result as text that DuckDB casts back to the same value."""

from datetime import timedelta
from decimal import Decimal

ESCAPED_BYTES = b"\\'\""


def as_text(value: object) -> str:
    r"""For a single value, such as `-1 day -02:00:00` for a duration, or `ab\x00` for bytes."""
    match value:
        case bool():
            return str(value).lower()
        case Decimal():
            return f"{value:f}"
        case bytes():
            return "".join(map(_byte_text, value))
        case timedelta():
            return _duration_text(value)
    return str(value)


def _byte_text(byte: int) -> str:
    is_plain = ord(" ") <= byte <= ord("~") and byte not in ESCAPED_BYTES
    return chr(byte) if is_plain else f"\\x{byte:02X}"


def _duration_text(duration: timedelta) -> str:
    """Python would write minus one hour as `-1 day, 23:00:00`."""
    sign = "-" if duration < timedelta(0) else ""
    length = abs(duration)
    parts = []
    if length.days:
        parts.append(f"{sign}{length.days} day{'' if length.days == 1 else 's'}")
    if length.seconds or length.microseconds or not length.days:
        minutes, seconds = divmod(length.seconds, 60)
        hours, minutes = divmod(minutes, 60)
        fraction = f".{length.microseconds:06}".rstrip("0").rstrip(".")
        parts.append(f"{sign}{hours:02}:{minutes:02}:{seconds:02}{fraction}")
    return " ".join(parts)
