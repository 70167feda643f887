"""Which models differ from those of another manifest, and how their rows and totals move."""

from functools import cached_property
from math import isclose, isfinite

from addm_pipeline.catalog.tables import Table
from addm_pipeline.catalog.types import kind_of
from addm_pipeline.common.text import counted, listed, percent
from addm_pipeline.gate.comparison import NOISE, figure
from addm_pipeline.ingest.dbt.assertions import Assertions, assertions_in
from addm_pipeline.ingest.dbt.manifest import DbtManifest, Node
from addm_pipeline.lint.linter import Linter
from addm_pipeline.lint.origins import Origin
from addm_pipeline.lint.records import Movement, Total


class Definitions:
    """All that decides what the models of one manifest give."""

    def __init__(self, manifest: DbtManifest) -> None:
        self._manifest = manifest

    def differ(self, other: "Definitions", model: Node) -> bool:
        before = other._manifest.nodes.get(model.unique_id)
        if not before or self._written(model) != other._written(before):
            return True
        compiled = (self._compiled(model), other._compiled(before))  # shows a change of a variable
        return None not in compiled and compiled[0] != compiled[1]

    @cached_property
    def _assertions(self) -> dict[str, Assertions]:
        return assertions_in(self._manifest)

    def _written(self, model: Node) -> object:
        ephemerals = [self._written(parent) for parent in self._manifest.parents(model) if parent.is_ephemeral]
        asserted = self._assertions[model.unique_id]
        keys = [(columns, asserted.is_never_null(columns)) for columns in asserted.unique]
        return model.raw_code.split(), model.config, self._macros(model), ephemerals, keys

    def _macros(self, model: Node) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        pending = list(model.depends_on.macros)
        while pending:
            name = pending.pop()
            # dbt's own macros change with its release, and it notes some of them only while it builds.
            if name not in found and not self._is_built_in(name) and (macro := self._manifest.macros.get(name)):
                found[name] = macro.macro_sql.split()
                pending += macro.depends_on.macros
        return found

    def _is_built_in(self, macro: str) -> bool:
        return macro.startswith(("macro.dbt.", f"macro.dbt_{self._manifest.metadata.adapter_type}."))

    def _compiled(self, model: Node) -> list[str] | None:
        """Without what depends on the target: the names of relations, and whether an incremental table exists."""
        sql = model.compiled_code
        if sql is None or model.config.materialized == "incremental":
            return None
        for node in (model, *self._manifest.relations_read(model)):
            sql = sql.replace(node.relation_name, node.name) if node.relation_name else sql
        return sql.split()


def movement_of(model: Node, origin: Origin, built: Table | None, linter: Linter) -> Movement:
    """Totals are of the numbers that both have, apart from ids."""
    rows = f"(\n{origin.sql}\n) AS model"
    shape = linter.run(f"SELECT * FROM {rows} LIMIT 0")
    types = dict(zip(map(str.lower, shape.columns), shape.types, strict=True))
    summed = []
    for name, column in built.columns.items() if built else ():
        if column.is_numeric and column.role != "key" and kind_of(types.get(name, "")) == "number":
            summed.append(column.name)

    count, *totals = _count_and_totals(rows, summed, linter)
    movement = Movement(model=model.name, file=model.file, path=origin.file.path, built_rows=None, rows=count)
    if built:
        movement.built_rows, *built_totals = _count_and_totals(linter.name_of(built.source), summed, linter)
        for name, before, now in zip(summed, built_totals, totals, strict=True):
            movement.totals.append(Total(column=name, built=_number(before), now=_number(now)))
        movement.new_columns = [name for name in shape.columns if not built.column(name)]
        movement.lost_columns = [column.name for name, column in built.columns.items() if name not in types]
    movement.message = _in_words(movement)
    return movement


def _count_and_totals(rows: str, columns: list[str], linter: Linter) -> list[int]:
    aggregates = ["count(*)", *(f"sum({linter.quoted(column)})" for column in columns)]
    return linter.run(f"SELECT {', '.join(aggregates)} FROM {rows}").rows[0]


def _number(total: float | None) -> float | None:
    return float(total) if total is not None and isfinite(total) else None


def _in_words(movement: Movement) -> str:
    rows = counted(movement.rows, "row")
    if movement.built_rows is None:
        return f"{movement.model} is not built yet. It gives {rows}."
    if movement.rows == movement.built_rows:
        sentences = [f"{movement.model} still gives {rows}."]
    else:
        share = _share(movement.built_rows, movement.rows)
        sentences = [f"{movement.model} gives {rows} instead of {movement.built_rows:,}{share}."]
    moved = [total for total in movement.totals if _has_moved(total)]
    for total in moved:
        share = _share(total.built, total.now)
        sentences.append(f"The total of {total.column} is {figure(total.now)} instead of {figure(total.built)}{share}.")
    if len(moved) < len(movement.totals):
        sentences.append("No other total moves." if moved else "No total moves.")
    if movement.new_columns:
        sentences.append(f"It gains {listed(movement.new_columns)}.")
    if movement.lost_columns:
        sentences.append(f"It loses {listed(movement.lost_columns)}.")
    return " ".join(sentences)


def _has_moved(total: Total) -> bool:
    if total.built is None or total.now is None:
        return total.built != total.now
    return not isclose(total.built, total.now, rel_tol=NOISE, abs_tol=NOISE)


def _share(before: float | None, now: float | None) -> str:
    if not before or now is None:
        return ""
    share = abs(now - before) / abs(before)
    return f" ({'' if share < 0.001 else '+' if now > before else '-'}{percent(share)})"
