"""The parts of dbt's manifest.json that ADDM uses."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import AliasPath, BaseModel, Field, ValidationError, model_validator

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import decode

MANIFEST_FILE = "manifest.json"
VERSIONS = (10, 11, 12)
SUPPORTED = "v10 to v12, which dbt writes from 1.6 on"
SCHEMA_URL = re.compile(r"/manifest/v(\d+)")
RELATIONS = ("model", "seed", "snapshot", "source")


class Part(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {key: value for key, value in fields.items() if value is not None}


class DependsOn(Part):
    nodes: list[str] = []
    macros: list[str] = []


class Constraint(Part):
    type: str
    columns: list[str] = []


class DbtColumn(Part):
    name: str
    description: str = ""
    constraints: list[Constraint] = []


class Config(Part):
    enabled: bool = True
    materialized: str = ""
    unique_key: str | list[str] = []
    incremental_strategy: str = ""
    severity: str = "error"
    where: str = ""
    error_if: str = "!= 0"


class GenericTest(Part):
    name: str
    arguments: dict[str, Any] = Field(default={}, validation_alias=AliasPath("kwargs"))


class InjectedCte(Part):
    id: str
    sql: str = ""


class Node(Part):
    """A model, seed, snapshot, source or test."""

    unique_id: str
    resource_type: str
    name: str
    package_name: str = ""
    original_file_path: str = ""
    database: str = ""
    schema_name: str = Field(default="", alias="schema")
    alias: str = ""
    identifier: str = ""  # a source's name in the database
    relation_name: str = ""  # as compiled SQL spells it
    source_name: str = ""
    description: str = ""
    columns: dict[str, DbtColumn] = {}
    constraints: list[Constraint] = []
    config: Config = Config()
    depends_on: DependsOn = DependsOn()
    language: str = "sql"
    raw_code: str = ""
    compiled_code: str | None = None
    extra_ctes: list[InjectedCte] = []
    test_metadata: GenericTest | None = None
    attached_node: str = ""

    @property
    def table(self) -> str:
        return self.identifier or self.alias or self.name

    @property
    def file(self) -> str:
        return self.original_file_path.replace("\\", "/")

    @property
    def is_ephemeral(self) -> bool:
        return self.config.materialized == "ephemeral"

    @property
    def is_sql_model(self) -> bool:
        return self.resource_type == "model" and self.language == "sql"


class Macro(Part):
    macro_sql: str = ""
    original_file_path: str = ""
    depends_on: DependsOn = DependsOn()


class Metadata(Part):
    project_name: str = ""
    adapter_type: str = ""


class DbtManifest(Part):
    metadata: Metadata
    nodes: dict[str, Node]
    sources: dict[str, Node] = {}
    macros: dict[str, Macro] = {}
    disabled: dict[str, list[dict[str, Any]]] = {}
    metrics: dict[str, dict[str, Any]] = {}
    semantic_models: dict[str, dict[str, Any]] = {}

    @cached_property
    def files(self) -> set[str]:
        """Every file that dbt knows, from its project's folder."""
        paths = [node.original_file_path for node in self.nodes.values()]
        paths += [macro.original_file_path for macro in self.macros.values()]
        paths += [node.get("original_file_path", "") for nodes in self.disabled.values() for node in nodes]
        return {path.replace("\\", "/") for path in paths}

    def node(self, unique_id: str) -> Node | None:
        return self.nodes.get(unique_id) or self.sources.get(unique_id)

    def parents(self, node: Node) -> list[Node]:
        return [parent for unique_id in dict.fromkeys(node.depends_on.nodes) if (parent := self.node(unique_id))]

    def relations_read(self, node: Node) -> list[Node]:
        """Its parents, with their own in place of the ephemeral ones, which dbt writes into its SQL."""
        found: dict[str, Node] = {}
        for parent in self.parents(node):
            for relation in self.relations_read(parent) if parent.is_ephemeral else [parent]:
                found[relation.unique_id] = relation
        return list(found.values())

    def tables_among(self, tables: Sequence[SourceTable]) -> dict[str, SourceTable]:
        """The loaded table of each node, by unique id.

        A manifest of another target has other schemas, so a name that only one node and one table have is enough.
        """
        nodes = [*self.nodes.values(), *self.sources.values()]
        nodes = [node for node in nodes if node.resource_type in RELATIONS and not node.is_ephemeral]
        by_name = {(table.source_schema.lower(), table.table.lower()): table for table in tables if table.columns}
        found = {}
        for node in nodes:
            if table := by_name.get((node.schema_name.lower(), node.table.lower())):
                found[node.unique_id] = table
        taken = {table.name for table in found.values()}
        spare_tables = [table for table in by_name.values() if table.name not in taken]
        spare_nodes = [node for node in nodes if node.unique_id not in found and node.resource_type != "source"]
        namesakes = Counter(node.table.lower() for node in spare_nodes)
        for node in spare_nodes:
            matches = [table for table in spare_tables if table.table.lower() == node.table.lower()]
            if len(matches) == namesakes[node.table.lower()] == 1:
                found[node.unique_id] = matches[0]
        return found


def manifest_path(base: Path, given: str | Path) -> Path:
    """The file may be given by its folder, or by the dbt project's."""
    path = base / Path(given).expanduser()
    if (path / "dbt_project.yml").is_file():
        return path / "target" / MANIFEST_FILE
    return path / MANIFEST_FILE if path.is_dir() else path


def read_dbt_manifest(path: Path, name: str) -> DbtManifest:
    try:
        content = json.loads(decode(path.read_bytes()))
    except FileNotFoundError:
        raise FileError(name, "No dbt manifest is there. Run `dbt compile`, or correct the path.") from None
    except OSError as error:
        raise FileError(name, f"Cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise FileError(name, "Is not whole JSON. Run `dbt compile` to write it again.") from None
    metadata = content.get("metadata") if isinstance(content, dict) else None
    version = SCHEMA_URL.search(str(metadata.get("dbt_schema_version"))) if isinstance(metadata, dict) else None
    if not version:
        raise FileError(name, f"Is not a dbt manifest. Name the {MANIFEST_FILE} in dbt's target folder.")
    if int(version[1]) not in VERSIONS:
        advice = "Upgrade dbt." if int(version[1]) < VERSIONS[0] else "Upgrade addm-pipeline."
        raise FileError(name, f"Is a dbt manifest v{version[1]}, and this release reads {SUPPORTED}. {advice}")
    try:
        return DbtManifest.model_validate(content)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise FileError(name, f"Has no valid {place}. Run `dbt compile` to write it again.") from None
