"""The query aggregates rows that a join repeated."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import listed, words
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.grain import Grain, grains
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.repeats import once_each, row_id
from addm_pipeline.sql.syntax import build, has_aggregate, other_operand, row_conditions
from addm_pipeline.sql.trails import Route
from addm_pipeline.words.names import singular

COUNT_WORDS = {"count", "cnt", "n", "num", "number", "no", "of", "total"}
PRICE_WORDS = {"unit", "list", "retail", "rate", "per", "hourly", "daily", "nightly"}
CATALOGUE_NAMES = ({"price"}, {"credits"}, {"credit", "hours"}, {"points"}, {"calories"}, {"duration"})
NEARLY_ALL = 0.95


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for select in query.selects:
        aggregates = [it for it in query.aggregates if it.select is select and _takes_every_row(it)]
        aggregates = [it for it in aggregates if not (it.argument and _is_exempt(query, it.argument))]
        for grain in grains(query, select) if aggregates else ():
            if len(grain.parts) > 1:
                yield from _repeats(probes, grain, aggregates)


def _takes_every_row(aggregate: Aggregate) -> bool:
    """sum(DISTINCT x) is meant to undo the repeats, but also drops other rows that have the same value."""
    return not aggregate.row and (aggregate.counts_repeats or aggregate.family in ("sum", "average"))


def _repeats(probes: Probes, grain: Grain, aggregates: Sequence[Aggregate]) -> Iterator[Finding]:
    by_owners: dict[tuple[Route, ...], list[Aggregate]] = {}
    for aggregate in aggregates:
        owners = tuple(grain.owners(aggregate.argument) or _named_part(probes, grain, aggregate))
        if not owners:
            yield from _rows_multiplied(probes, grain, aggregate)
        elif not grain.undetermined(owners, aggregate.partition):
            yield from _terms_repeated(probes, grain, aggregate)
        elif not _counts_matches(probes.query, grain, aggregate, owners):
            by_owners.setdefault(owners, []).append(aggregate)
    for owners, repeated in by_owners.items():
        others = grain.undetermined(owners, repeated[0].partition)
        has_one_grain = any(not grain.undetermined([part]) for part in others)  # else the matches multiply too
        alternatives = [_once_each(probes, grain, repeated, owners)]
        may_be_meant = has_one_grain and all(map(_may_be_meant, repeated))
        yield from _finding(probes, repeated, owners, others, alternatives, only_disclose=may_be_meant)


def _terms_repeated(probes: Probes, grain: Grain, aggregate: Aggregate) -> Iterator[Finding]:
    """sum(total - paid) takes each payment once, but its invoice's total once for each payment."""
    if aggregate.function != "sum" or aggregate.is_distinct or not aggregate.argument:
        return
    for term, sign in _terms(aggregate.argument):
        owners, part = grain.owners(term), replace(aggregate, argument=term, trails=probes.query.trails(term))
        others = grain.undetermined(owners, aggregate.partition)
        if owners and others and part.values and all(_is_sum_of_record(trail.column) for trail in part.values):
            draft = probes.draft()
            counted = build("CASE WHEN $all IS NOT NULL THEN $term END", all=aggregate.argument, term=term)
            once = aggregate.once_each(row_id(draft, owners), replace(part, argument=counted))
            rest = aggregate.argument.copy()
            next(it for it, _ in _terms(rest) if it == term).replace(build("0 * $term", term=term))
            template = f"$rest {'+' if sign > 0 else '-'} $once"
            draft.replace(aggregate.whole, template, rest=aggregate.like("sum($rest)", rest=rest), once=once)
            yield from _finding(probes, [part], owners, others, [probes.alternative(_label(owners), draft)])


def _terms(expression: exp.Expr, sign: int = 1) -> Iterator[tuple[exp.Expr, int]]:
    if isinstance(expression, exp.Paren):
        yield from _terms(expression.this, sign)
    elif isinstance(expression, exp.Add | exp.Sub):
        yield from _terms(expression.this, sign)
        yield from _terms(expression.expression, -sign if isinstance(expression, exp.Sub) else sign)
    else:
        yield expression, sign


def _is_exempt(query: Query, argument: exp.Expr) -> bool:
    """A window over groups takes each group once, and a value divided by a count is being shared among its repeats."""
    divisors = (node.expression for node in query.nodes(argument) if isinstance(node, exp.Div))
    return has_aggregate(argument) or any(isinstance(node, exp.Count) for it in divisors for node in query.nodes(it))


def _counts_matches(query: Query, grain: Grain, aggregate: Aggregate, owners: Sequence[Route]) -> bool:
    """count(customer.id) for each customer, or for one picked by name, can only mean the number of its matches."""
    if aggregate.family != "count":
        return False
    if _is_base_of_share(query, aggregate):
        return True
    fixed = [*aggregate.partition, *_pinned(aggregate.select)]
    named = {trail.route for it in fixed if (trail := query.bare(it)) and _names_its_rows(trail.column)}
    return aggregate.argument in aggregate.partition or not set(owners) & set(grain.undetermined(named, fixed))


