"""Translates one expression, from its leaves up. What matches no safe form is left to sqlglot, and noted as a doubt."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from sqlglot import exp

from addm_pipeline.common.errors import LimitError
from addm_pipeline.common.text import one_line
from addm_pipeline.sql.positions import LONGEST_QUOTE, line_of
from addm_pipeline.sql.syntax import NOTATION
from addm_pipeline.sql.translation.computed import Call
from addm_pipeline.sql.translation.filling import fit_holes, write
from addm_pipeline.sql.translation.forms import UNITS, forms_for, is_aggregate, word_of
from addm_pipeline.sql.translation.reading import as_sqlglot_reads
from addm_pipeline.sql.translation.scope import Columns, Scope
from addm_pipeline.sql.translation.typing_rules import HAS_ONE_INTEGER, converted, number_constant, unified
from addm_pipeline.sql.translation.values import BOOL, DOUBTED, DUCKDB_TYPES, INTEGERS, UNKNOWN, Type, Value

LONGEST_SQL = 1_000_000  # a translation can repeat an argument, so nested calls grow fast
DAY_UNITS, CLOCK_UNITS = ("year", "quarter", "month", "week", "day"), ("hour", "minute", "second")
# Where a name is both a column and an alias: the clauses that take the alias, and those of which that is not known.
TAKE_THE_ALIAS = {"bigquery": ("group", "having", "qualify", "order"), "trino": ("order",), "databricks": ("order",)}
MAY_TAKE_THE_ALIAS = dict.fromkeys(("snowflake", "databricks", "mysql"), ("having", "qualify", "order"))
OPERANDS = (exp.Column, exp.Func, exp.Binary, exp.Unary, exp.Predicate, exp.Query, exp.Window, exp.Filter)
NOT_OPERANDS = (exp.PropertyEQ, exp.Kwarg, exp.Array, exp.Struct, exp.Explode, exp.Unnest, exp.WeekStart)


@dataclass(frozen=True)
class Doubt:
    """A construct that may behave otherwise here than on its own engine."""

    construct: str
    line: int | None


class Expressions:
    """Those of one SELECT. It never changes the nodes that it is given."""

    def __init__(
        self, dialect: str, scope: Scope, doubts: list[Doubt], subquery: Callable[[exp.Expr], tuple[str, Columns]]
    ) -> None:
        self.dialect, self.scope, self._doubts, self._subquery = dialect, scope, doubts, subquery
        self._known: dict[int, tuple[exp.Expr, Value]] = {}  # with the node, so that its id is not used again

    def value(self, node: exp.Expr) -> Value:
        if id(node) not in self._known:
            value = self._translated(node) or self._left_to_sqlglot(node)
            if len(value.sql) > LONGEST_SQL:
                raise LimitError("An expression is nested too deeply to be translated. Split it with WITH.")
            self._known[id(node)] = (node, value)
        return self._known[id(node)][1]

    def condition(self, node: exp.Expr) -> Value:
        value = self.value(node)
        if truth := converted(value, ("bool", "null", "doubted"), self.dialect):
            return truth
        self.doubt(node)
        return value

    def doubt(self, node: exp.Expr, construct: str = "") -> None:
        construct = construct or node.sql(self.dialect, comments=False, normalize_functions=False)
        self._doubts.append(Doubt(one_line(construct, LONGEST_QUOTE), line_of(node)))

    def rebuilt(self, node: exp.Expr) -> exp.Expr:
        """The node as sqlglot would have read it, with its operands translated."""
        if isinstance(node, exp.Lambda):
            return node.transform(self._as_sqlglot_reads)
        return self._as_sqlglot_reads(type(node)(**{key: self._part(part, node) for key, part in node.args.items()}))

    def _as_sqlglot_reads(self, node: exp.Expr) -> exp.Expr:
        return as_sqlglot_reads(node, self.dialect) if isinstance(node, exp.Anonymous) else node

    def _part(self, part: Any, parent: exp.Expr) -> Any:
        if isinstance(part, list):
            return [self._part(item, parent) for item in part]
        if not isinstance(part, exp.Expr):
            return part
        is_modified = part.arg_key == "this" and isinstance(parent, exp.Window | exp.Filter | exp.WithinGroup)
        is_modified |= isinstance(parent, exp.IgnoreNulls | exp.RespectNulls | exp.Escape | exp.SafeFunc)
        is_modified |= part.arg_key == "ifs"
        is_name = isinstance(part, exp.Column) and not self.scope.type_of(part)  # such as a unit
        if is_modified or is_name or part.is_number or not isinstance(part, OPERANDS) or isinstance(part, NOT_OPERANDS):
            return self.rebuilt(part)
        value = self.value(part)
        operand = exp.Var(this=value.operand)
        operand.type = exp.DataType.build(DUCKDB_TYPES.get(value.kind, "UNKNOWN"), dialect=NOTATION)
        return operand

    def _left_to_sqlglot(self, node: exp.Expr) -> Value:
        sql = self.rebuilt(node).sql(NOTATION, comments=False)
        operands = [self._known[id(inner)][1] for inner in node.walk() if id(inner) in self._known]
        if not any(operand.kind == "doubted" for operand in operands):  # which has been said
            self.doubt(node)
        return Value(sql, DOUBTED, "other")

    def _translated(self, node: exp.Expr) -> Value | None:
        match node:
            case exp.Paren():
                return self.value(node.this)
            case exp.Column():
                return self._column(node)
            case exp.Literal() | exp.RawString() | exp.Null() | exp.Boolean():
                return self._constant(node)
            case exp.Neg() if node.is_int:
                return replace(self.value(node.this), sql=node.sql(), operator="other", constant=int(node.to_py()))
            case exp.Cast() if isinstance(node.this, exp.Null):
                return Value(node.sql(NOTATION), Type.of(node.to.sql(NOTATION)))
            case exp.Interval():
                return self._interval(node.this, word_of(node.unit) if node.unit else "")
            case exp.Cast() if node.this.is_string and node.to.is_type("interval"):
                return self._interval(node.this, "")
            case exp.And() | exp.Or():
                word = node.key.upper()
                return Value(f" {word} ".join(self.condition(part).operand for part in node.flatten(False)), BOOL, word)
            case exp.Case():
                return self._case(node)
            case exp.In() if node.args.get("query"):
                return self._in_subquery(node)
            case exp.Query():
                sql, columns = self._subquery(node)
                return Value(f"({sql})", columns[0][1] if len(columns) == 1 else UNKNOWN)
            case exp.Exists() | exp.Any() | exp.All() if isinstance(node.this, exp.Query):
                rows = self.value(node.this)
                return Value(f"{node.key.upper()} {rows.sql}", BOOL if isinstance(node, exp.Exists) else rows.type)
        return self._by_form(node)

    def _constant(self, node: exp.Expr) -> Value:
        if isinstance(node, exp.Null | exp.Boolean):
            return Value(node.sql(), BOOL if isinstance(node, exp.Boolean) else Type("null"))
        return number_constant(node.name, self.dialect) if node.is_number else Value.text(node.name)

    def _column(self, node: exp.Column) -> Value:
        type_ = self.scope.type_of(node)
        if not type_ and self.dialect == "sqlite" and not node.table and node.this.args.get("quoted"):
            return Value.text(node.name)  # SQLite takes an unknown name in double quotes for text
        alias = None if node.table else self.scope.aliases.get(node.name.lower())
        if alias and self.scope.holder(node) and not self._is_aggregated(node):
            if self.scope.clause in TAKE_THE_ALIAS.get(self.dialect, ()):
                return alias
            if self.scope.clause in MAY_TAKE_THE_ALIAS.get(self.dialect, ()):
                self.doubt(node, f"{node.name} as both a column and an alias")
        return Value(node.sql(NOTATION, comments=False), type_ or UNKNOWN)

    def _is_aggregated(self, node: exp.Expr) -> bool:
        while node.parent and not isinstance(node, exp.Select):
            node = node.parent
            if is_aggregate(node, self.dialect) and not isinstance(node.parent, exp.Window):
                return True
        return False

    def _interval(self, amount: exp.Expr, unit: str) -> Value | None:
        if amount.is_string:
            words = f"{amount.name} {unit}".lower().split()
            units = [UNITS.get(word, word) for word in words[1::2]]
            if len(words) % 2 or not all(re.fullmatch(r"[+-]?[0-9]+", number) for number in words[::2]):
                return None
            amounts = words[::2]
        elif self.value(amount).kind in INTEGERS:
            amounts, units = [self.value(amount).sql], [unit]
        else:
            return None
        if not units or not set(units) <= {*DAY_UNITS, *CLOCK_UNITS}:
            return None
        sql = " + ".join(f"INTERVAL ({number}) {name}" for number, name in zip(amounts, units, strict=True))
        return Value(sql, Type("days" if set(units) <= set(DAY_UNITS) else "clock"), "other")

    def _case(self, node: exp.Case) -> Value | None:
        branches, default = node.args["ifs"], node.args.get("default") or exp.null()
        results = unified(
            [*(self.value(branch.args["true"]) for branch in branches), self.value(default)], self.dialect
        )
        if node.this:
            compared = unified(
                [self.value(part) for part in (node.this, *(when.this for when in branches))], self.dialect
            )
            if not compared:
                return None
            subject, *tests = [value.operand for value in compared[0]]
        else:
            subject, tests = "", [self.condition(branch.this).sql for branch in branches]
        if not results:
            return None
        whens = " ".join(f"WHEN {test} THEN {result.sql}" for test, result in zip(tests, results[0], strict=False))
        return Value(f"CASE {subject} {whens} ELSE {results[0][-1].sql} END", results[1])

    def _in_subquery(self, node: exp.In) -> Value | None:
        sql, columns = self._subquery(node.args["query"])
        sought = [
            self.value(part) for part in (node.this.expressions if isinstance(node.this, exp.Tuple) else [node.this])
        ]
        for position, (value, (name, type_)) in enumerate(zip(sought, columns, strict=False)):
            column = Value(name, type_)
            pair = unified([value, column], self.dialect)
            if not pair or pair[0][1] != column:
                return None
            sought[position] = pair[0][0]
        return Value(f"({', '.join(value.sql for value in sought)}) IN ({sql})", BOOL, "IN")

    def _by_form(self, node: exp.Expr) -> Value | None:
        node, call = self._without_modifiers(node)
        forms = [form for form in forms_for(node, self.dialect) if form.modifiers >= call.modifiers.keys()]
        matches = [(form, bindings) for form in forms if (bindings := form.match(node)) is not None]
        if isinstance(node, exp.Cast):
            is_widened = node.to.is_type(*exp.DataType.INTEGER_TYPES) and self.dialect in HAS_ONE_INTEGER
            call.modifiers["type"] = "BIGINT" if is_widened else node.to.sql(NOTATION)
        if isinstance(node, exp.TryCast):
            call.modifiers["try"] = ""
        for may_convert in (False, True):
            for form, bindings in matches:
                given = [list(map(self.value, bindings[number])) for number in range(len(form.holes))]
                if fit := fit_holes(form, given, may_convert):
                    return write(form, *fit, call)
        return None

    def _without_modifiers(self, node: exp.Expr) -> tuple[exp.Expr, Call]:
        """A bare call, and the SQL of what stood around it and among its arguments."""
        call = Call(self.dialect, [])
        while isinstance(node, exp.Window | exp.Filter | exp.WithinGroup | exp.IgnoreNulls | exp.RespectNulls):
            if isinstance(node, exp.Window):
                call.modifiers["over"] = self.window(node).sql(NOTATION).removeprefix("_")
            elif isinstance(node, exp.Filter):
                kept = self.condition(node.expression.this)
                call.modifiers["over"] = f" FILTER (WHERE {kept.sql}){call.modifiers.get('over', '')}"
            elif isinstance(node, exp.WithinGroup):
                [key, *others] = node.expression.expressions
                call.modifiers["within"] = ""
                call.sort_key = None if others or key.args.get("desc") else self.value(key.this)
            elif isinstance(node, exp.IgnoreNulls):
                call.modifiers["nulls"] = "IGNORE NULLS"
            node = node.this
        inner = (exp.Distinct, exp.Order, exp.IgnoreNulls)
        if not isinstance(node, exp.Func) or not any(isinstance(part, inner) for part in node.iter_expressions()):
            return node, call
        bare = node.copy()
        bare.parent = node.parent  # so that its columns still know where they stand
        while part := next((part for part in bare.iter_expressions() if isinstance(part, inner)), None):
            if isinstance(part, exp.Distinct):
                call.modifiers["distinct"] = "DISTINCT"
                if len(part.expressions) > 1:
                    return node, call
                part.replace(part.expressions[0])
                continue
            if isinstance(part, exp.Order):
                keys = [self.rebuilt(key).sql(NOTATION) for key in part.expressions]
                call.modifiers["order"] = f"ORDER BY {', '.join(keys)}"
            else:
                call.modifiers["nulls"] = "IGNORE NULLS"
            part.replace(part.this)
        return bare, call

    def window(self, node: exp.Window) -> exp.Expr:
        """The window of a call, which `_` stands for, or a named window."""
        parts = {key: self._part(part, node) for key, part in node.args.items() if key != "this"}
        called = node.this.this if isinstance(node.this, exp.IgnoreNulls | exp.RespectNulls) else node.this
        takes_whole_partition = called.name.lower() in ("first_value", "last_value", "nth_value")
        if self.dialect == "snowflake" and takes_whole_partition and not parts.get("spec"):
            ends = {"start": "UNBOUNDED", "start_side": "PRECEDING", "end": "UNBOUNDED", "end_side": "FOLLOWING"}
            parts["spec"] = exp.WindowSpec(kind="ROWS", **ends)
        return exp.Window(this=node.this.copy() if isinstance(node.this, exp.Identifier) else exp.var("_"), **parts)
