"""Verdicts that someone else gave, as read from a model's reply or from a file."""

import csv
import io
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from addm_pipeline.common.errors import FileError, unknown_name
from addm_pipeline.common.yamlfile import decode

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
DELIMITERS = ",;\t"


class NoVerdictsError(FileError):
    """The file has no row for the policy."""


@dataclass(frozen=True)
class Answer:
    verdict: str | None  # None when it is not one of the policy's
    score: float | None = None
    quotes: tuple[str, ...] = ()


def answer_in(fields: Mapping[str, Any], verdicts: Sequence[str]) -> Answer:
    said = " ".join(str(fields.get("verdict")).lower().split())
    quotes = fields.get("quotes") or fields.get("quote") or []
    return Answer(
        verdict=next((verdict for verdict in verdicts if verdict.lower() == said), None),
        score=_number(fields.get("score")),
        quotes=tuple(str(quote) for quote in (quotes if isinstance(quotes, list) else [quotes]) if str(quote).strip()),
    )


def read_answers(
    path: Path, policy_ids: Sequence[str], verdicts: Sequence[str], is_gold: bool, is_shared: bool
) -> dict[str, Answer]:
    """By entity id. An unknown verdict is a fault in a gold file, and a wrong answer in any other.

    A file that `is_shared` by several policies must say in each row whose verdict it is.
    """
    answers: dict[str, Answer] = {}
    own_ids = {policy_id.lower() for policy_id in policy_ids}
    for line, row in _rows(path):
        if missing := [key for key in ("entity_id", "verdict") if key not in row]:
            raise FileError(str(path), f"Has no {missing[0]}. Each row needs entity_id and verdict.", line)
        if is_shared and not row.get("policy_id"):
            raise FileError(str(path), "Has no policy_id, which each row needs when several policies are scored.", line)
        if row.get("policy_id") and str(row["policy_id"]).strip().lower() not in own_ids:
            continue
        entity, answer = str(row["entity_id"]).strip(), answer_in(row, verdicts)
        if is_gold and answer.verdict is None:
            raise FileError(str(path), unknown_name("verdict", str(row["verdict"]), verdicts), line)
        if answers.setdefault(entity, answer) != answer:
            raise FileError(str(path), f"The entity '{entity}' is given twice. Keep one row.", line)
    if not answers:
        raise NoVerdictsError(str(path), f"Has no verdicts for {policy_ids[0]}.")
    return answers


def _number(value: object) -> float | None:
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _rows(path: Path) -> Iterator[tuple[int | None, dict[str, Any]]]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise FileError(str(path), f"Cannot be read: {error.strerror}.") from None
    rows = _json_rows(text, str(path)) if path.suffix.lower() in JSON_SUFFIXES else _csv_rows(text, str(path))
    for line, row in rows:
        if not isinstance(row, dict):
            raise FileError(str(path), "Each entry should be an object with entity_id and verdict.", line)
        yield line, {str(key).strip().lower(): value for key, value in row.items()}


def _json_rows(text: str, name: str) -> Iterator[tuple[int | None, object]]:
    """One list of objects, or an object on each line."""
    is_list = text.lstrip().startswith("[")
    for number, part in enumerate([text] if is_list else text.split("\n"), 1):
        try:
            if is_list:
                yield from ((None, row) for row in json.loads(part))
            elif part.strip():
                yield number, json.loads(part)
        except (ValueError, RecursionError) as error:
            advice = "Give a list of objects, or one object on each line."
            raise FileError(name, f"Not valid JSON. {advice}", number + getattr(error, "lineno", 1) - 1) from None


def _csv_rows(text: str, name: str) -> Iterator[tuple[int | None, object]]:
    delimiter = max(DELIMITERS, key=text.partition("\n")[0].count)
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="", skipinitialspace=True)
    try:
        yield from ((reader.line_num, row) for row in reader if any(row.values()))
    except csv.Error as error:
        raise FileError(
            name, f"Not valid CSV: {error}. Check for a quote that is not closed.", reader.line_num
        ) from None
