"""Whether a model, as it is written now, keeps the keys that are declared for it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sqlglot import exp
from sqlglot.errors import SqlglotError

from addm_pipeline.catalog.rules import FROM_DBT
from addm_pipeline.catalog.tables import Table
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import counted, listed, one_line
from addm_pipeline.engines.errors import QueryError
from addm_pipeline.ingest.dbt.assertions import Assertions, unquoted
from addm_pipeline.ingest.dbt.manifest import Node
from addm_pipeline.lint.linter import Linter
from addm_pipeline.lint.origins import Origin
from addm_pipeline.lint.records import LintFinding
from addm_pipeline.rules.kinds.key import KeyRule
from addm_pipeline.sql.grain import Grain
from addm_pipeline.sql.positions import line_of
from addm_pipeline.sql.query import Query

KIND = "broken_key"
EXPRESSION = re.compile(r"[(|]")


@dataclass(frozen=True)
class Key:
    columns: tuple[str, ...]
    is_never_null: bool


@dataclass(frozen=True)
class Tally:
    rows: int  # that have the key
    keys: int
    empty_rows: int
    example: object  # of a key that repeats


def declared_keys(model: Node, asserted: Assertions, built: Table | None, linter: Linter) -> list[Key]:
    keys = [Key(tuple(columns), asserted.is_never_null(columns)) for columns in asserted.unique]
    if built:
        keys += [Key(tuple(rule.key), True) for rule in built.rules_of(KeyRule) if rule.by != FROM_DBT]
    config = model.config
    if config.materialized == "incremental" and config.unique_key:
        names = [config.unique_key] if isinstance(config.unique_key, str) else config.unique_key
        key = Key(tuple(map(unquoted, names)), False)
        # Under delete+insert a unique_key may name a partition. It is a key if the built table bears that out.
        if config.incremental_strategy == "merge" or (built and _holds_in(built, key, linter)):
            keys.append(key)
    by_columns: dict[frozenset[str], Key] = {}
    for key in keys:
        if not any(map(EXPRESSION.search, key.columns)):
            by_columns.setdefault(frozenset(map(str.casefold, key.columns)), key)
    return list(by_columns.values())


def key_findings(keys: list[Key], origin: Origin, linter: Linter) -> Iterator[LintFinding]:
    rows = f"(\n{origin.sql}\n) AS model"
    for key in keys:
        name = listed(key.columns)
        try:
            tally = _tally(rows, key, linter)
        except QueryError:
            present = set(map(str.casefold, linter.run(f"SELECT * FROM {rows} LIMIT 0").columns))
            if not (missing := [column for column in key.columns if column.casefold() not in present]):
                raise
            message = f"The model has no column {listed(missing)}, though {name} is declared unique."
            yield origin.file.finding(KIND, message, origin.line(None), fix="Select it, or change the test.")
            continue
        if tally.rows > tally.keys:
            yield origin.file.finding(
                KIND,
                f"{name} is declared unique, and the model gives {counted(tally.rows, 'row')} for "
                f"{counted(tally.keys, 'value')} of it. {key.columns[0]} {one_line(tally.example, 40)} repeats.",
                origin.line(_line_of_repeating_join(origin.sql, key, linter)),
                fix=f"Aggregate each joined table to one row per {name}, or change the declared key.",
                as_written=tally.rows,
                repaired=tally.keys,
            )
        if tally.empty_rows and key.is_never_null:
            total = tally.rows + tally.empty_rows
            message = f"{name} is the declared key, and is NULL on {tally.empty_rows:,} of {counted(total, 'row')}."
            fix = "Leave those rows out, or change the declared key."
            yield origin.file.finding(KIND, message, origin.line(None), fix=fix, as_written=total, repaired=tally.rows)


def _holds_in(table: Table, key: Key, linter: Linter) -> bool:
    with suppress(AddmError):
        tally = _tally(linter.name_of(table.source), key, linter)
        return tally.rows == tally.keys
    return False


def _tally(rows: str, key: Key, linter: Linter) -> Tally:
    columns = [linter.column_name(column) for column in key.columns]
    filled = " AND ".join(f"{column} IS NOT NULL" for column in columns)
    groups = (
        f"SELECT {columns[0]} AS first_part, {filled} AS is_filled, count(*) AS n FROM {rows} "
        f"GROUP BY {', '.join(columns)}"
    )
    as_text = exp.cast("first_part", "VARCHAR").sql(linter.dialect)  # PostgreSQL has no min of a UUID
    sql = (
        "SELECT sum(CASE WHEN is_filled THEN n END), count(CASE WHEN is_filled THEN 1 END), "
        f"sum(CASE WHEN NOT is_filled THEN n END), min(CASE WHEN is_filled AND n > 1 THEN {as_text} END) "
        f"FROM ({groups}) AS key_groups"
    )
    [[filled_rows, keys, empty_rows, example]] = linter.run(sql).rows
    return Tally(int(filled_rows or 0), int(keys), int(empty_rows or 0), example)


def _line_of_repeating_join(sql: str, key: Key, linter: Linter) -> int | None:
    """The first join that known keys do not prove to match one row, or else the key's own column."""
    with suppress(SqlglotError, AddmError, RecursionError):
        query = Query.of(sql, linter.catalog, linter.dialect)
        if not isinstance(select := query.tree, exp.Select):
            return None
        names = set(map(str.casefold, key.columns))
        outputs = [output.unalias() for output in select.expressions if output.alias_or_name.casefold() in names]
        grain = Grain(query, select)
        owners = [part for output in outputs for part in grain.owners(output)]
        for part in grain.undetermined(owners):
            for source in part:
                if isinstance(source.node.parent, exp.Join):
                    return line_of(source.node)
        return line_of(outputs[0]) if outputs else None
    return None
