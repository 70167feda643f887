"""Units of measure other than currencies: in the name, in the values, or in a sibling column."""

from collections import Counter
from collections.abc import Iterator

from addm_pipeline.entropy.detectors.unit_labels import labelled_by, mixed_score
from addm_pipeline.entropy.names import terms
from addm_pipeline.entropy.observations import Observation
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import tally
from addm_pipeline.words.unit_labels import unit_in, unit_of
from addm_pipeline.words.vocabulary import word_set

UNIT = word_set("unit units uom um uo meins einheit unidad unite unidade")
FILLER = UNIT | word_set("of measure measurement code cd name")
TELLING = word_set("kg lb oz mg km mi cm ft ml gal m³ kwh mwh kpa psi mph km/h gb mg/dl mmol/l")
GENERIC = word_set("value val qty quantity amount amt result reading measurement measure dose usage menge cantidad")


def mixed_units(scan: Scan) -> Iterator[Observation]:
    for column in scan.with_role("measure", "ratio"):
        if not column.profile.is_money:
            column.profile.unit = column.source.unit or (unit_in(column.name) if column.role == "measure" else None)
        if len(units := Counter(column.source.units)) > 1:
            column.profile.units, column.profile.unit = dict(units.most_common()), None
            evidence = f"Its values are written in {len(units)} units, so it was kept as text: {tally(units)}."
            fix = "Use one unit in the source, or put the unit in a column of its own."
            yield column.observed("semantic.units", "mixed_units", mixed_score(units), evidence, fix)
    for label in filter(_is_unit_column, scan.of_kind("text")):
        units = Counter[str]()
        for value, rows in label.counts.items():
            units[unit_of(value) or value.strip().lower()] += rows
        for column in _measured_in(label, scan):
            column.profile.is_money = False
            yield from labelled_by(scan, column, label, units)


def _is_unit_column(column: Column) -> bool:
    if column.profile.distinct_count > 100 or column.source.units:
        return False
    known = [value for value in column.counts if unit_of(value)]
    if column.is_named(UNIT):  # a business unit or a hospital's unit is none
        return column.share_of(known) >= 0.3 or column.is_named(word_set("uom meins measure measurement"))
    # Single letters are more often sizes, grades or sexes, and "month" or "box" a plan or a packing.
    telling = [value for value in known if unit_of(value) in TELLING]
    return column.share_of(known) >= 0.95 and bool(telling)


def _measured_in(label: Column, scan: Scan) -> list[Column]:
    """The measures that a unit column speaks for: those that share its name, else generic ones, else the nearest."""
    free = [column for column in scan.numbers if not column.profile.unit and not column.profile.unit_column]
    subject = {word for word in label.words if len(word) > 1} - FILLER
    if named := [column for column in free if subject & terms(column.name) and not column.profile.is_money]:
        return named
    generic = [column for column in free if column.is_named(GENERIC)]
    if quantities := [column for column in generic if not column.profile.is_money]:
        return quantities
    place = scan.columns.index(label)
    others = [column for column in free if not column.profile.is_money] or [
        column for column in generic if set(column.words) <= GENERIC
    ]
    return sorted(others, key=lambda column: abs(scan.columns.index(column) - place + 0.25))[:1]
