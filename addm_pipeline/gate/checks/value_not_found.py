"""The query looks for a value that its column does not have.

Before: SELECT count(*) FROM customers WHERE country = 'USA'
After:  SELECT count(*) FROM customers WHERE country = 'United States'
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.common.text import first_few, listed, one_line
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.lookups import Place, is_nothing, named, one_of, parents, spellings_in
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import TextTest, from_table, text_tests
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import (
    build,
    conjuncts,
    group_keys,
    is_grouped,
)
from addm_pipeline.sql.trails import Route
from addm_pipeline.words.nearest import nearest, same_letters
from addm_pipeline.words.questions import read_question
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "value_not_found",
    dimension="value.categories",
    nature="error",
    finds="Text in `=`, `<>`, `IN`, `LIKE` or `CASE` that no row has, where the data shows what was meant: another "
    "case, padding, a typo, a plural, a code for a name, a value of another column, or `''` for NULL. The real "
    "values are searched, up to 20,000 of a column. With no such value in sight, that is a disclosure.",
    offers="The result with the value that the data has, or with the column that has the value.",
    spares="A value that is excluded just in case, and a list that also has the right spelling.",
    needs=("condition",),
)

MOST_CONSTANTS, MOST_VALUES, MOST_NAMED = 30, 20_000, 5
SAME_KIND = 0.2  # another column that shares this much of its rows' values holds the same kind of thing


@dataclass(frozen=True)
class Repair:
    """As an edit, so that the repairs of several tests can go into one draft."""

    id: str
    label: str
    edit: Callable[[Draft], object]

    def rewrite(self, query: Query, is_evident: bool) -> Rewrite:
        draft = Draft(query)
        self.edit(draft)
        return Rewrite(self.id, self.label, draft, is_repair=is_evident)


@dataclass(kw_only=True)
class UnknownValue(Suspicion):
    tested: TextTest
    doubtful: list[exp.Expr]
    in_vain: list[Repair]  # shared by a query's suspicions: the evident repairs that moved nothing alone

    def confirm(self, probes: Probes) -> Finding | None:
        missing = [] if self._is_proved_by_the_result(probes) else self._missing(probes)
        if not missing:
            return None
        column, texts = self.tested.column, [_quoted(constant.name) for constant in missing]
        self.problem = f"No row of {column} {'matches' if self.tested.is_pattern else 'is'} {listed(texts, 'or')}."
        self.assumption = f"{listed(texts)} is meant as written, and matches nothing."
        if self.tested.is_pattern and re.search("[%_]", missing[0].name):
            return self._try(probes, list(_in_any_case(self.tested)))
        if self.tested.is_pattern and read_question(probes.query.question).places:
            return None  # the question says which % signs are missing, and no other value is meant
        values = _values(probes, self.tested, missing[0].name)
        if repairs := _repairs(probes, self.tested, missing, values):
            return self._try(probes, repairs)
        if self.tested.is_negated or is_nothing(probes, probes.result.rows):
            return None  # an exclusion may be a precaution, and an empty result has a finding of its own
        has = first_few([_quoted(value) for value in values], MOST_NAMED) if values else "no values"
        return self.finding(UNDECLARED, f"{self.problem} It has {has}.")

    def _try(self, probes: Probes, repairs: list[Repair]) -> Finding | None:
        """Two wrong values in one WHERE each leave no rows, so only both repairs together move the answer."""
        self.rewrites = [repair.rewrite(probes.query, is_evident=len(repairs) == 1) for repair in repairs]
        if (finding := super().confirm(probes)) or len(repairs) != 1:
            return finding
        self.in_vain += repairs
        if len(self.in_vain) < 2:
            return None
        draft = Draft(probes.query)
        for repair in self.in_vain:
            repair.edit(draft)
        label = "; ".join(repair.label for repair in self.in_vain)
        self.rewrites = [Rewrite("all_values", label, draft, is_repair=True)]
        return super().confirm(probes)

    def _is_proved_by_the_result(self, probes: Probes) -> bool:
        """Every row of the result has passed the test, so some row has the value."""
        tree, tested = probes.query.tree, self.tested
        is_required = any(condition is tested.test for condition in conjuncts(tree.args.get("where")))
        has_rows = (
            bool(probes.result.rows) and isinstance(tree, exp.Select) and (group_keys(tree) or not is_grouped(tree))
        )
        has_count = probes.query.figures and not is_nothing(probes, probes.result.rows)
        return is_required and len(tested.constants) == 1 and not tested.is_negated and bool(has_rows or has_count)

    def _missing(self, probes: Probes) -> list[exp.Expr]:
        """Each search stops at its first match."""
        column, value = self.tested.column, self.tested.applied_to(named(self.tested.column.name))
        comparison = type(self.tested.test) if self.tested.is_pattern else exp.EQ
        searches = []
        for constant in self.doubtful:
            matches = comparison(this=value.copy(), expression=constant.copy())
            first = exp.select("1 AS hit").from_(from_table(column.table)).where(matches).limit(1)
            searches.append(exp.select("count(*)").from_(first.subquery("hits")).subquery())
        [counts] = probes.rows(exp.select(*searches))
        return [constant for constant, count in zip(self.doubtful, counts, strict=True) if not count]


def suspect(query: Query) -> Iterator[Suspicion]:
    in_vain: list[Repair] = []
    for tested in text_tests(query):
        column = tested.column
        is_as_profiled = tested.trail.is_bare and not column.rules
        known = column.profile.values if is_as_profiled else {}
        doubtful = [constant for constant in tested.constants if constant.name not in known]
        if doubtful and column.table.source.row_count:
            yield UnknownValue(
                kind=KIND,
                target=column.target,
                problem=f"{query.quote(tested.test)} may match nothing.",
                tested=tested,
                doubtful=doubtful[:MOST_CONSTANTS],
                in_vain=in_vain,
                question="Which value is meant?",
                fix=f"Write the value as {column} has it.",
                at=doubtful[0],
                is_routine=True,
            )


def _quoted(text: str) -> str:
    return f"'{one_line(text, 40)}'"


def _values(probes: Probes, tested: TextTest, wanted: str) -> list[str]:
    """The commonest first. Those that start as the wanted text does are never the ones cut off."""
    value = tested.applied_to(named(tested.column.name))
    start = exp.Literal.string(wanted.strip().lower()[:3])
    select = exp.select(value).from_(from_table(tested.column.table)).where(build("$value IS NOT NULL", value=value))
    if tested.column.profile.distinct_count > MOST_VALUES:
        select = select.where(build("substring(lower(trim($value)), 1, 3) = $start", value=value, start=start))
    return [row[0] for row in probes.rows(select.group_by(value).order_by("count(*) DESC", "1").limit(MOST_VALUES))]


def _in_any_case(tested: TextTest) -> Iterator[Repair]:
    def edit(draft: Draft) -> None:
        like = draft[tested.test]
        like.replace(exp.ILike(**like.args))

    if isinstance(tested.test, exp.Like):
        yield Repair("any_case", "In any case of letters", edit)


def _repairs(probes: Probes, tested: TextTest, missing: list[exp.Expr], values: list[str]) -> list[Repair]:
    """The surest evidence first: the same letters, the very text in another column, and then a value like it."""
    spellings = [same_letters(constant.name, values) for constant in missing]
    is_all_missing = len(missing) == len(tested.constants)
    if is_all_missing and not any(spellings) and not isinstance(tested.test, exp.If):
        if missing[0].name.strip().lower() in ("", *vocabulary("categories.missing")):
            return list(_as_null(tested))
        if elsewhere := _in_other_columns(probes, tested, values):
            return elsewhere
    meant = [found or nearest(constant.name, values) for constant, found in zip(missing, spellings, strict=True)]

    def edit(draft: Draft) -> None:
        for constant, found in zip(missing, meant, strict=True):
            _respell(draft, tested, constant, found)

    label = f"With {listed(_quoted(value) for found in meant for value in found)}"
    return [Repair("respelled", label, edit)] if any(meant) else []


def _respell(draft: Draft, tested: TextTest, constant: exp.Expr, spellings: list[str]) -> None:
    if not spellings:
        return
    if isinstance(tested.test, exp.In):
        draft[constant].replace([exp.Literal.string(spelling) for spelling in spellings])
    elif len(spellings) == 1 or isinstance(tested.test, exp.If):
        draft[constant].replace(exp.Literal.string(spellings[0]))
    else:
        _replace_test(tested, one_of(tested.operand, spellings), draft)


def _replace_test(tested: TextTest, condition: exp.Expr, draft: Draft) -> None:
    is_inequality = isinstance(tested.test, exp.NEQ | exp.NullSafeNEQ) or tested.test.args.get("negate")
    draft.replace(tested.test, "NOT $condition" if is_inequality else "$condition", condition=condition)


def _as_null(tested: TextTest) -> Iterator[Repair]:
    """Empty cells and `N/A` are loaded as NULL. `<> ''` passes no NULL as it is."""
    if tested.column.profile.null_count and not tested.is_negated:
        is_null = build("$value IS NULL", value=tested.operand)
        yield Repair("is_null", "Testing for NULL", partial(_replace_test, tested, is_null))


def _in_other_columns(probes: Probes, tested: TextTest, values: list[str]) -> list[Repair]:
    texts = [constant.name for constant in tested.constants]
    for route, table, place in _tables_nearby(probes.query, tested):
        repairs = []
        for column, spelling in spellings_in(probes, table, texts[0]).items():
            if column is not tested.column and not _holds_the_same_kind(probes, column, values):
                condition = replace(place, column=column).holds([spelling, *texts[1:]])
                edit = partial(_test_elsewhere, tested, route, condition)
                repairs.append(Repair(f"in:{column}", f"Looking for {_quoted(spelling)} in {column}", edit))
        if repairs:
            return repairs
    return []


def _test_elsewhere(tested: TextTest, route: Route, condition: exp.Expr, draft: Draft) -> None:
    _replace_test(tested, draft.carry(route, condition, "is_wanted"), draft)


def _tables_nearby(query: Query, tested: TextTest) -> Iterator[tuple[Route, Table, Place]]:
    """The table that the column refers to, its own table, and the other tables of the SELECT that tests it."""
    column, route, scan = tested.column, tested.trail.route, tested.trail.scan
    for reference, parent in parents(column.table):
        if reference.from_columns == [column.name]:
            yield route, parent, Place(scan, column, reference)
    yield route, column.table, Place(scan, column)
    for source in query.sources(route[0].select):
        if source.table and source is not scan:
            yield (source,), source.table, Place(source, column)


def _holds_the_same_kind(probes: Probes, other: Column, values: list[str]) -> bool:
    """That a supplier is in Japan does not mean that a search for customers in Japan was meant for suppliers."""
    if not values:
        return False
    is_shared = one_of(named(other.name), values[:MOST_CONSTANTS])
    share = build("avg(CASE WHEN $is_shared THEN 1e0 ELSE 0e0 END)", is_shared=is_shared)
    [[shared]] = probes.rows(exp.select(share).from_(from_table(other.table)))
    return bool(shared >= SAME_KIND)
