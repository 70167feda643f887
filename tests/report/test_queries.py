import shutil

import pytest

from addm_pipeline.gate.withholding import WITHHELD
from tests.helpers import write
from tests.report.projects import MARKUP, refresh, report_of, sections_of, text_of


def threads_of(path):
    section = path.read_text(encoding="utf-8").partition('<section id="queries"')[2].partition("</section>")[0]
    return [text_of("<" + thread) for thread in section.split('<details class="thread"')[1:]]


@pytest.fixture(scope="module")
def threads(market):
    """The latest first. Seven executions make four queries."""
    return dict(zip(["refused", "proceeded", "fixed", "chosen"], threads_of(report_of(market)), strict=True))


@pytest.fixture
def copy(market, tmp_path):
    return shutil.copytree(market, tmp_path / "copy", symlinks=True, ignore=shutil.ignore_patterns("*.html"))


def test_a_clarification_has_its_question_sql_numbers_and_choice(threads):
    thread = threads["chosen"]
    assert thread.startswith(f"What was the lowest NO2? {MARKUP}")
    assert "asked → answered" in thread
    assert "SELECT min(no2) FROM air" in thread
    assert "1b With -200 as missing: 2 instead of -200 (+101%) recommended ✓ chosen SELECT" in thread


def test_running_a_stopped_query_again_settles_it(threads):
    assert "✓ Repaired" in threads["fixed"]
    assert "✓ Went on with the query as written" in threads["proceeded"]
    assert "✓ chosen" not in threads["proceeded"]


def test_a_refusal_stays_open_with_its_recommended_repair(market, threads):
    assert "Recommended · For each currency apart: EUR 15; JPY 700 refused" in threads["refused"]
    assert "Not settled yet" in threads["refused"]
    assert "Open questions 1 in 4 recent queries" in text_of(report_of(market).read_text(encoding="utf-8"))


def test_a_watched_query_has_its_line_and_both_numbers(market):
    watched = sections_of(report_of(market))["watched"]
    assert "queries/ozone.sql:2 error air.ozone is -200 on 8 rows" in watched
    assert "FROM air -23.20 21 " in watched


def test_what_could_quote_a_column_that_is_gone_is_withheld(copy):
    files = {"data/gifts.csv": "gift_id,amount\n1,10\n", "data/air.csv": "reading_id,ozone\n1,3\n"}
    refused, proceeded, fixed, chosen = threads_of(report_of(refresh(write(copy, files))))
    assert all(WITHHELD in thread for thread in (refused, proceeded, chosen))
    assert ("What did we give?" in refused, "JPY" in refused, "kept apart" in refused) == (True, False, False)
    assert not any(text in chosen.lower() for text in ("no2", "-200"))
    assert WITHHELD not in fixed


def test_a_damaged_journal_costs_only_the_queries(copy):
    sections = sections_of(report_of(write(copy, {"warehouse/journal.sqlite": b"not a database" * 100})))
    assert "journal.sqlite is damaged" in sections["queries"]
    assert "air ✓ loaded" in sections["sources"]
