"""The page as one piece of HTML, which loads nothing and runs only its own script."""

import base64
import hashlib
import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from addm_pipeline.common.entropy import DIMENSIONS, level_of
from addm_pipeline.common.text import counted, one_line, printable
from addm_pipeline.entropy.wording import portion
from addm_pipeline.gate.comparison import figure
from addm_pipeline.policy.explain.text import caveats, describe_votes, minute
from addm_pipeline.policy.language.fields import number
from addm_pipeline.report import graph
from addm_pipeline.report.content import content_of
from addm_pipeline.report.packing import packed
from addm_pipeline.store.generation import Generation

TEMPLATES = Path(__file__).parent / "templates"
# A command in backticks, or a rule in braces, which nest one deep.
CODE = re.compile(r"(`[^`]+`|\{(?:[^{}]|\{[^{}]*\})*\})")


def render(generation: Generation, most_explained: int) -> str:
    style, script = _joined("report.css", "small.css"), _joined("lists.js", "page.js")
    security_policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    template = _environment().get_template("report.html")
    content = content_of(generation, most_explained)
    return template.render(content, style=style, script=script, security_policy=security_policy, now=datetime.now(UTC))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,  # markup is a subclass
    )
    environment.globals.update(DIMENSIONS=DIMENSIONS, NODE_WIDTH=graph.NODE_WIDTH, NODE_HEIGHT=graph.NODE_HEIGHT)
    environment.globals.update(caveats=caveats, packed=packed, portion=portion)
    environment.filters.update(counted=counted, level=level_of, cut=one_line, around_code=CODE.split)
    environment.filters.update(exact=number, figure=figure, minute=minute, votes=describe_votes)
    return environment


def _joined(*names: str) -> str:
    return "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
