"""Any text file, as a plain UTF-8 file."""

import codecs
import gzip
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

from addm_pipeline.ingest.errors import SourceError, check_expansion

CHUNK_BYTES = 2**20
HEAD_BYTES = 2**14
BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
CONTROL_BYTES = re.compile(rb"[\x00\x02-\x08\x0e-\x19]")
HIGH_BYTES = bytes(range(128, 256))
WESTERN = "cp1252"
MIXED = "utf-8 and cp1252"
# Bytes that cp1252 lacks are read as Latin-1.
AS_WESTERN = "addm-as-western"
WESTERN_CHARACTERS = [bytes([byte]).decode(WESTERN, "ignore") or chr(byte) for byte in range(256)]
OTHER_ENCODINGS = [
    "cp1251",
    "koi8_r",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "cp932",
    "euc_jp",
    "gb18030",
    "big5",
    "cp949",
]


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return WESTERN_CHARACTERS[error.object[error.start]], error.start + 1


codecs.register_error(AS_WESTERN, _as_western)


def as_utf8(path: Path, scratch: Path, encoding: str | None) -> tuple[Path, list[str]]:
    """The file itself or a copy in `scratch`, and a sentence on its encoding if that had to be found."""
    path = _unzipped(path, scratch)
    found = encoding or _encoding_of(path)
    if found == "utf-8" and not encoding:
        return path, []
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
    return copy, [] if encoding else [f"The encoding was read as {found}."]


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


def _encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    if marked := next((name for bom, name in BOMS.items() if head.startswith(bom)), None):
        return marked
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) < max(even, odd) / 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    if len(CONTROL_BYTES.findall(head.rstrip(b"\0"))) > 3 + len(head) / 50:
        raise SourceError("Is not a text file. Give it the extension of its real format, or export it again.")
    decoder = codecs.getincrementaldecoder("utf-8")()
    has_utf8, chunk = head.startswith(codecs.BOM_UTF8), b""
    try:
        for chunk in _chunks(path):
            has_utf8 |= not decoder.decode(chunk).isascii()
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return MIXED if has_utf8 else _legacy_encoding(chunk)
    return "utf-8"


def _legacy_encoding(content: bytes) -> str:
    """Western text has accents here and there. Other alphabets come in runs, which statistics can tell apart."""
    high = len(content) - len(content.translate(None, HIGH_BYTES))
    if len(re.sub(r"[\x00-\x7f]+", "", content.decode("utf-8", "ignore")).encode()) > high / 2:
        return MIXED
    if sum(map(len, re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?){4,}", content))) <= high / 2:
        return WESTERN
    from charset_normalizer import from_bytes

    whole_lines = content[content.find(b"\n") + 1 : content.rfind(b"\n")] if len(content) == CHUNK_BYTES else content
    best = from_bytes(whole_lines, cp_isolation=[*OTHER_ENCODINGS, WESTERN]).best()
    return best.encoding if best else WESTERN
