"""What dbt's tests and constraints assert of every row of a relation."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from addm_pipeline.ingest.dbt.manifest import Constraint, DbtManifest, Node

LAST_NAMES = re.compile(r"""\b(ref|source)\(\s*(?:['"]([^'"]+)['"]\s*,\s*)?['"]([^'"]+)['"]""")


@dataclass
class Assertions:
    unique: list[list[str]] = field(default_factory=list)
    not_null: list[str] = field(default_factory=list)
    accepted_values: dict[str, list[Any]] = field(default_factory=dict)
    references: dict[str, tuple[str, str]] = field(default_factory=dict)  # the parent's unique id, and its column

    def is_never_null(self, columns: list[str]) -> bool:
        return {column.lower() for column in columns} <= {column.lower() for column in self.not_null}


def assertions_in(manifest: DbtManifest) -> dict[str, Assertions]:
    """By the relation's unique id."""
    found: dict[str, Assertions] = defaultdict(Assertions)
    for node in manifest.nodes.values():
        for constraint in node.constraints:
            _add_constraint(found[node.unique_id], constraint, constraint.columns)
        for column in node.columns.values():
            for constraint in column.constraints:
                _add_constraint(found[node.unique_id], constraint, [column.name])
    for _, test in sorted(manifest.nodes.items()):
        if _is_about_every_row(test) and (subject := _subject_of(test, manifest)):
            _add_test(found[subject], test, manifest)
    return found


def unquoted(name: object) -> str:
    return str(name).strip().strip('"`[]')


def _is_about_every_row(test: Node) -> bool:
    """A test that only warns, tolerates some failures or has a `where` expects rows that break it."""
    config = test.config
    tolerates = config.error_if.replace(" ", "") not in ("!=0", "<>0", ">0", ">=1")
    return config.enabled and config.severity.lower() == "error" and not config.where and not tolerates


def _subject_of(test: Node, manifest: DbtManifest) -> str | None:
    """dbt attaches no node to the test of a source."""
    if not test.test_metadata:
        return None
    return test.attached_node or _named_in(test.test_metadata.arguments.get("model"), test, manifest)


def _named_in(call: object, test: Node, manifest: DbtManifest) -> str | None:
    """The parent of the test that a `ref(...)` or `source(...)` stands for."""
    if not (names := LAST_NAMES.search(str(call))):
        return None
    source_name = names[2] if names[1] == "source" else ""
    for parent in manifest.parents(test):
        if (parent.source_name, parent.name) == (source_name, names[3]):
            return parent.unique_id
    return None


def _add_constraint(asserted: Assertions, constraint: Constraint, names: list[str]) -> None:
    columns = list(map(unquoted, names))
    if constraint.type in ("primary_key", "unique") and columns and columns not in asserted.unique:
        asserted.unique.append(columns)
    if constraint.type in ("primary_key", "not_null"):
        asserted.not_null += columns


def _add_test(asserted: Assertions, test: Node, manifest: DbtManifest) -> None:
    assert test.test_metadata
    arguments = test.test_metadata.arguments
    column = unquoted(arguments.get("column_name", ""))
    match test.test_metadata.name, arguments:
        case "unique" | "not_null" as kind, _ if column:
            _add_constraint(asserted, Constraint(type=kind), [column])
        case "unique_combination_of_columns", {"combination_of_columns": list(columns)}:
            _add_constraint(asserted, Constraint(type="unique"), columns)
        case "accepted_values", {"values": list(values)} if values and "{{" not in str(values):
            if arguments.get("quote") is False:  # each is SQL already
                values = [value.strip("'") if isinstance(value, str) else value for value in values]
            asserted.accepted_values[column] = [value for value in values if value is not None]
        case "relationships", {"to": to, "field": to_column}:
            if parent := _named_in(to, test, manifest):
                asserted.references[column] = (parent, unquoted(to_column))
