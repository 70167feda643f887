"""The query joins two tables on columns that do not hold the same key.

Before: SELECT r.name, sum(o.total) FROM regions r JOIN orders o ON o.customer_id = r.id GROUP BY 1
After:  SELECT r.name, sum(o.total) FROM regions r JOIN customers c ON c.region_id = r.id
        JOIN orders o ON o.customer_id = c.id GROUP BY 1
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.key_graph import are_related, describe_walk, referred_to
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.text import listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import Match, is_unique, join_matches, subquery_matches, tables_under
from addm_pipeline.sql.parsing import JOINED_BY
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.rejoining import Way, join_along, look_up_along, shortest_ways
from addm_pipeline.sql.syntax import build
from addm_pipeline.words.names import KEY_WORDS, stems

KIND = Kind(
    "wrong_key",
    dimension="structural.relations",
    nature="error",
    finds="A join, `IN (SELECT ...)`, `= (SELECT ...)`, `EXCEPT` or `INTERSECT` that matches the ids of different "
    "things, or a key with a column that has none of its values. Also a subquery that selects a column of the outer "
    "query, because its own table has none of that name, and a table joined to itself on its own key. A join on a "
    "name, where there is a foreign key, is a disclosure.",
    offers="The join along the known foreign keys, through the tables between if it skipped any.",
    spares="Columns that are no keys (`city = city`), a column that is named after the other table or holds its keys, "
    "and a further condition on tables that a foreign key already joins.",
)

MOST_WAYS = 3


@dataclass
class Mismatch:
    match: Match
    ways: list[Way]  # the likeliest first
    is_evident: bool  # otherwise it may be a foreign key that is not known, until the values show that it is not


@dataclass(kw_only=True)
class WrongKeys(Suspicion):
    """All of a query's wrong joins are mended at once, since each alone can keep the result empty."""

    mismatches: list[Mismatch]

    def confirm(self, probes: Probes) -> Finding | None:
        wrong = [found for found in self.mismatches if found.is_evident or not _share_values(probes, found.match)]
        if not wrong:
            return None
        self.is_routine = False
        self.problem = " ".join(_problem(probes.query, found.match) for found in wrong)
        alternatives = [probes.alternative(rewrite) for rewrite in _rewrites(probes.query, wrong)]
        if alternatives[0].relative_change:
            return self.if_moved(probes, alternatives)
        if any(any(row) for row in probes.result.rows):
            return None
        return self.finding(HIGH, f"{self.problem} The result is empty for another reason too.", alternatives)


def suspect(query: Query) -> Iterator[Suspicion]:
    if len(query.scans) < 2:
        return
    matches = [*join_matches(query), *subquery_matches(query)]
    mismatches = [found for match in matches if (found := _mismatch(query, match, matches))]
    for match in matches:
        if not any(other is not match and other.sources == match.sources for other in matches):
            yield from _joined_to_itself(query, match)
            yield from _joined_by_name(query, match)
    if mismatches:
        first = mismatches[0].match
        yield WrongKeys(
            kind=KIND,
            target=first.left.column.target,
            problem=_problem(query, first),
            assumption=f"{first.left.column} is matched with {first.right.column}.",
            question="Should the join follow the known foreign keys?",
            fix=f"Join on {describe_walk(mismatches[0].ways[0].walk)}, or declare the reference in rules.yaml.",
            at=first.condition,
            is_routine=not any(found.is_evident for found in mismatches),
            mismatches=mismatches,
        )


def _joined_to_itself(query: Query, match: Match) -> Iterator[Suspicion]:
    """`employees e JOIN employees m ON m.id = e.id`, in a table that refers to itself."""
    column, join = match.left.column, match.join
    if not join or column is not match.right.column or len(match.left.route + match.right.route) > 2:
        return
    references = [found for found in column.table.keys.references if found.to_table == column.table.name]
    if len(references) != 1 or references[0].to_columns != [column.name]:
        return
    [name] = references[0].from_columns
    first = match.right if join.this is match.left.scan.node else match.left
    draft = Draft(query).replace(first.node, "$key", key=first.scan.column(name))
    yield Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"{query.quote(match.condition)} pairs each row of {column.table.name} with itself.",
        rewrites=[Rewrite(f"on:{name}", f"Joined on {name}", draft, is_repair=True)],
        assumption=f"Each row of {column.table.name} is matched with itself.",
        question=f"Should the join follow {name}?",
        fix=f"Match {name} with {column.name}.",
        at=match.condition,
    )


def _joined_by_name(query: Query, match: Match) -> Iterator[Suspicion]:
    """A row is looked up by a copy of its name, though there is a foreign key to it."""
    for child, parent in match.sides if match.join else ():
        name = parent.column
        if name.role != "text" or name.profile.distinct_count < name.table.profile.row_count or _is_key(child.column):
            continue
        ways = shortest_ways(query, [child.route], [parent.route])
        if len(ways) != 1 or len(ways[0].walk) != 1 or not ways[0].walk[0].is_lookup:
            continue
        keys, draft = describe_walk(ways[0].walk), Draft(query)
        draft.replace(match.condition, "$keys", keys=join_along(draft, match.select, ways[0], match.join))
        yield Suspicion(
            kind=KIND,
            target=child.column.target,
            problem=f"The query matches {child.column} with {name}, though a foreign key joins the two tables.",
            rewrites=[Rewrite(f"on:{keys}", f"Joined on {keys}", draft)],
            assumption=f"{child.column} is matched with {name}.",
            question="Should the join follow the foreign key?",
            fix=f"Join on {keys}.",
            at=match.condition,
            only_disclose=True,
        )


