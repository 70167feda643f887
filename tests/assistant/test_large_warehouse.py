"""Retrieval among 200 tables. Their records are made directly, as loading them would test only the loader."""

import itertools

import pytest

from addm_pipeline.assistant.briefing import Briefing
from addm_pipeline.assistant.search import Index
from addm_pipeline.assistant.stages import STAGES
from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.config.settings import Settings
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.manifest import Manifest
from addm_pipeline.store.publish import publish
from addm_pipeline.store.run import Run

AREAS = ["north", "south", "east", "west", "alpine", "coastal", "urban", "rural", "island", "desert"]
THINGS = ["pumps", "valves", "meters", "crews", "permits", "leaks", "tanks", "pipes", "wells", "filters"]
COLUMNS = {
    f"{area}_{thing}{suffix}": ["id", "name", "amount", *(f"{thing}_reading_{number}" for number in range(9))]
    for area, thing, suffix in itertools.product(AREAS, THINGS, ["", "_history"])
} | {
    "hydrants": ["hydrant_id", "link_id", *(f"gauge_{number}" for number in range(400)), "WaterPressure"],
    "links": ["link_id", "owner"],
    "boroughs": ["code", "title"],
}
REFERENCES = {"hydrants": ("link_id", "links", "link_id"), "links": ("owner", "boroughs", "code")}


def indexed(root, columns):
    sources = {
        name: SourceTable(
            name=name,
            schema_name="main",
            table=name,
            path=name,
            status="loaded",
            file="unread.parquet",
            columns=[SourceColumn(name=column, type="BIGINT") for column in own],
        )
        for name, own in columns.items()
    }
    facts = {"cardinality": "many_to_one", "orphan_rows": 0, "orphan_rate": 0, "confidence": 1, "basis": "declared"}
    keys = {
        name: TableKeys(
            name=name,
            source_version="",
            references=[Relationship(from_table=name, from_columns=[own], to_table=to, to_columns=[key], **facts)],
        )
        for name, (own, to, key) in REFERENCES.items()
    }
    run = Run(Layout(root), "run")
    run.stage(Manifest(asset="source_tables", summary="", entries=sources))
    run.stage(Manifest(asset="relationships", summary="", entries=keys))
    with STAGES[0].start(run, Settings()) as build:
        STAGES[0].materialize(build)
    return publish(run)


@pytest.fixture(scope="module")
def generation(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("large"), COLUMNS)


@pytest.mark.parametrize("budget", [1500, 8000])
@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("total amount of coastal leaks", ['TABLE "coastal_leaks"']),
        ("average water pressure by borough", ['"WaterPressure"', 'TABLE "boroughs"', 'TABLE "links"']),
        ("nothing that matches", ["Other tables:"]),
    ],
)
def test_the_briefing_has_what_is_needed_within_its_budget(generation, budget, question, wanted):
    with Index(generation) as index:
        text = Briefing(index, question).text(budget)
    assert len(text) <= budget
    assert [part for part in wanted if part not in text] == []


def test_a_changed_table_rebuilds_one_part_of_the_index(generation):
    changed = indexed(generation.layout.root, COLUMNS | {"boroughs": ["code", "mayor"]})
    before, after = (set(one.meta_table("search_index", "search_index").files) for one in (generation, changed))
    assert len(after - before) == 1 < len(after)
    with Index(changed) as index:
        assert index.search("mayor")[0].name == "boroughs.mayor"
