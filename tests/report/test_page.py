import re

import pytest

from tests.helpers import addm, build, select, write
from tests.report.projects import HOSTILE_NAMES, refresh, report_of, sections_of, text_of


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
    assert "returns.region_id regions.region_id many to one 1 (25.0%)" in sections["relationships"]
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
    assert "e8 Low Risk no evidence 0 of 0" in sections["verdicts"]
    assert "G1_allergy_V2 1 fragile" in sections["verdicts"]


def test_an_entity_is_shown_with_its_name(shop, sections):
    [(name,)] = select(shop, "SELECT name FROM entities WHERE entity_id = 'e2'")
    assert f"{name} e2 " in sections["verdicts"]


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
