"""The query misses or splits the spellings of one category."""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.common.text import listed, one_line
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.spellings import SpellingsRule, spelled_alike
from addm_pipeline.rules.values import with_values

MOST_SPELLINGS_NAMED = 4


def check(probes: Probes) -> Iterator[Finding]:
    query = probes.query
    for column in query.columns:
        rules = [rule.spellings for rule in column.rules_of(SpellingsRule)]
        declared = {text for rule in rules for name, others in rule.items() for text in (name, *others)}
        groups = [group for group in column.profile.spellings if not declared.issuperset(group)]
        uses = [use for use in query.uses_of(column) if use.is_test or use.is_grouping]
        if not groups or not uses or {} in rules:
            continue
        draft = probes.draft()
        if any(use.is_grouping for use in uses):
            alike = with_values({column: spelled_alike(column.sql, query, column, groups)})
            draft.correct((use.trail.scan for use in uses), alike)
        else:  # only in the tests, so that a spelling which is merely shown does not count as a change
            tested = (use.trail.first_use()[0] for use in uses)
            draft.replace_all(tested, spelled_alike("$it", query, column, groups))
        constants = {node.name.strip("% ").casefold() for node in query.tree.find_all(exp.Literal)}
        example = next((it for it in groups if constants & {text.casefold() for text in it}), groups[0])
        spellings = listed(f"'{one_line(text, 40)}'" for text in example[:MOST_SPELLINGS_NAMED])
        rule = SpellingsRule(column=str(column), spellings={group[0]: group[1:] for group in groups})
        yield from if_moved(
            probes,
            "category_variants",
            column.target,
            f"{column} spells one value in several ways: {spellings}.",
            [probes.alternative("With the spellings merged", draft, rule)],
            assumption=f"Each spelling in {column} is a category of its own.",
            question=f"Are {spellings} the same?",
            fix=f"Mend them at the source, or give {column} a spellings rule in rules.yaml.",
            rule=SpellingsRule(column=str(column), spellings={}),
        )
