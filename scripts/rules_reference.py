"""Writes the table of kinds in docs/rules.md from the kinds themselves: python scripts/rules_reference.py"""

import re
from pathlib import Path

from addm_pipeline.rules.kinds import RULE_KINDS

PAGE = Path(__file__).parent.parent / "docs/rules.md"
HEADER = "| Kind | Effect | Example | Findings that it settles |\n| --- | --- | --- | --- |\n"


def reference() -> str:
    """The page, with its table up to date."""
    table = HEADER
    for kind in RULE_KINDS:
        effect = str(kind.__doc__).splitlines()[0].removesuffix(".")
        settled = ", ".join(f"`{finding}`" for finding in kind.settles)
        table += f"| `{kind.kind}` | {effect} | `{kind.example}` | {settled} |\n"
    return re.sub(re.escape(HEADER) + r"(\|.*\n)*", lambda _: table, PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
