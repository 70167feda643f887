"""The query joins on part of a composite key, though both sides have the rest.

Before: SELECT sum(l.total) FROM shipments s JOIN lines l ON l.order_id = s.order_id
After:  SELECT sum(l.total) FROM shipments s JOIN lines l ON l.order_id = s.order_id AND l.line_no = s.line_no
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.common.text import listed
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import keys
from addm_pipeline.sql.matches import Match, join_matches
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import fold, row_conditions
from addm_pipeline.sql.trails import Route, Trail

KIND = Kind(
    "partial_key",
    dimension="structural.relations",
    nature="error",
    finds="A join on part of a composite key, or of a subquery's `GROUP BY`, where the other side has the rest too.",
    offers="The join on the whole key.",
    spares="A table joined to itself, a join to a side that has one row for the matched columns, and a query that "
    "tests the rest of the key in another way or shows it from both sides.",
    needs=("join",),
)


@dataclass
class Side:
    """The table or grouped subquery at one end of a join, and its columns that are matched."""

    route: Route
    matched: set[str]

    @property
    def name(self) -> str:
        source = self.route[-1]
        return source.table.name if source.table else source.node.name or source.node.alias

    def has(self, name: str) -> bool:
        source = self.route[-1]
        return bool(source.table.column(name) if source.table else source.definitions(name))


def suspect(query: Query) -> Iterator[Suspicion]:
    between: dict[object, list[Match]] = {}
    for match in join_matches(query):
        between.setdefault(match.sources, []).append(match)
    for matches in between.values():
        first, second = _sides(matches)
        if first.name == second.name or any(_is_whole(side) for side in (first, second)):
            continue
        for keyed, other in ((first, second), (second, first)):
            if rest := _rest_of_key(query, matches[0].select, keyed, other):
                yield _suspicion(query, matches[0], keyed, other, rest)
                break


def _sides(matches: list[Match]) -> list[Side]:
    sides: dict[object, Side] = {}
    for match in matches:
        for trail in (match.left, match.right):
            route, name = _keyed_source(trail)
            sides.setdefault(trail.route[0], Side(route, set())).matched.add(name)
    return list(sides.values())


def _keyed_source(trail: Trail) -> tuple[Route, str]:
    """The outermost source on the trail that has a key, and the column's name there."""
    names = [step.name for step in reversed(trail.steps) if isinstance(step, exp.Column) and step.table]
    for depth, (source, name) in enumerate(zip(trail.route, names, strict=False), 1):
        if keys(source):
            return trail.route[:depth], name
    return trail.route, fold(trail.column.name)


def _is_whole(side: Side) -> bool:
    return any(side.matched.issuperset(key) for key in keys(side.route[-1]))


def _rest_of_key(query: Query, select: exp.Select, keyed: Side, other: Side) -> dict[str, str]:
    """The key's columns that are not matched, each with its name on the other side."""
    renamed = _referring_names(keyed, other)
    for key in keys(keyed.route[-1]):
        rest = {name: renamed.get(name, name) for name in key if name not in keyed.matched}
        if len(rest) == len(key) or not all(map(other.has, rest.values())):
            continue
        is_tested = any(_reads(query, test, keyed, name) for test in _tests(query, select, keyed) for name in rest)
        is_compared = any(
            _is_shown(query, select, keyed, name) and _is_shown(query, select, other, twin)
            for name, twin in rest.items()
        )
        if not is_tested and not is_compared:
            return rest
    return {}


def _referring_names(keyed: Side, other: Side) -> dict[str, str]:
    table = other.route[-1].table
    renamed: dict[str, str] = {}
    for reference in table.keys.references if table else []:
        if reference.to_table == keyed.name:
            renamed.update(zip(map(fold, reference.to_columns), map(fold, reference.from_columns), strict=True))
    return renamed


def _tests(query: Query, select: exp.Select, keyed: Side) -> list[exp.Expr]:
    """What can narrow the keyed side to one row: the conditions above and beneath the join, and rankings."""
    tests = [ranking.key for ranking in query.rankings if ranking.picks_rows]
    for other in query.selects:
        if other is select or any(source.select is other for source in keyed.route):
            tests += row_conditions(other)
        elif where := other.args.get("where"):
            tests.append(where)
    return tests


def _is_shown(query: Query, select: exp.Select, side: Side, name: str) -> bool:
    return any(_reads(query, output, side, name) for output in select.expressions)


def _reads(query: Query, expression: exp.Expr, side: Side, name: str) -> bool:
    columns = (node for node in query.nodes(expression) if isinstance(node, exp.Column) and node.name == name)
    return any(query.source_of(column) is side.route[-1] for column in columns)


def _suspicion(query: Query, match: Match, keyed: Side, other: Side, rest: dict[str, str]) -> Suspicion:
    draft = Draft(query)
    pairs = [
        draft.carry_column(keyed.route, name).eq(draft.carry_column(other.route, twin)) for name, twin in rest.items()
    ]
    draft.replace(match.condition, "$it AND $rest", rest=exp.and_(*pairs))
    missing, matched = listed(rest), listed(sorted(keyed.matched))
    return Suspicion(
        kind=KIND,
        target=match.left.column.target,
        problem=f"A row of {keyed.name} is identified by {matched} with {missing}, but the join to {other.name} "
        f"leaves out {missing}.",
        rewrites=[Rewrite("whole_key", f"Joined on {missing} too", draft, is_repair=True)],
        assumption=f"A row of {other.name} matches every row of {keyed.name} that has its {matched}.",
        question=f"Should the join match {missing} too?",
        fix=f"Add {missing} to the join's condition.",
        at=match.condition,
    )
