"""The query aggregates rows that a join repeated.

Before: SELECT sum(o.total) FROM orders o JOIN items i ON i.order_id = o.id
After:  SELECT sum(o.total) FROM orders o WHERE EXISTS (SELECT 1 FROM items i WHERE i.order_id = o.id)
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from addm_pipeline.catalog.history import history_of
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import averaged_noun, counted_noun, has_named_rows, row_nouns
from addm_pipeline.sql.grain import Grain, grains
from addm_pipeline.sql.outer_joins import counts_rows
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.repeats import once_each, row_id
from addm_pipeline.sql.syntax import build, has_aggregate, other_operand, row_conditions
from addm_pipeline.sql.trails import Route
from addm_pipeline.words.names import name_words
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "fan_out",
    dimension="structural.relations",
    nature="error",
    finds="A sum, average or count of rows that a join repeated. Also a count over two one-to-many joins, joined rows "
    "counted under a table's name (`count(*) AS orders`), one repeated term of a sum (`sum(total - paid)`), and "
    "repeats hidden by `sum(DISTINCT ...)`. A catalogue's price or measure added up at each use, and a count of a "
    "column that is no key, get a disclosure.",
    offers="Each row counted once, with `EXISTS` where the repeating table only chooses rows.",
    spares="A query that aggregates before the join, uses `EXISTS`, `count(DISTINCT ...)`, `min` or `max`, divides "
    "by the number of repeats, counts the matches of one row, or is named as a count of the matches or an average "
    "per match.",
    needs=("join", "aggregate"),
)

NEARLY_ALL = 0.95


class MultipliedRows(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """If the count equals that of any one table's rows, it is sound."""
        alternatives = []
        for rewrite in self.rewrites:
            alternatives.append(probes.alternative(rewrite))
            if not alternatives[-1].relative_change:
                return None
        return self.if_moved(probes, alternatives)


def suspect(query: Query) -> Iterator[Suspicion]:
    exposed = [aggregate for aggregate in query.aggregates if _takes_every_row(query, aggregate)]
    for select in query.selects:
        aggregates = [aggregate for aggregate in exposed if aggregate.select is select]
        if not aggregates:
            continue
        for grain in grains(query, select):
            if len(grain.parts) > 1:
                yield from _repeats(query, grain, aggregates)


def _takes_every_row(query: Query, aggregate: Aggregate) -> bool:
    """sum(DISTINCT x) is meant to undo the repeats, but also drops other rows that have the same value."""
    if aggregate.row or (aggregate.argument and _is_exempt(query, aggregate.argument)):
        return False
    return aggregate.counts_repeats or aggregate.family in ("sum", "average")


def _is_exempt(query: Query, argument: exp.Expr) -> bool:
    """A window over groups takes each group once, and a value divided by a count is being shared among its repeats."""
    if has_aggregate(argument):
        return True
    divisors = [node.expression for node in query.nodes(argument) if isinstance(node, exp.Div)]
    return any(isinstance(node, exp.Count) for divisor in divisors for node in query.nodes(divisor))


def _repeats(query: Query, grain: Grain, aggregates: Sequence[Aggregate]) -> Iterator[Suspicion]:
    by_owners: dict[tuple[Route, ...], list[Aggregate]] = {}
    for aggregate in aggregates:
        owners = tuple(grain.owners(aggregate.argument) or _named_part(query, grain, aggregate))
        if not owners:
            yield from _rows_multiplied(query, grain, aggregate)
        elif not grain.undetermined(owners, aggregate.partition):
            yield from _terms_repeated(query, grain, aggregate)
        elif not (_counts_matches(query, grain, aggregate, owners) or _is_per_match(query, grain, aggregate, owners)):
            by_owners.setdefault(owners, []).append(aggregate)
    for owners, repeated in by_owners.items():
        others = grain.undetermined(owners, repeated[0].partition)
        has_one_grain = any(not grain.undetermined([part]) for part in others)  # else the matches multiply too
        divisors = [count for count in _divisors(query, repeated) if count not in repeated]
        rewrite = _once(owners, once_each(query, grain, [*repeated, *divisors], owners))
        suspicion = _suspicion(Suspicion, query, repeated[0], owners, others, [rewrite])
        meant = [_may_be_meant(aggregate) or _is_looked_up(grain, aggregate) for aggregate in repeated]
        suspicion.only_disclose = has_one_grain and all(meant)
        yield suspicion


