"""Units of measure other than currencies: in the name, in the values, or in a sibling column."""

from collections import Counter
from collections.abc import Mapping

from addm_pipeline.entropy.detectors.unit_labels import given_by
from addm_pipeline.entropy.facts import Ratio, Unit
from addm_pipeline.entropy.names import DURATION
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.words.names import stem, stems
from addm_pipeline.words.unit_labels import unit_in, unit_of
from addm_pipeline.words.vocabulary import vocabulary

UNIT = vocabulary("units.columns")
GENERIC = vocabulary("units.generic")
MOST_UNITS = 100


def find_units(scan: Scan, ratios: Mapping[str, Ratio], currencies: Mapping[str, Unit]) -> dict[str, Unit]:
    """A column of units can claim an `amount` that was taken for money only because of its name."""
    units = {}
    for column in scan.used_as("measure"):
        source = column.source
        if len(source.units) > 1:
            units[column.name] = Unit(mix=dict(Counter(source.units).most_common()))
        elif column.name not in currencies:
            name = source.unit or (None if column.name in ratios else unit_in(column.name))
            if name:
                units[column.name] = Unit(name=name)
    taken = set(units) | {name for name, unit in currencies.items() if not unit.is_unknown_currency}
    labels = list(filter(_is_unit_column, scan.of_kind("text")))
    # `weight_unit` takes the weight before a plain `unit` can.
    for label in sorted(labels, key=lambda label: not _subject(label)):
        free = [column for column in scan.numbers if column.name not in taken]
        namesakes = [column for column in scan.columns if column not in labels and _subject(label) & stems(column.name)]
        rows_by_unit = Counter[str]()
        for value, rows in label.counts.items():
            rows_by_unit[unit_of(value) or value.strip().lower()] += rows
        for column in _measured_in(scan, label, namesakes, free, currencies):
            units[column.name] = given_by(label, rows_by_unit)
            taken.add(column.name)
    return units


def _is_unit_column(column: ColumnScan) -> bool:
    if column.distinct > MOST_UNITS or column.source.units:
        return False
    known = list(filter(unit_of, column.counts))
    if column.is_named(UNIT):  # a business unit or a hospital's unit is none
        return column.share_of(known) >= 0.3 or column.is_named(vocabulary("units.sure_columns"))
    return column.share_of(known) >= 0.95 and any(unit_of(value) in vocabulary("units.telling") for value in known)


def _subject(label: ColumnScan) -> set[str]:
    """What a column of units says that it is about: the weight, in `weight_unit_code`."""
    filler = UNIT | vocabulary("units.filler")
    return {stem(word) for word in label.words if len(word) > 1 and word not in filler}


def _measured_in(
    scan: Scan, label: ColumnScan, namesakes: list[ColumnScan], free: list[ColumnScan], money: Mapping[str, Unit]
) -> list[ColumnScan]:
    """The measures that a unit column speaks for: those that share its name, else generic ones, else the nearest."""
    quantities = [column for column in free if column.name not in money]
    if named := [column for column in quantities if column in namesakes]:
        return named
    if any(set(map(stem, column.words)) == _subject(label) and column.name not in money for column in namesakes):
        return []  # its own column is there, though it holds text or has its unit already
    if generic := [column for column in quantities if column.is_named(GENERIC)]:
        return generic
    if not any(unit_of(value) in vocabulary("units.of_time") for value in label.counts):
        quantities = [column for column in quantities if not column.is_named(DURATION)]
    others = quantities or [column for column in free if column.words and GENERIC.issuperset(column.words)]
    place = scan.columns.index(label) - 0.25  # a unit more often follows its measure
    return sorted(others, key=lambda column: abs(scan.columns.index(column) - place))[:1]
