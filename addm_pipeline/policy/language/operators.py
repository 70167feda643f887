"""The words that prompts use for each operator."""

import re
from functools import cache

from pydantic import RootModel

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Document, Section, read_yaml
from addm_pipeline.policy.language.files import OPERATOR_WORDING, built_in

PLACEHOLDER = re.compile(r"\{(\w*)\}")
GRAMMAR = {"are", "noun", "entity"}  # the placeholders that carry no part of a rule


class Operator(Section):
    description: str = ""
    wording: dict[str, str] = {}


class OperatorFile(RootModel[dict[str, Operator]]):
    """Operators by name, with the phrases that prompts use for them."""


def fill(phrase: str, **values: object) -> str:
    return PLACEHOLDER.sub(lambda match: str(values[match[1]]), phrase)


@cache
def built_in_operators() -> dict[str, Operator]:
    name, path = built_in(OPERATOR_WORDING)
    return read_yaml(path, name).parse(OperatorFile).root


def read_operators(document: Document) -> dict[str, Operator]:
    """A project's own wording. It must keep the placeholders, or a prompt would leave out part of a rule."""
    operators, known = document.parse(OperatorFile).root, built_in_operators()
    for name, operator in operators.items():
        if name not in known:
            raise document.error([name], unknown_name("operator", name, known))
        for form, phrase in operator.wording.items():
            if problem := _check_phrase(form, phrase, known[name]):
                raise document.error([name, "wording", form], problem)
    return operators


def _check_phrase(form: str, phrase: str, original: Operator) -> str | None:
    if form not in original.wording:
        return unknown_name("key", form, original.wording)
    used, offered = set(PLACEHOLDER.findall(phrase)), set(PLACEHOLDER.findall(original.wording[form]))
    if unknown := used - offered:
        return unknown_name("placeholder", min(unknown), offered)
    if missing := offered - used - GRAMMAR:
        return f"The phrase needs {listed(f'{{{name}}}' for name in sorted(missing))}."
    return None
