"""JSON Schemas of the files that authors write, for their editors."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from addm_pipeline.policy.language.format import Policy
from addm_pipeline.policy.language.operators import OperatorFile
from addm_pipeline.policy.language.terms import TermFile

MODELS: dict[str, type[BaseModel]] = {"policy": Policy, "terms": TermFile, "operators": OperatorFile}
# A policy may hold only what differs from its parent in these, and remove a key with null.
MERGED = ("Overview", "Nouns", "Normative", "Scoring", "Decision")
SCALAR = ["string", "number", "boolean"]

Schema = dict[str, Any]


class _ForEditors(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> Schema:
        """An editor takes an unquoted 5 or true for a number or a boolean, where the loader keeps it as text."""
        return super().str_schema(schema) | {"type": SCALAR}

    def decimal_schema(self, schema: Any) -> Schema:
        return {"type": "number"}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema(kind: str) -> str:
    schema = MODELS[kind].model_json_schema(schema_generator=_ForEditors)
    definitions = schema["$defs"]
    if kind == "policy":
        negation = {"$ref": "#/$defs/Condition", "description": "Holds when this does not: short for `none` of one."}
        definitions["Condition"]["properties"]["not"] = negation
        definitions["Condition"] = {"anyOf": [{"type": "string"}, definitions["Condition"]]}
        for part in (schema, *(definitions[name] for name in MERGED)):
            _make_partial(part)
        schema["required"] = ["policy_id"]
    if kind == "terms":
        definitions["Value"] = {"anyOf": [{"type": SCALAR}, definitions["Value"]]}
    return json.dumps({"$schema": _ForEditors.schema_dialect} | schema, indent=2) + "\n"


def _make_partial(part: Schema) -> None:
    part.pop("required", None)
    null = {"type": "null"}
    for key, field in part["properties"].items():
        if isinstance(field.get("additionalProperties"), dict):
            field["additionalProperties"] = {"anyOf": [field["additionalProperties"], null]}
        if key != "policy_id" and null not in field.get("anyOf", []):
            notes = {name: field.pop(name) for name in ("description", "default") if name in field}
            part["properties"][key] = {"anyOf": [field, null], **notes}
