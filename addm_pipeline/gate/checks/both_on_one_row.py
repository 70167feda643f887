"""The query wants those that have both of two things, and tests for them on a single row.

Before: SELECT customer_id FROM orders WHERE channel = 'web' AND channel = 'shop'
After:  SELECT DISTINCT customer_id FROM orders WHERE channel = 'web'
        AND customer_id IN (SELECT customer_id FROM orders WHERE channel = 'shop')
"""

from collections.abc import Iterator
from itertools import combinations

from sqlglot import exp

from addm_pipeline.common.text import words
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import keys
from addm_pipeline.sql.matches import sources_in
from addm_pipeline.sql.outer_joins import counts_rows
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.repeats import only_choosing
from addm_pipeline.sql.syntax import build, conjuncts, is_grouped, number
from addm_pipeline.words.asking import position_of, says
from addm_pipeline.words.names import stems

KIND = Kind(
    "both_on_one_row",
    dimension="computational.filters",
    nature="error",
    finds="Two tests of one column that no row can pass (`x = 'a' AND x = 'b'`), and `IN` or `OR` where the question "
    'asks who has "both".',
    offers="Those that have a row of each kind, and the rows of either kind.",
    spares="`INTERSECT`, two joins to the same table, `HAVING count(DISTINCT ...)`, and a total over both kinds.",
    needs=("condition",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        tests = conjuncts(select.args.get("where"))
        for first, second in combinations([test for test in tests if _compares_with_constant(test)], 2):
            if _exclude_each_other(first, second):
                yield from _impossible(query, select, first, second)
        if says(query.question, "joins.both") and len(query.selects) == 1 and not select.args.get("having"):
            for test in tests:
                yield from _either_for_both(query, select, test)


def _compares_with_constant(test: exp.Expr) -> bool:
    is_comparison = isinstance(test, exp.EQ | exp.LT | exp.LTE | exp.GT | exp.GTE)
    return is_comparison and isinstance(test.expression, exp.Literal) and bool(test.this.find(exp.Column))


def _exclude_each_other(first: exp.Expr, second: exp.Expr) -> bool:
    if first.this != second.this:
        return False
    if isinstance(first, exp.EQ) and isinstance(second, exp.EQ):
        return bool(first.expression.name != second.expression.name)
    for below, above in ((first, second), (second, first)):
        high, low = number(below.expression), number(above.expression)
        if isinstance(below, exp.LT | exp.LTE) and isinstance(above, exp.GT | exp.GTE):
            return high is not None and low is not None and high < low
    return False


def _impossible(query: Query, select: exp.Select, first: exp.Expr, second: exp.Expr) -> Iterator[Suspicion]:
    either = Draft(query).replace(second, "TRUE").replace(first, "$it OR $second", second=second)
    holder = _holder(query, select, first)
    means_both = holder is not None and (
        says(query.question, "joins.both") or (not query.question and _counts_or_lists(query, select))
    )
    rewrites = [Rewrite("either", "The rows of either kind", either, is_repair=holder is None)]
    if holder:
        draft = _having_both(query, select, holder, [first, second], first, second)
        rewrites.insert(0, Rewrite("both", "Those with a row of each kind", draft, is_repair=means_both))
    problem = f"No row can have both {query.quote(first)} and {query.quote(second)}."
    yield from _suspicion(query, first, problem, rewrites)


def _either_for_both(query: Query, select: exp.Select, test: exp.Expr) -> Iterator[Suspicion]:
    options = [option.unnest() for option in test.flatten()] if isinstance(test, exp.Or) else []
    if isinstance(test, exp.In):
        options = [build("$x = $value", x=test.this, value=value) for value in test.expressions]
    if len(options) != 2 or not all(map(_compares_with_constant, options)) or not _exclude_each_other(*options):
        return
    asked = words(query.question or "")[position_of(query.question, "joins.both") :]
    if not any(stems(option.expression.name) <= stems(" ".join(asked)) for option in options):
        return  # "both" is said of something else
    holder = _holder(query, select, test)
    if holder and _counts_or_lists(query, select) and not says(query.question, "joins.either"):
        draft = _having_both(query, select, holder, [test], *options)
        rewrite = Rewrite("both", "Those with a row of each kind", draft, is_repair=True)
        problem = f"The question asks for both, but {query.quote(test)} is content with either."
        yield from _suspicion(query, test, problem, [rewrite])


def _holder(query: Query, select: exp.Select, test: exp.Expr) -> exp.Expr | None:
    """What identifies the thing that can have several of the tested rows."""
    choosing = only_choosing(query, select)
    if sources_in(query, test).issubset(choosing):
        for source in query.sources(select):
            if source not in choosing and (single := [key for key in keys(source) if len(key) == 1]):
                return source.column(single[0][0])
    shown = select.expressions[0].unalias()
    if isinstance(shown, exp.Count):
        shown = shown.this.expressions[0] if isinstance(shown.this, exp.Distinct) else shown.this
    trail = query.bare(shown) if len(select.expressions) == 1 else None
    if not trail or any(tested.column is trail.column for tested in query.trails(test)):
        return None
    is_identifying = trail.column.profile.distinct_count >= trail.column.table.profile.row_count
    is_of_tested_row = is_identifying and trail.route[0] in sources_in(query, test)
    return None if is_of_tested_row or trail.column.role not in ("key", "category", "text") else trail.steps[-1]


def _counts_or_lists(query: Query, select: exp.Select) -> bool:
    own = [aggregate for aggregate in query.aggregates if aggregate.select is select]
    return not own if select.args.get("group") else all(aggregate.family == "count" for aggregate in own)


def _having_both(
    query: Query, select: exp.Select, holder: exp.Expr, written: list[exp.Expr], first: exp.Expr, second: exp.Expr
) -> Draft:
    draft = Draft(query)
    rest = [test.copy() for test in conjuncts(select.args.get("where")) if not any(test is own for own in written)]
    others = draft.over_rows(select, holder)
    others.set("where", exp.Where(this=exp.and_(*rest, second.copy())))
    has_second = build("$holder IN ($others)", holder=holder, others=others)
    twin = draft.select(select)
    twin.set("where", exp.Where(this=exp.and_(*rest, first.copy(), has_second)))
    if not is_grouped(select):
        twin.set("distinct", twin.args.get("distinct") or exp.Distinct())
    for count in query.aggregates:
        if count.select is select and (counts_rows(count) or count.argument == holder):
            draft.replace(count.call, "count(DISTINCT $holder)", holder=holder)
    return draft


def _suspicion(query: Query, test: exp.Expr, problem: str, rewrites: list[Rewrite]) -> Iterator[Suspicion]:
    for trail in query.trails(test)[:1]:
        yield Suspicion(
            kind=KIND,
            target=trail.column.target,
            problem=problem,
            rewrites=rewrites,
            assumption=f"{trail.column} is tested on one row at a time.",
            question="Are those wanted that have a row of each kind, or the rows of either kind?",
            fix="Test for each kind with its own EXISTS, or use INTERSECT. For either kind, use IN.",
            at=test,
        )
