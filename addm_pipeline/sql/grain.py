"""Whose rows a SELECT's joins can repeat, as far as keys can tell without reading any data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from sqlglot import exp

from addm_pipeline.common.errors import LimitError
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, fold, group_keys, is_grouped, row_conditions
from addm_pipeline.sql.trails import Route, Source, only_steers

MOST_PARTS = 128  # steps that each join the last one to itself double the number of joined tables

Cell = tuple[Route, str]  # a column of one of the joined relations


@dataclass(frozen=True)
class Equality:
    cell: Cell
    depends_on: frozenset[Cell]  # the cell equals an expression of these


class Grain:
    """A SELECT's rows as a join of `parts`: source tables and grouped subqueries. Other subqueries are seen through."""

    def __init__(self, query: Query, select: exp.Select, branch: exp.Select | None = None) -> None:
        """With `branch`, only the rows that come from that branch of a union."""
        self._query, self._branch = query, branch
        self.parts: list[Route] = []
        self._equalities: list[Equality] = []
        self._known_cells: dict[tuple[int, Route, bool], tuple[exp.Expr, frozenset[Cell]]] = {}
        self._add(select, ())

    def owners(self, expression: exp.Expr | None) -> list[Route]:
        """The parts whose values flow into an expression. A lateral subquery's rows belong to the rows it refers to."""
        found = {part for part, _ in self._cells(expression, (), values_only=True)} if expression else set()
        for *above, lateral in list(found):
            referred = {self._query.source_of(node) for node in lateral.node.find_all(exp.Column)}
            found |= {part for part in self.parts if list(part[: len(above)]) == above and part[len(above)] in referred}
        return [part for part in self.parts if part in found]

    def undetermined(self, parts: Iterable[Route], fixed: Iterable[exp.Expr] = ()) -> list[Route]:
        """The parts that can have several rows for one row of each of `parts` and one value of each of `fixed`."""
        whole = set(parts)
        known = {cell for expression in fixed if (cell := self._cell(expression, ()))}

        def is_known(cell: Cell) -> bool:
            return cell in known or cell[0] in whole

        while True:
            size = len(whole) + len(known)
            known |= {equality.cell for equality in self._equalities if all(map(is_known, equality.depends_on))}
            whole |= {
                part for part in self.parts if any(all((part, name) in known for name in key) for key in keys(part[-1]))
            }
            if size == len(whole) + len(known):
                return [part for part in self.parts if part not in whole]

    def are_matched(self, first: Route, second: Route) -> bool:
        """A chain of equalities leads from one part to the other."""
        reached = {first}
        for _ in self.parts:
            for equality in self._equalities:
                if any(part in reached for part, _ in equality.depends_on):
                    reached.add(equality.cell[0])
        return second in reached

    def _add(self, select: exp.Select, above: Route) -> None:
        for source in self._query.sources(select):
            join = source.node.parent
            if isinstance(join, exp.Join) and (join.kind in ("SEMI", "ANTI") or join.method in ("ASOF", "POSITIONAL")):
                continue
            if source not in above and (inside := self._inside(source)):
                self._add(inside, (*above, source))
            else:
                self.parts.append((*above, source))
            if len(self.parts) > MOST_PARTS:
                raise LimitError(f"The query joins more than {MOST_PARTS} tables.")
        for condition in row_conditions(select):
            if isinstance(condition, exp.EQ | exp.NullSafeEQ):
                sides = (condition.this, condition.expression)
                for side, other in (sides, sides[::-1]):
                    if cell := self._cell(side, above):
                        self._equalities.append(Equality(cell, self._cells(other, above)))

    def _cells(self, node: exp.Expr, above: Route, values_only: bool = False) -> frozenset[Cell]:
        """The cells that an expression reads. They are kept, as each CTE of a chain may use the last one twice."""
        key = (id(node), above, values_only)
        if key not in self._known_cells:
            self._known_cells[key] = (node, frozenset(self._find_cells(node, above, values_only)))
        return self._known_cells[key][1]

    def _find_cells(self, node: exp.Expr, above: Route, values_only: bool) -> Iterator[Cell]:
        if not isinstance(node, exp.Column):
            for child in () if isinstance(node, exp.Query) else node.iter_expressions():
                if not (values_only and only_steers(child, node)):
                    yield from self._cells(child, above, values_only)
        elif (source := self._own_source(node)) and self._inside(source) and source not in above:
            for definition in self._definitions(source, node.name):
                yield from self._cells(definition, (*above, source), values_only)
        elif source:
            yield (*above, source), node.name

    def _cell(self, expression: exp.Expr, above: Route) -> Cell | None:
        """The cell that an expression is, when it is nothing more."""
        expression = expression.unnest()
        if not isinstance(expression, exp.Column) or not (source := self._own_source(expression)):
            return None
        if source in above or not self._inside(source):
            return (*above, source), expression.name
        definitions = self._definitions(source, expression.name)
        return self._cell(definitions[0], (*above, source)) if definitions else None

    def _inside(self, source: Source) -> exp.Select | None:
        """The SELECT whose rows a subquery passes on as they are."""
        selects = branches(source.query)
        if len(selects) > 1:
            selects = [select for select in selects if select is self._branch]
        if not selects or is_grouped(selects[0]) or selects[0].args.get("distinct"):
            return None
        return selects[0]

    def _definitions(self, source: Source, name: str) -> list[exp.Expr]:
        inside = self._inside(source)
        return [definition for definition in source.definitions(name) if definition.parent_select is inside]

    def _own_source(self, reference: exp.Column) -> Source | None:
        source = self._query.source_of(reference)
        return source if source and source.select is reference.parent_select else None


def grains(query: Query, select: exp.Select) -> list[Grain]:
    """The grain of a SELECT's rows, and of those that come from each branch of a UNION ALL beneath it."""
    joined = {
        id(inner.select): inner.select
        for route in query.routes(select)
        for outer, inner in pairwise(route)
        if isinstance(outer.query, exp.Union) and not outer.query.args.get("distinct")
    }
    return [Grain(query, select, branch) for branch in (None, *joined.values())]


def keys(source: Source) -> list[list[str]]:
    """The sets of columns that are known to tell a source's rows apart. An empty set means a single row."""
    if source.table:
        return [[fold(name) for name in key] for key in source.table.keys.keys]
    if len(selects := branches(source.query)) != 1:
        return []
    select = selects[0]
    names = {output.unalias(): output.alias_or_name for output in select.expressions}
    if not is_grouped(select):
        return [list(names.values())] if select.args.get("distinct") else []
    grouping, group = group_keys(select), select.args.get("group")
    is_plain = not group or len(grouping) == len(group.expressions)
    return [[names[key] for key in grouping]] if is_plain and all(key in names for key in grouping) else []
