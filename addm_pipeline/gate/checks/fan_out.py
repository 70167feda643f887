"""The query aggregates rows that a join repeated."""

import re
from collections.abc import Iterator, Sequence

from sqlglot import exp

from addm_pipeline.common.names import singular
from addm_pipeline.common.text import listed, words
from addm_pipeline.gate.analysis.aggregates import Aggregate
from addm_pipeline.gate.analysis.catalog import Column
from addm_pipeline.gate.analysis.draft import Draft
from addm_pipeline.gate.analysis.grain import Grain, grains, keys
from addm_pipeline.gate.analysis.parsing import written_name
from addm_pipeline.gate.analysis.probes import Probes
from addm_pipeline.gate.analysis.query import Query
from addm_pipeline.gate.analysis.syntax import branches, build, has_aggregate
from addm_pipeline.gate.analysis.trails import Route
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Alternative, Finding

COUNT_WORDS = {"count", "cnt", "n", "num", "number", "no", "of", "total"}
PRICE_WORDS = {"unit", "list", "retail", "rate", "per", "hourly", "daily", "nightly"}
ROW_ID = "_row"


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for select in query.selects:
        aggregates = [it for it in query.aggregates if it.select is select and it.counts_repeats and not it.row]
        aggregates = [it for it in aggregates if not (it.argument and _is_exempt(query, it.argument))]
        for grain in grains(query, select) if aggregates else ():
            if len(grain.parts) > 1:
                yield from _repeats(probes, grain, aggregates)


def _repeats(probes: Probes, grain: Grain, aggregates: Sequence[Aggregate]) -> Iterator[Finding]:
    by_owners: dict[tuple[Route, ...], list[Aggregate]] = {}
    for aggregate in aggregates:
        owners = tuple(grain.owners(aggregate.argument) or _named_part(probes, grain, aggregate))
        if not owners:
            yield from _rows_multiplied(probes, grain, aggregate)
        elif grain.undetermined(owners, aggregate.partition) and not _counts_matches(grain, aggregate, owners):
            by_owners.setdefault(owners, []).append(aggregate)
    for owners, repeated in by_owners.items():
        others = grain.undetermined(owners, repeated[0].partition)
        yield from _finding(probes, repeated, owners, others, [_once_each(probes, repeated, owners)])


def _is_exempt(query: Query, argument: exp.Expr) -> bool:
    """A window over groups takes each group once, and a value divided by a count is being shared among its repeats."""
    divisors = (node.expression for node in query.nodes(argument) if isinstance(node, exp.Div))
    return has_aggregate(argument) or any(isinstance(node, exp.Count) for it in divisors for node in query.nodes(it))


def _counts_matches(grain: Grain, aggregate: Aggregate, owners: Sequence[Route]) -> bool:
    """count(customer.id) for each customer can only mean the number of its matches."""
    return aggregate.family == "count" and not set(owners) & set(grain.undetermined((), aggregate.partition))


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
        alternatives.append(_once_each(probes, [aggregate], [part]))
        if not alternatives[-1].relative_change:
            return
    yield from _finding(probes, [aggregate], finest[:1], finest[1:], alternatives)


def _once_each(probes: Probes, aggregates: Sequence[Aggregate], owners: Sequence[Route]) -> Alternative:
    draft = probes.draft()
    ids = [column for part in owners for column in _row_id(draft, part)] or [exp.true()]
    row = ids[0] if len(ids) == 1 else exp.Tuple(expressions=ids)
    for aggregate in aggregates:
        draft.replace(aggregate.whole, "$once", once=aggregate.once_each(row, aggregate))
    return probes.alternative(f"Counting each row of {listed(map(_name, owners))} once", draft)


def _row_id(draft: Draft, part: Route) -> list[exp.Expr]:
    known = keys(part[-1])
    ids = [draft.carry_column(part, name) for name in known[0]] if known else [_row_number(draft, part)]
    for depth, source in enumerate(part[:-1], 1):
        if len(branches(source.query)) > 1:  # the rows of the other branches have no such id, and each counts
            ids.append(build("CASE WHEN $id IS NULL THEN $row END", id=ids[0], row=_row_number(draft, part[:depth])))
    return ids


def _row_number(draft: Draft, route: Route) -> exp.Expr:
    draft.correct([route[-1]], f"SELECT *, row_number() OVER () AS {ROW_ID} FROM $rows")
    return draft.carry_column(route, ROW_ID)


def _name(part: Route) -> str:
    source = part[-1]
    alias = source.node.name or source.node.alias
    return source.table.name if source.table else "a subquery" if alias.startswith("_") else alias


def _is_price(column: Column) -> bool:
    """Adding up a catalogue price once for each sale is as likely to be meant as not. A dated row is itself a sale."""
    name = set(words(column.name)) - {(column.unit or "").lower()}
    is_dated = any(other.is_time for other in column.table.columns.values())
    return bool(name & PRICE_WORDS) or (name == {"price"} and not is_dated)


def _finding(
    probes: Probes,
    aggregates: Sequence[Aggregate],
    owners: Sequence[Route],
    others: Sequence[Route],
    alternatives: list[Alternative],
) -> Iterator[Finding]:
    first, owner, joined = aggregates[0], listed(map(_name, owners)), listed(dict.fromkeys(map(_name, others)))
    table = owners[0][-1].table or probes.query.tables[0]
    measure = first.values[0].column if first.values else None
    return if_moved(
        probes,
        "fan_out",
        measure.target if measure else table.target,
        f"The join to {joined} repeats rows of {owner}, and {first.function}({measure or ''}) counts every repeat.",
        alternatives,
        assumption=f"A row of {owner} counts once for each match in {joined}.",
        question=f"Should each row of {owner} count once, or once for each match in {joined}?",
        fix=f"Aggregate {joined} before the join, or test for it with EXISTS.",
        only_disclose=len(others) == 1
        and all(it.values and all(_is_price(one.column) for one in it.values) for it in aggregates),
    )
