"""What a table's rows are, and which things an aggregate is meant to count or average over."""

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.words.asking import (
    averaged_per,
    compared_in_question,
    counted_in_alias,
    counted_in_question,
    is_named_as_count,
    noun_of,
)
from addm_pipeline.words.names import KEY_WORDS, name_words, singular, stems
from addm_pipeline.words.vocabulary import vocabulary


def row_nouns(table: Table) -> set[str]:
    """The words for one of its rows: as a rule declares, or else from its name and its key's."""
    if grain := declared_grain(table):
        nouns = {noun_of(grain)}
    else:
        nouns = {noun_of(table.source.table), noun_of(_without_parent(table))}
        nouns |= {noun_of(key[0]) for key in table.keys.keys[:1] if len(key) == 1 and not _refers(table, key[0])}
    if nouns & vocabulary("joins.lines"):
        nouns |= vocabulary("joins.lines")
    return nouns - {""}


def has_named_rows(table: Table) -> bool:
    """Its rows are people or things with names of their own, and not events."""
    names, own = vocabulary("questions.names"), stems(table.source.table) | {"full", "first", "last"}
    return any(stems(column.name) - own and stems(column.name) - own <= names for column in table.columns.values())


def declared_grain(table: Table) -> str | None:
    return next((str(rule.as_written()["grain"]) for rule in reversed(table.rules) if rule.kind == "grain"), None)


def identified_by(column: Column) -> set[str]:
    """The words for the thing that a column names by its key: `buyer_id`, which refers to users, has two."""
    nouns = set()
    if column.role == "key" or not KEY_WORDS.isdisjoint(name_words(column.name)[-1:]):
        nouns.add(noun_of(column.name))
    for reference in column.table.keys.references:
        if reference.from_columns == [column.name] and reference.to_table != column.table.name:
            nouns |= {noun_of(column.name), noun_of(reference.to_table)}
    return nouns - {""}


def alias_of(expression: exp.Expr) -> str:
    """The name that the query gives the output which an expression is part of."""
    alias = expression.find_ancestor(exp.Alias, exp.Select)
    return written_name(alias.this) if isinstance(alias, exp.Alias) else ""


def counted_noun(query: Query, count: Aggregate) -> str:
    """What a count is meant to count. Its alias tells; or the question, if it is the answer's only count."""
    outer = count.whole
    while isinstance(outer.parent, exp.Cast | exp.Coalesce | exp.Paren | exp.Nullif):
        outer = outer.parent
    if isinstance(outer.parent, exp.Div) and outer.parent.expression is outer:
        return averaged_noun(query, count) if outer.parent.this.find(exp.Sum) else ""
    alias = written_name(outer)
    noun = counted_in_alias(alias)
    is_alone = all(other.call == count.call for other in query.aggregates if other.family == "count")
    if (noun and is_named_as_count(alias)) or not is_alone or count.select is not query.tree:
        return noun
    if isinstance(outer.parent, exp.Alias):
        return counted_in_question(query.question) or noun
    return compared_in_question(query.question) if outer.find_ancestor(exp.Having, exp.Order) else ""


def averaged_noun(query: Query, aggregate: Aggregate) -> str:
    """What an average is meant to be per."""
    is_alone = sum(other.family == aggregate.family for other in query.aggregates) == 1
    return averaged_per(alias_of(aggregate.whole)) or (averaged_per(query.question) if is_alone else "")


def _without_parent(table: Table) -> str:
    """The `line` of `invoiceline`, whose words may be run together, given that it refers to `invoice`."""
    name = table.source.table.lower()
    parents = [singular(reference.to_table.rpartition(".")[2].lower()) for reference in table.keys.references]
    return next((name.removeprefix(parent) for parent in parents if name.startswith(parent)), name)


def _refers(table: Table, name: str) -> bool:
    return any(reference.from_columns == [name] for reference in table.keys.references)
