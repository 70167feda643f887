"""An incremental model's SQL as a full refresh would have it.

Once its table exists, dbt compiles the model to read only new rows. On built data that is none, and every check
would pass.

Before: SELECT * FROM events WHERE day > (SELECT max(day) FROM daily)
After:  SELECT * FROM events
"""

import re

from addm_pipeline.lint.origins import JINJA

OPENING = re.compile(r"\{%[-+]?\s*if\s+(not\s+)?is_incremental\(\s*\)\s*[-+]?%\}")
KEYWORD = re.compile(r"\{%[-+]?\s*(\w+)")


def as_full_refresh(compiled: str, template: str) -> str | None:
    """None where it would take Jinja to tell."""
    template = re.sub(r"\{#.*?#\}", "", template, flags=re.DOTALL)
    openings = list(OPENING.finditer(template))
    if len(openings) != len(re.findall(r"\bis_incremental\s*\(", "".join(JINJA.findall(template)))):
        return None
    start = 0
    for opening in openings:
        branches = _branches(template, opening)
        if not branches:
            return None
        incremental, full = branches[::-1] if opening[1] else branches
        pattern = _pattern(incremental)
        if pattern and (match := pattern.search(compiled, start)):
            if JINJA.search(full):
                return None
            compiled = compiled[: match.start()] + full + compiled[match.end() :]
            start = match.start() + len(full)
        elif not pattern and not ((expected := _pattern(full)) and expected.search(compiled)):
            return None
    return compiled


def _branches(template: str, opening: re.Match[str]) -> tuple[str, str] | None:
    """The texts of the `if` and of its `else`. None if either holds more logic."""
    texts, start = [], opening.end()
    for tag in JINJA.finditer(template, start):
        if not (keyword := KEYWORD.match(tag[0])):
            continue
        if keyword[1] not in ("else", "endif"):
            return None
        texts.append(template[start : tag.start()])
        start = tag.end()
        if keyword[1] == "endif":
            return texts[0], "".join(texts[1:])
    return None


def _pattern(branch: str) -> re.Pattern[str] | None:
    """Matches what the branch compiles to. It needs words of its own to start with."""
    pieces = [r"\s+".join(map(re.escape, text.split())) for text in JINJA.split(branch)]
    if not pieces[0]:
        return None
    to_end_of_line = "" if pieces[-1] else r"\S.*"
    return re.compile(r"(?s:.*?)".join(pieces) + to_end_of_line)
