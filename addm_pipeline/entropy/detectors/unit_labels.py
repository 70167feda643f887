"""A measure whose currency or unit a sibling column gives row by row."""

from collections import Counter
from collections.abc import Iterator

from addm_pipeline.entropy.observations import NORMAL, UNDECLARED, Observation, ramp
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import rule, tally
from addm_pipeline.rules.kinds.convert import suggested_conversion


def labelled_by(scan: Scan, column: Column, label: Column, units: Counter[str]) -> Iterator[Observation]:
    """Note that a sibling column gives each row's currency or unit."""
    profile = column.profile
    profile.unit_column = label.name
    if len(units) > 1:
        profile.units = dict(units.most_common())
        what = "currencies" if profile.is_money else "units"
        evidence = f"Its values are in {len(units)} {what}, as {label.name} says: {tally(units)}."
        conversion = suggested_conversion(label.name, list(profile.units), profile.is_money)
        convert = f"add the rule {rule(column=scan.target(column), convert=conversion)}"
        fix = f"Group or filter by {label.name}, or {convert}."
        yield column.observed("semantic.units", "mixed_units", mixed_score(units), evidence, fix)
        return
    profile.unit = next(iter(units))
    if label.profile.null_count and (unlabelled := scan.count(f"{label.sql} IS NULL AND {column.sql} NOT NULL")):
        evidence = f"{label.name} says {profile.unit}, but is empty beside {unlabelled:,} of the values."
        fix = f"Add the rule {rule(column=scan.target(column), unit=profile.unit)}."
        score = UNDECLARED if unlabelled > scan.rows / 100 else NORMAL
        yield column.observed("semantic.units", "unit_unknown", score, evidence, fix)


def mixed_score(units: Counter[str]) -> float:
    return ramp(1 - max(units.values()) / units.total(), (0, 0.65), (0.5, 0.79))
