"""A query keeps its findings however it is written."""

from dataclasses import dataclass
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@dataclass(frozen=True)
class Meaning:
    kinds: frozenset
    table: str
    call: str  # an aggregate of {value}
    value: str
    joined: tuple[str, str] | None = None  # a table, and the column that both have
    where: tuple[str, str] | None = None  # a column, and a test of it
    group: str | None = None


def meaning(kinds, *arguments, **options):
    return Meaning(frozenset(kinds.split()), *arguments, **options)


MEANINGS = [
    meaning("fan_out excluded_status", "Visit", "sum({})", "BillGBP", joined=("Treatment", "VisitNo")),
    meaning("fan_out", "Visit", "avg({})", "BillGBP", joined=("Treatment", "VisitNo"), group="VisitStatus"),
    meaning("", "Treatment", "sum({})", "CostGBP", joined=("Visit", "VisitNo"), where=("VisitStatus", "= 'Seen'")),
    meaning("orphans excluded_status", "Prescription", "sum({})", "Tablets", joined=("Visit", "VisitNo")),
    meaning("mixed_units", "Claim", "sum({})", "ClaimAmount", group="Insurer"),
    meaning("", "Claim", "sum({})", "ClaimAmount", group="CurrencyCode"),
    meaning("unit_scale", "CardPayment", "sum({} / 100)", "AmountCents", where=("Currency", "= 'KRW'")),
    meaning("unit_unknown", "Donation", "max({})", "DonationAmount"),
    meaning("nulls", "Visit", "avg({})", "WaitMinutes", where=("VisitStatus", "<> 'Cancelled'")),
    meaning("nulls", "Patient", "sum({})", "Age", where=("BloodGroup", "<> 'O'")),
    meaning("sentinel", "Vital", "avg({})", "HeartRate", group="Ward"),
    meaning("", "Vital", "avg({})", "HeartRate", where=("HeartRate", "> 0")),
    meaning("unparsed", "Vital", "sum({})", "Potassium"),
    meaning("outliers", "Research", "avg({})", "AwardGBP"),
    meaning("date_order", "Delivery", "sum({})", "Boxes", where=("DeliveredOn", "< '2024-04-01'")),
    meaning("time_zone range_end", "Alarm", "count({})", "AlarmNo", where=("RaisedAt", "<= '2024-05-31'")),
    meaning("non_additive", "Stock", "sum({})", "QuantityOnHand", group="ItemNo"),
    meaning("average_of_ratios", "Screening", "avg({})", "AttendanceRate"),
    meaning("total_rows", "Staffing", "sum({})", "Posts"),
    meaning("duplicates", "Transport", "sum({})", "Kilometres"),
    meaning("category_variants", "Patient", "count({})", "Age", where=("CoverType", "= 'Private'")),
]
JOINS = (
    "{a} JOIN {b} USING ({key})",
    "{a} INNER JOIN {b} ON {x}.{key} = {y}.{key}",
    "{b} JOIN {a} ON ({y}.{key} = {x}.{key})",
    "{a}, {b} WHERE {x}.{key} = {y}.{key}",
    "{b} CROSS JOIN {a} WHERE {x}.{key} = {y}.{key}",
)
TABLES = ("{}", "main.{}", '"{}"', "(SELECT * FROM {})", "(FROM {} AS inner_name)")
WRAPPERS = (
    "SELECT * FROM ({})",
    "WITH wrapped AS ({}) SELECT * FROM wrapped",
    "FROM ({}) AS w",
)


@st.composite
def shapes(draw):
    """A meaning, and one of the many queries that have it."""
    it = draw(st.sampled_from(MEANINGS))
    x, y = draw(st.sampled_from([("a", "b"), ('"My Table"', "T2")]))
    source = f"{draw(st.sampled_from(TABLES)).format(it.table)} AS {x}"
    if it.joined:
        other = f"{draw(st.sampled_from(TABLES)).format(it.joined[0])} {y}"
        source = draw(st.sampled_from(JOINS)).format(a=source, b=other, x=x, y=y, key=it.joined[1])
    value, group, tested = (
        draw(st.sampled_from([f"{x}.{it.value}", it.value.upper()])),
        it.group,
        it.where and it.where[0],
    )
    filters_late = draw(st.booleans())

    def where(rows):
        return f"{rows} {'AND' if ' WHERE ' in rows.rpartition(')')[2] else 'WHERE'} {tested} {it.where[1]}"

    if it.where and not filters_late:
        source = where(source)
    ctes = []
    for depth in range(draw(st.integers(0, 2))):
        renamed = {f"{name}{depth}": old for name, old in (("v", value), ("g", group), ("t", tested)) if old}
        rows = f"SELECT {', '.join(f'{old} AS {new}' for new, old in renamed.items())} FROM {source}"
        value, group, tested = (new if new in renamed else None for new in (f"v{depth}", f"g{depth}", f"t{depth}"))
        if draw(st.booleans()):
            ctes.append(f"step{depth} AS ({rows})")
        source = f"step{depth}" if ctes and rows in ctes[-1] else f"({rows})"
    if it.where and filters_late:
        source = where(source)
    sql = f"SELECT {f'{group}, ' if group else ''}{it.call.format(value)} AS figure FROM {source}"
    if group:
        sql += f" GROUP BY {draw(st.sampled_from(['1', 'ALL', group]))}"
    sql = f"WITH {', '.join(ctes)} {sql}" if ctes else sql
    for wrapper in draw(st.lists(st.sampled_from(WRAPPERS), max_size=2)):
        sql = wrapper.format(sql)
    return it, sql


@pytest.fixture(scope="module")
def plain_findings(clinic):
    @cache
    def of(it):
        joined = f" JOIN {it.joined[0]} USING ({it.joined[1]})" if it.joined else ""
        where = f" WHERE {' '.join(it.where)}" if it.where else ""
        outputs = ", ".join(filter(None, [it.group, it.call.format(it.value)]))
        return summary(clinic.inspect(f"SELECT {outputs} FROM {it.table}{joined}{where} GROUP BY ALL"))

    return of


def summary(inspection):
    return {finding.kind: (finding.target, finding.entropy) for finding in inspection.findings}


@settings(max_examples=80)
@given(shapes())
def test_equivalent_shapes_keep_their_findings_and_scores(clinic, plain_findings, shape):
    it, sql = shape

    assert set(plain_findings(it)) == it.kinds
    assert summary(clinic.inspect(sql)) == plain_findings(it), sql
