"""Findings about the project's own files: a broken rules.yaml, and tables made from broken policies."""

from collections.abc import Mapping

from addm_pipeline.catalog.nodes import file_node
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.common.errors import FileError
from addm_pipeline.engines.duckdb import Sandbox
from addm_pipeline.gate.findings import Finding
from addm_pipeline.rules.file import RULES_FILE, load_rules, parse_rule, with_dbt_rules
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.manifest import StoredTable


def rules_and_faults(generation: Generation) -> tuple[list[Rule], list[Finding]]:
    try:
        return with_dbt_rules(load_rules(generation.layout.root), generation), []
    except FileError as error:
        last_good = generation.entries("declared_rules", CheckedRule).values()
        message = f"The rules of the last good refresh were used, because of a fault at {error}"
        fault = _stale(file_node(RULES_FILE), message, f"Mend {RULES_FILE}.")
        return [parse_rule(checked.rule) for checked in last_good], [fault]


def stale_rows(meta_tables: Mapping[str, StoredTable], sandbox: Sandbox) -> list[Finding]:
    return [
        _stale(
            node,
            f"Some rows of meta.{table.name} are stale: they come from the last good version of a broken file.",
            "Run `addm policy lint`, and mend what it shows.",
        )
        for node, table in meta_tables.items()
        if any(column.name == "stale" for column in table.columns)
        and sandbox.run(f"SELECT bool_or(stale) FROM {table.sql_name}").rows[0][0]
    ]


def _stale(target: str, message: str, fix: str) -> Finding:
    return Finding(kind="stale", dimension=None, target=target, entropy=MEDIUM, message=message, fix=fix)
