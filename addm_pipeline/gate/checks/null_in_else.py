"""Rows whose value is NULL fall to the ELSE of a CASE, and get a label that they did not earn.

Before: SELECT CASE WHEN score >= 7 THEN 'happy' ELSE 'unhappy' END, count(*) FROM surveys GROUP BY 1
After:  SELECT CASE WHEN score IS NULL THEN NULL WHEN score >= 7 THEN 'happy' ELSE 'unhappy' END, count(*)
        FROM surveys GROUP BY 1
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.nulls import settles_nulls
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import COMPARISONS, build, conjuncts, number, own_nodes
from addm_pipeline.words.questions import words_of
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "null_in_else",
    dimension="value.nulls",
    nature="error",
    finds="A `CASE` that sorts a column with NULLs into bands, and whose `ELSE` is one of the bands.",
    offers="The result with the NULLs kept apart.",
    spares="An `ELSE` such as 'unknown', 'other' or 0, and a query that tests for the NULL.",
    needs=("condition",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    cases: dict[Column, list[tuple[exp.Case, exp.Expr]]] = {}
    for case in query.live_nodes:
        if isinstance(case, exp.Case) and not case.this and _is_band(case.args.get("default")):
            for reference, column in _compared_with_nulls(query, case).items():
                cases.setdefault(column, []).append((case, reference))
    for column, found in cases.items():
        draft = Draft(query)
        for case, reference in found:
            first = exp.If(this=build("$value IS NULL", value=reference), true=exp.null())
            draft[case].set("ifs", [first, *draft[case].args["ifs"]])
        label = query.quote(found[0][0].args["default"])
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"The rows where {column} is NULL pass no WHEN, so they count as {label}.",
            rewrites=[Rewrite("nulls_apart", "With the NULLs apart", draft, is_repair=True)],
            assumption=f"A row with no {column.name} is {label}.",
            question=f"Is a row with no {column.name} really {label}?",
            fix=f"Start the CASE with WHEN {column.name} IS NULL.",
            at=found[0][0],
        )


def _is_band(default: exp.Expr | None) -> bool:
    if default is None or not default.is_string:
        return bool(number(default))
    label = words_of(default.name)
    return bool(label) and vocabulary("values.catch_alls").isdisjoint(label)


def _compared_with_nulls(query: Query, case: exp.Case) -> dict[exp.Expr, Column]:
    """The columns with NULLs that every WHEN holds against a bound."""
    in_each = []
    for when in case.args["ifs"]:
        tests = [test for test in conjuncts(when.this) if isinstance(test, COMPARISONS)]
        references = [node for test in tests for node in own_nodes(test) if isinstance(node, exp.Column)]
        in_each.append({node for node in references if not isinstance(node.parent, exp.Coalesce | exp.AggFunc)})
    found: dict[exp.Expr, Column] = {}
    for reference in sorted(set.intersection(*in_each), key=str):
        trail = query.bare(reference)
        if trail and trail.column.profile.null_count and not settles_nulls(query, trail.column):
            found[reference] = trail.column
    return found
