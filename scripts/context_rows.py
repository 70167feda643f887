"""The rows that train_context.py learns from: a labelled file, and this project's model-labelled examples."""

import json
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from addm_pipeline.context.classifier import NEEDS_CONTEXT, NEEDS_NONE, TYPES
from addm_pipeline.context.memory import Turn

FOLDER = Path(__file__).with_name("context_examples")
FILES = {path.stem: yaml.safe_load(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.yaml"))}
EXAMPLES, CHAT = FILES["general"], FILES["chat"]
OWN = "examples"
# Where a kind allows several types, training settles which.
TYPES_OF_KIND = {
    "data_question": ["data_question"],
    "data_followup": ["data_question", "follow_up"],
    "doc_followup": ["document_question", "follow_up"],
    "greeting_thanks": ["greeting"],
    "small_talk": ["greeting"],
    "command": ["command"],
} | {kind: ["self_contained"] for kind in ("general_knowledge", "arithmetic", "creative", "translation")}
TYPO_RATE = 0.3  # of a message's longer words

Catalog = tuple[str, ...]


@dataclass(frozen=True)
class Row:
    query: str
    types: list[str]
    source: str
    history: list[Turn]
    catalog: Catalog
    family: str  # rows of one family are alike, so validation keeps them on one side
    is_variant: bool = False

    @property
    def needed(self) -> bool:
        return self.types[0] in NEEDS_CONTEXT

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.family.encode()) % folds


def labelled_rows(path: Path) -> list[Row]:
    rows = []
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        side = NEEDS_CONTEXT if line["context_required"] else NEEDS_NONE
        types = [name for name in TYPES_OF_KIND.get(line.get("kind"), []) if name in side] or list(side)
        history = [Turn(turn["role"], turn["content"], 0) for turn in line.get("history", [])]
        source, _, part = line["source"].partition(":")
        rows.append(Row(line["query"], types, source, history, tuple(line.get("catalog", [])), part or line["query"]))
    return rows


def example_rows() -> list[Row]:
    """Each example twice, beside catalogs and conversations drawn at random where its own do not matter."""
    groups = [group for file in FILES.values() for group in file["catalogs"]]
    catalogs = [catalog_of(group) for group in groups]
    openings = [turns_of(group["opening"]) for group in groups]
    talks = [turns_of(group["turns"]) for group in EXAMPLES["conversations"]]
    whole = sum(catalogs, ())
    any_catalog = [*catalogs, whole, (), ()]
    first_or_later = [[[]], openings + talks]
    rows: list[Row] = []

    for name in TYPES:
        follows = name in ("follow_up", "greeting")
        for file in FILES.values():
            rows += rows_of(file["anywhere"], name, first_or_later, any_catalog)
            rows += rows_of(file.get("any_data", {}), name, [openings if follows else [[]], openings], any_catalog)
        for group, catalog, opening in zip(groups, catalogs, openings, strict=True):
            histories = [[opening], [opening]] if follows else [[[]], [opening, *openings[:2]]]
            rows += rows_of(group, name, histories, [catalog, catalog, catalog, whole, ()])
        for group, talk in zip(EXAMPLES["conversations"], talks, strict=True):
            questions = [turn for turn in talk if turn.role == "user"]
            rows += rows_of(group, name, [[talk], [questions]], any_catalog)
    for group in EXAMPLES["patterns"]:
        for pattern in group["questions"].splitlines():
            draw = random.Random(pattern)
            twins = {
                "self_contained": "\n".join(map(pattern.format, draw.sample(group["names"], 2))),
                "follow_up": pattern.format(draw.choice(group["pronouns"])),
            }
            named = rows_of(twins, "self_contained", first_or_later, any_catalog)
            unnamed = rows_of(twins, "follow_up", [talks, talks], any_catalog)
            rows += [replace(row, family=pattern) for row in (*named, *unnamed)]
    return rows


def rows_of(group: dict, query_type: str, histories: list[list[list[Turn]]], catalogs: list[Catalog]) -> Iterator[Row]:
    """A row for each query of this type and each list of histories to draw from."""
    for query in group.get(query_type, "").splitlines():
        draw = random.Random(query)
        for choices in histories:
            yield Row(query, [query_type], OWN, draw.choice(choices), draw.choice(catalogs), query)


def catalog_of(group: dict) -> Catalog:
    return tuple(f"{table}.{column}" for table, columns in group["tables"].items() for column in columns.split())


def turns_of(texts: list[str]) -> list[Turn]:
    """In the examples, a reply is SQL or ends with a full stop."""
    return [Turn("assistant" if text.endswith(".") or text.startswith("SELECT") else "user", text, 0) for text in texts]


def variant_of(row: Row) -> Row:
    """The same message as someone else would type it: with typos, or between pleasantries."""
    draw, query = random.Random(f"{row.query} {len(row.history)}"), row.query
    if draw.random() < 0.6:
        query = " ".join(mistyped(word, draw) for word in query.split())
    if query == row.query or draw.random() < 0.2:
        query = f"{draw.choice(CHAT['openers'])} {query}"
    if draw.random() < 0.15:
        query = f"{query} {draw.choice(CHAT['closers'])}"
    return replace(row, query=query, is_variant=True)


def mistyped(word: str, draw: random.Random) -> str:
    if len(word) < 4 or not (word.isascii() and word.isalpha()) or draw.random() > TYPO_RATE:
        return word
    at = draw.randrange(1, len(word) - 1)
    dropped = word[:at] + word[at + 1 :]
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    doubled = word[:at] + word[at] + word[at:]
    replaced = word[:at] + draw.choice("aeiou") + word[at + 1 :]
    return draw.choice([dropped, dropped, swapped, swapped, doubled, replaced])
