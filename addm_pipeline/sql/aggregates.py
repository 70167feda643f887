"""Calls such as sum(x), over groups or over a window, and writing others over the same rows."""

from dataclasses import dataclass, field

from sqlglot import exp

from addm_pipeline.sql.syntax import build, function_name, group_keys, with_modifiers
from addm_pipeline.sql.trails import Trail

# What each aggregate does with its argument.
FAMILIES = {
    "sum": "sum",
    "avg": "average",
    "count": "count",
    "count_if": "count",
    **dict.fromkeys(("min", "max", "arg_min", "arg_max"), "extreme"),
    **dict.fromkeys(("median", "mode", "quantile", "quantile_cont", "quantile_disc", "approx_quantile"), "middle"),
    **dict.fromkeys(("stddev", "stddev_pop", "stddev_samp", "variance", "var_pop", "mad", "geomean"), "spread"),
}
DUCKDB_NAMES = {"variance_pop": "var_pop", "percentile_cont": "quantile_cont", "percentile_disc": "quantile_disc"}


@dataclass(eq=False)
class Aggregate:
    call: exp.Expr
    whole: exp.Expr  # what gives the figure: the call with its FILTER and OVER, or a function of the list it makes
    select: exp.Select
    function: str
    argument: exp.Expr | None  # None for count(*)
    is_distinct: bool = False
    parameter: exp.Expr | None = None  # which quantile
    row: exp.Expr | None = None  # when set, each of its values counts once, however often a join repeats it
    trails: list[Trail] = field(default_factory=list)  # of the argument

    @classmethod
    def of(cls, call: exp.Expr, select: exp.Select) -> "Aggregate | None":
        """None for a node that is no aggregate."""
        whole, function = with_modifiers(call), function_name(call)
        if isinstance(call, exp.ArrayAgg):
            whole, function = _reducing(whole)
        function = DUCKDB_NAMES.get(function, function)
        if function not in FAMILIES or isinstance(call.parent, exp.WithinGroup):
            return None
        argument = next(call.iter_expressions(), None)
        if isinstance(call, exp.ArgMax | exp.ArgMin):
            argument = call.expression
        argument = argument.this if isinstance(argument, exp.Order) else argument
        found = cls(call, whole, select, function, None if isinstance(argument, exp.Star) else argument)
        if "quantile" in function:
            found.parameter = call.args.get("quantile") or call.expression or whole.expressions[-1]
        if isinstance(argument, exp.Distinct):
            found.argument, found.is_distinct = argument.expressions[0], True
        if found.argument and _is_row_and_value(found.argument):
            found.row, found.argument = (member.expression for member in found.argument.expressions)
            found.is_distinct = False
        return found

    @property
    def family(self) -> str:
        return FAMILIES[self.function]

    @property
    def window(self) -> exp.Window | None:
        modified = with_modifiers(self.call)
        return modified if isinstance(modified, exp.Window) else None

    @property
    def partition(self) -> list[exp.Expr]:
        """What is the same for all the rows that one call takes."""
        return list(self.window.args.get("partition_by") or []) if self.window else group_keys(self.select)

    @property
    def counts_repeats(self) -> bool:
        """A repeated record changes it."""
        return self.family != "extreme" and not self.is_distinct

    @property
    def values(self) -> list[Trail]:
        """The columns whose values it combines."""
        return [] if self.family == "count" else [trail for trail in self.trails if trail.carries_value]

    def like(self, template: str, **parts: exp.Expr) -> exp.Expr:
        """Another aggregate over the same rows: with the same FILTER and OVER, and each row once if so here."""
        call = build(template, **parts)
        other = Aggregate.of(call, self.select)
        return self.once_each(self.row, other) if self.row and other and other.counts_repeats else self._modified(call)

    def instead(self, function: str) -> exp.Expr:
        """Another function of the same argument."""
        return self.like(f"{function}({'DISTINCT ' * self.is_distinct}$value)", value=self.argument or exp.Star())

    def once_each(self, row: exp.Expr, what: "Aggregate") -> exp.Expr:
        """`what` over these rows, each value of `row` once. It stays in place, so it serves any grouping or window."""
        value = what.argument or exp.true()
        if what.family == "count":
            counts = "$value" if what.function == "count_if" else "$value IS NOT NULL"
            counted = f"CASE WHEN {counts} THEN $row END" if what.argument not in (None, row) else "$row"
            return self._modified(build(f"count(DISTINCT {counted})", row=row, value=value))
        pairs = self._modified(build("list(DISTINCT {'row': $row, 'value': $value})", row=row, value=value))
        once = build(
            f"list_aggregate(list_transform($pairs, lambda pair: pair['value']), '{what.function}')", pairs=pairs
        )
        if what.parameter:
            once.append("expressions", what.parameter.copy())
        return once

    def _modified(self, call: exp.Expr) -> exp.Expr:
        node, outermost = self.call, with_modifiers(self.call)
        while node is not outermost and node.parent:
            node = node.parent
            modifier = node.copy()
            modifier.set("this", call)
            call = modifier
        return call


def _is_row_and_value(argument: exp.Expr) -> bool:
    """It is the pair that `once_each` writes."""
    return isinstance(argument, exp.Struct) and [member.name for member in argument.expressions] == ["row", "value"]


def _reducing(values: exp.Expr) -> tuple[exp.Expr, str]:
    """The call that reduces a list to one figure, as list_sum and list_aggregate do, and its function."""
    outer = values.parent
    while outer and isinstance(outer, exp.Func):
        name = function_name(outer).removeprefix("list_").removeprefix("array_")
        if name in ("aggregate", "aggr"):
            return outer, outer.expressions[1].name.lower()
        if name in FAMILIES and name != function_name(outer):
            return outer, name
        outer = outer.parent
    return values, ""
