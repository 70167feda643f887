"""The query leaves out cells that could not be read as the column's type.

Before: SELECT sum(potassium) FROM samples  -- where some cells said "see note"
After:  SELECT sum(coalesce(potassium, 4.1)) FROM samples  -- with the median, as an estimate
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.sources import LoadGuess
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, listed, one_line, percent
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import UNDECLARED, aggregated_without, disclosed
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.values import tests_for_null
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, is_grouped
from addm_pipeline.sql.trails import Trail

KIND = Kind(
    "unparsed",
    dimension="structural.types",
    nature="convention",
    finds="A figure or a filter on a column in which some cells could not be read, at load or by the query's own "
    "`TRY_CAST`. The score grows with their share. Also numbers whose decimal mark was a guess.",
    offers="The result with the median in their place, as an estimate.",
    spares="A query that touches none of those cells.",
)

FLAG = "_unread"
MOST_EXAMPLES = 2


@dataclass(kw_only=True)
class UnreadCells(Suspicion):
    trails: list[Trail]

    def confirm(self, probes: Probes) -> Finding | None:
        column = self.trails[0].column
        unread, examples, rows = _count(probes, column, self.trails[0])
        if not unread:
            return None
        if _aggregated(self.trails):
            self.combines = aggregated_without("structural.types", unread / rows)
        message = f"The query leaves out {counted(unread, 'cell')} of {column} that could not be read"
        if examples:
            message += f", such as {listed(repr(one_line(text, 30)) for text in examples[:MOST_EXAMPLES])}"
        alternatives = [probes.alternative(rewrite) for rewrite in self.rewrites]
        effects = [f" {other.label}: {other.effect}." for other in alternatives if other.relative_change]
        return self.finding(disclosed(KIND.dimension, unread / rows), "".join([message, ".", *effects]), alternatives)


class GuessedDecimalMark(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """The other reading changes each of those values, so nothing need be run."""
        return self.finding(UNDECLARED)


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        trails = [use.trail for use in query.uses_of(column) if not use.is_display]
        for guess in column.source.guesses:
            if guess.bears_on == "decimal_mark":
                yield _guessed_decimal_mark(column, guess)
        if column.source.unparsed and not tests_for_null(query, column):
            yield from _left_out(query, column, trails)
        elif column.source.type == "VARCHAR":
            yield from _left_out(query, column, [trail for trail in trails if _try_cast(trail)])


def _try_cast(trail: Trail) -> exp.Expr | None:
    """The TRY_CAST that turns a text column's bad cells into NULL, unless the query then deals with those."""
    cast = next((step for step in trail.steps if isinstance(step, exp.TryCast)), None)
    is_own = cast is not None and cast.parent_select is trail.scan.select
    return cast if is_own and not trail.passes(exp.Coalesce, exp.Is) else None


def _aggregated(trails: list[Trail]) -> list[Trail]:
    return [trail for trail in trails if trail.carries_value and trail.passes(exp.AggFunc)]


def _left_out(query: Query, column: Column, trails: list[Trail]) -> Iterator[Suspicion]:
    if not trails:
        return
    rewrites = []
    if column.is_numeric and (aggregated := _aggregated(trails)):
        typical = f"(SELECT median({column.sql}) FROM {column.table.source.sql_name})"
        value = f"coalesce({column.sql}, CASE WHEN {FLAG} THEN {typical} END)"
        filled = f"SELECT * EXCLUDE ({FLAG}) REPLACE ({value} AS {column.sql}) FROM ({_flagged(column)})"
        draft = Draft(query).correct((trail.scan for trail in aggregated), filled)
        rewrites.append(Rewrite("median", "With the median in their place", draft))
    yield UnreadCells(
        kind=KIND,
        target=column.target,
        problem=f"The query leaves out the cells of {column} that could not be read.",
        trails=trails,
        rewrites=rewrites,
        assumption=f"The cells of {column} that could not be read are left out.",
        question=f"Can the cells of {column} that could not be read be left out?",
        fix="Mend them at the source." + (" meta.unparsed_cells lists them." if column.source.unparsed else ""),
    )


def _flagged(column: Column) -> str:
    """The table, with a flag on the rows whose cell the loader could not read."""
    which = f"table_name = {literal(column.table.name)} AND column_name = {literal(column.name)}"
    listed_rows = f"SELECT row_number FROM meta.unparsed_cells WHERE {which}"
    # Rules that drop rows shift the positions; a NULL is then the nearest sign there is.
    is_unread = f"{column.sql} IS NULL" if column.table.rules else f"row_number() OVER () IN ({listed_rows})"
    return f"SELECT *, {is_unread} AS {FLAG} FROM $rows"


def _count(probes: Probes, column: Column, trail: Trail) -> tuple[int, list[str], int]:
    """The unread cells among the rows that the query touches, some of them, and the number of those rows."""
    draft, source = Draft(probes.query), column.source
    is_filtered = any(use.clause in ("where", "joins") for use in probes.query.uses_of(column))
    if source.unparsed:
        whole = source.unparsed, source.unparsed_examples, column.table.source.row_count
        if is_filtered:  # the filter itself hides them
            return whole
        draft.correct([trail.scan], _flagged(column))
        measured = _measure(probes, draft, trail, trail.scan.column(FLAG), exp.null())
        return (min(measured[0], source.unparsed), source.unparsed_examples, measured[2]) if measured else whole
    cast = _try_cast(trail)
    assert cast
    if is_filtered and any(_try_cast(use.trail) for use in probes.query.uses_of(column) if use.clause == "where"):
        draft.select(trail.scan.select).set("where", None)
    is_unread = build("$cast IS NULL AND $text IS NOT NULL", cast=cast, text=cast.this)
    return _measure(probes, draft, trail, is_unread, trail.node) or (0, [], 0)


def _measure(
    probes: Probes, draft: Draft, trail: Trail, is_unread: exp.Expr, text: exp.Expr
) -> tuple[int, list[str], int] | None:
    """Counts at the last SELECT that still has the table's rows one by one, after every filter on the way."""
    grouped = [depth for depth, source in enumerate(trail.route) if is_grouped(source.select)]
    route = trail.route[max(grouped, default=0) :] if trail.starts_at(trail.route[0].select) else trail.route[-1:]
    parts = {"unread": draft.carry(route, is_unread), "text": draft.carry(route, text)}
    outputs = ("count(*) FILTER ($unread)", f"min($text, {MOST_EXAMPLES}) FILTER ($unread)", "count(*)")
    row = probes.measure(draft, route[0].select, *(build(output, **parts) for output in outputs))
    return (row[0], list(dict.fromkeys(row[1] or [])), row[2]) if row else None


def _guessed_decimal_mark(column: Column, guess: LoadGuess) -> Suspicion:
    reading = f"'{column.source.decimal_mark}' in {column} was read as the decimal mark"
    total = column.table.source.row_count
    rows = guess.rows or total
    share = f"{rows:,} of {total:,} rows ({percent(rows / total)})"
    return GuessedDecimalMark(
        kind=KIND,
        target=column.target,
        problem=f"{reading}, though nothing in the file shows it. "
        f"The other reading is a thousand times off in {share}.",
        assumption=f"{reading}.",
        question=f"Is '{column.source.decimal_mark}' the decimal mark of {column}?",
        fix=f"Set decimal_mark for {column.table.source.path} in addm.yaml.",
    )
