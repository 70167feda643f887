"""The query relies on a rule that the data no longer bears out, or on a conversion that is faulty.

Before: SELECT sum(amount) FROM tolls  -- a rule says EUR, and rows in SEK have arrived
After:  SELECT currency, sum(amount) FROM tolls GROUP BY currency  -- with the rule removed
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from addm_pipeline.catalog.nodes import node_name
from addm_pipeline.catalog.rules import of_kind
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import first_few
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.converters import Converter, converter_of, factors_in
from addm_pipeline.rules.file import declared_in
from addm_pipeline.rules.kinds.convert import ConvertRule
from addm_pipeline.rules.rate_direction import direction_of
from addm_pipeline.rules.rates import Rates
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build

KIND = Kind(
    "rule_contradicted",
    dimension=None,
    nature="error",
    finds="A rule that the data no longer bears out or that cannot be applied, an exchange rate that is missing, "
    "doubled or inverted, and a unit that cannot be converted. It scores 0.70, in the dimension of the rule. Where "
    "nothing shows which way the rates go, the way taken is stated, at 0.35.",
    offers="For a missing rate, the latest earlier one. For inverted rates, their reciprocals.",
    spares="A query that only shows the column, or touches no row with a faulty rate.",
)

SCORE = 0.7
MOST_NAMED = 3


@dataclass(kw_only=True)
class BrokenRule(Suspicion):
    broken: Rule

    def confirm(self, probes: Probes) -> Finding | None:
        """The refresh has tested the rule already."""
        return self._finding(self.problem, [])

    def _finding(self, message: str, alternatives: list[Alternative]) -> Finding:
        return self.finding(SCORE, message, alternatives).model_copy(update={"dimension": self.broken.dimension})


@dataclass(kw_only=True)
class FaultyConversion(BrokenRule):
    broken: ConvertRule
    converter: Converter
    factors: list[exp.Expr]  # where the query works out each row's rate or factor

    def confirm(self, probes: Probes) -> Finding | None:
        rates = self.converter.rates
        if not rates:
            return self._gaps(probes)
        direction = direction_of(rates, dict(probes.rows(build(rates.typical(rates.table.sql_name)))))
        inverted = None if direction.is_shown and not direction.problem else self._inverted(probes, rates)
        if inverted and direction.problem:
            message = f"{_subject(self.broken, self.target)} does not fit its rates. {direction.problem}"
            alternatives = [inverted.model_copy(update={"is_repair": True})] if direction.is_inverted else []
            wording = {
                "assumption": f"{rates} converts to {rates.to} as the rule says.",
                "question": "Are the rates right as they are used?",
                "fix": direction.fix,
            }
            return self._finding(message, alternatives).model_copy(update=wording)
        if gaps := self._gaps(probes):
            return gaps
        return self._stated_direction(rates, inverted) if inverted else None

    def _gaps(self, probes: Probes) -> Finding | None:
        missing: list[str] = []
        doubled: list[str] = []
        rates = self.converter.rates
        for label, day, lowest_rate in probes.rows(build(self.converter.gaps)):
            key = label or f"rows without a {'currency' if rates else 'unit'}"
            (missing if lowest_rate is None else doubled).append(f"{key} on {day}" if day else key)
        problems: list[str] = []
        alternatives: list[Alternative] = []
        # Any factor in place of a missing one moves an answer that touches its rows.
        if missing and probes.moves(Draft(probes.query).replace_all(self.factors, "coalesce($it, 1e9)")):
            lacks = f"{rates.table.name} has no rate" if rates else "No factor is known"
            problems.append(f"{lacks} for {first_few(missing, MOST_NAMED)}, so those amounts are left out.")
            alternatives += map(probes.alternative, self._carried_forward(probes.query))
        if rates and doubled and (highest := probes.alternative(self._highest_rates(probes.query))).relative_change:
            problems.append(f"{rates.table.name} has more than one rate for {first_few(doubled, MOST_NAMED)}.")
            problems.append(f"The lowest was taken; the highest gives {highest.effect}.")
        if not problems:
            return None
        message = " ".join([f"{_subject(self.broken, self.target)} falls short.", *problems])
        return self._finding(message, [alternative for alternative in alternatives if alternative.relative_change])

    def _inverted(self, probes: Probes, rates: Rates) -> Alternative | None:
        """The answer with the rates the other way up, if it differs."""
        draft = Draft(probes.query).replace_all(self.factors, "1 / CAST($it AS DOUBLE)")
        label = "Multiplied by the rates" if rates.divides else "Divided by the rates"
        rule = self.broken.with_options(divide=not rates.divides)
        alternative = probes.alternative(Rewrite("inverted", label, draft, rule))
        return None if alternative.relative_change == 0 else alternative

    def _stated_direction(self, rates: Rates, inverted: Alternative) -> Finding:
        return KIND.finding(
            self.target,
            f"Amounts were multiplied by {rates}, and nothing shows which way its rates go. "
            f"{inverted.label}: {inverted.effect}.",
            UNDECLARED,
            dimension=self.broken.dimension,
            nature="convention",
            alternatives=[inverted],
            assumption=f"{rates} is what one unit of each currency is worth in {rates.to}.",
            question=f"Is {rates} the worth of each currency in {rates.to}, or what one {rates.to} buys?",
            fix="Say which in the convert rule, with divide: false or divide: true.",
            rule=self.broken.with_options(divide=False),
        )

    def _carried_forward(self, query: Query) -> Iterator[Rewrite]:
        rates = self.converter.rates
        if not rates or not rates.conversion.date or rates.conversion.carry_forward:
            return
        draft = Draft(query)
        for lookup in self.factors:
            draft.replace(lookup, "$carried", carried=rates.carried_forward(lookup))
        rule = self.broken.with_options(carry_forward=True)
        yield Rewrite("carry_forward", "With the latest earlier rate", draft, rule)

    def _highest_rates(self, query: Query) -> Rewrite:
        draft = Draft(query)
        for lookup in self.factors:
            for lowest in lookup.find_all(exp.Min):
                draft.replace(lowest, "max($rate)", rate=lowest.this)
        return Rewrite("highest", "With the highest rate", draft)


def suspect(query: Query) -> Iterator[Suspicion]:
    catalog = query.catalog
    faults = [(rule, f"was not applied. {catalog.unfit[rule.id]}") for rule in of_kind(catalog.unfit_rules, Rule)]
    for rule in catalog.rules_of(Rule):
        checked = catalog.checked_rules.get(rule.id)
        if checked and checked.status == "contradicted" and rule.is_relied_on(query):
            faults.append((rule, f"no longer holds. {checked.message}"))
    for rule, fault in faults:
        for target in rule.targets_in(query):
            fix = f"Mend the data, or change the {rule.kind} rule in {declared_in(rule)}."
            yield BrokenRule(fix=fix, **_fields(rule, target, fault))
    for column in query.columns:
        if converts := column.rule(ConvertRule):
            yield from _conversions(query, column, converts)


def _conversions(query: Query, column: Column, rule: ConvertRule) -> Iterator[Suspicion]:
    factors = factors_in(query, column, rule.convert)
    if not factors:
        return
    converter = converter_of(column, rule.convert)
    fix = f"Give every row a unit in {converter.label}, and the rule a factor for each unit that it does not know."
    if converter.rates:
        keys = "currency and date" if converter.date else "currency"
        fix = f"Give {converter.rates.table.name} exactly one rate for each {keys}."
    fields = _fields(rule, column.target, "may lack a rate, or have two.")
    yield FaultyConversion(converter=converter, factors=factors, fix=fix, is_routine=True, **fields)


def _subject(rule: Rule, target: str) -> str:
    return f"The {rule.kind} rule on {node_name(target)}"


def _fields(rule: Rule, target: str, fault: str) -> dict[str, Any]:
    subject = _subject(rule, target)
    return {
        "kind": KIND,
        "broken": rule,
        "target": target,
        "problem": f"{subject} {fault}",
        "assumption": f"{subject} does not fit the data, and the answer is right all the same.",
        "question": f"{subject} does not fit the data. Go on all the same?",
    }
