"""The query relies on a rule that the data no longer bears out, or on a rate that is missing or doubled."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.nodes import node_name
from addm_pipeline.catalog.rules import of_kind
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import first_few
from addm_pipeline.gate.checks.scoring import finding
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.convert import ConvertRule
from addm_pipeline.rules.rates import RATES, Conversion, Rates
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.query import Query

SCORE = 0.7
MOST_NAMED = 3


def check(probes: Probes) -> Iterator[Finding]:
    query, catalog = probes.query, probes.query.catalog
    for rule in catalog.rules_of(Rule):
        checked = catalog.checked_rules.get(rule.id)
        if checked and checked.status == "contradicted" and rule.is_relied_on(query):
            yield from _findings(query, rule, f"no longer holds. {checked.message}")
    for rule in of_kind(catalog.unfit_rules, Rule):
        yield from _findings(query, rule, f"was not applied. {catalog.unfit[rule.id]}")
    for column in query.columns:
        if (ruled := column.rule(ConvertRule)) and (lookups := _lookups(query, column)):
            yield from _faulty_rates(probes, column, ruled, ruled.convert, lookups)


def _findings(query: Query, rule: Rule, fault: str, fix: str = "", **fields: object) -> Iterator[Finding]:
    for target in rule.targets_in(query):
        subject = f"The {rule.kind} rule on {node_name(target)}"
        yield finding(
            "rule_contradicted",
            target,
            f"{subject} {fault}",
            SCORE,
            dimension=rule.dimension,
            assumption=f"{subject} does not fit the data, and the answer is right all the same.",
            question=f"{subject} does not fit the data. Go on all the same?",
            fix=fix or f"Mend the data, or change the {rule.kind} rule in rules.yaml.",
            **fields,
        )


def _lookups(query: Query, column: Column) -> list[exp.Select]:
    """The subqueries by which a convert rule finds the rates for a column."""
    factors = (operand for use in query.uses_of(column) for _, operand in use.trail.operations(exp.Mul, exp.Div))
    nodes = (node for factor in factors for node in query.nodes(factor) if isinstance(node, exp.Subquery))
    selects = {
        id(node): node.this for node in nodes if isinstance(node.this, exp.Select) and node.this.args.get("order")
    }
    return [select for select in selects.values() if [it.node.alias for it in query.sources(select)] == [RATES]]


def _faulty_rates(
    probes: Probes, column: Column, rule: Rule, conversion: Conversion, lookups: list[exp.Select]
) -> Iterator[Finding]:
    rates = Rates(column, conversion)
    faults = probes.run(rates.faults).rows
    missing, doubled = ([row[0] for row in faults if bool(row[1]) is is_doubled] for is_doubled in (False, True))
    problems, alternatives = [], []
    # Any rate in place of a missing one moves an answer that touches its rows.
    if missing and probes.moves(
        probes.draft().replace_all((it.parent for it in lookups if it.parent), "coalesce($it, 1e9)")
    ):
        problems.append(
            f"{rates.table.name} has no rate for {first_few(missing, MOST_NAMED)}, so those amounts are left out."
        )
        if conversion.date and not conversion.carry_forward:
            draft = probes.draft()
            for test in (it.args["where"].this.expression for it in lookups):
                draft.replace(test, "$day <= $wanted", day=test.this, wanted=test.expression)
            carried = rule.model_copy(update={"convert": conversion.model_copy(update={"carry_forward": True})})
            alternatives.append(probes.alternative("With the latest earlier rate", draft, carried))
    if doubled:
        draft = probes.draft()
        for lookup in lookups:
            draft[lookup.args["order"].expressions[-1]].set("desc", True)
        if (highest := probes.alternative("", draft)).relative_change:
            problems.append(
                f"{rates.table.name} has more than one rate for {first_few(doubled, MOST_NAMED)}. "
                f"The lowest was taken; the highest gives {highest.effect}."
            )
    if problems:
        yield from _findings(
            probes.query,
            rule,
            f"falls short. {' '.join(problems)}",
            alternatives=[alternative for alternative in alternatives if alternative.relative_change],
            fix=f"Give {rates.table.name} exactly one rate for each currency{' and date' if conversion.date else ''}.",
        )
