"""Fills a form's holes, and writes its translation."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from addm_pipeline.sql.translation.computed import COMPUTED, Call
from addm_pipeline.sql.translation.forms import MODIFIER, Form
from addm_pipeline.sql.translation.holes import fitted
from addm_pipeline.sql.translation.typing_rules import unified
from addm_pipeline.sql.translation.values import Type, Value, widest

SLOT = re.compile(r"\$([1-9]|[a-z]+)(?:\{([^}]*)\})?")


def fit_holes(form: Form, given: Sequence[list[Value]], may_convert: bool) -> tuple[list[list[Value]], Type] | None:
    """The values of each hole, and the type of the `:same` ones. None if a value does not fit."""
    holes: list[list[Value]] = []
    for hole, values in zip(form.holes, given, strict=True):
        holes.append([fit for value in values if (fit := fitted(hole, value, form.dialect, may_convert))])
        if len(holes[-1]) < len(values):
            return None
    alike = [values for hole, values in zip(form.holes, holes, strict=True) if hole == "same"]
    if not (common := unified([value for values in alike for value in values], form.dialect)):
        return None
    converted = iter(common[0])
    for values in alike:
        values[:] = [next(converted) for _ in values]
    return holes, common[1]


def write(form: Form, holes: Sequence[list[Value]], same: Type, call: Call) -> Value | None:
    """`call` has the modifiers, and for a cast also its `type`."""
    values = [value for values in holes for value in values]
    if form.type.startswith("@"):
        return COMPUTED[form.type[1:]](replace(call, values=values))
    type_ = _result_type(form.type, values, same, call.modifiers.get("type", ""))
    if form.template == "$1":
        return replace(values[0], type=type_, constant=None)
    template = re.sub(r"\bCAST\(", "TRY_CAST(", form.template, count=1) if "try" in call.modifiers else form.template
    operator = _outer_operator(template)

    def fill(slot: re.Match[str]) -> str:
        if slot[1] == "scale":
            return str(values[0].type.scale)
        if not slot[1].isdigit():
            return call.modifiers.get(slot[1], "")
        hole = holes[int(slot[1]) - 1]
        is_chain = slot.start() == 0 and hole[0].operator == operator and operator in ("+", "-", "*", "||")
        before, after = template[: slot.start()], template[slot.end() :]
        is_argument = before.endswith(("(", ", ")) and after.startswith((")", ",", " AS "))
        return (slot[2] or ", ").join(value.sql if is_chain or is_argument else value.operand for value in hole)

    return Value(SLOT.sub(fill, template), type_, operator)


def _result_type(name: str, values: Sequence[Value], same: Type, cast_type: str) -> Type:
    kind, _, scale = name.partition(":")
    if kind == "same":
        return same
    if kind == "$type":
        return Type.of(cast_type)
    if kind.startswith("$"):
        return values[int(kind[1:]) - 1].type
    if kind in ("widest", "product"):
        number = widest(value.type for value in values)
        is_scaled = kind == "product" and number.kind != "float"
        return replace(number, scale=sum(value.type.scale for value in values)) if is_scaled else number
    if scale.startswith("$"):
        return Type(kind, max(int(values[int(scale[1:]) - 1].constant or 0), 0))
    return Type(kind, int(scale or 0) + (values[0].type.scale if scale.startswith("+") else 0))


@cache
def _outer_operator(template: str) -> str:
    """Empty for a call or a CASE, which need no brackets. `other` for anything but one operator on two holes."""
    if binary := re.fullmatch(r"\$1 (\S+) \$2", template):
        return binary[1]
    outside = re.sub(r"'[^']*'", "", MODIFIER.sub("", template))
    while "(" in outside:
        outside = re.sub(r"\([^()]*\)", "", outside)
    return "" if re.fullmatch(r"\w+|CASE .* END", outside) else "other"
