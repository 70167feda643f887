"""The question, or an alias, asks for one kind of figure, and the SQL computes another.

Before: SELECT job, sum(salary) FROM employees GROUP BY job  -- "What is the average salary of each job?"
After:  SELECT job, avg(salary) FROM employees GROUP BY job
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.entities import row_nouns
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, group_keys, number
from addm_pipeline.words.asking import counted_in_question
from addm_pipeline.words.names import is_named, name_words, stems
from addm_pipeline.words.questions import Question, read_question
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "question_aggregate",
    dimension="computational.aggregations",
    nature="error",
    finds="A sum for an average, an average for a total or a median, and a count for the total of a column that the "
    "question names. Also one figure for each group, with no labels, where the question asks for one in all.",
    offers="The result with the aggregate that was asked for.",
    spares="An average that is worked out by dividing, and a word that is part of a column's name.",
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    yield from _named_otherwise(query)
    if query.question:
        yield from _asked_otherwise(query, asked)
        yield from _counted_for_summed(query, asked)
        yield from _grouped_without_labels(query, asked)


def _named_otherwise(query: Query) -> Iterator[Suspicion]:
    """sum(salary) AS avg_salary."""
    for aggregate in query.aggregates:
        name, trail = written_name(aggregate.whole), query.bare(aggregate.argument) if aggregate.argument else None
        if aggregate.function != "sum" or not trail or aggregate.select is not query.tree:
            continue
        averages, totals = vocabulary("questions.averages"), vocabulary("questions.totals")
        if is_named(name, averages) and not is_named(name, totals) and not is_named(trail.column.name, averages):
            yield _swapped(query, [aggregate], "avg", f"The name {name} says an average")


def _asked_otherwise(query: Query, asked: Question) -> Iterator[Suspicion]:
    functions = {aggregate.function for aggregate in query.aggregates} - {"count", "count_if"}
    sites = [aggregate for aggregate in query.aggregates if aggregate.function in functions and aggregate.values]
    names = frozenset().union(*(stems(column.name) for column in query.columns))
    wants_average = asked.has_any("averages") and names.isdisjoint(vocabulary("questions.averages"))
    wants_total = asked.has("total", "sum") and "total" not in names and not asked.has("total number", "total count")
    if len(sites) != 1 or any(
        isinstance(node, exp.Div | exp.IntDiv) and not number(node.expression) for node in query.live_nodes
    ):
        return
    if asked.has("median") and "median" not in names and functions == {"avg"} and not wants_average:
        yield _swapped(query, sites, "median", "The question asks for a median")
    elif wants_average and functions == {"sum"} and not wants_total and not sites[0].whole.find_ancestor(exp.Div):
        yield _swapped(query, sites, "avg", "The question asks for an average")
    elif wants_total and functions == {"avg"} and not asked.has_any("averages") and not asked.has("per", "typical"):
        yield _swapped(query, sites, "sum", "The question asks for a total")


def _swapped(query: Query, sites: list[Aggregate], function: str, evidence: str) -> Suspicion:
    [aggregate] = sites
    draft = Draft(query).replace(aggregate.whole, "$other", other=aggregate.instead(function))
    return _suspicion(
        query, aggregate, evidence, Rewrite(f"as:{function}", f"With {function}()", draft, is_repair=True)
    )


def _counted_for_summed(query: Query, asked: Question) -> Iterator[Suspicion]:
    """A count of rows, for a question about "the total quantity"."""
    if len(query.aggregates) != 1 or query.aggregates[0].function != "count" or query.aggregates[0].is_distinct:
        return
    count = query.aggregates[0]
    stored_count = _stored_count(query, count)
    for scan in query.sources(count.select):
        for column in scan.table.columns.values() if scan.table else ():
            name = " ".join(name_words(column.name))
            is_asked = asked.has(f"total {name}", f"sum of {name}", f"sum of the {name}")
            is_asked = is_asked or column is stored_count
            is_tested = any(use.is_test for use in query.uses_of(column))
            if is_asked and column.role == "measure" and not is_tested:
                total = count.like("sum($value)", value=scan.column(column.name))
                draft = Draft(query).replace(count.whole, "$total", total=total)
                rewrite = Rewrite("as:sum", f"With the sum of {column}", draft, is_repair=True)
                yield _suspicion(query, count, f"The question asks for the total of {column}", rewrite)


def _stored_count(query: Query, count: Aggregate) -> Column | None:
    """The column of count(num_rooms), for "how many rooms"."""
    noun = counted_in_question(query.question)
    trail = query.bare(count.argument) if count.argument else None
    if not noun or not trail or noun in row_nouns(trail.column.table):
        return None
    return trail.column if stems(trail.column.name) - vocabulary("queries.counting") == {noun} else None


def _grouped_without_labels(query: Query, asked: Question) -> Iterator[Suspicion]:
    """SELECT count(*) ... GROUP BY x HAVING ... gives the size of each group, and not the number of groups."""
    select = query.tree
    if not isinstance(select, exp.Select) or not group_keys(select) or select.args.get("limit"):
        return
    own = [
        aggregate
        for aggregate in query.aggregates
        if any(aggregate.whole is output.unalias() for output in select.expressions)
    ]
    if (
        len(own) != len(select.expressions)
        or len(own) > 1
        or own[0].window
        or asked.has_any("breakdowns")
        or asked.has("different", "their")
    ):
        return
    draft = Draft(query)
    if own[0].family == "count" and select.args.get("having") and asked.has("how many", "number of"):
        draft.tree = exp.select(exp.alias_(build("count(*)"), "groups")).from_(draft.select(select).subquery("grouped"))
        rewrite = Rewrite("count_groups", "Counting the groups", draft, is_repair=True)
    elif not select.args.get("having"):
        draft.tree.set("group", None)
        draft.tree.set("order", None)
        rewrite = Rewrite("ungrouped", "Over all rows", draft, is_repair=True)
    else:
        return
    suspicion = _suspicion(query, own[0], "The question asks for one figure", rewrite)
    suspicion.problem = f"The question asks for one figure, and {query.quote(own[0].call)} gives one for each group."
    yield suspicion


def _suspicion(query: Query, aggregate: Aggregate, evidence: str, rewrite: Rewrite) -> Suspicion:
    written = query.quote(aggregate.call)
    return Suspicion(
        kind=KIND,
        target=aggregate.trails[0].column.target if aggregate.trails else query.tables[0].target,
        problem=f"{evidence}, and the SQL has {written}.",
        rewrites=[rewrite],
        assumption=f"{written} is the figure that is meant.",
        question="Which figure is meant?",
        fix="Change the aggregate in the SQL.",
        at=aggregate.call,
    )
