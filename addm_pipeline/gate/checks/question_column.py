"""The question lists the columns to show, and the SQL leaves one out.

Before: SELECT name, country FROM customers  -- "List the name, country and phone of each customer."
After:  SELECT name, country, phone FROM customers
"""

import re
from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.text import listed
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import is_grouped
from addm_pipeline.words.names import stem, stems
from addm_pipeline.words.questions import words_of
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "question_column",
    dimension="structural.relations",
    nature="error",
    finds='A column that the question lists among those to show ("the name, country and phone of ...") and that the '
    "SQL neither shows nor tests.",
    offers="The result with that column.",
    spares="A query that shows as many columns as the question lists, and one that groups or drops repeats.",
    needs=("question",),
)

REQUESTS, ENDS = ("|".join(sorted(vocabulary(f"questions.{name}"))) for name in ("requests", "list_ends"))
LISTING = re.compile(rf"^(?:please )?(?:{REQUESTS})(?: me)? (?:all )?(?:the |their )?(.+?)(?: (?:{ENDS})\b|[.?!]|$)")
SEPARATOR = re.compile(r",? and (?:the |their |its )?|, (?:the )?")


class MissingColumn(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """A wider result has no change to measure, so it is enough that there are rows."""
        if not probes.result.rows:
            return None
        wider = probes.alternative(self.rewrites[0])
        return self.finding(
            HIGH, alternatives=[wider.model_copy(update={"effect": "the same rows, with more columns"})]
        )


def suspect(query: Query) -> Iterator[Suspicion]:
    select, listing = query.tree, LISTING.match((query.question or "").lower())
    if not listing or not isinstance(select, exp.Select) or is_grouped(select) or select.args.get("distinct"):
        return
    items = [frozenset(map(stem, words_of(item))) for item in SEPARATOR.split(listing[1])]
    if len(items) <= len(select.expressions):
        return
    columns = [(scan, column) for scan in query.sources(select) if scan.table for column in scan.table.columns.values()]
    draft, missing = Draft(query), []
    for position, item in enumerate(items):
        if any(item <= stems(output.alias_or_name) for output in select.expressions):
            continue
        named = [(scan, column) for scan, column in columns if _is_called(column.name, column.table.name, item)]
        if len(named) == 1 and not query.uses_of(named[0][1]):
            [(scan, column)] = named
            outputs = draft.select(select).expressions
            draft.select(select).set(
                "expressions", [*outputs[:position], scan.column(column.name), *outputs[position:]]
            )
            missing.append(column)
    if missing and len(missing) + len(select.expressions) <= len(items):
        names = listed(map(str, missing))
        yield MissingColumn(
            kind=KIND,
            target=missing[0].target,
            problem=f"The question asks to see {names}, which the SQL does not show.",
            rewrites=[Rewrite("shown", f"With {names}", draft, is_repair=True)],
            assumption=f"The answer can do without {names}.",
            question=f"Should the answer show {names}?",
            fix="Add it to the SELECT.",
            at=select.expressions[0],
            is_routine=True,
        )


def _is_called(column: str, table: str, item: frozenset[str]) -> bool:
    """The table's name may stand on either side: "phone" for `customer_phone`, "customer phone" for `phone`."""
    own = stems(table)
    return bool(item - own) and stems(column) - own == item - own
