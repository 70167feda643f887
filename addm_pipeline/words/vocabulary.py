"""Word lists, kept as data in `vocabularies/`: one TOML file for each topic.

A list is a string of lower-case words, or an array where an entry has a space in it. Write a noun in the singular, and
`is_named` finds its plural too. To add a list, add it to its topic's file, or add a file.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("vocabularies")


@cache
def vocabulary(name: str) -> frozenset[str]:
    """The list `topic.list`. A topic alone stands for its main list, `topic.words`.

    >>> "price" in vocabulary("money"), "cents" in vocabulary("money.coins")
    (True, True)
    """
    return frozenset(_entries(_find(name)))


@cache
def groups(name: str) -> dict[str, list[str]]:
    """A TOML table of lists, in the file's order."""
    return {key: _entries(entries) for key, entries in _find(name).items()}


@cache
def synonyms(name: str) -> dict[str, str]:
    """A TOML table of lists, turned round: each word with the key of its list. A key stands for itself.

    >>> synonyms("money.currency_names")["yen"]
    'JPY'
    """
    found = {}
    for key, spellings in groups(name).items():
        for spelling in (key.lower(), *spellings):
            found[spelling] = key
    return found


def _entries(written: str | list[str]) -> list[str]:
    return written.split() if isinstance(written, str) else written


def _find(name: str) -> Any:
    topic, _, key = name.partition(".")
    return _read(topic)[key or "words"]


@cache
def _read(topic: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{topic}.toml").read_text(encoding="utf-8"))
