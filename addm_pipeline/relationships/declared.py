"""The keys and references that a database or rules.yaml states."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from addm_pipeline.common.errors import FileError
from addm_pipeline.config.rules import Rule, load_rules
from addm_pipeline.models.sources import DeclaredForeignKey, SourceTable


def key_rules(root: Path) -> list[Rule]:
    with suppress(FileError):  # `declared_rules` reports a broken file
        return [rule for rule in load_rules(root) if rule.key or rule.references]
    return []


def declared_keys(source: SourceTable, rules: Sequence[Rule]) -> list[list[str]]:
    stated = [rule.key for rule in rules if rule.key and rule.is_about_table(source.name)]
    return [columns for key in (*stated, source.primary_key) if (columns := _spelled(source, key))]


def declared_references(
    source: SourceTable, sources: Mapping[str, SourceTable], rules: Sequence[Rule]
) -> Iterator[tuple[DeclaredForeignKey, str]]:
    """Each reference whose columns exist, and what declares it. A rule overrides the database."""
    ruled = []
    for rule in rules:
        columns = [
            one.name for one in source.columns if rule.references and rule.is_about_column(source.name, one.name)
        ]
        if columns and columns not in ruled and (target := _find_column(sources, rule.references or "")):
            ruled.append(columns)
            yield DeclaredForeignKey(columns=columns, to_table=target[0], to_columns=[target[1]]), "rules.yaml"
    for key in source.foreign_keys:
        if parent := sources.get(key.to_table):
            columns, targets = _spelled(source, key.columns), _spelled(parent, key.to_columns or parent.primary_key)
            if columns and len(columns) == len(targets) and columns not in ruled:
                yield DeclaredForeignKey(columns=columns, to_table=parent.name, to_columns=targets), "the database"


def _spelled(source: SourceTable, columns: Sequence[str]) -> list[str]:
    """The columns as the table spells them; none if any is missing."""
    headers = {column.name.casefold(): column.name for column in source.columns}
    found = [headers[column.casefold()] for column in columns if column.casefold() in headers]
    return found if len(found) == len(columns) else []


def _find_column(sources: Mapping[str, SourceTable], qualified: str) -> tuple[str, str] | None:
    for name, source in sources.items():
        is_here = qualified.casefold().startswith(f"{name.casefold()}.")
        if is_here and (found := _spelled(source, [qualified[len(name) + 1 :]])):
            return name, found[0]
    return None
