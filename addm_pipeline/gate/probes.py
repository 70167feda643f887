"""Running other readings of a query, within the time allowed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlglot import exp

from addm_pipeline.catalog.profiles import LARGE_ROWS
from addm_pipeline.common.errors import LimitError
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.engines.protocol import Session
from addm_pipeline.engines.result import Result
from addm_pipeline.gate.comparison import Change, compare
from addm_pipeline.gate.findings import ROWS_KEPT, Alternative, ReadingId
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import branches, build, function_name
from addm_pipeline.sql.top_n import break_ties
from addm_pipeline.sql.trails import Source

VOLATILE: dict[type[exp.Expr], str | None] = {
    exp.Rand: "0.5::DOUBLE",
    exp.Uuid: "NULL::UUID",
    exp.CurrentTimestamp: "current_date::TIMESTAMPTZ",
    exp.TableSample: None,
}


@dataclass(frozen=True)
class SomeRows:
    """The rows of a table that meet a condition, at these places in the query."""

    scans: list[Source]
    condition: str  # over the table's unqualified columns


@dataclass(frozen=True)
class Rewrite:
    """Another reading of the query, before it is run."""

    id: str  # unique within the finding, and kept when the label is reworded
    label: str
    draft: Draft
    rule: Rule | None = None  # makes this reading permanent
    is_repair: bool = False
    compares_order: bool = False  # the same rows in another order count as a change
    changes_only: SomeRows | None = None  # if the query reads none of these, the answer cannot move
    quicker: Draft | None = None  # gives the same rows and is run instead, though it is not as plain to read
    adds: Draft | None = None  # gives only the rows that the reading adds to the result, and is run instead


@dataclass
class Probes:
    """What a suspicion is confirmed with: the query's result, and the means to try the query another way."""

    query: Query
    result: Result
    render: Callable[[exp.Expr, Sequence[str]], str]  # to SQL with the rules written in, and these column names
    session: Session
    seconds_left: float
    material_change: float
    statements_left: int
    _results: dict[str, Result] = field(default_factory=dict)

    def alternative(self, rewrite: Rewrite) -> Alternative:
        """Run a rewrite, and measure how far it moves the answer."""
        sql = self.render(rewrite.draft.finished(), _names_of(rewrite.draft, self.result.columns))
        result = self._result_of(rewrite, sql)
        before, after = self.result, result
        if self.query.tree.find(*VOLATILE):
            before, after = self._steady_result(self.query.tree), self._steady_result(rewrite.draft.finished())
        change = compare(before, after, self.query.figures, in_order=rewrite.compares_order)
        if change.swaps_rows and self._differs_only_in_ties(rewrite.draft):
            change = Change(0.0)
        is_same_shape = len(result.columns) == len(self.result.columns)
        return Alternative(
            id=ReadingId(rewrite.id),
            label=rewrite.label,
            sql=sql,
            columns=result.columns,
            rows=result.rows[:ROWS_KEPT],
            relative_change=change.size if is_same_shape else None,
            effect=change.phrase,
            numbers=change.numbers,
            rule=rewrite.rule,
            is_repair=rewrite.is_repair,
        )

    def moves(self, draft: Draft) -> bool:
        return self.alternative(Rewrite("", "", draft)).relative_change != 0

    def rows(self, select: exp.Expr) -> list[list[Any]]:
        """The rows of any query over the source tables, under the project's rules."""
        return self._run(self.render(select.copy(), ())).rows

    def measure(self, draft: Draft, select: exp.Select, *aggregates: exp.Expr) -> list[Any] | None:
        """Aggregates over all the rows that a SELECT reads. None when it cannot run apart from its outer query."""
        try:
            return self.rows(draft.standalone(select, *aggregates))[0]
        except QueryError:
            return None

    def _result_of(self, rewrite: Rewrite, sql: str) -> Result:
        if rewrite.changes_only and self._reads_none_of(rewrite.changes_only):
            return self.result
        if rewrite.adds and not self.result.truncated:
            added = self._run(self.render(rewrite.adds.finished(), self.result.columns))
            row_count = self.result.row_count + added.row_count
            return replace(self.result, rows=[*self.result.rows, *added.rows], row_count=row_count)
        if rewrite.quicker:
            sql = self.render(rewrite.quicker.finished(), self.result.columns)
        return self._run(sql)

    def _reads_none_of(self, rows: SomeRows) -> bool:
        """Over large tables, joining a few rows to find the first match costs a fraction of the whole query."""
        scan = rows.scans[0]
        joins = scan.select.args.get("joins") or []
        is_large = scan.table and scan.table.source.row_count >= LARGE_ROWS
        are_inner = all(not join.side and not join.method and join.kind in ("", "INNER", "CROSS") for join in joins)
        if len(set(rows.scans)) > 1 or not (is_large and joins and are_inner):
            return False
        draft = Draft(self.query).correct([scan], f"SELECT * FROM $rows WHERE {rows.condition}")
        try:
            return not self.rows(draft.standalone(scan.select, exp.Literal.number(1)).limit(1))
        except QueryError:  # it refers to an outer query
            return False

    def _run(self, sql: str) -> Result:
        if sql not in self._results:
            if self.seconds_left <= 0 or self.statements_left <= 0:
                raise LimitError("The time or the statements for probes are used up.")
            self.statements_left -= 1
            started = time.monotonic()
            try:
                self._results[sql] = self.session.run(sql, seconds=self.seconds_left)
            finally:
                self.seconds_left -= time.monotonic() - started
        return self._results[sql]

    def _differs_only_in_ties(self, draft: Draft) -> bool:
        """Where a top-N cuts through a tie, the engine may pick other rows for any rewrite, even an idle one."""
        trees = self.query.tree.copy(), draft.finished()
        if not all(break_ties(tree) for tree in trees):
            return False
        try:
            before, after = map(self._steady_result, trees)
        except QueryError:  # an output that cannot be sorted
            return False
        return not compare(before, after, self.query.figures).size

    def _steady_result(self, tree: exp.Expr) -> Result:
        """With chance and the clock held still, since two runs of such a query differ anyway."""
        steady = tree.copy()
        for node in list(steady.find_all(*VOLATILE)):
            constant = VOLATILE[type(node)]
            node.replace(build(constant) if constant else None)
        return self._run(self.render(steady, self.result.columns))


def _names_of(draft: Draft, names: list[str]) -> list[str]:
    """The result's column names. One that the engine made up, such as `avg(price)`, follows a change of function."""
    before, after = branches(draft.query.tree), branches(draft.tree)
    if not before or not after or not len(before[0].expressions) == len(after[0].expressions) == len(names):
        return names
    renamed = []
    for name, old, new in zip(names, before[0].expressions, after[0].expressions, strict=True):
        was, now = function_name(old.unalias()), function_name(new.unalias())
        is_swapped = isinstance(new.unalias(), exp.AggFunc) and name.startswith(f"{was}(")
        renamed.append(now + name.removeprefix(was) if is_swapped else name)
    return renamed
