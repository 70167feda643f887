"""Any text file, as a plain UTF-8 file."""

import codecs
import gzip
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.ingest.errors import SourceError, check_expansion
from addm_pipeline.ingest.layout.code_pages import MIXED, WESTERN, Guess, guess_code_page
from addm_pipeline.ingest.values.plain_text import is_always_plain

CHUNK_BYTES = 2**20
HEAD_BYTES = 2**14
BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
ASCII_BYTES = bytes(range(128))
CONTROL_BYTES = re.compile(rb"[\x00\x02-\x08\x0e-\x19]")
# Bytes that cp1252 lacks are read as Latin-1.
AS_WESTERN = "addm-as-western"
WESTERN_CHARACTERS = [bytes([byte]).decode(WESTERN, "ignore") or chr(byte) for byte in range(256)]


class Utf8File(NamedTuple):
    path: Path  # the file itself, or a copy
    conversions: list[str]
    guesses: list[LoadGuess]


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return WESTERN_CHARACTERS[error.object[error.start]], error.start + 1


codecs.register_error(AS_WESTERN, _as_western)


def as_utf8(path: Path, scratch: Path, encoding: str | None) -> Utf8File:
    path = _unzipped(path, scratch)
    found, rival = Guess(encoding) if encoding else _encoding_of(path)
    if found == "utf-8" and not encoding:
        return Utf8File(path, [], [])
    copy = scratch / uuid4().hex
    codec, errors = ("utf-8" if found == MIXED else found), (AS_WESTERN if found in (WESTERN, MIXED) else "strict")
    try:
        with (
            path.open(encoding=codec, errors=errors, newline="") as text,
            copy.open("w", encoding="utf-8", newline="") as out,
        ):
            shutil.copyfileobj(text, out, CHUNK_BYTES)
    except UnicodeError:
        raise SourceError(f"Is not valid {found} text. Set encoding in addm.yaml, or save it as UTF-8.") from None
    if rival:
        reading = f"Its accents were read as {found}, and may be {rival}."
        return Utf8File(copy, [], [LoadGuess(reading=reading, fix="Set encoding in addm.yaml.", bears_on="accents")])
    return Utf8File(copy, [] if encoding else [f"The encoding was read as {found}."], [])


def is_surely_plain(path: Path) -> bool:
    """Whether no cell of a UTF-8 file can have another plain form. This is much quicker than a test of each cell."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    characters: set[str] = set()
    for chunk in _chunks(path):
        if chunk.isascii():
            continue
        others = chunk.translate(None, ASCII_BYTES)
        if len(others) > len(chunk) / 10:
            return False  # this would no longer be the quicker way
        characters.update(decoder.decode(others))
    return all(map(is_always_plain, characters))


def _unzipped(path: Path, scratch: Path) -> Path:
    with path.open("rb") as file:
        if file.read(2) != b"\x1f\x8b":
            return path
    copy, size = scratch / uuid4().hex, path.stat().st_size
    with gzip.open(path) as packed, copy.open("wb") as out:
        while chunk := packed.read(CHUNK_BYTES):
            out.write(chunk)
            check_expansion(out.tell(), size)
    return copy


def _chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def _encoding_of(path: Path) -> Guess:
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if marked := next((name for bom, name in BOMS.items() if head.startswith(bom)), None):
        return Guess(marked)
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) < max(even, odd) / 10:
        return Guess("utf-16-le" if odd > even else "utf-16-be")
    if len(CONTROL_BYTES.findall(head.rstrip(b"\0"))) > 3 + len(head) / 50:
        raise SourceError("Is not a text file. Give it the extension of its real format, or export it again.")
    decoder = codecs.getincrementaldecoder("utf-8")()
    has_utf8, chunk = head.startswith(codecs.BOM_UTF8), b""
    try:
        for chunk in _chunks(path):
            has_utf8 |= not decoder.decode(chunk).isascii()
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        whole_lines = chunk[chunk.find(b"\n") + 1 : chunk.rfind(b"\n")] if len(chunk) == CHUNK_BYTES else chunk
        return Guess(MIXED) if has_utf8 else guess_code_page(whole_lines)
    return Guess("utf-8")
