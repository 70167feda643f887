"""The query aggregates rows that a join repeated."""

import re
from collections.abc import Iterator, Sequence

from sqlglot import exp

from addm_pipeline.common.text import listed, words
from addm_pipeline.gate.analysis.draft import Draft
from addm_pipeline.gate.analysis.grain import Grain, keys
from addm_pipeline.gate.analysis.probes import Probes
from addm_pipeline.gate.analysis.syntax import group_keys, has_aggregate
from addm_pipeline.gate.analysis.trails import Aggregate, Route
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Alternative, Finding

ONCE_EACH = "list_aggregate(list_transform($pairs, lambda pair: pair['value']), '{}'$extra)"
DUCKDB_NAMES = {"variance_pop": "var_pop", "percentile_cont": "quantile_cont", "percentile_disc": "quantile_disc"}
COUNT_WORDS = {"count", "cnt", "n", "num", "number", "no", "of", "total"}
PRICE_WORDS = {"unit", "list", "retail", "rate", "per", "hourly", "daily", "nightly"}
ROW_ID = "_row"


def check(probes: Probes) -> Iterator[Finding]:
    grains: dict[int, Grain] = {}
    repeated: dict[tuple[Route, ...], list[Aggregate]] = {}
    for aggregate in probes.query.aggregates:
        if not aggregate.counts_repeats or (aggregate.argument and has_aggregate(aggregate.argument)):
            continue
        select = aggregate.select
        grain = grains.get(id(select)) or grains.setdefault(id(select), Grain(probes.query, select))
        owners = grain.owners(aggregate.argument) or _named_part(probes, grain, aggregate)
        if not owners:
            yield from _rows_multiplied(probes, grain, aggregate)
        elif grain.undetermined(owners, _fixed(aggregate)) and not _counts_matches(grain, aggregate, owners):
            repeated.setdefault(tuple(owners), []).append(aggregate)
    for owners_, aggregates in repeated.items():
        others = grains[id(aggregates[0].select)].undetermined(owners_, _fixed(aggregates[0]))
        yield from _finding(probes, aggregates, owners_, others, [_once_each(probes, aggregates, owners_)])


def _fixed(aggregate: Aggregate) -> list[exp.Expr]:
    """What is the same for all the rows that one call takes."""
    return aggregate.whole.args.get("partition_by") or [] if aggregate.is_window else group_keys(aggregate.select)


def _counts_matches(grain: Grain, aggregate: Aggregate, owners: Sequence[Route]) -> bool:
    """count(customer.id) for each customer can only mean the number of its matches."""
    return aggregate.family == "count" and not set(owners) & set(grain.undetermined((), _fixed(aggregate)))


def _named_part(probes: Probes, grain: Grain, aggregate: Aggregate) -> list[Route]:
    """The table whose rows a count(*) is meant to count, where its alias or the question says so."""
    if aggregate.function != "count" or aggregate.argument:
        return []
    output = aggregate.whole.parent
    asked = re.search(
        r"(?:how many|number of) (\w+) (?:are|were|have|has|had|did|do|with)\b", (probes.question or "").lower()
    )
    names = [output.alias if isinstance(output, exp.Alias) else "", asked[1] if asked else ""]
    wanted = [_stems(name) - COUNT_WORDS for name in names]
    return [part for part in grain.parts if part[-1].table and _stems(part[-1].table.source.table) in wanted][:1]


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in words(name)}


def _rows_multiplied(probes: Probes, grain: Grain, aggregate: Aggregate) -> Iterator[Finding]:
    """A count of joined rows is sound when they are the rows of one table, and meant when it pairs a table with itself."""
    left = {part: grain.undetermined([part], _fixed(aggregate)) for part in grain.parts}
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
        value = aggregate.argument or exp.true()
        if aggregate.family == "count":
            counts = "$value" if aggregate.function == "count_if" else "$value IS NOT NULL"
            counted = f"CASE WHEN {counts} THEN $row END" if aggregate.argument else "$row"
            draft.replace(
                aggregate.whole, "$new", new=aggregate.like(f"count(DISTINCT {counted})", row=row, value=value)
            )
            continue
        pairs = aggregate.like("list(DISTINCT {'row': $row, 'value': $value})", row=row, value=value)
        extra = {"extra": it for key in ("expression", "quantile") if (it := aggregate.call.args.get(key))}
        template = ONCE_EACH.replace("$extra", ", $extra" if extra else "")
        draft.replace(
            aggregate.whole,
            template.format(DUCKDB_NAMES.get(aggregate.function, aggregate.function)),
            pairs=pairs,
            **extra,
        )
    return probes.alternative(f"Counting each row of {listed(map(_name, owners))} once", draft)


def _row_id(draft: Draft, part: Route) -> list[exp.Expr]:
    if not (known := keys(part[-1])):
        draft.correct([part[-1]], f"SELECT *, row_number() OVER () AS {ROW_ID} FROM $rows")
    return [draft.carry_column(part, name) for name in (known[0] if known else [ROW_ID])]


def _name(part: Route) -> str:
    source = part[-1]
    alias = source.node.name or source.node.alias
    return source.table.name if source.table else "a subquery" if alias.startswith("_") else alias


def _is_price(aggregate: Aggregate) -> bool:
    """Adding up a price once for each sale is as likely to be meant as not."""
    names = [set(words(trail.column.name)) - {(trail.column.unit or "").lower()} for trail in aggregate.values]
    return bool(names) and all(name & PRICE_WORDS or name == {"price"} for name in names)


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
        only_disclose=all(map(_is_price, aggregates)) and len(others) == 1,
    )
