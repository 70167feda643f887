"""What the entities behind the verdicts are called."""

from collections.abc import Collection, Iterable, Mapping

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy.evidence.mapping import topic_evidence
from addm_pipeline.store.generation import Generation
from addm_pipeline.words.names import name_words


def entity_names(generation: Generation, ids: Mapping[str, Collection[str]]) -> dict[tuple[str, str], str]:
    """The names of some entities of each topic, by topic and id."""
    try:
        evidence, _ = topic_evidence(generation, load_settings(generation.layout.root).evidence)
    except FileError:  # the ids alone will do until addm.yaml is mended
        return {}
    names: dict[tuple[str, str], str] = {}
    for one in evidence:
        topic = one.topic.name
        if ids.get(topic) and one.entity_table and (column := _name_column(one.attributes)):
            wanted = f"entity_id IN {literal(sorted(ids[topic]))} AND {identifier(column)} <> ''"
            sql = f"SELECT entity_id, min({identifier(column)}) AS name FROM {one.entities} WHERE {wanted} GROUP BY 1"
            names |= {(topic, row["entity_id"]): row["name"] for row in generation.records(sql)}
    return names


def _name_column(attributes: Iterable[str]) -> str | None:
    """`name`, or else the first such as `title` or `business_name`."""
    found = [column for column in attributes if name_words(column)[-1:] in (("name",), ("title",))]
    return "name" if "name" in found else next(iter(found), None)
