"""From a table's observations and the rules to its scores. Nothing here reads a row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from addm_pipeline.catalog.nodes import column_node, table_node
from addm_pipeline.catalog.profiles import NUMERIC_ROLES, ColumnProfile, Score, TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import CheckedRule, declared_by, of_kind
from addm_pipeline.common.entropy import DIMENSIONS, HIGH, MEDIUM, Dimension
from addm_pipeline.entropy.observations import OF_MEASURES, SETTLED, Observation
from addm_pipeline.entropy.references import rival_paths
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.rules.kinds.currency import CurrencyRule
from addm_pipeline.rules.kinds.duplicates import DuplicatesRule
from addm_pipeline.rules.kinds.join_path import JoinPathRule
from addm_pipeline.rules.kinds.key import KeyRule
from addm_pipeline.rules.kinds.missing import MissingRule
from addm_pipeline.rules.kinds.spellings import SpellingsRule
from addm_pipeline.rules.kinds.time_zone import TimeZoneRule
from addm_pipeline.rules.kinds.waive import WaiveRule
from addm_pipeline.rules.rule import Rule

CONTRADICTED = 0.75
# What the gate calls the finding that a kind of observation leads to, where the names differ.
FINDING_OF = {"duplicate_keys": "duplicates", "null_tokens": "nulls", "offsets": "time_zone"}


def scored(
    profile: TableProfile, observations: list[Observation], keys: Mapping[str, TableKeys], rules: Sequence[CheckedRule]
) -> TableProfile:
    """The profile with each column's scores and declared role."""
    holding = [(parse_rule(checked.rule), checked) for checked in rules if checked.status == "holds"]
    join_rules = of_kind([rule for rule, _ in holding], JoinPathRule)
    chosen = [[label.casefold() for label in rule.join_path] for rule in join_rules]
    by_column: dict[str, list[Observation]] = defaultdict(list)
    for seen in (*observations, *_contradictions(profile, rules)):
        by_column[seen.column].append(seen)
    for seen, is_chosen in rival_paths(profile.name, keys, chosen):
        by_column[seen.column].append(_settled(seen, "join_path") if is_chosen else seen)

    columns = {}
    for name, column in profile.columns.items():
        nodes = {table_node(profile.name), column_node(profile.name, name)}
        about = [
            (rule, checked)
            for rule, checked in holding
            if isinstance(rule, TimeZoneRule | CurrencyRule) or nodes.intersection(checked.targets)
        ]
        column = column.model_copy(update={"declared_role": declared_by([rule for rule, _ in about]).role})
        column.scores = _worst(_under_rules(seen, column, profile, about) for seen in by_column[name])
        columns[name] = column
    return profile.model_copy(update={"columns": columns})


def _contradictions(profile: TableProfile, rules: Sequence[CheckedRule]) -> Iterator[Observation]:
    for checked in rules:
        if checked.status != "contradicted" or not checked.dimension:
            continue
        declared = parse_rule(checked.rule)
        names = [name for name in profile.columns if column_node(profile.name, name) in checked.targets]
        if table_node(profile.name) in checked.targets:
            key = {name.casefold() for rule in of_kind([declared], KeyRule) for name in rule.key}
            names = [name for name in profile.columns if name.casefold() in key] or list(profile.columns)[:1]
        for name in names:
            yield Observation(
                column=name,
                dimension=checked.dimension,
                kind="rule_contradicted",
                score=CONTRADICTED,
                evidence=f"The data contradicts the {declared.kind} rule. {checked.message}",
                fix="Mend the data, or change the rule in rules.yaml.",
            )


def _under_rules(
    seen: Observation, column: ColumnProfile, table: TableProfile, rules: Sequence[tuple[Rule, CheckedRule]]
) -> Observation:
    for declared, _ in rules:
        if isinstance(declared, WaiveRule) and declared.waive in (seen.kind, FINDING_OF.get(seen.kind, seen.kind)):
            return _lowered(seen, f"Waived: {declared.reason}")
    kind = _settling_kind(seen, column, table, rules)
    return _settled(seen, kind) if kind else seen


