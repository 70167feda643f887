"""The question asks for one end of a ranking, and the SQL takes the other.

Before: SELECT name FROM products ORDER BY price DESC LIMIT 5  -- "Which five products are the cheapest?"
After:  SELECT name FROM products ORDER BY price ASC LIMIT 5
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import is_year_column
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import unaliased
from addm_pipeline.sql.trails import Ranking
from addm_pipeline.words.names import is_named
from addm_pipeline.words.questions import Question, read_question
from addm_pipeline.words.vocabulary import groups, vocabulary

KIND = Kind(
    "question_direction",
    dimension="computational.aggregations",
    nature="error",
    finds='A top-N, a `min` or a `max` that takes the opposite end from the question\'s "cheapest", "most", "latest" '
    'or "oldest". Also an order that is the reverse of its "ascending" or "descending".',
    offers="The result from the other end.",
    spares='A question that names both ends or an unclear one ("best"), a rank, a difference, and a query with '
    "several rankings.",
    needs=("question",),
)

OTHER_END = {"high": "low", "low": "high"}


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    first_keys: dict[int, Ranking] = {}
    for ranking in query.rankings:
        first_keys.setdefault(id(ranking.owner), ranking)
    top_ns = [ranking for ranking in first_keys.values() if _picks_an_end(ranking)]
    extremes = [aggregate for aggregate in query.aggregates if aggregate.function in ("min", "max")]
    if len(top_ns) == 1 and not extremes:
        yield from _top_n(query, asked, top_ns[0])
    elif len(extremes) == 1 and not top_ns:
        yield from _extreme(query, asked, extremes[0])
    if not top_ns and (order := first_keys.get(id(query.tree))):
        yield from _order(query, asked, order)


def _picks_an_end(ranking: Ranking) -> bool:
    if isinstance(ranking.owner, exp.Window):
        return isinstance(ranking.owner.this, exp.RowNumber | exp.Rank | exp.DenseRank)
    return bool(ranking.select.args.get("limit"))


def _end_asked(query: Query, asked: Question, key: exp.Expr) -> str | None:
    """The one end that the question asks for, on the scale of this expression."""
    nodes, columns = query.nodes(key), [trail.column for trail in query.trails(key) if trail.carries_value]
    if any(isinstance(node, exp.Sub | exp.Neg | exp.Window | exp.Case | exp.DateDiff) for node in nodes):
        return None
    if asked.has_any("negations") or any(is_named(column.name, vocabulary("questions.ranks")) for column in columns):
        return None
    if any(column.is_time or is_year_column(column) for column in columns):
        ends = asked.ends("date")
    elif all(column.is_numeric and column.role != "key" for column in columns):
        ends = asked.ends("amount")
        if any(is_named(column.name, {"age"}) for column in columns):
            ends |= asked.ends("age")
        elif not ends and asked.has("top") and not asked.ends("date"):
            ends = {"high"}
    else:
        return None
    return ends.pop() if len(ends) == 1 else None


def _end_taken(ranking: Ranking) -> str:
    return "high" if ranking.key.parent and ranking.key.parent.args.get("desc") else "low"


def _top_n(query: Query, asked: Question, ranking: Ranking) -> Iterator[Suspicion]:
    wanted = _end_asked(query, asked, unaliased(ranking.key))
    if wanted == OTHER_END[_end_taken(ranking)]:
        yield _suspicion(
            query,
            ranking.key,
            wanted,
            Rewrite("reversed", "From the other end", _reversed(query, ranking), is_repair=True),
        )


def _order(query: Query, asked: Question, ranking: Ranking) -> Iterator[Suspicion]:
    wanted = [end for end, phrases in groups("questions.orders").items() if asked.has(*phrases)]
    has_one_key = sum(other.owner is ranking.owner for other in query.rankings) == 1
    if wanted == [OTHER_END[_end_taken(ranking)]] and has_one_key:
        rewrite = Rewrite(
            "reversed", "In the other order", _reversed(query, ranking), is_repair=True, compares_order=True
        )
        yield _suspicion(query, ranking.key, wanted[0], rewrite)


def _extreme(query: Query, asked: Question, aggregate: Aggregate) -> Iterator[Suspicion]:
    """A column's own name, such as min_salary, explains the question's word."""
    wanted = _end_asked(query, asked, aggregate.argument) if aggregate.argument else None
    is_in_a_name = any(is_named(column.name, {"min", "max", "minimum", "maximum"}) for column in query.columns)
    if wanted == ("high" if aggregate.function == "min" else "low") and not is_in_a_name and not query.rankings:
        function = "max" if wanted == "high" else "min"
        draft = Draft(query).replace(aggregate.whole, "$other", other=aggregate.instead(function))
        yield _suspicion(
            query, aggregate.call, wanted, Rewrite("reversed", f"With {function}()", draft, is_repair=True)
        )


def _reversed(query: Query, ranking: Ranking) -> Draft:
    draft = Draft(query)
    ordered = draft[ranking.key].parent
    assert ordered
    ordered.set("desc", _end_taken(ranking) == "low")
    ordered.set("nulls_first", False)
    return draft


def _suspicion(query: Query, key: exp.Expr, wanted: str, rewrite: Rewrite) -> Suspicion:
    trails, taken = query.trails(key), OTHER_END[wanted]
    return Suspicion(
        kind=KIND,
        target=trails[0].column.target if trails else query.tables[0].target,
        problem=f"The question asks for the {wanted} end, and the SQL takes the {taken} end of {query.quote(key)}.",
        rewrites=[rewrite],
        assumption=f"The {taken} end is meant.",
        question="Which end is meant?",
        fix="Reverse the order in the SQL.",
        at=key,
    )
