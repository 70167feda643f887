import json
from datetime import date
from decimal import Decimal

import duckdb
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from addm_pipeline.common.jsontext import dumps
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import markdown_text, one_line, printable, words

CONNECTION = duckdb.connect()


@given(st.text(min_size=1))
@example("a'; DROP TABLE x; --\"\0\n")
def test_any_text_survives_sql(text):
    name = text.replace("\0", "0")
    result = CONNECTION.execute(f"SELECT {literal(text)} AS {identifier(name)}")
    assert (result.description[0][0], result.fetchall()) == (name, [(text,)])


@given(st.text("ab_*`[]()<>|~&#;!\\\n", min_size=1))
@example("<img src=x> [link](javascript:x) **bold** &amp; order_id")
def test_markdown_shows_text_as_written(text):
    (inline,) = MarkdownIt().enable("strikethrough").parseInline(markdown_text(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", one_line(text))]


def test_escape_codes_are_spelled_out():
    assert printable("\x1b[2Jred\x9b\u202e\r\n") == "\\x1b[2Jred\\x9b\\u202e\\r\n"


def test_json_keeps_decimals_exact_and_stays_strict():
    text = dumps({"sum": Decimal("12345678901234567.89"), "on": date(2026, 1, 2), "odd": [float("nan"), b"\xff"]})
    assert json.loads(text, parse_float=Decimal) == {
        "sum": Decimal("12345678901234567.89"),
        "on": "2026-01-02",
        "odd": ["nan", "ff"],
    }


def test_words_of_a_name():
    assert words("SupportRepID total_EUR2 URLPath") == ["support", "rep", "id", "total", "eur", "2", "url", "path"]
