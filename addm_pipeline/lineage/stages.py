"""The `lineage` asset: every other asset's edges and versions, in two tables."""

from collections.abc import Sequence

from pydantic import BaseModel

from addm_pipeline.common.text import counted
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import quick_connection
from addm_pipeline.store.manifest import Manifest, MetaTable, Output
from addm_pipeline.store.stage import Stage

NAME = "lineage"
EDGES = MetaTable(
    "lineage",
    "One row per link between two nodes. A node is kind:name, such as table:orders.",
    upstream=("VARCHAR", "The node that was read."),
    downstream=("VARCHAR", "The node that was made from it."),
)
NODES = MetaTable(
    "lineage_nodes",
    "One row per file, table, term, rule, policy, prompt or set of verdicts, at its present version.",
    node=("VARCHAR", "kind:name, as in meta.lineage."),
    version=("VARCHAR", "A hash of its content."),
    asset=("VARCHAR", "The asset that read or made it."),
    run_id=("VARCHAR", "The Dagster run that first saw this version."),
)


class Links(BaseModel):
    files: list[str]
    count: int


def lineage_stage(stages: Sequence[Stage]) -> Stage:
    read_by_others = {dep for stage in stages for dep in stage.deps}
    return Stage(
        name=NAME,
        group="publish",
        description="One row per link from a file, column, term or rule to what was made from it.",
        build=build_lineage,
        deps=tuple(stage.name for stage in stages if stage.name not in read_by_others),
    )


def build_lineage(build: Build) -> Output:
    manifests = [build.manifest(asset) for asset in build.run.assets() if asset != NAME]
    links = [_links_of(manifest, build) for manifest in manifests if manifest.edges or manifest.edge_files]
    files = [file for part in links for file in part.files]
    first_seen = _first_seen(build)
    nodes = {
        node: {"node": node, "version": version, "asset": manifest.asset}
        | {"run_id": first_seen.get((node, version), manifest.run_id)}
        for manifest in manifests
        for node, version in manifest.versions.items()
    }
    return Output(
        summary=counted(sum(part.count for part in links), "link"),
        tables=[EDGES.stored_in(files, large=True), build.table(NODES, nodes.values())],
    )


def _links_of(manifest: Manifest, build: Build) -> Links:
    def write() -> Links:
        rows = [{"upstream": up, "downstream": down} for up, down in dict.fromkeys(manifest.edges)]
        files = [build.objects.add_rows(EDGES, rows), *manifest.edge_files]
        with quick_connection() as connection:
            ((count,),) = connection.execute(f"SELECT count(*) FROM {build.parquet(*files)}").fetchall()
        return Links(files=files, count=count)

    return build.result_of(Task(manifest.asset, manifest.version, Links, write))


def _first_seen(build: Build) -> dict[tuple[str, str], str]:
    last = build.meta_table(NAME, NODES.name)
    if last is None or not build.objects.keep(*last.files):
        return {}
    with quick_connection() as connection:
        rows = connection.execute(f"SELECT node, version, run_id FROM {build.relation(last)}").fetchall()
    return {(node, version): run_id for node, version, run_id in rows}
