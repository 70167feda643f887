"""The parts of a request: its messages, and the schema of its reply."""

from collections.abc import Mapping, Sequence

Messages = Sequence[Mapping[str, str]]  # each with a role and a content
Schema = Mapping[str, object]


def opening(instructions: str, material: str) -> list[dict[str, str]]:
    """Our instructions and the material that they are about, kept in separate messages."""
    return [{"role": "system", "content": instructions}, {"role": "user", "content": material}]


def object_schema(properties: Mapping[str, str | Schema]) -> Schema:
    """Each property is a type's name or a schema. Strict servers want every key required, and no others allowed."""
    schemas = {name: {"type": one} if isinstance(one, str) else one for name, one in properties.items()}
    return {"type": "object", "properties": schemas, "required": list(schemas), "additionalProperties": False}
