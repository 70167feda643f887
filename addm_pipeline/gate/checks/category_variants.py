"""The query misses or splits the spellings of one category.

Before: SELECT count(*) FROM customers WHERE country = 'UK'
After:  SELECT count(*) FROM customers WHERE country IN ('UK', 'U.K.', 'uk')
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.text import listed, one_line
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.spellings import SpellingsRule, spelled_alike
from addm_pipeline.rules.values import with_values
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.trails import Use

KIND = Kind(
    "category_variants",
    dimension="value.categories",
    nature="error",
    finds="A filter, join or grouping on a value that has several spellings.",
    offers="The result with the spellings merged.",
    spares="A query that covers every spelling.",
)

MOST_SPELLINGS_NAMED = 4


def suspect(query: Query) -> Iterator[Suspicion]:
    for column in query.columns:
        groups = _undeclared_groups(column)
        uses = [use for use in query.uses_of(column) if use.is_test or use.is_grouping] if groups else []
        if not uses:
            continue
        example = _group_named(query, groups)
        spellings = listed(f"'{one_line(text, 40)}'" for text in example[:MOST_SPELLINGS_NAMED])
        rule = SpellingsRule(column=str(column), spellings={group[0]: group[1:] for group in groups})
        merged = _merged(query, column, groups, uses)
        yield Suspicion(
            kind=KIND,
            target=column.target,
            problem=f"{column} spells one value in several ways: {spellings}.",
            rewrites=[Rewrite("merged", "With the spellings merged", merged, rule, is_repair=True)],
            assumption=f"Each spelling in {column} is a category of its own.",
            question=f"Are {spellings} the same?",
            fix=f"Mend them at the source, or give {column} a spellings rule in rules.yaml.",
            rule=SpellingsRule(column=str(column), spellings={}),
        )


def _undeclared_groups(column: Column) -> list[list[str]]:
    """An empty rule says that no spellings are to be merged."""
    declared: set[str] = set()
    for rule in column.rules_of(SpellingsRule):
        if rule.spellings == {}:
            return []
        for name, others in rule.spellings.items():
            declared |= {name, *others}
    return [group for group in column.profile.spellings if not declared.issuperset(group)]


def _group_named(query: Query, groups: list[list[str]]) -> list[str]:
    """The group that the query names a spelling of, or else the first."""
    constants = {node.name.strip("% ").casefold() for node in query.tree.find_all(exp.Literal)}
    for group in groups:
        if not constants.isdisjoint(map(str.casefold, group)):
            return group
    return groups[0]


def _merged(query: Query, column: Column, groups: list[list[str]], uses: list[Use]) -> Draft:
    if any(use.is_grouping for use in uses):
        alike = with_values({column: spelled_alike(column.sql, query, column, groups)})
        return Draft(query).correct((use.trail.scan for use in uses), alike)
    # Only in the tests, so that a spelling which is merely shown does not count as a change.
    tested = [use.trail.first_use()[0] for use in uses]
    return Draft(query).replace_all(tested, spelled_alike("$it", query, column, groups))
