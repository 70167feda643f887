"""JSON as users get it, and content hashes."""

import hashlib
import json
from datetime import date, time
from decimal import Decimal
from math import isfinite

from pydantic import BaseModel
from pydantic_core import to_json

from addm_pipeline.common.values import as_text


def dumps(value: object, compact: bool = False) -> str:
    """Strict JSON, with decimals as exact numbers, times in ISO 8601 and bytes in hexadecimal.

    `compact` leaves out the spaces, and does not escape letters outside ASCII.
    """
    comma, colon = (",", ":") if compact else (", ", ": ")
    match value:
        case None | bool() | int() | str():
            return json.dumps(value, ensure_ascii=not compact)
        case float() | Decimal() if isfinite(value):
            return as_text(value)
        case BaseModel():
            return dumps(value.model_dump(), compact)
        case dict():
            members = [dumps(_string(key), compact) + colon + dumps(item, compact) for key, item in value.items()]
            return "{" + comma.join(members) + "}"
        case list() | tuple():
            return "[" + comma.join(dumps(item, compact) for item in value) + "]"
    return dumps(_string(value), compact)


def _string(value: object) -> str:
    match value:
        case bytes():
            return value.hex()
        case date() | time():
            return value.isoformat()
    return as_text(value)


def digest(*values: object) -> str:
    """A short hash of plain values and models. Order counts, so pass no sets."""
    return hashlib.sha256(to_json(values, bytes_mode="base64")).hexdigest()[:24]
