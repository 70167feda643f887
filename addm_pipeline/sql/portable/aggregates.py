"""Passes about aggregates that only DuckDB has."""

from collections.abc import Sequence
from itertools import combinations, product

from sqlglot import exp

from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.operations import window
from addm_pipeline.sql.portable.row_values import add_row_values, new_row_value
from addm_pipeline.sql.portable.target import Target, UnportableError
from addm_pipeline.sql.syntax import build, is_grouped, put, with_modifiers

HAS_PERCENTILES = ("postgres", "snowflake", "redshift", "oracle", "databricks")  # as aggregates
MOST_GROUPING_SETS = 16


def take_first_of_each_row(tree: exp.Expr, target: Target) -> None:
    """The portable form of `Aggregate.once_each`: number the repeats of each row in each group, and take the first.

    Before: list_aggregate(list_transform(list(DISTINCT {'row': o.id, 'value': o.total}), ...), 'sum')
    After:  sum(total) FILTER (WHERE repeat_1 = 1) ... FROM (SELECT row_number() OVER (PARTITION BY o.id, ...) ...)
    """
    for select in reversed(list(tree.find_all(exp.Select))):
        numbers: dict[str, exp.Expr] = {}
        for aggregate in _aggregates(select, exp.ArrayAgg):
            if aggregate.row:
                put(aggregate.whole, _once_each(aggregate, numbers))
        if numbers:
            add_row_values(select, numbers)


def interpolate_quantiles(tree: exp.Expr, target: Target) -> None:
    """An exact median or quantile from row numbers: the two rows around its place, each weighted by its nearness.

    Before: median(total)
    After:  sum(total * CASE WHEN abs(place_1 - 0.5 * last_1) < 1 THEN 1 - abs(place_1 - 0.5 * last_1) END)
    """
    for select in reversed(list(tree.find_all(exp.Select))):
        ranks: dict[str, exp.Expr] = {}
        for aggregate in _aggregates(select, exp.Median, exp.PercentileCont):
            if target.dialect not in HAS_PERCENTILES or (aggregate.window and target.dialect == "postgres"):
                put(aggregate.whole, _interpolated(aggregate, ranks))
        if ranks:
            add_row_values(select, ranks)


def filter_windows_by_case(tree: exp.Expr, target: Target) -> None:
    """Before: sum(total) FILTER (WHERE is_paid) OVER ()
    After:  sum(CASE WHEN is_paid THEN total END) OVER ()
    """
    for filtered in list(tree.find_all(exp.Filter)):
        call = filtered.this
        if isinstance(filtered.parent, exp.Window) and filtered.arg_key == "this":
            argument = next(call.iter_expressions())
            argument = argument.expressions[0] if isinstance(argument, exp.Distinct) else argument
            value = exp.Literal.number(1) if isinstance(argument, exp.Star) else argument
            argument.replace(build("CASE WHEN $test THEN $value END", test=filtered.expression.this, value=value))
            filtered.replace(call)


def count_rows_as_text(tree: exp.Expr, target: Target) -> None:
    """For an engine with no row values. Each part is led by its length, so that no two rows read the same.

    Before: count(DISTINCT (a, b))
    After:  count(DISTINCT coalesce(length(a::TEXT) || ':' || a::TEXT, '-') || coalesce(length(b::TEXT) || ...))
    """
    part = "coalesce(CAST(length(CAST($value AS TEXT)) AS TEXT) || ':' || CAST($value AS TEXT), '-')"
    for row in reversed(list(tree.find_all(exp.Tuple))):
        if isinstance(row.find_ancestor(exp.Count, exp.Predicate, exp.Select), exp.Count):
            text, *others = (build(part, value=value) for value in row.expressions)
            for other in others:
                text = exp.DPipe(this=text, expression=other)
            row.replace(text)


def list_least_values(tree: exp.Expr, target: Target) -> None:
    """`min(x, 3)` is a list of the three least values. Trino has it too, and sqlglot would not write it."""
    for call in list(tree.find_all(exp.Min)):
        if not call.expressions:
            continue
        if target.dialect != "postgres":
            call.replace(exp.Anonymous(this="min", expressions=[call.this, *call.expressions]))
            continue
        whole = with_modifiers(call)
        is_taken = exp.and_(_filter_of(call), build("$value IS NOT NULL", value=call.this))
        template = "(array_agg($value ORDER BY $value) FILTER (WHERE $is_taken))[1:$count]"
        whole.replace(build(template, value=call.this, is_taken=is_taken, count=call.expressions[0]))


def pick_from_ordered_array(tree: exp.Expr, target: Target) -> None:
    """Before: arg_max(status, changed_at)
    After:  (array_agg(status ORDER BY changed_at DESC) FILTER (WHERE status IS NOT NULL AND ...))[1]
    """
    for call in reversed(list(tree.find_all(exp.ArgMax, exp.ArgMin))):
        whole, parts = with_modifiers(call), {"value": call.this, "by": call.expression}
        if isinstance(whole, exp.Window):
            raise UnportableError("PostgreSQL cannot pick a row by another column's extreme inside a window.")
        is_taken = exp.and_(_filter_of(call), build("$value IS NOT NULL AND $by IS NOT NULL", **parts))
        order = "DESC" if isinstance(call, exp.ArgMax) else "ASC"
        template = f"(array_agg($value ORDER BY $by {order}) FILTER (WHERE $is_taken))[1]"
        whole.replace(build(template, is_taken=is_taken, **parts))


def _aggregates(select: exp.Select, *kinds: type[exp.Func]) -> list[Aggregate]:
    calls = [call for call in select.find_all(*kinds) if call.parent_select is select]
    return [aggregate for call in calls if (aggregate := Aggregate.of(call, select))]


