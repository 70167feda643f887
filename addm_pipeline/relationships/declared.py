"""The keys and references that a database or rules.yaml states."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from addm_pipeline.catalog.rules import of_kind
from addm_pipeline.catalog.sources import DeclaredForeignKey, SourceTable
from addm_pipeline.common.errors import FileError, UnknownNameError
from addm_pipeline.common.lookup import find, split_name
from addm_pipeline.rules.file import declared_in, load_rules, with_dbt_rules
from addm_pipeline.rules.kinds.key import KeyRule
from addm_pipeline.rules.kinds.references import ReferencesRule
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.outputs import Outputs


def key_rules(outputs: Outputs) -> list[Rule]:
    rules: list[Rule] = []
    with suppress(FileError):  # `declared_rules` reports a broken file
        rules = load_rules(outputs.layout.root)
    return [rule for rule in with_dbt_rules(rules, outputs) if isinstance(rule, KeyRule | ReferencesRule)]


def declared_keys(source: SourceTable, rules: Sequence[Rule]) -> list[list[str]]:
    stated = [rule.key for rule in of_kind(rules, KeyRule) if rule.is_about_table(source.name)]
    return [columns for key in (*stated, source.primary_key) if (columns := _spelled(source, key))]


def declared_references(
    source: SourceTable, sources: Mapping[str, SourceTable], rules: Sequence[Rule]
) -> Iterator[tuple[DeclaredForeignKey, str]]:
    """Each reference whose columns exist, and what declares it. A rule overrides the database."""
    ruled = []
    for column, rule in _reference_rules(source, rules).items():
        with suppress(UnknownNameError):  # `none` names nothing, and `declared_rules` reports a wrong name
            table, target = split_name(rule.references, sources)
            target = find("column", target, {known.name: known.name for known in sources[table].columns})
            ruled.append([column])
            yield DeclaredForeignKey(columns=[column], to_table=table, to_columns=[target]), declared_in(rule)
    for key in source.foreign_keys:
        if parent := sources.get(key.to_table):
            columns, targets = _spelled(source, key.columns), _spelled(parent, key.to_columns or parent.primary_key)
            if columns and len(columns) == len(targets) and columns not in ruled:
                yield DeclaredForeignKey(columns=columns, to_table=parent.name, to_columns=targets), "the database"


def denied_columns(source: SourceTable, rules: Sequence[Rule]) -> set[str]:
    """The columns that a rule says are no reference."""
    return {column for column, rule in _reference_rules(source, rules).items() if rule.denies_reference}


def _reference_rules(source: SourceTable, rules: Sequence[Rule]) -> dict[str, ReferencesRule]:
    """The last one about each column."""
    found = {}
    for rule in of_kind(rules, ReferencesRule):
        for column in source.columns:
            if rule.is_about_column(source.name, column.name):
                found[column.name] = rule
    return found


def _spelled(source: SourceTable, columns: Sequence[str]) -> list[str]:
    """The columns as the table spells them; none if any is missing."""
    headers = {column.name.casefold(): column.name for column in source.columns}
    found = [headers[column.casefold()] for column in columns if column.casefold() in headers]
    return found if len(found) == len(columns) else []
