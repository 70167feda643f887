from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import parse_yaml
from addm_pipeline.gate.rulefile import add_rule
from addm_pipeline.rules.file import load_rules, parse_rule, rule_text
from addm_pipeline.rules.kinds.fiscal_year import FiscalYearRule
from addm_pipeline.rules.kinds.unit import UnitRule
from addm_pipeline.rules.kinds.waive import WaiveRule
from addm_pipeline.store.layout import Layout

RULE = UnitRule(column="fees.fee", unit="EUR")
LINE = "{column: fees.fee, unit: EUR}"


@pytest.fixture
def layout(tmp_path):
    (tmp_path / "warehouse").mkdir()
    return Layout(tmp_path)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "rules:\n  - NEW\n"),
        ("# mine", "# mine\nrules:\n  - NEW\n"),
        ("version: 1\nrules:\n", "version: 1\nrules:\n  - NEW\n"),
        ("rules: # none yet\n  # - {a: b}\n", "rules: # none yet\n  - NEW\n  # - {a: b}\n"),
        ("rules: []  # none yet\nversion: 1\n", "rules:  # none yet\n  - NEW\nversion: 1\n"),
        ("rules: [{time_zone: UTC}] # é\n", "rules: [{time_zone: UTC}, NEW] # é\n"),
        (
            "rules:\n- time_zone: UTC # why\n# end\nversion: 1",
            "rules:\n- time_zone: UTC # why\n- NEW\n# end\nversion: 1\n",
        ),
        ("rules:\r\n    - {time_zone: UTC}\r\n", "rules:\r\n    - {time_zone: UTC}\r\n    - NEW\r\n"),
        (
            "rules:\n  - time_zone: UTC\n    reason: |\n      two\n      lines\n",
            "rules:\n  - time_zone: UTC\n    reason: |\n      two\n      lines\n  - NEW\n",
        ),
    ],
)
def test_a_rule_is_added_and_the_rest_of_the_file_stays(layout, before, after):
    path = layout.root / "rules.yaml"
    path.write_bytes(before.encode())
    add_rule(layout, RULE)
    assert path.read_bytes().decode() == after.replace("NEW", LINE)


def test_a_rule_is_added_once(layout):
    add_rule(layout, RULE.model_copy(update={"by": "first"}))
    assert add_rule(layout, RULE.model_copy(update={"by": "second"})).by == "first"
    assert len(load_rules(layout.root)) == 1


def test_a_rule_that_a_later_one_overrode_is_added_again(layout):
    for unit in ("EUR", "CHF", "EUR"):
        add_rule(layout, UnitRule(column="fees.fee", unit=unit))
    assert load_rules(layout.root)[-1].unit == "EUR"


@pytest.mark.parametrize(("text", "message"), [("rules: [{unit: ]", "rules.yaml:1"), ("{version: 1}", LINE)])
def test_a_file_that_cannot_take_a_rule_is_left_alone(layout, text, message):
    path = layout.root / "rules.yaml"
    path.write_text(text)
    with pytest.raises(FileError, match=message):
        add_rule(layout, RULE)
    assert path.read_text() == text


def test_rules_added_at_once_are_all_kept(layout):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda month: add_rule(layout, FiscalYearRule(fiscal_year_starts=month)), range(1, 9)))
    assert sorted(rule.fiscal_year_starts for rule in load_rules(layout.root)) == list(range(1, 9))


@given(st.text(min_size=1) | st.sampled_from(["null", "No", "a: b # c", "status <> 'x'", "~"]))
def test_any_text_stays_text_on_one_line(text):
    rule = WaiveRule(waive="nulls", target=f"column:{text}", reason=text)
    assert "\n" not in rule_text(rule)
    assert parse_rule(parse_yaml(rule_text(rule), "rules.yaml").data) == rule
