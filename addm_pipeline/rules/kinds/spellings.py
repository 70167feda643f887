"""One category that is spelled in several ways."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.rules.rule import Reading, ValueRule
from addm_pipeline.sql.query import Query


class SpellingsRule(ValueRule):
    """Reads several spellings as one value.

    GROUP BY country  ->  GROUP BY CASE WHEN country IN ('germany') THEN 'Germany' ELSE country END
    """

    kind = "spellings"
    example = "{column: customers.country, spellings: {Germany: [germany, DE]}}"
    dimension = "value.categories"
    settles = ("category_variants",)

    spellings: dict[str, list[str]]  # each category's name, and its other spellings; empty to say that they differ

    @property
    def groups(self) -> list[list[str]]:
        return [[name, *others] for name, others in self.spellings.items()]

    def sentence(self) -> str:
        if not self.spellings:
            return f"Values of {self.column} that look alike are different categories."
        merges = [f"{name} is also spelled {listed(others, 'or')}" for name, others in self.spellings.items()]
        return f"In {self.column}, {'; '.join(merges)}."

    @classmethod
    def read_value(cls, value: str, column: Column, query: Query) -> Reading | None:
        rules = [rule for rule in column.rules_of(cls) if rule.spellings]
        latest_first = [group for rule in reversed(rules) for group in rule.groups]
        return Reading(spelled_alike(value, query, column, latest_first), [*rules]) if rules else None


def spelled_alike(value: str, query: Query, column: Column, groups: Iterable[Sequence[str]]) -> str:
    """Each group's spellings as one: the one that the query looks for, or else the first."""
    patterns = list(_sought(query, column))
    cases = []
    for group in groups:
        sought = [text for text in group if any(fnmatchcase(text, pattern) for pattern in patterns)]
        name = (sought or group)[0]
        if others := [literal(text) for text in group if text != name]:
            cases.append(f"WHEN {value} IN ({', '.join(others)}) THEN {literal(name)}")
    return f"CASE {' '.join(cases)} ELSE {value} END" if cases else value


def _sought(query: Query, column: Column) -> Iterator[str]:
    """The text that the query compares a column with, as shell patterns."""
    for use in query.uses_of(column):
        _, test = use.trail.first_use()
        if not isinstance(test, exp.Predicate | exp.Case):
            continue
        for constant in test.find_all(exp.Literal):
            pattern = re.sub(r"([*?[])", r"[\1]", constant.name)
            yield pattern.replace("%", "*").replace("_", "?") if isinstance(test, exp.Like) else pattern
