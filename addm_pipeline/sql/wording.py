"""What the author calls a figure: in its aliases, and in the question."""

from sqlglot import exp

from addm_pipeline.sql.definitions import flows_into
from addm_pipeline.sql.parsing import written_name
from addm_pipeline.sql.query import Query
from addm_pipeline.words.names import name_words
from addm_pipeline.words.questions import read_question
from addm_pipeline.words.vocabulary import vocabulary


def aliases(query: Query, node: exp.Expr) -> str:
    """The words of each alias that the author gave to an expression, or to one that builds on it."""
    found: list[str] = []
    for select in query.selects:
        for output in select.expressions:
            name = written_name(output.unalias())
            if name and flows_into(query, node, output.unalias()):
                found += name_words(name)
    return " ".join(found)


def wording(query: Query, node: exp.Expr) -> str:
    return f"{query.question or ''} {aliases(query, node)}"


def says(text: str | None, listed: str) -> bool:
    """Whether a text has a word or a phrase of a vocabulary.

    >>> says("Revenue after refunds", "sums.net")
    True
    """
    return read_question(text).has(*vocabulary(listed))
