import re

import pytest

from tests.helpers import addm, build, select, write
from tests.report.projects import HOSTILE_NAMES, MARKUP, packed_rows, refresh, report_of, sections_of, text_of


@pytest.fixture(scope="module")
def sections(shop):
    return sections_of(report_of(shop))


def test_fixes_are_ranked(sections):
    ranked = re.findall(r"(?:^| )\d+ (\S+) (?:failed|error|unmatched|critical|high|medium) ", sections["fixes"])
    assert ranked[:5] == ["broken", "invoices.amount", "resolved_policies", "rules.yaml", "orders.customer_id"]
    # Two answers met the fees and one the cancelled orders; none met the rival path, which scores no lower.
    assert ranked.index("fees.fee_amount") < ranked.index("orders.status") < ranked.index("orders.delivery_region_id")


def test_every_score_is_shown_with_its_evidence(shop, sections):
    rows = select(shop, "SELECT dimension, score, evidence FROM meta.column_entropy")
    assert rows
    for dimension, score, evidence in rows:
        assert f"{score:.2f} {dimension} {evidence[:20]}" in sections["scores"]


def test_relationships_risks_and_readiness(sections):
    assert "returns.region_id regions.region_id many to one 1 of 4 rows (25%)" in sections["relationships"]
    assert "1 of 4 rows (25%) have no match in regions" in sections["scores"]
    assert "orders.customer_id → customers.region_id → regions" in sections["relationships"]
    assert "invoices.amount critical units + aggregations" in sections["risks"]
    assert "invoices ✕ not ready ✕ not ready ✕ not ready ✓ ready" in sections["readiness"]


def test_what_got_worse(sections):
    assert "returns.region_id relations 0.00 →" in sections["worse"]
    assert "invoices" not in sections["worse"]


def test_verdicts_without_full_evidence_are_counted_apart(shop, sections):
    sql = "SELECT count(*) FROM meta.verdicts WHERE (policy_id, verdict, status) = (?, 'Low Risk', 'complete')"
    [(clean,)] = select(shop, sql, "G1_allergy_V0")
    assert re.search(rf"G1_allergy_V0 {clean} Low Risk 1 Low Risk, partial .*? 1 no evidence", sections["verdicts"])
    assert re.search(r"no evidence 1 [\w ]+ e8 0 reviews .*? this is not a clean record", sections["verdicts"])
    assert "G1_allergy_V2 1 fragile" in sections["verdicts"]


def test_a_verdict_opens_to_its_rule_and_evidence(shop, sections):
    [(name,)] = select(shop, "SELECT name FROM entities WHERE entity_id = 'e3'")
    case = sections["verdicts"].partition("G1_allergy_V2")[2].partition(f"{name} e3 ")[2].partition("G1_allergy_V3")[0]
    assert "score 5 High Risk because the total score is 4 or more. Not Critical Risk" in case
    assert "With Mild , the verdict would be Low Risk. What counted r11 2025-05-24" in case
    assert "I took an antihistamine in the car" in case


def test_every_entity_is_in_the_page_with_its_figures(market):
    path = report_of(market)
    text = " ".join([sections_of(path)["verdicts"], *map(text_of, packed_rows(path))])
    assert len(re.findall(r"sales? Below Standard because", text)) == text.count("found 100%: 4 of 4") == 15
    assert len(re.findall(r"sales? Standard because no other rule applies", text)) == 135
    assert "no room" not in text


def test_at_its_limits_the_page_keeps_what_is_rarest_and_says_what_it_lacks(market, monkeypatch):
    monkeypatch.setattr("addm_pipeline.report.entities.MOST_LISTED", 100)
    monkeypatch.setattr("addm_pipeline.report.heatmap.MOST_COLUMNS", 4)
    path = report_of(market, "--verdicts", "30")
    sections, page = sections_of(path), path.read_text(encoding="utf-8")
    text = " ".join([sections["verdicts"], *map(text_of, packed_rows(path))])
    assert text.count("found 100%: 4 of 4") == 15
    assert text.count("Standard because no other rule applies. This page has no room for its evidence") == 70
    assert "The page holds 85 of 135." in text
    assert sections["scores"].count("no room for its columns") == 3
    assert set(re.findall(r'href="#([\w-]+)"', page)) <= set(re.findall(r' id="([^"]+)"', page))