def _terms_repeated(query: Query, grain: Grain, aggregate: Aggregate) -> Iterator[Suspicion]:
    """sum(total - paid) takes each payment once, but its invoice's total once for each payment."""
    if aggregate.function != "sum" or aggregate.is_distinct or not aggregate.argument:
        return
    for term, sign in _terms(aggregate.argument):
        owners, part = grain.owners(term), replace(aggregate, argument=term, trails=query.trails(term))
        others = grain.undetermined(owners, aggregate.partition)
        if not (owners and others and part.values and all(_is_sum_of_record(trail.column) for trail in part.values)):
            continue
        draft = Draft(query)
        where_summed = build("CASE WHEN $all IS NOT NULL THEN $term END", all=aggregate.argument, term=term)
        once = aggregate.once_each(row_id(draft, owners), replace(part, argument=where_summed))
        rest = aggregate.argument.copy()
        next(copy for copy, _ in _terms(rest) if copy == term).replace(build("0 * $term", term=term))
        template = "$rest + $once" if sign > 0 else "$rest - $once"
        draft.replace(aggregate.whole, template, rest=aggregate.like("sum($rest)", rest=rest), once=once)
        yield _suspicion(Suspicion, query, part, owners, others, [_once(owners, draft)])


def _terms(expression: exp.Expr, sign: int = 1) -> Iterator[tuple[exp.Expr, int]]:
    if isinstance(expression, exp.Paren):
        yield from _terms(expression.this, sign)
    elif isinstance(expression, exp.Add | exp.Sub):
        yield from _terms(expression.this, sign)
        yield from _terms(expression.expression, -sign if isinstance(expression, exp.Sub) else sign)
    else:
        yield expression, sign


def _rows_multiplied(query: Query, grain: Grain, aggregate: Aggregate) -> Iterator[Suspicion]:
    """Counting joined rows is sound when they are one table's rows, and meant when it pairs a table with itself."""
    repeating = {part: set(grain.undetermined([part], aggregate.partition)) for part in grain.parts}
    if not all(repeating.values()):
        return
    finest = [part for part in repeating if not any(others < repeating[part] for others in repeating.values())]
    pairs_a_table_with_itself = len(set(map(_name, finest))) < len(finest)
    if pairs_a_table_with_itself or not all(grain.are_matched(finest[0], other) for other in finest):
        return
    # Nothing says whose rows were to be counted, so none of these is the evident repair.
    rewrites = [_once([part], once_each(query, grain, [aggregate], [part]), is_repair=False) for part in finest]
    yield _suspicion(MultipliedRows, query, aggregate, finest[:1], finest[1:], rewrites)


def _counts_matches(query: Query, grain: Grain, aggregate: Aggregate, owners: Sequence[Route]) -> bool:
    """count(customer.id) for each customer, or for one picked by name, can only mean the number of its matches."""
    if aggregate.family != "count":
        return False
    if _is_base_of_share(query, aggregate) or aggregate.argument in aggregate.partition:
        return True
    fixed = [*aggregate.partition, *_pinned(aggregate.select)]
    named = {trail.route for trail in map(query.bare, fixed) if trail and _names_its_rows(trail.column)}
    return set(owners).isdisjoint(grain.undetermined(named, fixed))


def _is_base_of_share(query: Query, count: Aggregate) -> bool:
    """In count(CASE ...) / count(id), both sides count the joined rows, just as with count(*)."""
    divisor = count.whole
    while isinstance(divisor.parent, exp.Nullif | exp.Cast | exp.Paren):
        divisor = divisor.parent
    division = divisor.parent
    if not isinstance(division, exp.Div) or division.expression is not divisor or division.this.find(exp.Distinct):
        return False
    trails = query.trails(division.this)
    return bool(trails) and all(trail.passes(exp.Predicate, exp.Filter, exp.If) for trail in trails)


def _pinned(select: exp.Select) -> Iterator[exp.Expr]:
    """What the conditions set equal to a constant."""
    for condition in row_conditions(select):
        if isinstance(condition, exp.EQ):
            for side in (condition.this, condition.expression):
                if isinstance(side, exp.Literal):
                    yield other_operand(condition, side)


def _names_its_rows(column: Column) -> bool:
    """Two people may share a name, and a query that groups by it still means each person."""
    is_nearly_unique = column.profile.distinct_count >= NEARLY_ALL * column.table.profile.row_count
    return column.role in ("text", "category", "key") and is_nearly_unique


def _named_part(query: Query, grain: Grain, aggregate: Aggregate) -> list[Route]:
    """The table whose rows a count(*) is meant to count, where its alias or the question says so."""
    if not counts_rows(aggregate):
        return []
    return _parts_called(counted_noun(query, aggregate), grain.parts)[:1]


def _parts_called(noun: str, parts: Sequence[Route]) -> list[Route]:
    return [part for part in parts if (table := part[-1].table) and noun in row_nouns(table)]


