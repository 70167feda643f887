"""JSON as users get it, and content hashes."""

import hashlib
import json
from datetime import date, time
from decimal import Decimal
from math import isfinite

from pydantic import BaseModel
from pydantic_core import to_json


def dumps(value: object) -> str:
    """Strict JSON, with decimals as exact numbers, times in ISO 8601 and bytes in hexadecimal."""
    match value:
        case None | bool() | int() | str():
            return json.dumps(value)
        case float() | Decimal():
            return str(value) if isfinite(value) else json.dumps(str(value))
        case BaseModel():
            return dumps(value.model_dump())
        case dict():
            return "{" + ", ".join(f"{json.dumps(str(key))}: {dumps(item)}" for key, item in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(dumps, value)) + "]"
        case bytes():
            return json.dumps(value.hex())
        case date() | time():
            return json.dumps(value.isoformat())
    return json.dumps(str(value))


def digest(*values: object) -> str:
    """A short hash of plain values and models. Order counts, so pass no sets."""
    return hashlib.sha256(to_json(values, bytes_mode="base64")).hexdigest()[:24]
