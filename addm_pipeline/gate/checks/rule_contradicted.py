"""The query relies on a rule that the data no longer bears out, or on a rate that is missing or doubled."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import listed
from addm_pipeline.config.rules import Conversion, Rule
from addm_pipeline.gate.analysis.catalog import Column
from addm_pipeline.gate.analysis.probes import Probes
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.checks.scoring import finding
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.rewriting.rates import RATES, Rates

SCORE = 0.7
MOST_NAMED = 3


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for target, rule in _relied_on(query):
        checked = query.catalog.checked_rules.get(rule.id)
        if checked and checked.status == "contradicted" and not rule.convert:
            yield _finding(target, rule, f"no longer holds. {checked.message}", dimension=checked.dimension)
    for rule in query.catalog.unfit_rules:
        about = [it.target for it in query.columns if rule.is_about_column(it.table.name, it.name)]
        for target in about or [table.target for table in query.tables if rule.is_about_table(table.name)]:
            checked = query.catalog.checked_rules[rule.id]
            yield _finding(target, rule, f"was not applied. {checked.message}", dimension=checked.dimension)
    for column in query.columns:
        if (ruled := column.rule("convert")) and ruled.convert and (lookups := _lookups(query, column)):
            yield from _faulty_rates(probes, column, ruled, ruled.convert, lookups)


def _relied_on(query: Query) -> Iterator[tuple[str, Rule]]:
    for column in query.columns:
        if not all(use.is_display for use in query.uses_of(column)):
            yield from ((column.target, rule) for rule in column.rules)
    for table in query.tables:
        counts_on_key = bool(query.aggregates) or len(query.scans) > 1
        yield from ((table.target, rule) for rule in table.rules if not rule.key or counts_on_key)


def _finding(target: str, rule: Rule, fault: str, **fields: object) -> Finding:
    defaults = {"fix": f"Mend the data, or change the {rule.kind} rule in rules.yaml."}
    return finding(
        "rule_contradicted",
        target,
        f"The {rule.kind} rule on {target.partition(':')[2]} {fault}",
        SCORE,
        assumption=f"The {rule.kind} rule on {target.partition(':')[2]} holds, though the data disagrees.",
        question=f"Should the {rule.kind} rule be trusted all the same?",
        **(defaults | fields),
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
        problems.append(f"{rates.table.name} has no rate for {_some(missing)}, so those amounts are left out.")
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
                f"{rates.table.name} has more than one rate for {_some(doubled)}. "
                f"The lowest was taken; the highest gives {highest.effect}."
            )
    if problems:
        yield _finding(
            column.target,
            rule,
            f"falls short. {' '.join(problems)}",
            dimension="semantic.units",
            alternatives=[alternative for alternative in alternatives if alternative.relative_change],
            fix=f"Give {rates.table.name} exactly one rate for each currency{' and date' if conversion.date else ''}.",
        )


def _some(labels: list[str]) -> str:
    rest = [f"{len(labels) - MOST_NAMED:,} more"] if len(labels) > MOST_NAMED else []
    return listed([*labels[:MOST_NAMED], *rest])
