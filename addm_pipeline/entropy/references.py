"""How a table's keys and references change what was observed in its own rows, and what they add."""

from collections.abc import Iterator, Mapping, Sequence

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.relationships import Relationship, TableKeys, describe_path, nearest_rivals
from addm_pipeline.common.text import listed
from addm_pipeline.entropy.facts import Measurements
from addm_pipeline.entropy.observations import CONFLICT, NORMAL, OF_MEASURES, UNDECLARED, Observation, error_score
from addm_pipeline.entropy.wording import portion, rule, some, tally


def observations_of(profile: TableProfile, keys: TableKeys, measured: Mapping[str, Measurements]) -> list[Observation]:
    observations: list[Observation] = []
    for seen in measured[profile.name].observations:
        column = profile.columns[seen.column]
        is_foreign_key = column.name in keys.foreign_key_columns
        if is_foreign_key and column.role == "key" and seen.kind in OF_MEASURES:
            continue
        if seen.kind == "duplicate_keys" and column.name not in profile.duplicate_keys:
            continue
        if seen.kind == "unit_unknown" and column.unit_reference:
            observations += _inherited_currencies(seen, column.unit_reference, keys, measured)
        elif seen.kind == "nulls" and is_foreign_key:  # a reference may be optional
            observations.append(seen.model_copy(update={"score": min(seen.score, NORMAL)}))
        else:
            observations.append(seen)
    for link in keys.references:
        observations += _mismatches(link, profile.row_count)
    return observations


def rival_paths(
    table: str, keys: Mapping[str, TableKeys], chosen: Sequence[list[str]]
) -> Iterator[tuple[Observation, bool]]:
    """An observation on each key that starts one of several join paths to a table, and whether a rule chose one."""
    for end, paths in nearest_rivals(keys, table).items():
        evidence = f"{end} can be reached in {len(paths)} ways: {'; '.join(map(describe_path, paths[:3]))}."
        fix = f"Choose one with a rule such as {rule(join_path=[step.label for step in paths[0]])}."
        # A rule that chooses the way to a table on the way also chooses the way beyond it.
        labels = [[step.label.casefold() for step in path] for path in paths]
        is_chosen = any(path[: len(choice)] == choice for path in labels for choice in chosen)
        for link in {path[0].label: path[0] for path in paths}.values():
            for observation in _on(link, "join_path", UNDECLARED, evidence, fix):
                yield observation, is_chosen


def _mismatches(link: Relationship, rows: int) -> Iterator[Observation]:
    if link.orphan_rows:
        evidence = f"{portion(link.orphan_rows, rows)} have no match in {link.to_table}: {some(link.orphan_examples)}."
        fix = f"Add the missing rows to {link.to_table}. Until then, use a left join."
        if link.basis == "inferred" and len(link.from_columns) == 1:
            fix += f" If it does not refer to that table, say so: {rule(column=link.label, references='none')}."
        yield from _on(link, "orphans", error_score(link.orphan_rows / rows), evidence, fix)
    if link.parent_duplicates:
        evidence = f"{link.to_table} repeats {listed(link.to_columns)}, so a join to it repeats rows."
        yield from _on(link, "fan_out", CONFLICT, evidence, f"Remove the repeats from {link.to_table}.")


def _on(link: Relationship, kind: str, score: float, evidence: str, fix: str) -> Iterator[Observation]:
    for name in link.from_columns:
        yield Observation(
            column=name, dimension="structural.relations", kind=kind, score=score, evidence=evidence, fix=fix
        )


def _inherited_currencies(
    unknown: Observation, reference: str, keys: TableKeys, measured: Mapping[str, Measurements]
) -> Iterator[Observation]:
    """An amount whose currency its parent row gives is in no doubt, unless the parents have several."""
    link = next(link for link in keys.references if reference.startswith(f"{link.to_table}."))
    label = reference.removeprefix(f"{link.to_table}.")
    currencies = measured[link.to_table].facts.statistics[label].values
    if len(currencies) > 1:
        evidence = f"Its currency is that of {reference}, which has several: {tally(currencies)}."
        fix = f"Join to {link.to_table} on {listed(link.from_columns)}, and group or filter by {label}."
        yield unknown.model_copy(update={"kind": "mixed_units", "score": CONFLICT, "evidence": evidence, "fix": fix})
