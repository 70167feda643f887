"""This package's part of the pipeline."""

from collections import Counter

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.common.entropy import level_of
from addm_pipeline.common.text import counted
from addm_pipeline.engines.visit import Visit
from addm_pipeline.entropy import history
from addm_pipeline.entropy import tables as meta
from addm_pipeline.entropy.deciding import profile_of
from addm_pipeline.entropy.facts import Measurements
from addm_pipeline.entropy.measuring import (
    ProfilingError,
    lazy_connection,
    loaded_tables,
    measurements_of,
    measuring_task,
)
from addm_pipeline.entropy.readiness import readiness_of
from addm_pipeline.entropy.references import observations_of
from addm_pipeline.entropy.repeated_keys import list_repeated_keys
from addm_pipeline.entropy.risks import risks_of
from addm_pipeline.entropy.rule_checks import current_keys
from addm_pipeline.entropy.scoring import scored
from addm_pipeline.entropy.wording import some
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.journal import JournalError
from addm_pipeline.store.manifest import Output, Problem
from addm_pipeline.store.stage import Check, Stage


def build_column_entropy(build: Build) -> Output:
    tables = loaded_tables(build)
    measured, problems = {}, []
    with lazy_connection(build) as connect, Visit(build, connect) as visit:
        for name, table in sorted(tables.items()):
            try:
                measured[name] = measurements_of(visit, table)
            except ProfilingError as error:
                problems.append(Problem(message=str(error)))
    for reason in dict.fromkeys(reason for found in measured.values() for reason in found.skipped):
        names = some(name for name, found in measured.items() if reason in found.skipped)
        problems.append(Problem(message=f"The profile of {names} rests on a sample. {reason}", is_error=False))
    keys, rules = current_keys(build, tables), list(build.entries("declared_rules", CheckedRule).values())
    profiles = {}
    for name, measurements in measured.items():
        own_keys = keys.get(name) or TableKeys(name=name, source_version=measurements.source_version)
        profile = profile_of(measurements, own_keys, measured)
        profiles[name] = scored(profile, observations_of(profile, own_keys, measured), keys, rules)
    with lazy_connection(build) as connect:
        repeated_keys = list_repeated_keys(build, tables, profiles, connect)
    try:
        history.record(build.journal, profiles)
        past = list(history.history_rows(build.journal, profiles))
    except JournalError as error:
        past = []
        problems.append(Problem(message=f"Score history is left out. {error}"))
    columns = [column for profile in profiles.values() for column in profile.columns.values()]
    levels = Counter(level_of(column.composite_score) for column in columns)
    raised = [f"{levels[level]:,} {level}" for level in ("critical", "high", "medium") if levels[level]]
    return Output(
        summary=", ".join([counted(levels.total(), "column"), *raised]),
        tables=[
            build.table(meta.COLUMN_ENTROPY, meta.score_rows(profiles)),
            build.table(meta.COLUMN_PROFILES, meta.profile_rows(profiles)),
            build.table(meta.SCORE_HISTORY, past),
            repeated_keys,
        ],
        entries=profiles,
        problems=problems,
    )


def measuring_tasks(build: Build) -> list[Task[Measurements]]:
    return [measuring_task(build, table) for table in loaded_tables(build).values() if table.file]


def build_compound_risks(build: Build) -> Output:
    profiles = build.entries("column_entropy", TableProfile).values()
    risks = [risk for profile in profiles for risk in risks_of(profile, build.settings.compound_risks)]
    critical = [risk for risk in risks if risk.risk_level == "critical"]
    names = [f"{risk.table_name}.{risk.column_name}" for risk in critical]
    return Output(
        summary=f"{counted(len(risks), 'risk')}, {len(critical):,} critical",
        tables=[build.table(meta.COMPOUND_RISKS, map(dict, risks))],
        problems=[
            Problem(message=f"{name} has a critical risk. {risk.impact} See `addm profile {name}`.", is_error=False)
            for name, risk in zip(names, critical, strict=True)
        ],
    )


def build_readiness(build: Build) -> Output:
    contracts = build.settings.contracts
    results = readiness_of(build, contracts, build.settings.compound_risks)
    tables = len(results) // len(contracts)
    unmet: dict[str, list[str]] = {name: [] for name in contracts}
    for result in results:
        if not result.ready:
            unmet[result.contract].append(result.table_name)
    return Output(
        summary=f"Of {counted(tables, 'table')}: "
        + ", ".join(f"{tables - len(names)} {name}" for name, names in unmet.items()),
        tables=[build.table(meta.READINESS, map(dict, results))],
        problems=[
            Problem(
                message=f"The {name} contract is not met by {some(names)}. See `addm check --contract {name}`.",
                is_error=False,
            )
            for name, names in unmet.items()
            if names
        ],
    )


STAGES = (
    Stage(
        name="column_entropy",
        group="entropy",
        description="One row is a column's score in one dimension of uncertainty, with its evidence and fix.",
        build=build_column_entropy,
        deps=("source_tables", "relationships", "declared_rules"),
        check=Check("tables_profiled", "Every loaded table has a profile."),
        tasks=measuring_tasks,
        column_lineage={
            "table_name": ("source_tables.table_name",),
            "score": ("source_tables.row_count", "relationships.orphan_rate", "declared_rules.status"),
        },
    ),
    Stage(
        name="compound_risks",
        group="entropy",
        description="One row is a pair of dimensions that make each other worse on a column.",
        build=build_compound_risks,
        deps=("column_entropy",),
        check=Check("no_critical_risks", "No column has a critical compound risk."),
        settings=("compound_risks",),
        column_lineage={
            "table_name": ("column_entropy.table_name",),
            "column_name": ("column_entropy.column_name",),
            "dimensions": ("column_entropy.dimension",),
            "score": ("column_entropy.score",),
        },
    ),
    Stage(
        name="readiness",
        group="entropy",
        description="One row says whether a table meets a readiness contract, and why not.",
        build=build_readiness,
        deps=("source_tables", "column_entropy", "compound_risks"),
        check=Check("contracts_met", "Every table meets every contract.", in_summary=False),
        settings=("contracts", "compound_risks"),
        column_lineage={
            "table_name": ("source_tables.table_name",),
            "ready": ("source_tables.status", "column_entropy.score", "compound_risks.risk_level"),
            "max_score": ("column_entropy.score",),
        },
    ),
)
