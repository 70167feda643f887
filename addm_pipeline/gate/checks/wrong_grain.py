"""The query counts or averages rows as if each were a larger thing: lines as orders, or events as users.

Before: SELECT count(*) AS orders, avg(amount) AS avg_order_value FROM order_lines
After:  SELECT count(DISTINCT order_id) AS orders, sum(amount) / count(DISTINCT order_id) AS avg_order_value
        FROM order_lines
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlglot import exp

from addm_pipeline.catalog.history import history_of
from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import alias_of, averaged_noun, counted_noun, declared_grain, identified_by, row_nouns
from addm_pipeline.sql.matches import is_unique, join_matches, tables_under
from addm_pipeline.sql.outer_joins import counts_rows
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, has_aggregate, number, row_conditions
from addm_pipeline.sql.trails import Route
from addm_pipeline.words.asking import counted_in_question, noun_of, says
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "wrong_grain",
    dimension="computational.aggregations",
    nature="error",
    finds='A count or an average whose alias or question names a thing (`orders`, `active_users`, "average order '
    "value\") of which the table has several rows each. A table's grain is read from its keys and names, or from a "
    "`grain` rule. A count that only filters or orders the result gets a disclosure.",
    offers="`count(DISTINCT ...)` of the thing's key, or the sum divided by that.",
    spares="A figure that is named after the table's own rows, one for each such thing, and rows that a filter leaves "
    "one of for each.",
    needs=("aggregate",),
)


@dataclass
class Entity:
    """A thing that rows belong to, and the column that says which."""

    noun: str
    route: Route
    column: Column


def suspect(query: Query) -> Iterator[Suspicion]:
    wrong: dict[Column, list[tuple[Aggregate, Entity]]] = {}
    for aggregate in query.aggregates:
        if entity := _meant(query, aggregate):
            wrong.setdefault(entity.column, []).append((aggregate, entity))
    for column, found in wrong.items():
        draft = Draft(query)
        for aggregate, entity in found:
            draft.replace(aggregate.whole, "$each", each=_once_each(draft, aggregate, entity))
        aggregate, entity = found[0]
        table, noun = column.table.name, entity.noun
        verb = "averages" if aggregate.family == "average" else "counts"
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"{query.quote(aggregate.call)} {verb} rows of {table}, which has several for one {noun}.",
            rewrites=[Rewrite(f"per:{column}", f"Taking each {column.name} once", draft, is_repair=True)],
            assumption=f"Each row of {table} counts as one {noun}.",
            question=f"Should each {noun} count once, or once for each of its rows in {table}?",
            fix=f"Use count(DISTINCT {column.name}), or group by {column.name} first.",
            at=aggregate.call,
            # "At least two kinds of order" says less surely what is counted than "how many" or an alias does.
            only_disclose=all(count.whole.find_ancestor(exp.Having, exp.Order) for count, _ in found),
        )


def _meant(query: Query, aggregate: Aggregate) -> Entity | None:
    if aggregate.is_distinct or aggregate.row or (aggregate.argument and has_aggregate(aggregate.argument)):
        return None
    if aggregate.family == "average":
        noun = averaged_noun(query, aggregate) if _adds_up(aggregate) else ""
    else:
        noun = counted_noun(query, aggregate) if _as_count(aggregate) else ""
    if not noun:
        return None
    routes = [route for source in query.sources(aggregate.select) for route in tables_under(query, source)]
    entity = _distinct_values(query, aggregate, noun) or _entity(noun, aggregate, routes)
    if not entity or _is_one_for_each_figure(query, aggregate, entity):
        return None
    if counted_in_question(query.question) in row_nouns(entity.column.table) - {noun} and len(query.aggregates) == 1:
        return None  # the question asks for the rows themselves, whatever the alias says
    is_of_history = history_of(entity.column.table) and says(query.question, "joins.present")
    return None if is_of_history else entity  # then it is the earlier versions that are too many


def _as_count(aggregate: Aggregate) -> Aggregate | None:
    """`sum(CASE WHEN x THEN 1 ELSE 0 END)` is `count_if(x)`."""
    if aggregate.family == "count":
        return aggregate
    if counts_rows(aggregate):
        return replace(aggregate, function="count", argument=None)
    case = aggregate.argument
    if aggregate.function != "sum" or not isinstance(case, exp.Case) or case.this or len(case.args["ifs"]) != 1:
        return None
    [when] = case.args["ifs"]
    if number(when.args["true"]) != 1 or number(case.args.get("default")):
        return None
    return replace(aggregate, function="count_if", argument=when.this)


def _adds_up(average: Aggregate) -> bool:
    """An average price, rate or rating is not a total that is shared out."""
    values = [trail.column for trail in average.values]
    if len(values) != 1:
        return any(column.role == "measure" for column in values)
    [column] = values
    is_amount = column.profile.is_money or is_named(column.name, vocabulary("joins.amounts"))
    return column.role == "measure" and is_amount and not is_named(column.name, vocabulary("queries.price"))


def _distinct_values(query: Query, count: Aggregate, noun: str) -> Entity | None:
    """`count(city)` for "how many different cities"."""
    trail = query.bare(count.argument) if count.argument and count.function == "count" else None
    if not trail or noun != noun_of(trail.column.name) or is_unique(trail.column):
        return None
    is_asked = says(alias_of(count.whole), "joins.distinct") or says(query.question, "joins.distinct")
    return Entity(noun, trail.route, trail.column) if is_asked else None


def _entity(noun: str, aggregate: Aggregate, routes: list[Route]) -> Entity | None:
    tables = {route: table for route in routes if (table := route[-1].table)}
    if aggregate.family == "average":
        tables = {route: table for route, table in tables.items() if any(t.route == route for t in aggregate.values)}
    if any(noun in row_nouns(table) and not _has_lines(table, noun) for table in tables.values()):
        return None  # these are the things themselves, and only a join can repeat them
    columns = [(route, column) for route, table in tables.items() for column in table.columns.values()]
    named = [(route, column) for route, column in columns if noun in identified_by(column)]
    people = vocabulary("joins.people")
    if not named and noun in people and not any(row_nouns(table) & people for table in tables.values()):
        named = [(route, column) for route, column in columns if identified_by(column) & people]
    if any(is_unique(column) for _, column in named):
        return None
    counted = [pair for pair in named if any(trail.column is pair[1] for trail in aggregate.values or aggregate.trails)]
    exact = [pair for pair in named if noun_of(pair[1].name) == noun]
    likeliest = counted or exact or named
    return Entity(noun, *likeliest[0]) if len({column.name for _, column in likeliest}) == 1 else None


def _has_lines(table: Table, noun: str) -> bool:
    """A table named `orders` whose key is an order's id and a line's number."""
    if declared_grain(table) or any(len(key) == 1 and noun_of(key[0]) == noun for key in table.keys.keys):
        return False
    return any(len(key) > 1 and noun_of(key[0]) == noun for key in table.keys.keys[:1])


def _is_one_for_each_figure(query: Query, aggregate: Aggregate, entity: Entity) -> bool:
    """The rows behind one figure all belong to one such thing, which the name then tells of; or each to another."""
    fixed = list(aggregate.partition)
    for test in row_conditions(aggregate.select):
        if isinstance(test, exp.EQ) and isinstance(test.expression, exp.Literal):
            fixed.append(test.this)
    trails = [trail for trail in map(query.bare, fixed) if trail]
    settled = {trail.column for trail in trails}
    for match in join_matches(query):
        for own, other in match.sides:
            names = [trail.column for trail in trails if trail.scan is other.scan]
            if is_unique(other.column) and any(is_unique(name) or name.role == "text" for name in names):
                settled.add(own.column)
    if entity.column in settled or any(noun_of(trail.column.name) == entity.noun for trail in trails):
        return True
    table = entity.column.table
    return any(all(table.column(name) in (*settled, entity.column) for name in key) for key in table.keys.keys)


def _once_each(draft: Draft, aggregate: Aggregate, entity: Entity) -> exp.Expr:
    key = draft.carry_column(entity.route, entity.column.name)
    if count := _as_count(aggregate):
        is_plain = counts_rows(count) or count.argument == key
        return aggregate.once_each(key, replace(count, argument=None) if is_plain else count)
    has_gaps = any(trail.column.profile.null_count or not trail.carries_value for trail in aggregate.trails)
    things = replace(aggregate, function="count", argument=aggregate.argument if has_gaps else None)
    return build(
        "CAST($total AS DOUBLE) / NULLIF($count, 0)",
        total=aggregate.instead("sum"),
        count=aggregate.once_each(key, things),
    )
