"""Writes docs/kinds-of-finding.md from the checks' own declarations: python scripts/findings_reference.py"""

import importlib
import re
import textwrap
from pathlib import Path

from addm_pipeline.gate.checks import KINDS
from addm_pipeline.gate.suspicion import Kind

PAGE = Path(__file__).parent.parent / "docs/kinds-of-finding.md"
INTRODUCTION = """\
# Kinds of finding

Each kind comes with a query that gets it, and the other reading that the gate tries. [Findings](findings.md) explains
the classes and the scores. This page is written by `scripts/findings_reference.py`.

| Kind | Class | Meaning |
| --- | --- | --- |"""
NOT_RUN = "<!-- not run: on made-up tables -->"
CLASSES = ("error", "choice", "convention")
WIDTH = 120


def docstring(kind: Kind) -> str:
    return importlib.import_module(f"addm_pipeline.gate.checks.{kind.name}").__doc__ or ""


def summary(kind: Kind) -> str:
    return docstring(kind).partition("\n")[0]


def example(kind: Kind) -> str:
    """The docstring's two queries, as a block of SQL."""
    queries = re.search(r"^Before: (.*?)\nAfter:  (.*?)(\n\n|\Z)", docstring(kind).rstrip(), re.DOTALL | re.MULTILINE)
    if not queries:
        return ""
    before, after = (re.sub(r"\n {8}", "\n", query) for query in queries.group(1, 2))
    return f"{NOT_RUN}\n```sql\n-- As written\n{before}\n-- The other reading\n{after}\n```\n\n"


def section(kind: Kind) -> str:
    facts = {"Finds": kind.finds, "Offers": kind.offers, "Leaves alone": kind.spares}
    if kind.dimension:
        facts["Dimension"] = f"`{kind.dimension}`"
    lines = []
    for name, text in facts.items():
        if text:
            lines += textwrap.wrap(f"- **{name}:** {text}", WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return f"## {kind.name}\n\n{summary(kind)}\n\n{example(kind)}" + "\n".join(lines) + "\n"


def reference() -> str:
    kinds = sorted(KINDS.values(), key=lambda kind: (CLASSES.index(kind.nature), kind.name))
    rows = [f"| [`{kind.name}`](#{kind.name}) | {kind.nature.title()} | {summary(kind)} |" for kind in kinds]
    return "\n".join([INTRODUCTION, *rows, "", *map(section, kinds)])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
