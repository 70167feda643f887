"""What the report's tests share."""

import base64
import gzip
import html
import json
import re
from functools import cache

from tests.helpers import addm, build

MARKUP = "<img src=x onerror=alert(1)>"
BREAKOUT = "\"'></script></style></title><script>alert(2)</script>"
HOSTILE_NAMES = [MARKUP, BREAKOUT, "{{ 7 * 7 }}", "`</code><b>`"]


def refresh(root):
    """Build the assets that the report reads."""
    build(root, "readiness", "verdicts", "assumption_log", "watched_queries")
    return root


@cache
def report_of(root, *options):
    path = root / f"report{''.join(options)}.html"
    assert addm(root, "report", "--output", path, *options).code == 0
    return path


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup.replace("<wbr>", ""))).split())


def sections_of(path):
    found = re.findall(r'<section id="([\w-]+)"(.*?)</section>', path.read_text(encoding="utf-8"), re.DOTALL)
    return {name: text_of(body) for name, body in found}


def packed_rows(path):
    """The HTML of the rows that the script unpacks."""
    packs = re.findall(r'data-packed="([^"]*)"', path.read_text(encoding="utf-8"))
    return [markup for pack in packs for _, markup in json.loads(gzip.decompress(base64.b64decode(pack)))]
