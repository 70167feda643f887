"""Units convert without a table, and exchange rates are not taken on trust."""

import pytest

from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.common.entropy import HIGH
from addm_pipeline.common.yamlfile import parse_yaml
from addm_pipeline.rules.measures import SIZES, UnitConversion
from tests.helpers import build, write

FILES = {
    "data/parcels.csv": "parcel_id,weight,weight_unit\n1,500,G\n2,2,LB\n3,1500,grams\n4,3,kg\n5,700,G\n",
    "data/crates.csv": "crate_id,quantity,uom\n1,5,pcs\n2,2,box\n3,1,dozen\n4,7,pcs\n",
    "data/ovens.csv": "oven_id,reading,unit\n1,100,°C\n2,392,°F\n3,150,°C\n",
    "data/sales.csv": "sale_id,amount,currency\n1,10.5,USD\n2,3000,JPY\n3,20.5,USD\n",
    "data/tolls.csv": "toll_id,amount,currency\n1,10.5,USD\n2,8.5,JOD\n",
    "data/quotes.csv": "currency,rate\nJPY,150\nJOD,1.4\n",
    "data/dinars.csv": "currency,rate\nJOD,1.4\n",
    "data/named.csv": "currency,units_per_dollar\nJPY,150\n",
    "data/euros.csv": "currency,rate\nUSD,0.9\nJPY,0.006\n",
    "data/euro_named.csv": "currency,per_eur\nJPY,165\n",
    "rules.yaml": """
        rules:
          - {column: parcels.weight, convert: {to: kg, unit: weight_unit}}
          - {column: crates.quantity, convert: {to: pcs, unit: uom}}
          - {column: sales.amount, convert: {to: USD, currency: currency, rates: quotes}}
    """,
}
KILOS = {"column": "parcels.weight", "convert": {"to": "kg", "unit": "weight_unit"}}
SALES = "SELECT sum(amount) FROM sales"


def dollars(rates, column="sales.amount", **options):
    return {"column": column, "convert": {"to": "USD", "currency": "currency", "rates": rates} | options}


def pieces(**options):
    return {"column": "crates.quantity", "convert": {"to": "pcs", "unit": "uom"} | options}


@pytest.fixture(scope="module")
def shop(tmp_path_factory, open_warehouse):
    root = write(tmp_path_factory.mktemp("conversions"), FILES)
    build(root, "column_entropy")
    return open_warehouse(root)


@pytest.mark.parametrize(
    ("rule", "sql", "value"),
    [
        (KILOS, "SELECT sum(weight) FROM parcels", 5.7 + 2 * 0.45359237),
        (KILOS, "SELECT count(*) FROM parcels WHERE weight > 1", 2),
        (KILOS, "SELECT parcel_id FROM parcels ORDER BY weight DESC LIMIT 1", 4),
        (KILOS, "SELECT sum(weight) FROM parcels WHERE weight_unit = 'G'", 1200),
        (pieces(factors={"Boxes": 10}), "SELECT sum(quantity) FROM crates", 44),
        (pieces(), "SELECT sum(quantity) FROM crates WHERE crate_id <> 2", 24),
        ({"column": "ovens.reading", "convert": {"to": "°C", "unit": "unit"}}, "SELECT avg(reading) FROM ovens", 150),
        (dollars("quotes", divide=True), SALES, 51),
        (dollars("named"), SALES, 51),
        (dollars("quotes"), f"{SALES} WHERE sale_id <> 2", 31),
    ],
)
def test_a_conversion_gives_the_right_value_and_only_once(shop, rule, sql, value):
    ruled = shop.inspect(sql, rules=[rule])

    assert ruled.result.rows[0][0] == pytest.approx(value)
    assert not ruled.findings
    assert shop.inspect(ruled.sql, rules=[rule]).result.rows == ruled.result.rows


def test_the_hint_for_known_units_is_a_rule_that_works_as_it_stands(shop):
    [finding] = shop.inspect("SELECT sum(weight) FROM parcels").findings
    hinted = parse_yaml(finding.fix.partition("rules.yaml: ")[2], "hint").data

    assert shop.inspect("SELECT sum(weight) FROM parcels", rules=[hinted]).result.rows == [[pytest.approx(6607.18474)]]


def test_a_unit_without_a_factor_is_asked_about(shop):
    [unruled] = shop.inspect("SELECT sum(quantity) FROM crates").findings
    [finding] = shop.inspect("SELECT sum(quantity) FROM crates", rules=[pieces()]).findings

    assert "factors: {box: HOW_MANY}" in unruled.fix
    assert finding.entropy >= HIGH
    assert "No factor is known for BOX" in finding.message


def test_inverted_rates_are_asked_about_and_repaired(shop):
    [finding] = shop.inspect(SALES, rules=[dollars("quotes")]).findings
    [divided] = finding.alternatives

    assert finding.entropy >= HIGH
    assert "makes 1 JPY worth 150 USD" in finding.message
    assert divided.rows == shop.inspect(SALES, rules=[divided.rule]).result.rows == [[pytest.approx(51)]]


@pytest.mark.parametrize(("rates", "told"), [("euros", "0.9 for USD itself"), ("euro_named", "against EUR, not USD")])
def test_rates_against_another_currency_are_asked_about(shop, rates, told):
    [finding] = shop.inspect(SALES, rules=[dollars(rates)]).findings

    assert finding.entropy >= HIGH
    assert told in finding.message


def test_a_direction_that_nothing_shows_is_stated_until_a_rule_says_it(shop):
    sql = "SELECT sum(amount) FROM tolls"
    [finding] = shop.inspect(sql, rules=[dollars("dinars", "tolls.amount")]).findings

    assert finding.entropy < HIGH
    assert "multiplied by dinars.rate" in finding.message
    assert not shop.inspect(sql, rules=[finding.rule]).findings


def test_the_refresh_finds_the_same_faults(shop):
    weights, crates, sales = shop.generation.entries("declared_rules", CheckedRule).values()

    assert (weights.status, crates.status, sales.status) == ("holds", "contradicted", "contradicted")
    assert "from box to pcs" in crates.message
    assert "divide: true" in sales.message


@pytest.mark.parametrize(
    ("value", "unit", "to", "expected"),
    [(16, "oz", "lb", 1), (5280, "feet", "mi", 1), (1, "kWh", "MJ", 3.6), (100, "C", "°F", 212), (1, "ha", "m2", 1e4)],
)
def test_known_units(value, unit, to, expected):
    scale = UnitConversion(to=to, unit="unit").scale(unit)

    assert value * scale.factor + scale.offset == pytest.approx(expected)


def test_every_listed_unit_converts_and_unclear_ones_do_not():
    for sizes in SIZES:
        conversion = UnitConversion(to=next(iter(sizes)), unit="unit")
        assert {unit: conversion.scale(unit).factor for unit in sizes} == sizes
    assert [UnitConversion(to="kg", unit="unit").scale(unit) for unit in ("ton", "l", "box")] == [None] * 3
