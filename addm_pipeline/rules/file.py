"""Reading rules.yaml, and a rule as one line of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import PlainSerializer, PlainValidator, ValidationError

from addm_pipeline.catalog.rules import FROM_DBT
from addm_pipeline.common.errors import AddmError, unknown_name
from addm_pipeline.common.text import listed
from addm_pipeline.common.yamlfile import Document, Place, explain, read_yaml
from addm_pipeline.config.versioned import VersionedFile
from addm_pipeline.rules.kinds import RULE_KINDS
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.outputs import Outputs

RULES_FILE = "rules.yaml"
KEYS = list(dict.fromkeys(key for kind in RULE_KINDS for key in kind.model_fields))


class InvalidRule(AddmError, ValueError):
    """It is a ValueError too, so that a model which holds the rule reports it like any bad field."""

    def __init__(self, problem: str, place: Place = ()) -> None:
        super().__init__(problem)
        self.place = place


class RulesFile(VersionedFile):
    rules: list[Any] = []


def load_rules(root: Path) -> list[Rule]:
    path = root / RULES_FILE
    return rules_in(read_yaml(path)) if path.exists() else []


def with_dbt_rules(rules: Sequence[Rule], outputs: Outputs) -> list[Rule]:
    """Puts what dbt declares of the loaded tables before the project's own rules, which replace it on their topics."""
    topics = {_topic(rule) for rule in rules}
    declared: list[Rule] = []
    for table in outputs.manifest("source_tables").entries.values():
        declared += map(parse_rule, table["dbt"]["rules"] if table.get("dbt") else ())
    return [*(rule for rule in declared if _topic(rule) not in topics), *rules]


def declared_in(rule: Rule) -> str:
    return "the dbt project" if rule.by == FROM_DBT else RULES_FILE


def _topic(rule: Rule) -> str:
    return str(rule.topic).casefold()


def rules_in(document: Document) -> list[Rule]:
    rules = []
    for index, entry in enumerate(document.parse(RulesFile).rules):
        try:
            rules.append(parse_rule(entry))
        except InvalidRule as error:
            raise document.error(("rules", index, *error.place), str(error)) from None
    return rules


def parse_rule(entry: object) -> Rule:
    """The rule that a mapping spells, as the model of its kind.

    >>> parse_rule({"column": "fees.fee", "unit": "EUR"}).sentence()
    'fees.fee is in EUR.'
    """
    if isinstance(entry, Rule):
        return entry
    if not isinstance(entry, Mapping):
        raise InvalidRule(f"Each entry of rules should be a mapping of keys to values. Its keys are {listed(KEYS)}.")
    for key in entry:
        if key not in KEYS:
            raise InvalidRule(unknown_name("key", str(key), KEYS), (key,))
    # A key without a value says nothing. Older journals store the keys of every kind so.
    fields = {key: value for key, value in entry.items() if value is not None}
    kind = _kind_of(fields)
    _check_keys(kind, fields)
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        place, problem = explain(error, kind)
        raise InvalidRule(problem, place) from None


# The type of a field that is stored, and read back as the right kind.
StoredRule = Annotated[Rule, PlainValidator(parse_rule), PlainSerializer(lambda rule: rule.as_written())]


def rule_text(rule: Rule, signed: bool = True) -> str:
    """The rule as one line of YAML; unless `signed`, without its reason, author and date."""
    fields = rule.as_written(signed)
    if rule.leads_with_kind:
        fields = {rule.kind: fields[rule.kind]} | fields
    return yaml_line(fields)


def yaml_line(fields: Mapping[str, object]) -> str:
    line = yaml.dump(fields, None, _Dumper, default_flow_style=True, sort_keys=False, width=2**30, allow_unicode=True)
    return line.removesuffix("\n")


class _Dumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        """Double quotes where plain text will not do: SQL keeps its single ones, and a line break is escaped."""
        return '"' if super().choose_scalar_style() else ""


def _kind_of(fields: Mapping[str, object]) -> type[Rule]:
    kinds = [kind for kind in RULE_KINDS if kind.kind in fields]
    if not kinds:
        raise InvalidRule(f"A rule needs one of {listed((kind.kind for kind in RULE_KINDS), 'or')}.")
    if len(kinds) > 1:
        raise InvalidRule(f"A rule says one thing. Write {listed(kind.kind for kind in kinds)} as separate rules.")
    return kinds[0]


def _check_keys(kind: type[Rule], fields: Mapping[str, object]) -> None:
    for key in fields:
        if key not in kind.model_fields:
            owners = [other.kind for other in RULE_KINDS if key in other.model_fields]
            raise InvalidRule(f"The key '{key}' goes in the rule that has {listed(owners, 'or')}.", (key,))
    for key, field in kind.model_fields.items():
        if field.is_required() and key not in fields:
            raise InvalidRule(f"A {kind.kind} rule needs the key '{key}', as in {kind.example}.")
