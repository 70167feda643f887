"""A dbt project's files as dbt would leave them, without dbt. test_real_dbt.py holds the same against the real one."""

import json
import re

import duckdb

from tests.helpers import write

REF = re.compile(r"\{\{ ref\('(\w+)'\) \}\}")


def relation(name, schema):
    return f'"shop"."{schema}"."{name}"'


def manifest_of(seeds, models, tests=(), schema="main"):
    """A model is its template, or its fields in the manifest. A test is its model, name, arguments and config."""
    nodes = {name: _node("seed", name, schema) for name in seeds}
    for name, model in models.items():
        fields = {"raw_code": model} if isinstance(model, str) else model
        nodes[name] = _compiled(_node("model", name, schema) | fields, nodes)
    for number, (model, name, arguments, *config) in enumerate(tests):
        parents = [model, *re.findall(r"ref\('(\w+)'\)", str(arguments))]
        nodes[number] = _node("test", f"{name}_{number}", schema) | {
            "attached_node": nodes[model]["unique_id"],
            "test_metadata": {"name": name, "kwargs": arguments},
            "depends_on": {"nodes": [nodes[parent]["unique_id"] for parent in parents]},
            "config": config[0] if config else {},
        }
    version = "https://schemas.getdbt.com/dbt/manifest/v12.json"
    return {
        "metadata": {"dbt_schema_version": version, "project_name": "shop", "adapter_type": "duckdb"},
        "nodes": {node["unique_id"]: node for node in nodes.values()},
    }


def write_project(root, manifest):
    files = {"target/manifest.json": json.dumps(manifest), "dbt_project.yml": "name: shop"}
    for node in manifest["nodes"].values():
        if node["resource_type"] == "model":
            files[node["original_file_path"]] = node["raw_code"].encode()
    return write(root, files)


def build_database(root, seeds, manifest):
    """`seeds` has the query that gives each one's rows."""
    with duckdb.connect(root / "shop.duckdb") as connection:
        for node in manifest["nodes"].values():
            if node["resource_type"] != "test" and node["relation_name"]:
                sql = seeds.get(node["name"]) or node["compiled_code"]
                connection.execute(f"CREATE TABLE {node['relation_name']} AS {sql}")


def _node(kind, name, schema):
    return {
        "unique_id": f"{kind}.shop.{name}",
        "resource_type": kind,
        "name": name,
        "package_name": "shop",
        "original_file_path": f"{kind}s/{name}.sql",
        "database": "shop",
        "schema": schema,
        "relation_name": relation(name, schema),
        "config": {},
    }


def _compiled(model, nodes):
    """Knows `ref`, `this`, and blocks whose condition is true."""
    parents = [nodes[name] for name in REF.findall(model["raw_code"])]
    sql = REF.sub(lambda ref: nodes[ref[1]]["relation_name"] or f"__dbt__cte__{ref[1]}", model["raw_code"])
    sql = re.sub(r"\{%.*?%\}|\{#.*?#\}", "", sql.replace("{{ this }}", model["relation_name"]))
    ctes = [
        {"id": parent["unique_id"], "sql": f" __dbt__cte__{parent['name']} as (\n{parent['compiled_code']}\n)"}
        for parent in parents
        if not parent["relation_name"]
    ]
    if ctes:
        sql = f"with{','.join(cte['sql'] for cte in ctes)} {sql}"
    if model["config"].get("materialized") == "ephemeral":
        model["relation_name"] = None
    depends_on = {"nodes": [parent["unique_id"] for parent in parents], "macros": model.get("macros", [])}
    return {"compiled_code": sql, "extra_ctes": ctes, "depends_on": depends_on} | model
