"""The parts of a request: its messages, and the schema of its reply."""

import re
from collections.abc import Mapping, Sequence

Messages = Sequence[Mapping[str, str]]  # each with a role and a content
Schema = Mapping[str, object]

# Tokenizers first split text into words, short runs of digits and runs of signs, and no token spans two of those.
PIECE = re.compile(r"(?:[^\w\n]|_)?[^\W\d_]+|\d{1,3}| ?[^\w\s]+")
PIECE_MARGIN = 0.9  # for tokenizers that split a little otherwise


def opening(instructions: str, material: str) -> list[dict[str, str]]:
    """Our instructions and the material that they are about, kept in separate messages."""
    return [{"role": "system", "content": instructions}, {"role": "user", "content": material}]


def object_schema(properties: Mapping[str, str | Schema]) -> Schema:
    """Each property is a type's name or a schema. Strict servers want every key required, and no others allowed."""
    schemas = {name: {"type": kind} if isinstance(kind, str) else kind for name, kind in properties.items()}
    return {"type": "object", "properties": schemas, "required": list(schemas), "additionalProperties": False}


def fewest_tokens(messages: Messages) -> int:
    """A count that no tokenizer comes under."""
    return int(PIECE_MARGIN * sum(len(PIECE.findall(message["content"])) for message in messages))
