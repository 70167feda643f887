"""`extends`: a policy file laid over its ancestors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

from pydantic import ValidationError

from addm_pipeline.common.errors import FileError, unknown_name
from addm_pipeline.common.yamlfile import Document, Place, explain
from addm_pipeline.policy.language.format import Policy

MAX_ANCESTORS = 20
NOT_INHERITED = ("policy_id", "extends", "aliases", "examples")
RULES, THRESHOLDS = ("normative", "decision", "rules"), ("normative", "scoring", "thresholds")


@dataclass(frozen=True)
class Ancestry:
    """A file, then its parent, and so on."""

    documents: Sequence[Document]

    @cached_property
    def data(self) -> dict[str, Any]:
        own, *ancestors = (document.data for document in self.documents)
        inherited: dict[str, Any] = reduce(merge, reversed(ancestors), {})
        merged: dict[str, Any] = merge(inherited, dict.fromkeys(NOT_INHERITED) | own)
        return merged

    def parse(self) -> Policy:
        try:
            return Policy.model_validate(self.data)
        except ValidationError as error:
            raise self.own_error(*explain(error, Policy)) from None

    def error(self, place: Place, problem: str) -> FileError:
        """An error in the file that the place was inherited from."""
        return self.documents[self._origin(place)].error(place, problem)

    def own_error(self, place: Place, problem: str) -> FileError:
        """An error that the parent does not have. It is this file's to mend, even if the place is inherited."""
        error = self.error(place, problem)
        if not self.inherits(place):
            return error
        origin = f"This file's changes do not fit what it inherits from {error.path}, line {error.line}."
        return self.documents[0].error(["extends"], f"{origin} {problem}")

    def inherits(self, place: Place) -> bool:
        return self._origin(place) > 0

    @property
    def rules_predate_thresholds(self) -> bool:
        ancestors = Ancestry(self.documents[self._origin(RULES) :])
        return self._has(THRESHOLDS) and not ancestors._has(THRESHOLDS)

    def _has(self, place: Sequence[str]) -> bool:
        found: object = self.data
        for key in place:
            found = found.get(key) if isinstance(found, dict) else None
        return bool(found)

    def _origin(self, place: Place) -> int:
        keys = tuple(takewhile(lambda step: isinstance(step, str), place))  # a list comes whole from one file
        return next((index for index, document in enumerate(self.documents) if keys in document.lines), 0)


def merge(base: Any, changes: Any) -> Any:
    """Mappings merge key by key, null removes a key, and anything else is replaced whole."""
    if not isinstance(changes, dict):
        return changes
    base = base if isinstance(base, dict) else {}
    merged = base | {key: merge(base.get(key), value) for key, value in changes.items()}
    return {key: value for key, value in merged.items() if value is not None}


def ancestry_of(document: Document, by_name: Mapping[str, Document], unreadable: Sequence[str]) -> Ancestry:
    """`by_name` holds the readable files by id and by alias."""
    chain = [document]
    while isinstance(name := chain[-1].data.get("extends"), str):
        parent = by_name.get(name.strip())
        if parent is None:
            if len(chain) > 1:
                raise broken_ancestor(document, chain[-1])
            raise _missing_parent(document, name, by_name, unreadable)
        if any(parent is seen for seen in chain):
            circle = " -> ".join(link.data["policy_id"] for link in [*chain, parent])
            raise document.error(["extends"], f"`extends` goes round in a cycle: {circle}. Remove one link.")
        if len(chain) > MAX_ANCESTORS:
            problem = f"Has more than the limit of {MAX_ANCESTORS} ancestors. Extend an earlier policy."
            raise document.error(["extends"], problem)
        chain.append(parent)
    return Ancestry(chain)


def _missing_parent(
    document: Document, name: str, by_name: Mapping[str, Document], unreadable: Sequence[str]
) -> FileError:
    problem = unknown_name("parent", name, (other for other, file in by_name.items() if file is not document))
    beside = [path for path in unreadable if PurePosixPath(path).parent == PurePosixPath(document.name).parent]
    if beside:
        problem = f"Its parent '{name}' may be in {beside[0]}, which is invalid. Mend that file first."
    return document.error(["extends"], problem)


def broken_ancestor(document: Document, ancestor: Document) -> FileError:
    return document.error(["extends"], f"It builds on {ancestor.name}, which is invalid. Mend that file first.")