def _is_per_match(query: Query, grain: Grain, aggregate: Aggregate, owners: Sequence[Route]) -> bool:
    """Its alias or the question says that it counts the repeating rows, or averages over them."""
    if aggregate.family == "count":
        noun = counted_noun(query, aggregate)
    elif aggregate.family == "sum" and not isinstance(aggregate.whole.parent, exp.Div):
        return False
    else:
        noun = averaged_noun(query, aggregate)
    named = _parts_called(noun, grain.undetermined(owners, aggregate.partition))
    return not _parts_called(noun, owners) and any(
        not grain.undetermined([part], aggregate.partition) for part in named
    )


def _divisors(query: Query, aggregates: Sequence[Aggregate]) -> list[Aggregate]:
    """The counts of joined rows that these are divided by. Mending one side of such a ratio would spoil it."""
    divisions = [aggregate.whole.find_ancestor(exp.Div, exp.Select) for aggregate in aggregates]
    below = [node for division in divisions if isinstance(division, exp.Div) for node in division.expression.walk()]
    return [count for count in query.aggregates if counts_rows(count) and any(count.call is node for node in below)]


def _is_price(column: Column) -> bool:
    """A catalogue's price or credits may well be meant to count at each use. A dated row with no name is a sale."""
    units = {(column.unit or "").lower(), *vocabulary("money.coins")}
    name = [word for word in name_words(column.name) if word not in units]
    if not vocabulary("queries.price").isdisjoint(name):
        return True
    return " ".join(name) in vocabulary("queries.catalogue") and (has_named_rows(column.table) or not _is_dated(column))


def _is_dated(column: Column) -> bool:
    return any(other.is_time for other in column.table.columns.values())


def _is_sum_of_record(column: Column) -> bool:
    """An invoice's total, as opposed to a list price or a pay band that each match is compared with."""
    return column.profile.is_money and _is_dated(column) and not _is_price(column)


def _may_be_meant(aggregate: Aggregate) -> bool:
    """Counting a table's key counts its rows, but a count of any other column is often written for count(*)."""
    if aggregate.family == "count":
        trails = aggregate.trails
        return bool(trails) and all(trail.is_bare and trail.column.role != "key" for trail in trails)
    return bool(aggregate.values) and all(_is_price(trail.column) for trail in aggregate.values)


def _is_looked_up(grain: Grain, aggregate: Aggregate) -> bool:
    """The query starts from dated events and looks a value up for each: a vessel's seats, or the fare in force.

    That is meant for a rate card, for a catalogue's measures, and for a count of the matches beside count(*).
    """
    first = grain.parts[0]
    events = [part[-1].table for part in grain.parts if part[-1].table and not grain.undetermined([part])]
    if grain.undetermined([first]) or not events or not aggregate.trails:
        return False
    if aggregate.family == "count":
        return any(count.parent_select is aggregate.select and count.this.is_star for count in _counts(aggregate))
    columns = [trail.column for trail in aggregate.values]
    if all(history_of(column.table) for column in columns):
        return True
    has_dates = any(column.is_time for column in events[0].columns.values())
    are_measures = not any(column.profile.is_money or _is_dated(column) for column in columns)
    return aggregate.family == "sum" and has_dates and are_measures


def _counts(aggregate: Aggregate) -> list[exp.Count]:
    return [count for count in aggregate.select.find_all(exp.Count) if count.this]


def _once(owners: Sequence[Route], draft: Draft, is_repair: bool = True) -> Rewrite:
    names = listed(map(_name, owners))
    return Rewrite(f"once_each:{names}", f"Counting each row of {names} once", draft, is_repair=is_repair)


def _name(part: Route) -> str:
    source = part[-1]
    if source.table:
        return source.table.name
    alias = source.node.name or source.node.alias
    return "a subquery" if alias.startswith("_") else alias


def _suspicion(
    variant: type[Suspicion],
    query: Query,
    aggregate: Aggregate,
    owners: Sequence[Route],
    others: Sequence[Route],
    rewrites: list[Rewrite],
) -> Suspicion:
    owner, joined = listed(map(_name, owners)), listed(dict.fromkeys(map(_name, others)))
    table = owners[0][-1].table or query.tables[0]
    fault, taken = "counts every repeat", f"once for each match in {joined}"
    if aggregate.is_distinct:
        fault, taken = "also drops different rows that have the same value", "only if its value is new"
    return variant(
        kind=KIND,
        target=aggregate.values[0].column.target if aggregate.values else table.target,
        problem=f"The join to {joined} repeats rows of {owner}, and {query.quote(aggregate.call)} {fault}.",
        rewrites=rewrites,
        assumption=f"A row of {owner} counts {taken}.",
        question=f"Should each row of {owner} count once, or {taken}?",
        fix=f"Aggregate {joined} before the join, or test for it with EXISTS.",
        at=aggregate.call,
    )
