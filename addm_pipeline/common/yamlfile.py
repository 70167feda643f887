"""YAML files that people wrote: read within limits, and faults reported with their line."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from addm_pipeline.common.errors import FileError, unknown_name
from addm_pipeline.common.text import listed

MAX_BYTES = 1_000_000
MAX_DEPTH = 50
MAX_VALUES = 200_000  # counted with aliases expanded
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
NULLS = ("", "~", "null", "Null", "NULL")
CLOSERS = {"{": "}", "[": "]"}

Place = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)


class Section(BaseModel):
    """A mapping in a user's file. An unknown key is an error, as it is most often a typing slip."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Document:
    """A parsed file. Every scalar is text or None, so `No` and `007` survive; the model decides the types."""

    name: str
    data: Any
    lines: dict[Place, int]

    def error(self, place: Sequence[str | int], problem: str) -> FileError:
        """An error at the line of `place`, a path of keys and indexes. Steps that the file lacks are skipped."""
        found: Place = ()
        for step in place:
            if (*found, step) in self.lines:
                found = (*found, step)
        return FileError(self.name, problem, self.lines.get(found, 1))

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate({} if self.data is None else self.data)
        except ValidationError as error:
            raise self.error(*explain(error, model)) from None


def read_yaml(path: Path, name: str | None = None) -> Document:
    """Parse a file; `name` is what messages call it."""
    name = name or path.name
    return parse_yaml(read_text(path, name), name)


def read_text(path: Path, name: str) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError(name, f"Cannot be read: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise FileError(name, f"Larger than the limit of {MAX_BYTES:,} bytes. Split it.")
    return decode(content)


def decode(content: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 with a mark, or Windows' Western encoding."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def parse_yaml(text: str, name: str) -> Document:
    try:
        _check_depth(text, name)
        root = yaml.compose(text, LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, name) from None
    except (yaml.YAMLError, UnicodeError):
        raise FileError(name, "Has control characters. Save it as plain UTF-8 text.") from None
    lines: dict[Place, int] = {}
    return Document(name, root and _plain(root, (), lines, name), lines)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, name: str) -> FileError:
    """The parser notices something left open only on a later line. Blame the line that opened it."""
    mark = error.problem_mark or error.context_mark
    if error.context == "while scanning a simple key":  # a key with no colon
        mark = error.context_mark
    if mark and (unclosed := _unclosed(text, mark.line)):
        sign, line = unclosed
        problem = f"The {sign} on this line is never closed. Add the missing {CLOSERS.get(sign, sign)}"
        return FileError(name, f"Not valid YAML: {problem}", line + 1)
    advice = "Check the indentation (spaces, not tabs), and quote text that has a colon."
    return FileError(name, f"Not valid YAML: {error.problem}. {advice}", mark.line + 1 if mark else None)


def _unclosed(text: str, fault_line: int) -> tuple[str, int] | None:
    """A bracket or quote that was opened by the line of the fault and has no partner, and its line, from 0."""
    opened: list[tuple[str, yaml.Mark]] = []
    try:
        for token in yaml.scan(text, yaml.SafeLoader):
            start = token.start_mark
            written = text[start.index : token.end_mark.index]
            if written in CLOSERS:
                opened.append((written, start))
            elif written in CLOSERS.values() and opened:
                if CLOSERS[opened[-1][0]] != written:
                    break
                opened.pop()
            elif written.startswith(("'", '"')) and start.line < token.end_mark.line == fault_line:
                return written[0], start.line  # the quote that should open a later text has closed this one
            if len(opened) > MAX_DEPTH or (start.line > fault_line and not opened):
                return None
    except yaml.MarkedYAMLError as error:
        if error.context_mark and error.problem == "found unexpected end of stream":
            return text[error.context_mark.index], error.context_mark.line
        # The tokens stop short of the end, so the partner is looked for in the rest of the text.
        rest = text[opened[-1][1].index :] if opened else ""
        if not rest or rest.count(rest[0]) <= rest.count(CLOSERS[rest[0]]):
            return None
    except yaml.YAMLError:
        return None
    if opened and opened[-1][1].line <= fault_line:
        return opened[-1][0], opened[-1][1].line
    return None


def _check_depth(text: str, name: str) -> None:
    """libyaml composes by recursion, so depth is checked on the flat stream of events first."""
    depth = 0
    for event in yaml.parse(text, LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else None
            raise FileError(name, f"Nested deeper than the limit of {MAX_DEPTH} levels.", line)


def _plain(node: yaml.Node, place: Place, lines: dict[Place, int], name: str) -> Any:
    line = lines.setdefault(place, node.start_mark.line + 1)
    if len(lines) > MAX_VALUES or len(place) > MAX_DEPTH:
        raise FileError(name, f"Expands past the limit of {MAX_VALUES:,} values or {MAX_DEPTH} levels.", line)
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value in NULLS else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, (*place, index), lines, name) for index, item in enumerate(node.value)]
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise FileError(name, "A key must be plain text. Quote it.", line)
        if key.value in mapping:
            raise FileError(name, f"The key '{key.value}' is given twice. Remove one.", line)
        lines[*place, key.value] = line
        mapping[key.value] = _plain(value, (*place, key.value), lines, name)
    merged = mapping.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        if not isinstance(other, dict):
            raise FileError(name, "'<<' merges mappings only.", lines[*place, "<<"])
        mapping = other | mapping
    return mapping


def explain(error: ValidationError, model: type[BaseModel]) -> tuple[Place, str]:
    """The place of the most telling fault, and a sentence about it."""
    # A mistyped key also shows as a missing one, and a union reports every branch: prefer unknown keys, then depth.
    fault = max(error.errors(), key=lambda fault: (fault["type"] == "extra_forbidden", len(fault["loc"])))
    place = fault["loc"]
    key = next((step for step in reversed(place) if isinstance(step, str) and step.isidentifier()), None)
    match fault["type"]:
        case "extra_forbidden":
            return place, unknown_name("key", str(place[-1]), _keys_at(model, place[:-1]))
        case "missing":
            return place, f"The key '{place[-1]}' is missing. Add it."
        case "value_error":
            return place, fault["msg"].removeprefix("Value error, ")
        case "literal_error":
            valid = fault["ctx"]["expected"].replace(" or ", ", ").split(", ")
            what = "key" if place[-1] == "[key]" else key or "value"
            return place, unknown_name(what, str(fault["input"]), (name.strip("'") for name in valid))
        case "model_type" | "dict_type":
            subject = f"Each entry of {key}" if place and isinstance(place[-1], int) else key or "The file"
            keys = _keys_at(model, place) if fault["type"] == "model_type" else []
            hint = f" Its keys are {listed(keys)}." if keys else ""
            return place, f"{subject} should be a mapping of keys to values.{hint}"
    return place, f"{key or 'The file'}: {fault['msg'].replace('Input should', 'should')}."


def _keys_at(model: type[BaseModel], place: Place) -> list[str]:
    models = [model]
    for step in place:
        fields = [field for key, field in _fields_of(models) if key == step]
        models = [inner for field in fields for inner in _models_in(field.annotation)] or models
    return [key for key, _ in _fields_of(models)]


def _fields_of(models: list[type[BaseModel]]) -> list[tuple[str, FieldInfo]]:
    """Each field, under the key that a file gives it."""
    return [(field.alias or name, field) for model in models for name, field in model.model_fields.items()]


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
