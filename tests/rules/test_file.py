"""Reading rules.yaml, and what every kind of rule must declare."""

import pytest

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import parse_yaml
from addm_pipeline.gate.checks import KINDS
from addm_pipeline.gate.records import Reading
from addm_pipeline.rules.file import rule_text, rules_in
from addm_pipeline.rules.kinds import RULE_KINDS

# As release 32e03c5 computed them. Journals and lineage hold these.
RELEASED_IDS = {
    "{column: fees.fee, unit: €}": "ed15aed974",
    "{unit: EUR, table: fees, column: fees.fee}": "2cf81a8e8b",
    "{column: a.b, missing: -999}": "005153b904",
    "{column: a.b, missing: []}": "554b5fd3f4",
    "{column: a.b, nulls: zero}": "610b50cf8d",
    "{column: a.b, spellings: {B: [b], A: [a]}}": "7530839a65",
    "{column: a.b, date_order: day_first}": "c311241d1b",
    "{column: a.b, role: ratio}": "84a08db8e7",
    "{column: a.b, references: none}": "c5b425e136",
    "{column: a.b, convert: {divide: false, rates: r, date: d, currency: c, to: EUR}}": "ee3cdae562",
    "{table: a, default_filter: b > 0}": "efc4ac5d18",
    "{table: a, key: b}": "0393b6cec8",
    "{table: a, duplicates: drop, unit: null}": "d5d2bd7e35",
    "{join_path: [a.b, c.d]}": "46c4717716",
    "{periods: fiscal, fiscal_year_starts: 4}": "856990db48",
    "{time_zone: Europe/Paris}": "e9b6ffa186",
    "{waive: nulls, target: 'table:a', reason: Known, by: analyst}": "c489e488d7",
}


def read(line):
    [rule] = rules_in(parse_yaml(f"rules:\n  - {line}", "rules.yaml"))
    return rule


@pytest.mark.parametrize(("line", "released_id"), RELEASED_IDS.items())
def test_a_rule_keeps_its_id(line, released_id):
    assert read(line).id == released_id


@pytest.mark.parametrize("kind", RULE_KINDS, ids=lambda kind: kind.kind)
def test_a_kind_reads_its_example_writes_it_back_and_survives_the_journal(kind):
    rule = read(kind.example)
    stored = Reading(option_id="1a", label="", rule=rule).model_dump_json()

    assert type(rule) is kind
    assert read(rule_text(rule)) == rule
    assert Reading.model_validate_json(stored).rule == rule
    assert rule.sentence().endswith(".")
    assert set(kind.settles) <= set(KINDS)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("column: a.b\n    unti: EUR", "rules.yaml:3: Unknown key 'unti'. Did you mean 'unit'?"),
        ("column: a.b\n    nulls: zeros", "rules.yaml:3: Unknown nulls 'zeros'. Did you mean 'zero'?"),
        (
            "column: a.b\n    convert:\n      to: EUR\n      rats: r",
            "rules.yaml:5: Unknown key 'rats'. Did you mean 'rates'?",
        ),
        ("{column: a.b, convert: {to: EUR, currency: c}}", "The key 'rates' is missing"),
        ("{column: a.b, convert: {to: kg, units: c}}", "Did you mean 'unit'?"),
        ("{column: a.b, convert: {to: kg, unit: c, rates: r}}", "either 'unit', or 'currency' and 'rates'"),
        ("{column: a.b, convert: {to: kg, unit: c, factors: {box: HOW_MANY}}}", "box: should be a valid number"),
        ("{column: a.b, convert: EUR}", "convert should be a mapping"),
        ("{fiscal_year_starts: 13}", "less than or equal to 12"),
        ("just words", "rules.yaml:2: Each entry of rules should be a mapping"),
        ("{currency: dollars}", "ISO 4217"),
        ("{currency: USD, column: a.b}", "unit: EUR"),
        ("{grain: order line}", "needs the key 'table'"),
        ("{metric: revenue, table: a}", "needs the key 'sql'"),
        ("{table: a, grain: line, synonyms: [row]}", "'synonyms' goes in the rule that has metric"),
    ],
)
def test_a_fault_is_told_with_its_line(line, told):
    with pytest.raises(FileError) as raised:
        read(line)

    assert told in str(raised.value)
