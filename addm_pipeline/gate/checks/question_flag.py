"""The question asks for the rows that have a flag, or that lack it, and the SQL never tests that flag.

Before: SELECT count(*) FROM members  -- "How many verified members do we have?"
After:  SELECT count(*) FROM members WHERE is_verified
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build
from addm_pipeline.sql.trails import Source
from addm_pipeline.words.names import name_words, stem, stems
from addm_pipeline.words.questions import Question, read_question
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "question_flag",
    dimension="computational.filters",
    nature="error",
    finds='A flag that the question puts before a table\'s name ("verified members", "non-deleted users") and that '
    "the SQL does not use. A date such as `deleted_at` counts as a flag.",
    offers="The result for those rows.",
    spares="A question about a share or a comparison, and a word that the SQL has in a constant or another column.",
    needs=("question",),
)

TRUE, FALSE = vocabulary("status.true"), vocabulary("status.false")


def suspect(query: Query) -> Iterator[Suspicion]:
    asked = read_question(query.question)
    if asked.has_any("shares") or asked.has_any("contrasts"):
        return
    for scan, table in query.lone_scans:
        for column in table.columns.values():
            words = [word for word in name_words(column.name) if word not in vocabulary("questions.flag_marks")]
            position = asked.position(words[0]) if len(words) == 1 else None
            if position is None or not _describes_the_rows(asked, position, column) or _is_met(query, words[0]):
                continue
            if is_set := _is_set(scan, column):
                yield _suspicion(query, scan, column, is_set, words[0], is_negated=asked.negates_next(position))


def _describes_the_rows(asked: Question, position: int, column: Column) -> bool:
    following, table = asked.words[position + 1 : position + 2], stems(column.table.source.table)
    return bool(following) and stem(following[0]) in table and stem(asked.words[position]) not in table


def _is_met(query: Query, word: str) -> bool:
    """Then the author has the word in mind, and has given it a meaning."""
    names = [column.name for column in query.columns] + [table.name for table in query.tables]
    constants = [node.name for node in query.tree.find_all(exp.Literal) if node.is_string]
    return any(stem(word) in stems(text) for text in (*names, *constants))


def _is_set(scan: Source, column: Column) -> exp.Expr | None:
    """The condition that the flag is set, which is never NULL. None for a column that is no flag."""
    value = scan.column(column.name)
    if column.is_time:
        marks_rows = any(rows.columns == [column.name] for rows in column.table.profile.inactive_rows)
        return build("$value IS NOT NULL", value=value) if marks_rows else None
    if column.source.type == "BOOLEAN":
        return build("coalesce($value, FALSE)", value=value) if column.profile.null_count else value
    spelled = {text: text.strip().lower() for text in column.profile.values}
    true = [text for text in spelled if spelled[text] in TRUE]
    if len(true) != 1 or not set(spelled.values()) <= TRUE | FALSE:
        return None
    constant = exp.Literal.number(true[0]) if column.is_numeric else exp.Literal.string(true[0])
    template = "coalesce($value = $set, FALSE)" if column.profile.null_count else "$value = $set"
    return build(template, value=value, set=constant)


def _suspicion(query: Query, scan: Source, column: Column, is_set: exp.Expr, word: str, is_negated: bool) -> Suspicion:
    draft, wanted = Draft(query), f"not {word}" if is_negated else word
    condition, join = exp.not_(is_set) if is_negated else is_set, draft[scan.node].parent
    if isinstance(join, exp.Join) and join.side == "LEFT" and join.args.get("on"):
        join.on(condition, copy=False)  # in WHERE, it would undo the outer join
    else:
        draft.select(scan.select).where(condition, copy=False)
    return Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"The question asks for the rows that are {wanted}, and the SQL does not test {column}.",
        rewrites=[Rewrite("flagged", f"Only those that are {wanted}", draft, is_repair=True)],
        assumption=f"Every row counts, whatever {column} says.",
        question=f"Should only the rows that are {wanted} count?",
        fix=f"Filter on {column.name}.",
        is_routine=True,
    )
