"""The constructs that are known to be safe, read from `safe_forms/`, and how an expression is matched to one.

A heading names the dialects that the lines below it hold for. A line has the construct, its type, and DuckDB's SQL
for it, which is left out where it is the same. The first line that fits is taken.

    [postgres trino]
    :int / :int  => widest  => $1 // $2

`:int` is a hole (see holes.py), and `:text...` takes one or more. All the `:same` holes are brought to one type.
`{a,b}` makes a line for each word, and `$0` is the word of the last such list. `$2{ || }` joins with `||`.
`$distinct`, `$order`, `$nulls`, `$within` and `$over` mark the modifiers that a call may have, and where they go.

A type is a kind, `$1` for that of a hole, `$type` for that of the cast, `same`, `widest` or `product`. After a colon
comes its scale: a number, a hole, or `+4` for four more than the first hole has. `@name` is in computed.py.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, product
from pathlib import Path

from sqlglot import exp

from addm_pipeline.sql.translation.holes import TEXTS
from addm_pipeline.sql.translation.reading import has_own_parser, read

DIALECTS = ("postgres", "trino", "snowflake", "bigquery", "databricks", "mysql", "sqlite")
HOLE = re.compile(r":([a-z_]+)(\.\.\.)?")
MODIFIER = re.compile(r"\$(distinct|order|nulls|within|over)")
WORDS = re.compile(r"\{([^{}]*,[^{}]*)\}")
MARK = re.compile(r"hole(\d+)", re.IGNORECASE)

UNITS = {
    **dict.fromkeys(("years", "yyyy", "yy", "yr"), "year"),
    **dict.fromkeys(("quarters", "qtr"), "quarter"),
    **dict.fromkeys(("months", "mon", "mons", "mm"), "month"),
    **dict.fromkeys(("weeks", "wk"), "week"),
    **dict.fromkeys(("days", "dd"), "day"),
    **dict.fromkeys(("hours", "hh"), "hour"),
    **dict.fromkeys(("minutes", "mi", "min", "mins"), "minute"),
    **dict.fromkeys(("seconds", "sec", "secs"), "second"),
}
TYPE_FAMILIES = {
    **dict.fromkeys(("BIGINT", "SMALLINT", "TINYINT"), "INT"),
    **dict.fromkeys(("TEXT", "NVARCHAR"), "VARCHAR"),
    **dict.fromkeys(("DATETIME", "TIMESTAMPNTZ"), "TIMESTAMP"),
}

Bindings = dict[int, list[exp.Expr]]  # what stands in each hole


@dataclass(frozen=True)
class Form:
    dialect: str
    text: str
    type: str
    template: str

    @cached_property
    def holes(self) -> list[str]:
        return [hole[1] for hole in HOLE.finditer(self.text)]

    @cached_property
    def modifiers(self) -> set[str]:
        return set(MODIFIER.findall(self.text))

    @cached_property
    def tree(self) -> exp.Expr:
        numbers = count()

        def mark(hole: re.Match[str]) -> str:
            return f"'hole{next(numbers)}'" if hole[1] in TEXTS else f"hole{next(numbers)}"

        sql = HOLE.sub(mark, MODIFIER.sub("", self.text))
        tree: exp.Expr = read(f"SELECT {sql}", self.dialect)[0].expressions[0]
        return tree

    def match(self, node: exp.Expr) -> Bindings | None:
        """By shape alone."""
        bindings: Bindings = {}
        return bindings if self._fits(self.tree, node, bindings) else None

    @cached_property
    def _repeated(self) -> set[int]:
        return {number for number, hole in enumerate(HOLE.finditer(self.text)) if hole[2]}

    def _fits(self, pattern: object, node: object, bindings: Bindings) -> bool:
        if isinstance(pattern, list):
            return self._all_fit(pattern, node if isinstance(node, list) else [], bindings)
        if not isinstance(pattern, exp.Expr) or not isinstance(node, exp.Expr):
            return not isinstance(node, exp.Expr) and str(pattern or "").lower() == str(node or "").lower()
        pattern, node = _bare(pattern), _bare(node)
        if (number := _hole_number(pattern)) is not None:
            bindings[number] = [node]
            return True
        if word := word_of(pattern):
            return word == word_of(node)
        if head(pattern) != head(node):
            return False
        keys = {*pattern.args, *node.args}
        if isinstance(pattern, exp.Cast | exp.DataType):
            keys -= {"safe", "requires_string", *(["this"] if isinstance(pattern, exp.DataType) else [])}
        return all(self._fits(pattern.args.get(key), node.args.get(key), bindings) for key in keys)

    def _all_fit(self, patterns: list[exp.Expr], nodes: list[exp.Expr], bindings: Bindings) -> bool:
        last = _hole_number(patterns[-1]) if patterns else None
        if last is not None and last in self._repeated and len(nodes) >= len(patterns):
            patterns = patterns[:-1]
            nodes, bindings[last] = nodes[: len(patterns)], nodes[len(patterns) :]
        if len(patterns) != len(nodes):
            return False
        return all(self._fits(pattern, node, bindings) for pattern, node in zip(patterns, nodes, strict=True))


def forms_for(node: exp.Expr, dialect: str) -> list[Form]:
    if isinstance(node, exp.Anonymous):
        return _calls(dialect).get(head(node), [])
    return _operators(dialect).get(head(node), [])


def is_aggregate(node: exp.Expr, dialect: str) -> bool:
    return isinstance(node, exp.Func) and any("over" in form.modifiers for form in forms_for(node, dialect))


def head(node: exp.Expr) -> str:
    if isinstance(node, exp.Anonymous):
        return f"{node.name.lower()}("
    if isinstance(node, exp.DataType):
        name = str(getattr(node.this, "name", node.this))
        return TYPE_FAMILIES.get(name, name)
    return "cast" if isinstance(node, exp.Cast) else node.key


def word_of(node: exp.Expr) -> str:
    """A unit or a flag, which may be written as a name, as text or as a keyword."""
    is_word = (
        isinstance(node, exp.Var | exp.Identifier)
        or node.is_string
        or (isinstance(node, exp.Column) and not node.table)
    )
    return UNITS.get(node.name.lower(), node.name.lower()) if is_word else ""


@cache
def all_forms(dialect: str) -> list[Form]:
    forms: list[Form] = []
    for file in sorted(Path(__file__).with_name("safe_forms").glob("*.txt")):
        applies = False
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                applies = bool({"all", dialect} & set(line.strip("[]").split()))
            elif applies and line and not line.startswith("#"):
                forms += _forms_of(line, dialect)
    return forms


def _forms_of(line: str, dialect: str) -> Iterator[Form]:
    text, type_, *given = (part.strip() for part in line.split(" => "))
    for words in product(*(choices.split(",") for choices in WORDS.findall(text))):
        spelled = text
        for word in words:
            spelled = WORDS.sub(word, spelled, count=1)
        template = given[0] if given else _as_written(spelled)
        yield Form(dialect, spelled, type_, template.replace("$0", words[-1]) if words else template)


def _as_written(text: str) -> str:
    numbers = count(1)
    return HOLE.sub(lambda _: f"${next(numbers)}", text)


@cache
def _calls(dialect: str) -> dict[str, list[Form]]:
    """Most forms are plain calls, which are found by name, and parsed only when a query has that name."""
    calls = defaultdict(list)
    for form in all_forms(dialect):
        if name := _call_name(form):
            calls[name].append(form)
    return calls


@cache
def _operators(dialect: str) -> dict[str, list[Form]]:
    operators = defaultdict(list)
    for form in all_forms(dialect):
        if not _call_name(form):
            operators[head(form.tree)].append(form)
    for forms in operators.values():  # `x = ANY(...)` comes before `x = y`, which would have a doubt about ANY(...)
        forms.sort(key=lambda form: not form.tree.find(exp.Any, exp.All))
    return operators


def _call_name(form: Form) -> str:
    call = re.match(r"(\w+)\(", form.text)
    return call[0] if call and not has_own_parser(call[1], form.dialect) else ""


def _bare(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Paren | exp.DataTypeParam):
        node = node.this
    return node


def _hole_number(pattern: exp.Expr) -> int | None:
    mark = MARK.fullmatch(word_of(pattern))
    return int(mark[1]) if mark else None
