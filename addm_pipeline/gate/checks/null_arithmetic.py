"""One NULL term makes a whole sum or text NULL.

Before: SELECT sum(subtotal + tax) FROM invoices
After:  SELECT sum(subtotal + coalesce(tax, 0)) FROM invoices
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.nulls import settles_nulls
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import is_named
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "null_arithmetic",
    dimension="value.nulls",
    nature="error",
    finds="An amount that is added or subtracted and is NULL where there is none of it: an extra such as a tax, a "
    "discount or a bonus, other money that is added, or a total from the outer side of a join. Also a NULL part in "
    "joined text, which is a disclosure.",
    offers="The result with that term as 0, or as empty text.",
    spares="A query that tests for the NULL or fills it in, a difference of dates or of measurements, and a product.",
)


def suspect(query: Query) -> Iterator[Suspicion]:
    terms: dict[Column, list[tuple[exp.Expr, exp.Expr]]] = {}
    for operation in query.live_nodes:
        if (isinstance(operation, exp.Add | exp.Sub) or _joins_text(operation)) and not _is_filled_in(operation):
            for operand in operation.iter_expressions():
                for term, column in _null_terms(query, operation, operand):
                    terms.setdefault(column, []).append((term, operation))
    for column, found in terms.items():
        operation, draft = found[0][1], Draft(query)
        is_text = _joins_text(operation)
        draft.replace_all((term for term, _ in found), "coalesce($it, '')" if is_text else "coalesce($it, 0)")
        name, nothing = query.quote(found[0][0]), "empty text" if is_text else "0"
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"{query.quote(operation)} is NULL wherever {name} is, so the rest of it is lost there.",
            rewrites=[Rewrite("as_nothing", f"With NULL as {nothing}", draft, is_repair=True)],
            assumption=f"Where {name} is NULL, the whole is unknown.",
            question=f"Does NULL in {name} mean that there is none?",
            fix=f"Wrap {name} in coalesce.",
            at=operation,
            only_disclose=is_text,
        )


def _joins_text(node: exp.Expr) -> bool:
    """Some dialects' `concat` skips a NULL, and the parser marks those."""
    return isinstance(node, exp.DPipe) or (type(node) is exp.Concat and not node.args.get("coalesce"))


def _is_filled_in(operation: exp.Expr) -> bool:
    return isinstance(operation.find_ancestor(exp.Coalesce, exp.Select), exp.Coalesce)


def _null_terms(query: Query, operation: exp.Expr, operand: exp.Expr) -> Iterator[tuple[exp.Expr, Column]]:
    """The references in an operand that make it NULL, with their source columns."""
    operand = operand.unnest() if isinstance(operand, exp.Paren) else operand
    if isinstance(operand, exp.Mul):
        for factor in (operand.this, operand.expression):
            yield from _null_terms(query, operation, factor)
    elif isinstance(operand, exp.Div | exp.Cast):
        yield from _null_terms(query, operation, operand.this)
    elif isinstance(operand, exp.Column) and (trails := query.trails(operand)):
        trail = trails[0]
        if not settles_nulls(query, trail.column) and _is_none_when_null(query, operation, operand, trail):
            yield operand, trail.column


def _is_none_when_null(query: Query, operation: exp.Expr, term: exp.Column, trail: Trail) -> bool:
    column = trail.column
    has_nulls = trail.is_bare and column.profile.null_count > column.source.unparsed
    if _joins_text(operation):
        return has_nulls and column.source.type == "VARCHAR"
    if not column.is_numeric or not any(map(query.trails, (operation.this, operation.expression))):
        return False
    is_extra = is_named(f"{column.name} {term.name}", vocabulary("values.extras"))
    is_added_money = isinstance(operation, exp.Add) and column.profile.is_money
    if _is_outer_joined(query, term):
        is_added_total = isinstance(operation, exp.Add) and trail.passes(exp.Sum, exp.Count)
        return not trail.passes(exp.Window) and (is_extra or is_added_total)
    return has_nulls and (is_extra or is_added_money)


def _is_outer_joined(query: Query, term: exp.Column) -> bool:
    source = query.source_of(term)
    join = source.node.parent if source else None
    return isinstance(join, exp.Join) and join.side in ("LEFT", "FULL")