def _is_base_of_share(query: Query, count: Aggregate) -> bool:
    """In count(CASE ...) / count(id), both sides count the joined rows, just as with count(*)."""
    division = count.whole.parent
    if not isinstance(division, exp.Div) or division.expression is not count.whole:
        return False
    trails = query.trails(division.this)
    return bool(trails) and all(it.passes(exp.Predicate) for it in trails) and not division.this.find(exp.Distinct)


def _pinned(select: exp.Select) -> Iterator[exp.Expr]:
    """What the conditions set equal to a constant."""
    for condition in row_conditions(select):
        for side in (condition.this, condition.expression) if isinstance(condition, exp.EQ) else ():
            if isinstance(side, exp.Literal):
                yield other_operand(condition, side)


def _names_its_rows(column: Column) -> bool:
    """Two people may share a name, and a query that groups by it still means each person."""
    return column.role in ("text", "category", "key") and (
        column.profile.distinct_count >= NEARLY_ALL * column.table.profile.row_count
    )


def _named_part(probes: Probes, grain: Grain, aggregate: Aggregate) -> list[Route]:
    """The table whose rows a count(*) is meant to count, where its alias or the question says so."""
    if aggregate.function != "count" or aggregate.argument:
        return []
    asked = re.search(
        r"(?:how many|number of) (\w+) (?:are|were|have|has|had|did|do|with)\b", (probes.question or "").lower()
    )
    names = [written_name(aggregate.whole), asked[1] if asked else ""]
    wanted = [_stems(name) - COUNT_WORDS for name in names]
    return [part for part in grain.parts if part[-1].table and _stems(part[-1].table.source.table) in wanted][:1]


def _stems(name: str) -> set[str]:
    return set(map(singular, words(name)))


def _rows_multiplied(probes: Probes, grain: Grain, aggregate: Aggregate) -> Iterator[Finding]:
    """Counting joined rows is sound when they are one table's rows, and meant when it pairs a table with itself."""
    left = {part: grain.undetermined([part], aggregate.partition) for part in grain.parts}
    if len(left) < 2 or not all(left.values()):
        return
    finest = [part for part in left if not any(set(left[other]) < set(left[part]) for other in left)]
    is_meant = len({_name(part) for part in finest}) < len(finest)
    if is_meant or not all(grain.are_matched(finest[0], other) for other in finest):
        return
    alternatives = []
    for part in finest:
        alternatives.append(_once_each(probes, grain, [aggregate], [part]))
        if not alternatives[-1].relative_change:
            return
    yield from _finding(probes, [aggregate], finest[:1], finest[1:], alternatives)


def _once_each(probes: Probes, grain: Grain, aggregates: Sequence[Aggregate], owners: Sequence[Route]) -> Alternative:
    return probes.alternative(_label(owners), once_each(probes.query, grain, aggregates, owners))


def _label(owners: Sequence[Route]) -> str:
    return f"Counting each row of {listed(map(_name, owners))} once"


def _name(part: Route) -> str:
    source = part[-1]
    alias = source.node.name or source.node.alias
    return source.table.name if source.table else "a subquery" if alias.startswith("_") else alias


def _is_price(column: Column) -> bool:
    """A catalogue's price or credits may well be meant to count at each use. A dated row is itself a sale."""
    name = set(words(column.name)) - {(column.unit or "").lower()}
    return bool(name & PRICE_WORDS) or (name in CATALOGUE_NAMES and not _is_dated(column))


def _is_dated(column: Column) -> bool:
    return any(other.is_time for other in column.table.columns.values())


def _is_sum_of_record(column: Column) -> bool:
    """An invoice's total, as opposed to a list price or a pay band that each match is compared with."""
    return column.profile.is_money and _is_dated(column) and not _is_price(column)


def _may_be_meant(aggregate: Aggregate) -> bool:
    """Counting a table's key counts its rows, but a count of any other column is often written for count(*)."""
    if aggregate.family == "count":
        return bool(aggregate.trails) and all(it.is_bare and it.column.role != "key" for it in aggregate.trails)
    return bool(aggregate.values) and all(_is_price(trail.column) for trail in aggregate.values)


def _finding(
    probes: Probes,
    aggregates: Sequence[Aggregate],
    owners: Sequence[Route],
    others: Sequence[Route],
    alternatives: list[Alternative],
    only_disclose: bool = False,
) -> Iterator[Finding]:
    first, owner, joined = aggregates[0], listed(map(_name, owners)), listed(dict.fromkeys(map(_name, others)))
    table = owners[0][-1].table or probes.query.tables[0]
    measure = first.values[0].column if first.values else None
    shown = f"{first.function}({'DISTINCT ' * first.is_distinct}{measure or ''})"
    fault = "also drops different rows that have the same value" if first.is_distinct else "counts every repeat"
    taken = "only if its value is new" if first.is_distinct else f"once for each match in {joined}"
    return if_moved(
        probes,
        "fan_out",
        measure.target if measure else table.target,
        f"The join to {joined} repeats rows of {owner}, and {shown} {fault}.",
        alternatives,
        assumption=f"A row of {owner} counts {taken}.",
        question=f"Should each row of {owner} count once, or {taken}?",
        fix=f"Aggregate {joined} before the join, or test for it with EXISTS.",
        only_disclose=only_disclose,
    )
