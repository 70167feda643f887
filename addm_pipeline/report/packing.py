"""Rows that are too many to put in the page as they are. The script unpacks them when a reader asks."""

import base64
import gzip
import html
import json
from collections.abc import Callable, Iterable
from typing import Any

Macro = Callable[..., str]  # of a template, so it escapes what it prints


def packed(rows: Iterable[Any], name_of: Macro, markup_of: Macro, *arguments: object) -> str:
    """Gzipped JSON in base64: for each row, the text that search matches and its HTML."""
    pairs = [(html.unescape(str(name_of(row, *arguments))), markup_of(row, *arguments)) for row in rows]
    content = json.dumps(pairs, ensure_ascii=False).encode(errors="replace")
    return base64.b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()