def _settled(seen: Observation, kind: str) -> Observation:
    return _lowered(seen, f"A {kind} rule deals with it.")


def _lowered(seen: Observation, reason: str) -> Observation:
    evidence = f"{seen.evidence} {reason}"
    return seen.model_copy(update={"score": min(seen.score, SETTLED), "evidence": evidence, "fix": ""})


def _settling_kind(
    seen: Observation, column: ColumnProfile, table: TableProfile, rules: Sequence[tuple[Rule, CheckedRule]]
) -> str | None:
    """The kind of rule that answers the question which an observation raises."""
    declarations = [declared for declared, _ in rules]
    kinds = {declared.kind for declared in declarations}
    filtered = {condition for _, checked in rules for condition in checked.filters_out}
    if column.declared_role and column.declared_role not in NUMERIC_ROLES and seen.kind in OF_MEASURES:
        return "role"
    match seen.kind:
        case "unit_unknown":
            return min(kinds & {"unit", "convert", "currency" if column.is_money else "unit"}, default=None)
        case "unit_scale":
            return "unit" if "unit" in kinds and seen.score < HIGH else None
        case "sentinel" | "null_tokens":
            return "missing" if _all_missing(column, of_kind(declarations, MissingRule)) else None
        case "category_variants":
            return "spellings" if _all_spelled(column, of_kind(declarations, SpellingsRule)) else None
        case "duplicate_keys" if any(
            declared.duplicates == "keep" for declared in of_kind(declarations, DuplicatesRule)
        ):
            return "duplicates"
        case "total_rows":
            return "default_filter" if table.total_rows and table.total_rows.condition in filtered else None
        case "excluded_status":
            conditions = {rows.condition for rows in table.inactive_rows if column.name in rows.columns}
            return "default_filter" if conditions <= filtered else None
    return next((declared.kind for declared in declarations if seen.kind in declared.lowers), None)


def _all_missing(column: ColumnProfile, rules: Sequence[MissingRule]) -> bool:
    """An empty list says that the values are real."""
    declared = {_comparable(value) for rule in rules for value in rule.missing}
    seen = set(map(_comparable, column.sentinels | column.null_tokens))
    return seen <= declared or any(rule.missing == [] for rule in rules)


def _comparable(value: str) -> str:
    """-999 is -999.0, and a date is its midnight."""
    try:
        return repr(float(value))
    except ValueError:
        return value.removesuffix("+00").removesuffix(" 00:00:00")


def _all_spelled(column: ColumnProfile, rules: Sequence[SpellingsRule]) -> bool:
    """An empty mapping says that they are different categories."""
    groups = (group for declared in rules for group in declared.spellings.items())
    names = {other: name for name, others in groups for other in others}
    are_merged = all(len({names.get(value, value) for value in group}) == 1 for group in column.spellings)
    return are_merged or any(declared.spellings == {} for declared in rules)


def _worst(observations: Iterable[Observation]) -> dict[Dimension, Score]:
    """In each dimension the highest score stands."""
    ranked = sorted(observations, key=lambda seen: -seen.score)
    scores = {}
    for dimension in DIMENSIONS:
        if found := [seen for seen in ranked if seen.dimension == dimension]:
            told = _worth_telling(found)
            evidence = " ".join(dict.fromkeys(seen.evidence for seen in told))
            fix = " ".join(dict.fromkeys(seen.fix for seen in told))
            scores[dimension] = Score(score=round(told[0].score, 2), evidence=evidence, fix=fix.strip())
    return scores


def _worth_telling(ranked: list[Observation]) -> list[Observation]:
    """The gravest; all others of its kind, as the score stays until each is fixed; and the next matter."""
    gravest = ranked[0]
    raised = [seen for seen in ranked[1:] if seen.score >= MEDIUM]
    same_kind = [seen for seen in raised if seen.kind == gravest.kind]
    other_kinds = [seen for seen in raised if seen.kind != gravest.kind]
    return [gravest, *same_kind, *other_kinds[:1]]
