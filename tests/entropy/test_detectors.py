import re

import pytest

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.rules import CheckedRule
from tests.entropy.made_up import CASES, write_cases
from tests.helpers import build, select, write


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("made_up")
    write_cases(root / "data")
    return root


@pytest.fixture(scope="module")
def profiles(root):
    return build(root, "column_entropy").entries("column_entropy", TableProfile)


def scores(profiles):
    return {
        (table.name, column.name, dimension): score
        for table in profiles.values()
        for column in table.columns.values()
        for dimension, score in column.scores.items()
    }


@pytest.mark.parametrize("name", CASES)
def test_faults_are_seen_and_nothing_else(profiles, name):
    found = scores({name: profiles[name]})
    raised = {(column, dimension.split(".")[1]) for (_, column, dimension), one in found.items() if one.score >= 0.3}
    assert raised == CASES[name].raised


@pytest.mark.parametrize(
    ("table", "column", "fact", "expected"),
    [
        ("coded_gaps", "ANSWER", "sentinels", {"998": 12, "999": 12}),
        ("coded_gaps", "OZONE", "sentinels", {"-250": 12}),
        ("placeholder_dates", "valid_to", "sentinels", {"9999-12-31": 72}),
        ("placeholder_dates", "valid_to", "has_time_of_day", False),
        ("placeholder_dates", "seen", "has_time_of_day", True),
        ("blanks", "ward", "null_tokens", {"?": 12, "N/A": 12}),
        ("wires", "taxAmt", "unit_column", "ccy"),
        ("wires", "baseAmtUsd", "unit", "USD"),
        ("wires", "itemCnt", "is_money", False),
        ("two_currency_columns", "fee_amount", "unit", "EUR"),
        ("converted_without_saying", "booked_amount", "unit", "GBP"),
        ("honest_counts", "NO2", "role", "measure"),
        ("unit_beside", "QTY", "unit_column", "UOM"),
        ("run_together_units", "weight", "unit_column", "weightunitmeasurecode"),
        ("run_together_units", "daystoship", "unit_column", None),
        ("pay_history", "hourly_rate_usd", "role", "measure"),
        ("shares_of_one_whole", "vote_pct", "ratio_scale", "percent"),
        ("undeclared_money", "tip_cents", "minor_units", True),
        ("quotients", "yld", "ratio_of", ("good", "made")),
        ("quotients", "yld", "ratio_scale", "fraction"),
        ("quotients", "winPct", "ratio_scale", "percent"),
        ("monthly_stock", "QTY_OH", "role", "balance"),
        ("monthly_stock", "QTY_SOLD", "role", "measure"),
        ("monthly_stock", "PART_NO", "role", "key"),
        ("staffing", "month", "role", "time"),
        ("honest_labels", "comment", "role", "text"),
        ("honest_labels", "market", "role", "category"),
    ],
)
def test_facts(profiles, table, column, fact, expected):
    assert getattr(profiles[table].columns[column], fact) == expected


def test_snapshot_names_its_date_and_entity(profiles):
    snapshot = profiles["monthly_stock"].snapshot
    assert (snapshot.time_column, set(snapshot.entity_columns)) == ("PERIOD_END", {"SITE", "PART_NO"})


@pytest.mark.parametrize("name", ["labelled_subtotals", "named_subtotals", "rollup", "unlabelled_subtotals"])
def test_without_its_totals_a_table_sums_to_its_grand_total(root, profiles, name):
    parts = f"sum(spend_eur) FILTER (NOT {profiles[name].total_rows.condition})"
    assert select(root, f"SELECT {parts} = max(spend_eur) FROM {name}") == [(True,)]


def test_beside_the_world_rows_without_a_country_code_are_totals(profiles):
    assert (
        profiles["countries_and_groups"].total_rows.others
        == "place NOT IN ('World', 'Andean pact', 'Island economies')"
    )


def test_copies_are_counted(profiles):
    counts = {name: profile.duplicate_rows for name, profile in profiles.items() if profile.duplicate_rows}
    assert counts == {"loads": 20, "keyless_copies": 20}


def test_ignorance_discloses_and_conflict_interrupts(profiles):
    found = scores(profiles)
    assert 0.3 <= found["undeclared_money", "fare", "semantic.units"].score <= 0.39
    assert found["wires", "grossAmt", "semantic.units"].score >= 0.6


def test_every_rule_that_a_fix_offers_holds_and_lowers_the_score(root, profiles):
    offered = {
        key: re.findall(r"\{(?:column|table|waive|time_zone).*?\}(?=[.,](?: [a-zA-Z]+ |$))", score.fix)
        for key, score in scores(profiles).items()
        if score.score >= 0.3 and not re.search("YOUR_|one scale", score.fix)
    }
    offered = {key: rules for key, rules in offered.items() if rules}
    lines = "".join(f"  - {rule}\n" for rules in offered.values() for rule in rules)
    (root / "rules.yaml").write_text(f"rules:\n{lines}", encoding="utf-8")
    generation = build(root, "column_entropy")
    checked = generation.entries("declared_rules", CheckedRule).values()
    after = scores(generation.entries("column_entropy", TableProfile))
    assert len(checked) > 30
    assert [one.message for one in checked if one.status != "holds"] == []
    assert [key for key in offered if after[key].score >= 0.3] == []


def test_a_table_of_pairs_has_no_key_of_its_own_and_a_few_credits_are_no_money(tmp_path):
    files = {
        "data/band_at_gig.csv": "band_id,gig_id\n1,1\n2,1\n1,2\n3,3\n2,3\n3,4\n",
        "data/modules.csv": "title,credits\nAlgebra,3\nOptics,4\nLogic,3\n",
        "data/postings.csv": "memo,credit\nRent,900\nPower,120\nWater,45\n",
    }
    profiles = build(write(tmp_path, files), "column_entropy").entries("column_entropy", TableProfile)
    assert profiles["band_at_gig"].duplicate_keys == {}
    assert not profiles["modules"].columns["credits"].is_money
    assert profiles["postings"].columns["credit"].is_money
