"""Text that stands for a number, a version or a date, and the key that would order it rightly."""

import re
from dataclasses import dataclass
from datetime import datetime

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.sql.definitions import definition
from addm_pipeline.sql.periods import DIRECTIVE, formatted, period_of
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, function_name
from addm_pipeline.words.names import is_named, name_words
from addm_pipeline.words.text_forms import NUMBER, SLASHED_DATE, VERSION, all_match, form_of
from addm_pipeline.words.vocabulary import groups, vocabulary

SORTED_DIRECTIVES = "YmdHMS"
UNIT_OF_NAMING = {"monthname": "month", "dayname": "weekday"}
PART_WIDTH = 9  # digits


@dataclass(frozen=True)
class TextKey:
    meaning: str  # what the text stands for, in the plural
    template: str  # the key of `$text`
    pattern: str = ".*"  # what a constant must look like to have a key
    argument: str = ""  # `$argument` in the template: a format or a separator

    def of(self, text: exp.Expr) -> exp.Expr:
        return build(self.template, text=text, argument=exp.Literal.string(self.argument))

    def of_constant(self, constant: exp.Expr) -> exp.Expr | None:
        if self.meaning != "dates":
            return self.of(constant) if re.fullmatch(self.pattern, constant.name) else None
        for pattern in (self.argument.replace("%-", "%"), "%Y-%m-%d"):
            try:
                moment = datetime.strptime(constant.name, pattern)
            except ValueError:
                continue
            return build("CAST($moment AS TIMESTAMP)", moment=exp.Literal.string(moment.isoformat(" ")))
        return None


def text_key(query: Query, expression: exp.Expr) -> TextKey | None:
    """None unless the expression is text whose alphabetical order may differ from that of its meaning."""
    node = definition(query, expression).node
    if isinstance(node, exp.Column):
        trail = query.bare(node)
        return _of_column(trail.column) if trail else None
    if found := formatted(node):
        return _of_format(found[1].name)
    if isinstance(node, exp.Cast) and node.to.is_type(*exp.DataType.TEXT_TYPES):
        trail = query.bare(node.this)
        is_number = (trail and trail.column.is_numeric) or isinstance(node.this, exp.Count | exp.Sum | exp.Round)
        return _numbers() if is_number else None
    if isinstance(node, exp.DPipe | exp.Concat):
        return _of_joined_parts(query, node)
    unit = UNIT_OF_NAMING.get(function_name(node))
    return _names(unit) if unit else None


def _of_column(column: Column) -> TextKey | None:
    profile = column.profile
    if column.source.type != "VARCHAR":
        return None
    seen = [value for value in profile.values if value not in profile.null_tokens]
    is_version = is_named(column.name, vocabulary("keys.versions"))
    form = form_of(seen, may_be_numbers=not is_version) if seen else profile.text_form
    if form == "versions" or (not seen and name_words(column.name)[-1:] == ("version",)):
        return TextKey("versions", _padded_parts("ltrim($text, 'vV')", 4), rf"{VERSION}|\d+", ".")
    if form == "numbers":
        is_code = is_named(column.name, vocabulary("keys.labels") | vocabulary("keys.code"))
        return None if is_code or (not seen and column.role == "key") else _numbers()
    if form in ("day first", "month first"):
        template = _guarded(SLASHED_DATE, "strptime($text, $argument)")
        return TextKey("dates", template, argument="%d/%m/%Y" if form == "day first" else "%m/%d/%Y")
    for unit, names in groups("periods.names").items():
        is_named_so = is_named(column.name, {unit, "day"})
        if is_named_so and all_match(f"({'|'.join(names)})[a-z]*", seen):
            return _names(unit)
    return None


def _of_format(pattern: str) -> TextKey | None:
    letters = "".join(DIRECTIVE.findall(pattern)).replace("y", "Y")
    if pattern in ("%b", "%B", "%a", "%A"):
        return _names("month" if letters in "bB" else "weekday")
    if not set(letters) <= set(f"{SORTED_DIRECTIVES}bB") or (letters in SORTED_DIRECTIVES and "%-" not in pattern):
        return None
    return TextKey("dates", "strptime($text, $argument)", argument=pattern)


def _of_joined_parts(query: Query, node: exp.Expr) -> TextKey | None:
    """`year(d) || '-' || month(d)`, in which October comes before February."""
    parts = _parts_of(node)
    if len(parts) != 3 or not parts[1].is_string or not parts[1].name:
        return None
    first, last = period_of(query, parts[0]), period_of(query, parts[2])
    if not first or not last or not first.has_year or last.format or last.unit not in ("month", "week"):
        return None
    return TextKey("periods", _padded_parts("$text", 2), argument=parts[1].name)


def _parts_of(text: exp.Expr) -> list[exp.Expr]:
    """What is joined, without the casts to text that stricter engines ask for."""
    if isinstance(text, exp.DPipe | exp.Concat | exp.Paren):
        return [part for operand in text.iter_expressions() for part in _parts_of(operand)]
    if isinstance(text, exp.Cast) and text.to.is_type(*exp.DataType.TEXT_TYPES):
        return _parts_of(text.this)
    return [text]


def _numbers() -> TextKey:
    return TextKey("numbers", _guarded(NUMBER, "CAST($text AS DOUBLE)"), NUMBER)


def _names(unit: str) -> TextKey:
    names = groups("periods.names")[unit]
    places = " ".join(f"WHEN '{name}' THEN {place}" for place, name in enumerate(names, 1))
    return TextKey(f"{unit}s", f"CASE lower(substring($text, 1, 3)) {places} END", f"(?i)({'|'.join(names)}).*")


def _guarded(pattern: str, conversion: str) -> str:
    """Not every engine has a cast that gives NULL where it fails."""
    return f"CASE WHEN regexp_matches($text, '^{pattern}$') THEN {conversion} END"


def _padded_parts(text: str, count: int) -> str:
    parts = [f"coalesce(split_part({text}, $argument, {place}), '')" for place in range(1, count + 1)]
    return " || ".join(f"lpad({part}, {PART_WIDTH}, '0')" for part in parts)
