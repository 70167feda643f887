"""The query joins on keys that the two tables pad or capitalise differently.

Before: SELECT count(*) FROM shipments s JOIN products p ON s.sku = p.sku
After:  SELECT count(*) FROM shipments s JOIN products p ON trim(s.sku) = trim(p.sku)
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from addm_pipeline.catalog.key_graph import are_related
from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.matches import is_unique, join_matches, subquery_matches
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import build, is_grouped, row_conditions
from addm_pipeline.sql.trails import Trail

KIND = Kind(
    "key_spelling",
    dimension="structural.relations",
    nature="error",
    finds="A join on text that misses rows whose keys differ only in spaces around them, in case, or in being a "
    "number written as text (`007` or `7.0` for `7`).",
    offers="The join on the keys with that difference taken out.",
    spares="A foreign key whose every value has a match, and keys that only such a difference tells apart.",
    needs=("condition",),
)

TEXT = "CAST($it AS VARCHAR)"
# From the mildest, each with all before it.
FOLDINGS = {
    "spaces": "trim({})",
    "case or spaces": "lower(trim({}))",
    "how the number is written": r"ltrim(regexp_replace(lower(trim({})), '\.0+$', ''), '0')",
}


@dataclass(kw_only=True)
class Misspelled(Suspicion):
    child: Trail
    parent: Trail

    def confirm(self, probes: Probes) -> Finding | None:
        *milder, widest = FOLDINGS
        count, example = self._near_misses(probes, widest)
        if not count:
            return None
        difference = next((name for name in milder if self._near_misses(probes, name)[0] == count), widest)
        if is_unique(self.parent.column) and self._merges_keys(probes, difference):
            return None
        self.is_routine = False
        self.problem = (
            f"The join misses {counted(count, 'value')} of {self.child.column}, such as '{one_line(example, 40)}', "
            f"that {self.parent.column} has but for {difference}."
        )
        draft = Draft(probes.query)
        for side in (self.child, self.parent):
            draft.replace(side.steps[-1], FOLDINGS[difference].format("$it" if _is_text(side.column) else TEXT))
        rewrite = Rewrite("folded", f"Ignoring {difference}", draft, is_repair=True)
        return self.if_moved(probes, [probes.alternative(rewrite)])

    def _near_misses(self, probes: Probes, difference: str) -> tuple[int, str]:
        """How many of the child's values match only when folded, and one of them."""
        template = """
            SELECT count(*), min(c.written) FROM ($child) AS c
            WHERE c.folded IN (SELECT folded FROM ($parent) AS p)
            AND NOT EXISTS (SELECT 1 FROM ($parent) AS p WHERE p.written = c.written)
        """
        child, parent = (_values(side.column, difference) for side in (self.child, self.parent))
        [[count, example]] = probes.rows(build(template, child=child, parent=parent))
        return count, example

    def _merges_keys(self, probes: Probes, difference: str) -> bool:
        keys = _values(self.parent.column, difference)
        [[merged]] = probes.rows(build("SELECT count(*) - count(DISTINCT folded) FROM ($keys) AS p", keys=keys))
        return bool(merged)


def suspect(query: Query) -> Iterator[Suspicion]:
    if len(query.scans) < 2:
        return
    for child, parent in _text_matches(query):
        if is_unique(child.column) and not is_unique(parent.column):
            child, parent = parent, child
        if child.column is parent.column or _always_matches(child.column, parent.column):
            continue
        yield Misspelled(
            kind=KIND,
            target=child.column.target,
            problem=f"{child.column} and {parent.column} may spell the same key differently.",
            assumption=f"{child.column} matches {parent.column} only where they are spelled alike.",
            question="Are keys that differ only in spaces, case or leading zeros the same key?",
            fix=f"Clean {child.column} at its source, or join on trim() or lower() of both sides.",
            at=child.steps[-1],
            is_routine=True,
            child=child,
            parent=parent,
        )


def _text_matches(query: Query) -> Iterator[tuple[Trail, Trail]]:
    for match in [*join_matches(query), *subquery_matches(query)]:
        # Folding these would change the values that are shown, or what a subquery groups by.
        is_fixed = isinstance(match.condition, exp.SetOperation) or (match.subquery and is_grouped(match.subquery))
        if not is_fixed and _is_text(match.left.column) and _is_text(match.right.column):
            yield match.left, match.right
    for select in query.selects:
        for condition in row_conditions(select):
            if isinstance(condition, exp.EQ) and isinstance(condition.this, exp.Cast | exp.Column):
                yield from _number_as_text(query, condition)


def _number_as_text(query: Query, condition: exp.EQ) -> Iterator[tuple[Trail, Trail]]:
    for cast, other in ((condition.this, condition.expression), (condition.expression, condition.this)):
        if isinstance(cast, exp.Cast) and cast.to.is_type(*exp.DataType.TEXT_TYPES):
            number, text = query.bare(cast.this), query.bare(other)
            if number and text and _is_text(text.column):
                yield text, number


def _always_matches(child: Column, parent: Column) -> bool:
    """Foreign keys tie the two, and none of them has an orphan."""
    if not (_is_text(child) and _is_text(parent) and are_related(child, parent)):
        return False
    references = [(column, reference) for column in (child, parent) for reference in column.table.keys.references]
    return not any(column.name in reference.from_columns and reference.orphan_rows for column, reference in references)


def _is_text(column: Column) -> bool:
    return column.source.type == "VARCHAR"


def _values(column: Column, difference: str) -> exp.Expr:
    written = TEXT.replace("$it", column.sql)
    outputs = f"{written} AS written, {FOLDINGS[difference].format(written)} AS folded"
    return build(f"SELECT DISTINCT {outputs} FROM {column.table.source.sql_name} WHERE {column.sql} IS NOT NULL")