def _once_each(aggregate: Aggregate, numbers: dict[str, exp.Expr]) -> exp.Expr:
    assert aggregate.row and aggregate.argument
    value, condition = aggregate.argument, _filter_of(aggregate.call)
    row = aggregate.row.expressions if isinstance(aggregate.row, exp.Tuple) else [aggregate.row]
    parameters = [aggregate.parameter] if aggregate.parameter else []
    call = build(
        f"{aggregate.function}($value{', $which' * len(parameters)})", value=value, which=(parameters or row)[0]
    )
    # In a running total, a row counts from its first appearance.
    order = aggregate.window.args.get("order") if aggregate.window else None
    by_keys = []
    for keys in _partitions(aggregate):
        parts = [*keys, *row, value, *filter(None, [condition])]
        number = window(exp.RowNumber(), _without_constants(parts), order and order.copy())
        is_first = new_row_value(aggregate.select, "repeat", numbers, number).eq(1)
        filtered = exp.Filter(this=call.copy(), expression=exp.Where(this=exp.and_(condition, is_first)))
        by_keys.append((keys, _over_same_window(filtered, aggregate)))
    return _by_grouping_set(by_keys)


def _interpolated(aggregate: Aggregate, ranks: dict[str, exp.Expr]) -> exp.Expr:
    assert aggregate.argument
    if aggregate.is_distinct or (aggregate.window and aggregate.window.args.get("order")):
        raise UnportableError("This engine has no exact median of distinct values, or over a moving window.")
    value = build("CAST($value AS DOUBLE)", value=aggregate.argument)
    if condition := _filter_of(aggregate.call):
        value = build("CASE WHEN $condition THEN $value END", condition=condition, value=value)
    by_keys = []
    for keys in _partitions(aggregate):
        order = exp.Order(expressions=[exp.Ordered(this=value.copy(), nulls_first=False)])
        place = new_row_value(aggregate.select, "place", ranks, window(exp.RowNumber(), keys, order))
        size = new_row_value(aggregate.select, "size", ranks, window(exp.Count(this=value.copy()), keys))
        share = aggregate.parameter or exp.Literal.number(0.5)
        away = build("abs($place - 1 - $share * ($size - 1))", place=place, share=share, size=size)
        total = build("sum(CASE WHEN $away < 1 THEN $value * (1 - $away) END)", value=value, away=away)
        by_keys.append((keys, _over_same_window(total, aggregate)))
    return _by_grouping_set(by_keys)


def _filter_of(call: exp.Expr) -> exp.Expr | None:
    is_filtered = isinstance(call.parent, exp.Filter) and call.arg_key == "this"
    return call.parent.expression.this if call.parent and is_filtered else None


def _over_same_window(call: exp.Expr, aggregate: Aggregate) -> exp.Expr:
    if not aggregate.window:
        return call
    over = aggregate.window.copy()
    over.set("this", call)
    return over


def _without_constants(keys: Sequence[exp.Expr]) -> list[exp.Expr]:
    return [key for key in dict.fromkeys(keys) if key.find(exp.Column)]


def _partitions(aggregate: Aggregate) -> list[list[exp.Expr]]:
    """The keys of the groups that an aggregate takes: one list, or one for each grouping set."""
    select, over = aggregate.select, aggregate.window
    if over:
        frame = over.args.get("spec")
        is_sliding = frame and frame.text("start").upper() != "UNBOUNDED"
        if is_sliding or over.args.get("alias") or is_grouped(select):
            raise UnportableError("Rows cannot be numbered for a sliding or named window, or for one over groups.")
        return [aggregate.partition]
    group = select.args.get("group")
    choices = [_grouping_sets(key, select) for key in group.iter_expressions()] if group else []
    sets = [_without_constants([key for keys in chosen for key in keys]) for chosen in product(*choices)]
    if len(sets) > MOST_GROUPING_SETS:
        raise UnportableError(f"Rows are not numbered for more than {MOST_GROUPING_SETS} grouping sets.")
    return sets


def _grouping_sets(key: exp.Expr, select: exp.Select) -> list[list[exp.Expr]]:
    """The sets that one entry of GROUP BY stands for."""
    if isinstance(key, exp.GroupingSets):
        return [keys for member in key.expressions for keys in _grouping_sets(member, select)]
    if not isinstance(key, exp.Rollup | exp.Cube):
        return [_keys_in(key, select)]
    members = [_keys_in(member, select) for member in key.expressions]
    sizes = range(len(members), -1, -1)
    if isinstance(key, exp.Rollup):
        chosen = [tuple(members[:size]) for size in sizes]
    else:
        chosen = [some for size in sizes for some in combinations(members, size)]
    return [[inner for member in some for inner in member] for some in chosen]


def _keys_in(key: exp.Expr, select: exp.Select) -> list[exp.Expr]:
    if key.is_int:
        return [select.expressions[int(key.name) - 1].unalias()]
    return list(key.expressions) if isinstance(key, exp.Tuple) else [key.unnest()]


def _by_grouping_set(by_keys: list[tuple[list[exp.Expr], exp.Expr]]) -> exp.Expr:
    """Each grouping set's own figure, chosen by GROUPING()."""
    every_key = list(dict.fromkeys(key for keys, _ in by_keys for key in keys))
    if len(by_keys) == 1 or not every_key:
        return by_keys[0][1]
    case = exp.Case(this=exp.Grouping(expressions=[key.copy() for key in every_key]))
    for keys, figure in by_keys:
        bits = "".join("0" if key in keys else "1" for key in every_key)
        case.append("ifs", exp.If(this=exp.Literal.number(int(bits, 2)), true=figure))
    return case
