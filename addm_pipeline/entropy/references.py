"""What a table's references add to its own measurements."""

from collections.abc import Iterator, Mapping

from addm_pipeline.catalog.relationships import Relationship, TableKeys, describe_path, rival_paths
from addm_pipeline.common.text import listed
from addm_pipeline.entropy.measuring import Measurements
from addm_pipeline.entropy.names import name_words, names_own_key
from addm_pipeline.entropy.observations import CONFLICT, NORMAL, UNDECLARED, Observation, error_score
from addm_pipeline.entropy.wording import portion, rule, some, tally
from addm_pipeline.words.names import singular
from addm_pipeline.words.vocabulary import word_set

# Kinds that say something only about a quantity.
OF_MEASURES = {"sentinel", "outliers", "cap", "impossible", "non_additive", "total_rows", "unit_unknown", "unit_scale"}
PARTIES = word_set("customer client supplier vendor user country")
DOCUMENTS = word_set(
    """order ord invoice inv bill quote contract account acct wallet ledger journal transaction txn payment charge
    subscription booking policy loan po header hdr"""
)


def with_references(table: Measurements, measured: Mapping[str, Measurements], keys: Mapping[str, TableKeys]) -> None:
    """Amend a table's profile and observations."""
    links = keys[table.profile.name].references if table.profile.name in keys else []
    for link in links:
        _as_foreign_key(table, link)
        table.observations += _orphans(table, link)
    for link in links:
        if link.to_table in measured and link.to_table != link.from_table:
            _inherit_currency(table, link, measured[link.to_table])


def _as_foreign_key(table: Measurements, link: Relationship) -> None:
    """A foreign key is no quantity, may repeat, and may be optional."""
    for name in link.from_columns:
        column = table.profile.columns[name]
        if column.role in ("measure", "text") or (column.role == "category" and column.minimum is not None):
            column.role, column.is_money, column.sentinels, column.outliers = "key", False, {}, None
        dropped = set(OF_MEASURES) if column.role == "key" else set()
        if not names_own_key(name, link.from_table):
            table.profile.duplicate_keys.pop(name, None)
            dropped.add("duplicate_keys")
        table.observations = [one for one in table.observations if one.column != name or one.kind not in dropped]
        for one in table.observations:
            if (one.column, one.kind) == (name, "nulls"):
                one.score = min(one.score, NORMAL)


def _orphans(table: Measurements, link: Relationship) -> Iterator[Observation]:
    rows = table.profile.row_count
    if link.orphan_rows:
        evidence = f"{portion(link.orphan_rows, rows)} have no match in {link.to_table}: {some(link.orphan_examples)}."
        fix = f"Add the missing rows to {link.to_table}. Until then, use a left join."
        if link.basis == "inferred" and len(link.from_columns) == 1:
            fix += f" If it does not refer to that table, say so: {rule(column=link.label, references='none')}."
        yield from _on(link, "orphans", error_score(link.orphan_rows / rows), evidence, fix)
    if link.parent_duplicates:
        evidence = f"{link.to_table} repeats {listed(link.to_columns)}, so a join to it repeats rows."
        yield from _on(link, "fan_out", CONFLICT, evidence, f"Remove the repeats from {link.to_table}.")


def rivals(table: str, keys: Mapping[str, TableKeys], chosen: list[list[str]]) -> Iterator[tuple[Observation, bool]]:
    """An observation on each key at which paths to one table part, and whether a rule has chosen among them."""
    for end, paths in rival_paths(keys, table).items():
        labels = [[step.label.casefold() for step in path] for path in paths]
        first_steps = {path[0].label: path[0] for path in paths}
        if len(first_steps) > 1:
            evidence = f"{end} can be reached in {len(paths)} ways: {'; '.join(map(describe_path, paths[:3]))}."
            fix = f"Choose one with a rule such as {rule(join_path=[step.label for step in paths[0]])}."
            # A rule that chooses the way to a table on the way also chooses the way beyond it.
            is_chosen = any(path[: len(choice)] == choice for path in labels for choice in chosen)
            for link in first_steps.values():
                yield from ((one, is_chosen) for one in _on(link, "join_path", UNDECLARED, evidence, fix))


def _on(link: Relationship, kind: str, score: float, evidence: str, fix: str) -> Iterator[Observation]:
    for name in link.from_columns:
        yield Observation(
            column=name, dimension="structural.relations", kind=kind, score=score, evidence=evidence, fix=fix
        )


def _inherit_currency(table: Measurements, link: Relationship, parent: Measurements) -> None:
    """The lines of an order are in the order's currency."""
    if len(parent.currency_columns) != 1 or not _is_part_of(link):
        return
    label = parent.profile.columns[parent.currency_columns[0]]
    reference = f"{link.to_table}.{label.name}"
    for one in [one for one in table.observations if one.kind == "unit_unknown"]:
        column = table.profile.columns[one.column]
        if column.unit_column or not label.values:
            continue
        column.unit_reference = reference
        if len(label.values) == 1:
            column.unit = next(iter(label.values))
            table.observations.remove(one)
        else:
            one.kind, one.score = "mixed_units", CONFLICT
            one.evidence = f"Its currency is that of {reference}, which has several: {tally(label.values)}."
            one.fix = f"Join to {link.to_table} on {listed(link.from_columns)}, and group or filter by {label.name}."


def _is_part_of(link: Relationship) -> bool:
    """A customer's or a country's currency need not be that of a sale; a document's or an account's is its lines'."""
    parent = [singular(word) for word in name_words(link.to_table)]
    extends_its_name = "".join(parent) in "".join(name_words(link.from_table))  # claims and claimline
    return not DOCUMENTS.isdisjoint(parent) or (extends_its_name and PARTIES.isdisjoint(parent))
