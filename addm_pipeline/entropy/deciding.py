"""From a table's facts and keys to its profile. Only here does a column get its role. It reads no row."""

from collections.abc import Mapping

from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.common.entropy import Role
from addm_pipeline.entropy.facts import Facts, Measurements, Unit
from addm_pipeline.entropy.names import names_own_key
from addm_pipeline.words.names import is_named, name_words, stem, stems
from addm_pipeline.words.vocabulary import vocabulary

USUAL = 0.05  # with this share of the rows repeating a key, the repeats are by design


def profile_of(
    table: Measurements, keys: TableKeys | None = None, others: Mapping[str, Measurements] | None = None
) -> TableProfile:
    """The profile, without scores. `others` are the tables that `keys` refers to."""
    facts = table.facts
    keys = keys or TableKeys(name=table.name, source_version=table.source_version)
    inherited = _inherited_currency(keys, others or {})
    columns = {name: _column(name, facts, name in keys.foreign_key_columns, inherited) for name in facts.statistics}
    for column in columns.values():
        column.counts_are_estimates = bool(table.skipped)
    return TableProfile(
        name=table.name,
        source_version=table.source_version,
        row_count=table.row_count,
        columns=columns,
        duplicate_rows=facts.duplicates.copies,
        duplicate_keys=_duplicate_keys(table, keys),
        total_rows=facts.total_rows.rows if facts.total_rows else None,
        inactive_rows=list(facts.inactive_rows.values()),
        snapshot=facts.balances.snapshot if facts.balances else None,
    )


def role_of(name: str, facts: Facts, is_foreign_key: bool) -> Role:
    statistics = facts.statistics[name]
    is_number = statistics.minimum is not None
    keeps_purpose = statistics.purpose == "time" or (statistics.purpose == "category" and not is_number)
    if is_foreign_key and not keeps_purpose:
        return "key"
    if facts.balances and name in facts.balances.columns:
        return "balance"
    if name in facts.ratios and not facts.ratios[name].adds_up:
        return "ratio"
    return statistics.purpose


def _column(
    name: str, facts: Facts, is_foreign_key: bool, inherited: tuple[str, Mapping[str, int]] | None
) -> ColumnProfile:
    role = role_of(name, facts, is_foreign_key)
    profile = ColumnProfile(
        name=name,
        role=role,
        spellings=facts.spellings.get(name, []),
        **facts.statistics[name].model_dump(exclude={"purpose"}),
    )
    if is_foreign_key and role == "key":  # what was measured took it for a quantity
        profile.sentinels = {}
        return profile
    unit = facts.units.get(name, Unit())
    profile.is_money, profile.minor_units = unit.is_money, unit.is_minor
    profile.unit, profile.unit_column, profile.units = unit.name, unit.column, unit.mix
    if inherited and unit.is_unknown_currency:
        profile.unit_reference, currencies = inherited
        if len(currencies) == 1:
            [profile.unit] = currencies
    if ratio := facts.ratios.get(name):
        profile.ratio_scale, profile.ratio_of = ratio.scale, ratio.parts
    if extremes := facts.extremes.get(name):
        profile.outliers = extremes.outliers
    return profile


def _duplicate_keys(table: Measurements, keys: TableKeys) -> dict[str, int]:
    """The repeats of the column that reads as the table's key, unless the true key shows that it is meant to repeat."""
    duplicates = table.facts.duplicates
    column = duplicates.key
    if not column or not duplicates.repeated_keys:
        return {}
    if column in keys.foreign_key_columns and not names_own_key(column, table.name):
        return {}
    for key in keys.keys:
        if column in key and _tells_lines_apart([part for part in key if part != column], table):
            return {}
    return {column: duplicates.repeated_keys}


def _tells_lines_apart(parts: list[str], table: Measurements) -> bool:
    """The lines of an order differ by a number or a product. Rows that differ by a date or a version are one thing."""
    facts = table.facts
    for part in parts:
        if facts.statistics[part].purpose == "time" or is_named(part, vocabulary("keys.versions")):
            return False
    is_numbered = any(is_named(part, vocabulary("keys.lines")) for part in parts)
    return is_numbered or facts.duplicates.repeated_keys >= USUAL * table.row_count


def _inherited_currency(keys: TableKeys, others: Mapping[str, Measurements]) -> tuple[str, Mapping[str, int]] | None:
    """The lines of an order are in the order's currency: that `table.column`, and its rows by value."""
    for link in keys.references:
        parent = others.get(link.to_table)
        if not parent or link.to_table == link.from_table or not _is_part_of(link.from_table, link.to_table):
            continue
        if len(parent.facts.currency_columns) == 1:
            [label] = parent.facts.currency_columns
            if currencies := parent.facts.statistics[label].values:
                return f"{link.to_table}.{label}", currencies
    return None


def _is_part_of(child: str, parent: str) -> bool:
    """A customer's or a country's currency need not be that of a sale; a document's or an account's is its lines'."""
    if is_named(parent, vocabulary("money.documents")):
        return True
    parent_name = "".join(map(stem, name_words(parent)))
    extends_its_name = stems(parent) <= stems(child) or parent_name in "".join(name_words(child))  # claims, claimline
    return extends_its_name and not is_named(parent, vocabulary("money.parties"))
