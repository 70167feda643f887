"""Measures in several currencies or units, and those whose unit a sibling column gives row by row."""

from collections import Counter
from collections.abc import Iterator

from addm_pipeline.common.sql import identifier
from addm_pipeline.entropy.facts import Facts, Unit
from addm_pipeline.entropy.observations import NORMAL, UNDECLARED, Observation, ramp
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import rule, tally
from addm_pipeline.rules.kinds.convert import suggested_conversion


def given_by(label: ColumnScan, rows_by_unit: Counter[str]) -> Unit:
    if len(rows_by_unit) > 1:
        return Unit(column=label.name, mix=dict(rows_by_unit.most_common()))
    return Unit(column=label.name, name=next(iter(rows_by_unit)))


def observe_mixed_units(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column, unit in scan.having(facts.units):
        if unit.mix:
            yield _mixed(scan, column, unit)
        elif unit.column and facts.statistics[unit.column].null_count:
            yield from _unlabelled(scan, column, unit, unit.column)


def _mixed(scan: Scan, column: ColumnScan, unit: Unit) -> Observation:
    if not unit.column:
        evidence = f"Its values are written in {len(unit.mix)} units, so it was kept as text: {tally(unit.mix)}."
        fix = "Use one unit in the source, or put the unit in a column of its own."
    else:
        what = "currencies" if unit.is_money else "units"
        evidence = f"Its values are in {len(unit.mix)} {what}, as {unit.column} says: {tally(unit.mix)}."
        conversion = suggested_conversion(unit.column, list(unit.mix), unit.is_money)
        convert = rule(column=scan.target(column), convert=conversion)
        fix = f"Group or filter by {unit.column}, or add the rule {convert}."
    minority = 1 - max(unit.mix.values()) / sum(unit.mix.values())
    return column.observed("semantic.units", "mixed_units", ramp(minority, (0, 0.65), (0.5, 0.79)), evidence, fix)


def _unlabelled(scan: Scan, column: ColumnScan, unit: Unit, label: str) -> Iterator[Observation]:
    if rows := scan.count(f"{identifier(label)} IS NULL AND {column.sql} NOT NULL"):
        evidence = f"{label} says {unit.name}, but is empty beside {rows:,} of the values."
        fix = f"Add the rule {rule(column=scan.target(column), unit=unit.name)}."
        score = UNDECLARED if rows > scan.rows / 100 else NORMAL
        yield column.observed("semantic.units", "unit_unknown", score, evidence, fix)
