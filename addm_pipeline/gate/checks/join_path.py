"""The query takes one of several join paths between two tables, and they give different answers.

Before: SELECT r.name, count(*) FROM orders o JOIN regions r ON r.id = o.delivery_region_id GROUP BY 1
After:  SELECT r.name, count(*) FROM orders o JOIN customers c ON c.id = o.customer_id
        JOIN regions r ON r.id = c.region_id GROUP BY 1
"""

from collections.abc import Iterator

from addm_pipeline.catalog.relationships import JoinPath, describe_path
from addm_pipeline.common.text import words
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.join_path import Fork, JoinPathRule, along, forks, labels
from addm_pipeline.sql.query import Query
from addm_pipeline.words.asking import noun_of
from addm_pipeline.words.names import KEY_WORDS, stems
from addm_pipeline.words.vocabulary import synonyms, vocabulary

KIND = Kind(
    "join_path",
    dimension="structural.relations",
    nature="choice",
    finds="A join along one of several chains of foreign keys between two tables. With a question, the gate asks. "
    "Without one, it only notes a departure from a path that a rule declares.",
    offers="The result along each of the other paths.",
    spares='A path that the question names ("by delivery region", "departing") or that a rule declares, a query that '
    "uses both paths, and a foreign key that is named just after its table, beside one with a role in its name.",
    needs=("join",),
)

MOST_RIVALS = 3


def suspect(query: Query) -> Iterator[Suspicion]:
    """SQL that a person wrote is their choice: it is only told when it departs from a declared path."""
    if not query.question and not query.catalog.rule(JoinPathRule):
        return
    for fork in forks(query):
        rewrites = []
        for rival in _rivals(query, fork)[:MOST_RIVALS]:
            if draft := along(query, fork.chain, rival):
                rule = JoinPathRule(join_path=labels(rival)) if query.question else None
                rewrites.append(Rewrite(f"along:{describe_path(rival)}", f"Along {describe_path(rival)}", draft, rule))
        if not rewrites:
            continue
        path, way = fork.path, "the declared" if fork.declared(query) else "the only"
        yield Suspicion(
            kind=KIND,
            target=fork.chain[0].child.column.target,
            problem=f"The query goes {describe_path(path)}, which is not {way} way.",
            rewrites=rewrites,
            assumption=f"The path is {describe_path(path)}.",
            question=f"Which path from {path[0].from_table} to {path[-1].to_table} is meant?",
            fix=f"Declare the path in rules.yaml: {{join_path: [{', '.join(labels(path))}]}}",
            rule=JoinPathRule(join_path=labels(path)),
            only_disclose=not query.question,
        )


def _rivals(query: Query, fork: Fork) -> list[JoinPath]:
    if declared := fork.declared(query):
        _, declared_path = declared
        return [declared_path] if declared_path != fork.path else []
    if not query.question:
        return []
    used = {str(column) for column in query.columns}
    unused = [rival for rival in fork.rivals if not used.issuperset(_columns(rival))]
    return [rival for rival in unused if not _is_asked_for(query.question, fork.path, rival)]


def _columns(path: JoinPath) -> list[str]:
    return [f"{step.from_table}.{name}" for step in path for name in step.from_columns]


def _is_asked_for(question: str, path: JoinPath, rival: JoinPath) -> bool:
    """The question has a word that only this path has, and none that only the rival has."""
    start = stems(_without_schema(path[0].from_table))
    common = stems(_without_schema(path[-1].to_table)) | KEY_WORDS | vocabulary("queries.path_filler")
    own, other = _words(path) - common, _words(rival) - common
    if len(path) == len(rival) == 1:
        if _is_object(rival):
            return True
        if not own:  # `customer_id`, as against `referrer_id`, needs no naming
            return not _mentions(question, other)
        if _is_object(path):
            return _mentions(question, own - start)
    role = stems(" ".join(rival[-1].from_columns)) - common
    if not own and role:  # nor does it against a longer way that ends in `instructor_id`
        return not _mentions(question, role)
    if len(start) == 1:
        own -= start
    return _mentions(question, own - other) and not _mentions(question, other - own - start)


def _words(path: JoinPath) -> frozenset[str]:
    names = [name for step in path for name in (*step.from_columns, _without_schema(step.to_table))]
    return stems(" ".join(names))


def _without_schema(table: str) -> str:
    return table.rpartition(".")[2]


def _is_object(path: JoinPath) -> bool:
    """In `follows(user_id, followed_id)`, the column named after the table is whom a row is about, not whose it is."""
    verb = noun_of(_without_schema(path[0].from_table)).removesuffix("e")
    return len(verb) > 2 and noun_of(path[0].from_columns[0]).startswith(verb)


def _mentions(question: str, wanted: frozenset[str]) -> bool:
    roles = synonyms("joins.roles")
    wanted_roles = {roles[word] for word in wanted if word in roles}
    if any(roles.get(word) in wanted_roles for word in words(question)):
        return True
    beginnings = tuple(word for word in wanted if len(word) > 2)
    return any(word.startswith(beginnings) for word in stems(question))
