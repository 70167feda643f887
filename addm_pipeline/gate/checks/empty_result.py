"""The result is empty, zero or NULL, and one condition made it so.

Before: SELECT sum(total) FROM orders WHERE status = 'paid' AND ordered_on >= current_date - 30
After:  SELECT sum(total) FROM orders WHERE status = 'paid'
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import first_few
from addm_pipeline.gate.findings import Alternative, Finding
from addm_pipeline.gate.lookups import is_nothing
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.scoring import UNDECLARED
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.filters import bounds, days_passed
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import (
    conjuncts,
    own_nodes,
    row_conditions,
)
from addm_pipeline.words.questions import read_question

KIND = Kind(
    "empty_result",
    dimension="computational.filters",
    nature="convention",
    finds="A result with no rows, or with only zeros and NULLs, that no other finding explains. It names the "
    "condition that left nothing, and the range of its column. Also a figure for dates that lie beyond the data.",
    offers="The result without that condition.",
    spares='A question such as "Are there any ...?", to which nothing is a natural answer.',
    needs=("condition",),
    is_last_resort=True,
)

MOST_CONDITIONS = 6


class Emptied(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        query = probes.query
        if not is_nothing(probes, probes.result.rows):
            return self._beyond_the_data(query)
        conditions = _conditions(query)
        for condition in conditions[:MOST_CONDITIONS]:
            draft = Draft(query).replace(condition, "TRUE")
            without = probes.alternative(Rewrite("without_condition", "Without that condition", draft))
            if not is_nothing(probes, without.rows):
                others = " of those that pass the other conditions" if len(conditions) > 1 else ""
                return self._blame(query, condition, f"{query.quote(condition)} leaves no rows{others}.", [without])
        if not conditions:
            return None
        quotes = first_few([query.quote(condition) for condition in conditions], MOST_CONDITIONS)
        return self._blame(query, conditions[0], f"Nothing is left by the joins together with {quotes}.", [])

    def _beyond_the_data(self, query: Query) -> Finding | None:
        """One column of the result can be for a period that the data lacks, while the others have figures."""
        for bound in bounds(query):
            passed = days_passed(query, bound)
            if not passed or not bound.test.find_ancestor(exp.AggFunc, exp.Filter) or bound.test.find_ancestor(exp.Or):
                continue
            column, first, last = passed
            least, most = (column.profile.minimum or "")[:10], (column.profile.maximum or "")[:10]
            if least and (first.isoformat()[: len(most)] > most or last.isoformat() < least):
                return self._blame(query, bound.test, f"No row passes {query.quote(bound.test)}.", [])
        return None

    def _blame(self, query: Query, condition: exp.Expr, problem: str, alternatives: list[Alternative]) -> Finding:
        columns = list(dict.fromkeys(trail.column for trail in query.trails(condition)))
        if columns:
            self.target = columns[0].target
        if len(columns) == 1 and columns[0].profile.minimum and (columns[0].is_time or columns[0].is_numeric):
            problem += f" {columns[0]} runs from {columns[0].profile.minimum} to {columns[0].profile.maximum}."
        self.at, self.assumption = condition, f"{query.quote(condition)} is meant, though it finds nothing."
        return self.finding(UNDECLARED, problem, alternatives)


def suspect(query: Query) -> Iterator[Suspicion]:
    if not read_question(query.question).is_yes_or_no:
        yield Emptied(
            kind=KIND,
            target=query.tables[0].target,
            problem="A condition may leave no rows.",
            question="Is an empty result expected?",
            fix="Check the condition against the values that the data has.",
        )


def _conditions(query: Query) -> list[exp.Expr]:
    """Those of the innermost SELECTs first. A join's own match is left, as the query without it could be huge."""
    found = []
    for select in reversed(query.selects):
        found += [condition for condition in row_conditions(select) if not _matches_tables(query, condition)]
        for clause in ("having", "qualify"):
            found += conjuncts(select.args[clause].this) if select.args.get(clause) else []
    return found


def _matches_tables(query: Query, condition: exp.Expr) -> bool:
    sources = {query.source_of(node) for node in own_nodes(condition) if isinstance(node, exp.Column)}
    return len(sources) > 1 or isinstance(condition, exp.Boolean)
