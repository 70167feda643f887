"""The query relies on a rule that the data no longer bears out, or on a rate that is missing or doubled.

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
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.convert import ConvertRule
from addm_pipeline.rules.rates import RATES, Rates
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build

KIND = Kind(
    "rule_contradicted",
    dimension=None,
    nature="error",
    finds="A rule that the data no longer bears out or that cannot be applied, and an exchange rate that is missing "
    "or doubled. It scores 0.70, in the dimension of the rule.",
    offers="For a missing rate, the latest earlier one.",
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
class FaultyRates(BrokenRule):
    broken: ConvertRule
    rates: Rates
    lookups: list[exp.Select]

    def confirm(self, probes: Probes) -> Finding | None:
        faults = probes.rows(build(self.rates.faults))
        missing = [key for key, is_doubled in faults if not is_doubled]
        doubled = [key for key, is_doubled in faults if is_doubled]
        table, problems = self.rates.table.name, []
        alternatives: list[Alternative] = []
        if missing and self._reads_a_missing_rate(probes):
            problems.append(f"{table} has no rate for {first_few(missing, MOST_NAMED)}, so those amounts are left out.")
            alternatives += map(probes.alternative, self._carried_forward(probes.query))
        if doubled and (highest := probes.alternative(self._highest_rates(probes.query))).relative_change:
            problems.append(f"{table} has more than one rate for {first_few(doubled, MOST_NAMED)}.")
            problems.append(f"The lowest was taken; the highest gives {highest.effect}.")
        if not problems:
            return None
        message = " ".join([f"{_subject(self.broken, self.target)} falls short.", *problems])
        return self._finding(message, [alternative for alternative in alternatives if alternative.relative_change])

    def _reads_a_missing_rate(self, probes: Probes) -> bool:
        """Any rate in place of a missing one moves an answer that touches its rows."""
        subqueries = [lookup.parent for lookup in self.lookups if lookup.parent]
        return probes.moves(Draft(probes.query).replace_all(subqueries, "coalesce($it, 1e9)"))

    def _carried_forward(self, query: Query) -> Iterator[Rewrite]:
        conversion = self.broken.convert
        if not conversion.date or conversion.carry_forward:
            return
        draft = Draft(query)
        for lookup in self.lookups:
            same_day = lookup.args["where"].this.expression
            draft.replace(same_day, "$day <= $wanted", day=same_day.this, wanted=same_day.expression)
        rule = self.broken.model_copy(update={"convert": conversion.model_copy(update={"carry_forward": True})})
        yield Rewrite("carry_forward", "With the latest earlier rate", draft, rule)

    def _highest_rates(self, query: Query) -> Rewrite:
        draft = Draft(query)
        for lookup in self.lookups:
            draft[lookup.args["order"].expressions[-1]].set("desc", True)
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
            fix = f"Mend the data, or change the {rule.kind} rule in rules.yaml."
            yield BrokenRule(fix=fix, **_fields(rule, target, fault))
    for column in query.columns:
        if (converts := column.rule(ConvertRule)) and (lookups := _lookups(query, column)):
            rates = Rates(column, converts.convert)
            keys = "currency and date" if converts.convert.date else "currency"
            fields = _fields(converts, column.target, "may lack a rate, or have two.")
            fix = f"Give {rates.table.name} exactly one rate for each {keys}."
            yield FaultyRates(rates=rates, lookups=lookups, fix=fix, is_routine=True, **fields)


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


def _lookups(query: Query, column: Column) -> list[exp.Select]:
    """The subqueries by which a convert rule finds the rates for a column."""
    factors = [operand for use in query.uses_of(column) for _, operand in use.trail.operations(exp.Mul, exp.Div)]
    lookups = {}
    for node in (node for factor in factors for node in query.nodes(factor)):
        select = node.this if isinstance(node, exp.Subquery) else None
        if not isinstance(select, exp.Select) or not select.args.get("order"):
            continue
        if [source.node.alias for source in query.sources(select)] == [RATES]:
            lookups[id(select)] = select
    return list(lookups.values())
