"""The query takes one of several paths between two tables, and they give different answers."""

from collections.abc import Iterator

from addm_pipeline.catalog.relationships import JoinPath, describe_path
from addm_pipeline.common.text import words
from addm_pipeline.gate.checks.scoring import if_moved
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes
from addm_pipeline.rules.kinds.join_path import JoinPathRule, along, forks, labels
from addm_pipeline.words.names import KEY_WORDS, singular

MOST_RIVALS = 3
FILLER = KEY_WORDS | {"by", "to", "of"}


def check(probes: Probes) -> Iterator[Finding]:
    """SQL that a person wrote is their choice: it is only told when it departs from a declared path."""
    query, question = probes.query, probes.question
    for fork in forks(query) if question or query.catalog.rule(JoinPathRule) else ():
        path = fork.path
        if declared := fork.declared(query):
            rivals = [declared[1]] if declared[1] != path else []
        else:
            rivals = [rival for rival in fork.rivals if question and not _is_asked_for(question, path, rival)]
        drafts = [(rival, draft) for rival in rivals[:MOST_RIVALS] if (draft := along(query, fork.chain, rival))]
        start, end = path[0].from_table, path[-1].to_table
        yield from if_moved(
            probes,
            "join_path",
            fork.chain[0].child.column.target,
            f"The query goes {describe_path(path)}, which is not {'the declared' if declared else 'the only'} way.",
            [
                probes.alternative(
                    f"Along {describe_path(rival)}", draft, JoinPathRule(join_path=labels(rival)) if question else None
                )
                for rival, draft in drafts
            ],
            assumption=f"The path is {describe_path(path)}.",
            question=f"Which path from {start} to {end} is meant?",
            fix=f"Declare the path in rules.yaml: {{join_path: [{', '.join(labels(path))}]}}",
            rule=JoinPathRule(join_path=labels(path)),
            only_disclose=not question,
        )


def _is_asked_for(question: str, path: JoinPath, rival: JoinPath) -> bool:
    """The question has a word that only this path has, and none that only the rival has."""
    ends = {singular(word) for table in (path[0].from_table, path[-1].to_table) for word in words(table)}
    own, other = (_stems(it) - ends - FILLER for it in (path, rival))
    asked = list(map(singular, words(question)))

    def mentions(stems: set[str]) -> bool:
        return any(word.startswith(stem) for word in asked for stem in stems if len(stem) > 2)

    return mentions(own - other) and not mentions(other - own)


def _stems(path: JoinPath) -> set[str]:
    return {singular(word) for label in labels(path) for word in words(label)}