def _mismatch(query: Query, match: Match, matches: list[Match]) -> Mismatch | None:
    left, right = match.left.column, match.right.column
    is_evident = _selects_outer_column(match)
    if not is_evident:
        if left.is_time or right.is_time or not (_is_key(left) or _is_key(right)) or are_related(left, right):
            return None
        if match.join and match.join.meta.get(JOINED_BY) == "NATURAL":
            return None
        beside = [other for other in matches if other is not match and other.sources == match.sources]
        if any(are_related(other.left.column, other.right.column) for other in beside):
            return None
        is_evident = _is_key(left) and _is_key(right) and not (_may_refer(left, right) or _may_refer(right, left))
    ways = _ways(query, match)
    return Mismatch(match, ways, is_evident) if ways else None


def _selects_outer_column(match: Match) -> bool:
    return bool(match.subquery) and match.right.route[0].select is not match.subquery


def _is_key(column: Column) -> bool:
    """A foreign key, or what identifies its own table's rows."""
    return len(referred_to(column)) > 1 or (is_unique(column) and column.role == "key")


def _may_refer(child: Column, parent: Column) -> bool:
    """Their names suggest a foreign key that was not discovered."""
    if any(table == parent.table.name for table, _ in referred_to(child)):
        return False
    named = stems(child.name) - KEY_WORDS
    if is_unique(child) and child.profile.distinct_count == parent.profile.distinct_count:
        return True  # the two tables may describe the same things
    if named and named == stems(parent.name) - KEY_WORDS:
        return True
    its_own_table = stems(child.table.source.table)
    return not (named - its_own_table).isdisjoint(stems(parent.table.source.table))


def _ways(query: Query, match: Match) -> list[Way]:
    ways = _ways_from_subquery(query, match, match.subquery) if match.subquery else _ways_of_join(query, match)
    return sorted(ways, key=lambda way: -_columns_kept(way, match))


def _ways_from_subquery(query: Query, match: Match, subquery: exp.Select) -> list[Way]:
    starts = [route for source in query.sources(subquery) for route in tables_under(query, source)]
    ways = shortest_ways(query, starts, [match.left.route])
    ways = [way for way in ways if all(len(hop.from_columns) == 1 for hop in way.walk)]
    if isinstance(match.condition, exp.SetOperation):  # its left side is the answer, and so it must stay
        return [way for way in ways if way.walk[-1].to_columns == (match.left.column.name,)]
    return ways


def _ways_of_join(query: Query, match: Match) -> list[Way]:
    """The table that a join brings in may have its key in any of the tables before it."""
    for earlier, newcomer in match.sides:
        if match.join and match.join.this is newcomer.route[0].node:
            before = query.sources(match.select)[: (match.join.index or 0) + 1]
            others = [(source,) for source in before if source is not earlier.route[0]]
            return shortest_ways(query, [earlier.route, *others], [newcomer.route])
    return shortest_ways(query, [match.left.route], [match.right.route])


def _columns_kept(way: Way, match: Match) -> int:
    ends = {(way.start[-1], way.walk[0].from_columns[0]), (way.end[-1], way.walk[-1].to_columns[0])}
    return sum((side.scan, side.column.name) in ends for side in (match.left, match.right))


def _share_values(probes: Probes, match: Match) -> bool:
    """However they are padded or capitalised, which is another fault."""
    sides = {}
    for name, column in (("left", match.left.column), ("right", match.right.column)):
        value = f"ltrim(lower(trim(CAST({column.sql} AS VARCHAR))), '0')"
        sides[name] = build(f"SELECT {value} AS v FROM {column.table.source.sql_name} WHERE {column.sql} IS NOT NULL")
    return bool(probes.rows(build("SELECT 1 FROM ($left) AS l WHERE v IN ($right) LIMIT 1", **sides)))


def _rewrites(query: Query, wrong: list[Mismatch]) -> Iterator[Rewrite]:
    """One for each way of the first join that has several."""
    for choice in range(min(MOST_WAYS, max(len(found.ways) for found in wrong))):
        draft = Draft(query)
        taken: list[str] = []
        for found in reversed(wrong):  # inner subqueries first
            match, way = found.match, found.ways[min(choice, len(found.ways) - 1)]
            taken.insert(0, describe_walk(way.walk))
            if match.subquery:
                look_up_along(draft, match, way)
            else:
                draft.replace(match.condition, "$keys", keys=join_along(draft, match.select, way, match.join))
        joined = listed(dict.fromkeys(taken))
        is_repair = choice == 0 and all(map(_has_one_likeliest_way, wrong))
        yield Rewrite(f"on:{joined}", f"Joined on {joined}", draft, is_repair=is_repair)


def _has_one_likeliest_way(found: Mismatch) -> bool:
    kept = [_columns_kept(way, found.match) for way in found.ways]
    return kept.count(kept[0]) == 1


def _problem(query: Query, match: Match) -> str:
    if _selects_outer_column(match):
        written = query.quote(match.right.steps[-1])
        return f"The subquery's tables have no {written}, so it selects the outer query's {match.right.column}."
    return f"The query matches {_described(match.left.column)} with {_described(match.right.column)}: different keys."


def _described(column: Column) -> str:
    parents = [reference for reference in column.table.keys.references if column.name in reference.from_columns]
    return f"{column} (which refers to {parents[0].to_table})" if parents else str(column)
