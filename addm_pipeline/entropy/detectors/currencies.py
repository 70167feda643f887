"""Which currency each amount of money is in: one, several, or none that the data names."""

from collections import Counter
from collections.abc import Iterator

from addm_pipeline.entropy.names import CURRENCY, DURATION, MAYBE_MONEY, MONEY, PHYSICAL, QUANTITY, terms, vocabulary
from addm_pipeline.entropy.observations import NORMAL, UNDECLARED, Observation, ramp, rule, tally
from addm_pipeline.entropy.scan import NUMERIC_ROLES, Column, Scan
from addm_pipeline.entropy.units import currency_in, currency_of, unit_in

CONVERTED = vocabulary("base home reporting rpt functional converted conv normalized normalised consolidated group")
MINOR = vocabulary("cent cents minor pence pennies penny paise centavos centimes subunit subunits micros")


def currencies(scan: Scan) -> Iterator[Observation]:
    labels = currency_columns(scan)
    table_currency = _table_currency(scan)
    for column in scan.with_role(*NUMERIC_ROLES):
        profile = column.profile
        if column.kind != "number":
            continue
        described = terms(f"{column.name} {column.source.comment or ''}")
        profile.minor_units = column.role == "measure" and "per" not in described and not MINOR.isdisjoint(described)
        profile.is_money |= profile.minor_units or _could_be_money(column, scan, bool(labels or table_currency))
        if not profile.is_money:
            continue
        profile.unit = column.source.currency or currency_in(column.name) or currency_in(column.source.comment or "")
        if label := _label_of(column, labels):
            label.profile.role = "category"
            yield from labelled_by(scan, column, label, Counter(_currencies(label)))
        elif not profile.unit:
            profile.unit = table_currency
            yield from () if table_currency else [_unknown(scan, column)]
        if profile.minor_units:
            evidence = "It is in minor units, such as cents. Not every currency has 100 of them: yen have none."
            fix = f"Add the rule {rule(column=scan.target(column), unit='cents')}, or store whole units."
            yield column.observed("semantic.units", "unit_scale", UNDECLARED, evidence, fix)


def currency_columns(scan: Scan) -> list[Column]:
    return list(filter(_is_currency_column, scan.of_kind("text")))


def _is_currency_column(column: Column) -> bool:
    if column.profile.distinct_count > 300:
        return False
    known = [value for value in column.counts if currency_of(value)]
    if column.is_named(CURRENCY - {"cur", "curr"}) and (known or column.words[-1] in CURRENCY | {"code", "name"}):
        return True
    is_telling = any(currency_of(value) in ("USD", "EUR", "GBP", "JPY") for value in known) or len(known) >= 3
    return column.share_of(known) >= 0.9 and (is_telling or column.is_named(CURRENCY))


def _currencies(label: Column) -> Counter[str]:
    found: Counter[str] = Counter()
    for value, rows in label.counts.items():
        found[currency_of(value) or value.strip()] += rows
    return found


def _table_currency(scan: Scan) -> str | None:
    """A currency that a caption gives for the whole table: its comment, or a text that every row repeats."""
    captions = [next(iter(column.counts)) for column in scan.of_kind("text") if len(column.counts) == 1]
    return next(filter(None, map(currency_in, [scan.source.comment or "", *captions])), None)


def _could_be_money(column: Column, scan: Scan, has_currency: bool) -> bool:
    """Beside a currency, a measure is money if its name allows that and nothing else there is."""
    if not has_currency or column.role != "measure" or column.source.unit or unit_in(column.name):
        return False
    if column.is_named(QUANTITY | DURATION | PHYSICAL):
        return False
    return column.is_named(MAYBE_MONEY) or not any(
        other.profile.is_money and other.is_named(MONEY) for other in scan.columns
    )


def _label_of(column: Column, labels: list[Column]) -> Column | None:
    """The currency column that speaks for an amount: the one whose name shares most with it."""
    if column.source.currency_column:
        return next((label for label in labels if label.name == column.source.currency_column), None)
    if column.profile.unit:
        return None

    def closeness(label: Column) -> tuple[int, int]:
        qualifiers = set(label.words) - CURRENCY - {"code", "iso"}
        return len(qualifiers & set(column.words)), -len(qualifiers)

    label = max((label for label in labels if not label.source.added), key=closeness, default=None)
    return None if label and column.is_named(CONVERTED) and not closeness(label)[0] else label


def labelled_by(scan: Scan, column: Column, label: Column, units: Counter[str]) -> Iterator[Observation]:
    """Note that a sibling column gives each row's currency or unit."""
    profile = column.profile
    profile.unit_column = label.name
    if len(units) > 1:
        profile.units = dict(units.most_common())
        what = "currencies" if profile.is_money else "units"
        evidence = f"Its values are in {len(units)} {what}, as {label.name} says: {tally(units)}."
        conversion = {"to": next(iter(profile.units)), "currency": label.name, "rates": "YOUR_RATES_TABLE"}
        convert = f"add the rule {rule(column=scan.target(column), convert=conversion)}"
        fix = f"Group or filter by {label.name}, or {convert if profile.is_money else 'use one unit in the source'}."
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


def _unknown(scan: Scan, column: Column) -> Observation:
    fix = f"Name its currency with a rule such as {rule(column=scan.target(column), unit='EUR')}."
    evidence = "It reads as money, and nothing names its currency."
    return column.observed("semantic.units", "unit_unknown", UNDECLARED, evidence, fix)
