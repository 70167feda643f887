"""The query groups by a name that two entities share, so they merge into one row.

Before: SELECT c.name, sum(o.total) FROM orders o JOIN customers c USING (customer_id) GROUP BY c.name
After:  SELECT c.name, sum(o.total) FROM orders o JOIN customers c USING (customer_id) GROUP BY c.name, c.customer_id
"""

from collections.abc import Iterator

from sqlglot import exp

from addm_pipeline.catalog.tables import Column
from addm_pipeline.common.entropy import HIGH
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.probes import Probes, Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import group_keys, is_grouped
from addm_pipeline.sql.trails import Trail
from addm_pipeline.sql.wording import says
from addm_pipeline.words.names import KEY_WORDS, is_named, stems
from addm_pipeline.words.vocabulary import vocabulary

KIND = Kind(
    "shared_name",
    dimension="computational.aggregations",
    nature="error",
    finds="A `GROUP BY` on an entity's name without its key, where two entities in the result share a name. A first "
    "name alone, or a name that most entities share with another, is only disclosed.",
    offers="A group for each entity.",
    spares="A count of the entities that have each name, and names that are unique.",
    needs=("aggregate",),
)

MOSTLY_UNIQUE = 0.5  # names for each entity; with fewer, the name is more of a category


class MergedEntities(Suspicion):
    def confirm(self, probes: Probes) -> Finding | None:
        """A merged row is wholly wrong, however many right ones stand beside it."""
        finding = super().confirm(probes)
        if finding and finding.repair:
            finding.entropy = max(finding.entropy, HIGH)
        return finding


def suspect(query: Query) -> Iterator[Suspicion]:
    for select in query.selects:
        trails = [trail for key in group_keys(select) for trail in query.trails(key) if trail.starts_at(select)]
        names = {
            trail.scan: (trail, key) for trail in trails if trail.carries_value and (key := _key_behind(trail.column))
        }
        for name, key in names.values():
            grouped = [trail.column for trail in trails if trail.scan is name.scan]
            if key in grouped or not _can_merge(query, select, name, key) or says(query.question, "ordering.same_name"):
                continue
            draft = Draft(query)
            draft.group_by(select, draft.carry_column(name.route, key.name))
            yield MergedEntities(
                kind=KIND,
                target=name.column.target,
                problem=f"Different values of {key} share a {name.column.name}, so grouping by the name merges them.",
                rewrites=[Rewrite("by_key", f"With a group for each {key.name}", draft, is_repair=True)],
                assumption=f"Rows with the same {name.column.name} are one group.",
                question=f"Should each {key.name} have a row of its own?",
                fix=f"Add {key.name} to the GROUP BY.",
                at=name.steps[-1],
                only_disclose=not _tells_most_apart(grouped, key),
            )


def _key_behind(name: Column) -> Column | None:
    """The key of what a column names: `customer_id` beside `customer_name`, or else the table's own."""
    table = name.table
    if name.source.type != "VARCHAR" or not is_named(name.name, vocabulary("ordering.names")):
        return None
    if [name.name] in table.keys.keys:
        return None
    entity = stems(name.name) - vocabulary("ordering.names") - vocabulary("ordering.name_parts")
    own = stems(table.source.table) - vocabulary("keys.table_affixes")
    ids = [column for column in table.columns.values() if column.role == "key" and stems(column.name) & KEY_WORDS]
    ids.sort(key=lambda column: column.profile.distinct_count)  # in a history table, the entity's and not the version's
    for column in ids:
        if stems(column.name) - KEY_WORDS == (entity or own):
            return column
    primary = table.column(table.keys.keys[0][0]) if table.keys.keys and len(table.keys.keys[0]) == 1 else None
    return primary if primary and primary.role == "key" and entity <= own else None


def _can_merge(query: Query, select: exp.Select, name: Trail, key: Column) -> bool:
    if name.column.profile.distinct_count >= key.profile.distinct_count and [key.name] not in key.table.keys.keys:
        return False
    if any(is_grouped(source.select) or source.select.args.get("distinct") for source in name.route[1:]):
        return False
    grain = Grain(query, select)
    if name.route not in grain.undetermined([], group_keys(select)):
        return False
    aggregates = [aggregate for aggregate in query.aggregates if aggregate.select is select]
    if not aggregates or any(trail.column is key for aggregate in aggregates for trail in aggregate.trails):
        return False
    if [key.name] not in key.table.keys.keys or grain.undetermined([name.route]):
        return True
    # With one row for each entity, a figure of its own table is about the name: how many have it, or their average.
    return any(owner != name.route for aggregate in aggregates for owner in grain.owners(aggregate.argument))


def _tells_most_apart(grouped: list[Column], key: Column) -> bool:
    names = [column for column in grouped if is_named(column.name, vocabulary("ordering.names"))]
    if all(is_named(column.name, vocabulary("ordering.first_names")) for column in names):
        return False
    return len(names) > 1 or names[0].profile.distinct_count >= MOSTLY_UNIQUE * key.profile.distinct_count