def test_a_stand_in_that_columns_share_is_one_fix(market):
    fixes = sections_of(report_of(market))["fixes"]
    assert fixes.count("-200 seems to stand for missing") == 1
    assert "air.ozone and 2 more columns" in fixes
    assert "The same fix applies to CO(GT) , no2" in fixes


def test_every_warning_is_shown(market):
    warnings = sections_of(report_of(market))["warnings"]
    assert "data/air.csv: 1 line not loaded into air." in warnings
    assert "data/gifts.csv (day):" in warnings
    assert "Watched queries queries/ozone.sql:" in warnings
    assert all(f"data/scan{number}.pdf" in warnings for number in range(7))


def test_a_rejected_line_has_its_number_reason_and_text(market):
    left_out = sections_of(report_of(market))["left-out"]
    assert "data/air.csv 11 Has 5 cells where the table has 4." in left_out
    assert f"1,2,3,4,{MARKUP}" in left_out


def test_a_vote_that_was_set_aside_has_its_reason(sections):
    assert "allergy: 1 vote quarantined" in sections["warnings"]
    assert "r01 allergy stray incident_severity: awful unknown value" in sections["left-out"]


def test_the_most_frequent_assumption_comes_first(sections):
    assert re.search(r"To settle it 2 .*fees\.fee_amount addm promote \S+.* 1 .* orders ", sections["assumptions"])


def test_a_failed_source_is_shown_at_the_top_and_with_its_cause(shop, sections):
    [(message,)] = select(shop, "SELECT message FROM meta.sources WHERE table_name = 'broken'")
    assert "1 table is missing or out of date: broken (failed)" in text_of(report_of(shop).read_text(encoding="utf-8"))
    assert f"broken failed data/broken.parquet {message[:20]}" in sections["sources"]


def test_stale_and_unprofiled_tables_do_not_pass_for_clean(tmp_path):
    refresh(write(tmp_path, {"data/a.json": '[{"x": 1}]', "data/b.csv": "x\n1\n"}))
    build(write(tmp_path, {"data/a.json": '[{"x": ', "data/b.csv": "x\n2\n"}), "source_tables")
    fixes = sections_of(report_of(tmp_path))["fixes"]
    assert "a stale" in fixes
    assert "b unprofiled" in fixes


def test_names_and_values_stay_text(hostile):
    page = report_of(hostile).read_text(encoding="utf-8")
    assert (page.count("<script"), page.count("<img"), page.count("\x1b"), page.count("\u202e")) == (1, 0, 0, 0)
    assert all(name in text_of(page) for name in HOSTILE_NAMES)


def test_questions_lines_and_packed_entities_stay_text(market):
    path = report_of(market)
    whole = "".join([path.read_text(encoding="utf-8"), *packed_rows(path)])
    assert (whole.count("<script"), whole.count("<img")) == (1, 0)
    assert any(MARKUP in text_of(row) for row in packed_rows(path))


def test_an_empty_project(tmp_path):
    refresh(tmp_path)
    assert "There are no tables yet" in sections_of(report_of(tmp_path))["fixes"]


def test_output_and_json(shop, tmp_path):
    path = tmp_path / "new" / "state.html"
    assert addm(shop, "report", "--output", path, "--json").json == {"path": str(path), "generation": 2}
    assert path.read_text(encoding="utf-8").startswith("<!doctype html>")


def test_another_kind_of_file_is_not_overwritten(shop, tmp_path):
    path = write(tmp_path, {"orders.csv": "id\n"}) / "orders.csv"
    finished = addm(shop, "report", "--output", path)
    assert (finished.code, path.read_text()) == (1, "id\n")
    assert "is not an HTML file" in finished.err
    assert "cannot be written" in addm(shop, "report", "--output", path / "report.html").err


def test_without_a_warehouse(tmp_path):
    assert addm(tmp_path, "report", "--json").json["error"]["code"] == "no_warehouse"
