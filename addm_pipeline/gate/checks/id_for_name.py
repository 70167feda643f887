"""The question asks for a name, and the SQL gives an id.

Before: SELECT supplier_id FROM products  -- "What are the names of the suppliers of our products?"
After:  SELECT (SELECT name FROM suppliers WHERE id = products.supplier_id) FROM products
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column, Table
from addm_pipeline.gate.lookups import parents, text_columns
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import from_table
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Trail
from addm_pipeline.words.names import KEY_WORDS, is_named, stem, stems
from addm_pipeline.words.questions import Question, read_question
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "id_for_name",
    dimension="structural.relations",
    nature="error",
    finds="A numeric key as the only label of a thing whose name the question asks for. Also a foreign key that is "
    'named like the thing itself (`carrier`), for a question such as "Which carrier ...?". In a plain listing, that is '
    "a disclosure.",
    offers="The result with the name in place of the id.",
    spares="A question that asks for an id, a code or a number, and a result that has the name too.",
    needs=("question",),
)

NAME_WORDS = vocabulary("questions.names")


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    if not isinstance(query.tree, exp.Select) or asked.has("id", "ids", "identifier", "code", "codes", "key"):
        return
    shown = [use.trail for use in query.uses if use.clause == "output"]
    for output in query.tree.expressions:
        trail = query.bare(output.unalias())
        if not trail or not trail.column.is_numeric or not (identified := _identified_by(trail.column)):
            continue
        table, key = identified
        name = _name_of(table, trail.column)
        if not name or any(other.column.table is table and not other.column.is_numeric for other in shown):
            continue
        if _is_name_asked(asked, table, trail.column, shown):
            suspicion = _suspicion(query, output.unalias(), trail.column, key, name)
            # A plain listing of the very columns that the question names may be all that is wanted.
            suspicion.only_disclose = not asked.has(*NAME_WORDS, "names", "titles") and not query.aggregates
            yield suspicion


def _identified_by(column: Column) -> tuple[Table, str] | None:
    """The table whose rows the column stands for, and that table's key."""
    for reference, parent in parents(column.table):
        if reference.from_columns == [column.name]:
            return parent, reference.to_columns[0]
    is_own_key = column.role == "key" and column.table.keys.keys[:1] == [[column.name]]
    return (column.table, column.name) if is_own_key else None


def _name_of(table: Table, key: Column) -> Column | None:
    """The one column that names the table's rows."""
    thing = stems(table.source.table) | stems(key.name)
    names = [column for column in text_columns(table) if stems(column.name) <= thing | NAME_WORDS]
    if not names:
        names = [column for column in text_columns(table) if is_named(column.name, NAME_WORDS)]
    if len(names) > 1:  # a person's title is not their name
        names = [column for column in names if is_named(column.name, {"name"})]
    return names[0] if len(names) == 1 else None


def _is_name_asked(asked: Question, table: Table, key: Column, shown: list[Trail]) -> bool:
    things = (stems(table.source.table) | stems(key.name)) - KEY_WORDS
    places = [position for position, word in enumerate(asked.words) if stem(word) in things]
    if not places:
        return False
    if asked.has("name", "names", "title", "titles"):
        return not any(trail.column.source.type == "VARCHAR" for trail in shown)
    looks_like_a_name = not is_named(key.name, KEY_WORDS) and key.table is not table
    asks_for_its_number = any(asked.words[place + 1 : place + 2] in (["number"], ["numbers"]) for place in places)
    return looks_like_a_name and not asks_for_its_number


def _suspicion(query: Query, output: exp.Expr, column: Column, key: str, name: Column) -> Suspicion:
    names = from_table(name.table).as_("named")
    lookup = exp.select(exp.Min(this=exp.column(name.name.lower(), "named"))).from_(names)
    lookup = lookup.where(exp.column(key.lower(), "named").eq(output))
    draft = Draft(query).replace(output, "$lookup", lookup=lookup.subquery())
    return Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"{query.quote(output)} is an id of {name.table.name}, and the question asks for a name.",
        rewrites=[Rewrite("named", f"With {name}", draft, is_repair=True)],
        assumption=f"The id is enough to tell the rows of {name.table.name}.",
        question=f"Should the answer show {name}?",
        fix=f"Join {name.table.name}, and select {name.name}.",
        at=output,
    )
