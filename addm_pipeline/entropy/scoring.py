"""From a table's observations and the rules to its scores. Nothing here reads a row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from addm_pipeline.catalog.nodes import column_node, table_node
from addm_pipeline.catalog.profiles import ColumnProfile, Score, TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import CheckedRule, declared_by, of_kind
from addm_pipeline.common.entropy import DIMENSIONS, HIGH, MEDIUM, Dimension
from addm_pipeline.entropy.measuring import Measurements
from addm_pipeline.entropy.observations import SETTLED, Observation
from addm_pipeline.entropy.references import OF_MEASURES, rivals
from addm_pipeline.entropy.scan import NUMERIC_ROLES
from addm_pipeline.rules.file import parse_rule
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


def scored(table: Measurements, keys: Mapping[str, TableKeys], rules: Sequence[CheckedRule]) -> TableProfile:
    profile = table.profile
    holding = [(parse_rule(one.rule), one) for one in rules if one.status == "holds"]
    chosen = [[label.casefold() for label in one.join_path] for one, _ in holding if isinstance(one, JoinPathRule)]
    observations = [*table.observations, *_contradictions(profile, rules)]
    observations += (_settled(one, "join_path") if done else one for one, done in rivals(profile.name, keys, chosen))
    seen: dict[str, list[Observation]] = defaultdict(list)
    for one in observations:
        seen[one.column].append(one)
    for column in profile.columns.values():
        nodes = {table_node(profile.name), column_node(profile.name, column.name)}
        about = [
            (one, checked)
            for one, checked in holding
            if isinstance(one, TimeZoneRule) or nodes.intersection(checked.targets)
        ]
        column.declared_role = declared_by([rule for rule, _ in about]).role
        column.scores = _worst(_under_rules(one, column, profile, about) for one in seen[column.name])
    return profile


def _contradictions(profile: TableProfile, rules: Sequence[CheckedRule]) -> Iterator[Observation]:
    for checked in (one for one in rules if one.status == "contradicted" and one.dimension):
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
            return min(kinds & {"unit", "convert"}, default=None)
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
    """In each dimension the highest score stands, with its evidence and that of the next matter."""
    ranked = sorted(observations, key=lambda one: -one.score)
    scores = {}
    for dimension in DIMENSIONS:
        found = [one for one in ranked if one.dimension == dimension]
        if told := found[:1] + [one for one in found if one.score >= MEDIUM and one.kind != found[0].kind][:1]:
            evidence, fixes = (
                " ".join(dict.fromkeys(texts)) for texts in zip(*((one.evidence, one.fix) for one in told), strict=True)
            )
            scores[dimension] = Score(score=round(told[0].score, 2), evidence=evidence, fix=fixes.strip())
    return scores
