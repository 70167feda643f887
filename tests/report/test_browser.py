import shutil

import pytest

from tests.helpers import write
from tests.report.projects import BREAKOUT, HOSTILE_NAMES, MARKUP, refresh, report_of

pytestmark = pytest.mark.service

WORDS = [f"{first}{second}" for first in "bcdfghjklm" for second in ("al", "im", "ot", "ur")]
TABLES = [f"{word}{ending}" for ending in ("ak", "on", "ip", "ul", "ar") for word in WORDS]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    assert shutil.which("chromium"), "Install Chromium."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens a project's report. The test fails if the page asks for anything, logs an error or opens a dialog."""
    events = []

    def open_report(root, width=1440, **options):
        url = report_of(root).as_uri()
        page = browser.new_page(viewport={"width": width, "height": 900}, **options)
        page.on("request", lambda request: request.resource_type == "document" or events.append(request.url))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        for kind in ("console", "pageerror"):
            page.on(kind, lambda event: events.append(str(event)))
        page.goto(url)
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert events == []


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """200 tables, each referring to an earlier one. Every tenth has orphans."""
    files = {}
    for at, name in enumerate(TABLES):
        rows = (f"{row},{99 if at % 10 == 9 and row < 4 else row % 7 + 1},{row * 3}.5" for row in range(1, 21))
        files[f"data/{name}.csv"] = "\n".join([f"id,{TABLES[(at - 1) // 4] if at else 'batch'}_id,fee_{name}", *rows])
    root = write(tmp_path_factory.mktemp("large"), files)
    return refresh(root)


def shown_tables(page):
    return page.locator(".table:visible").evaluate_all("tables => tables.map(table => table.dataset.name)")


def search(page, text):
    """Returns the line that counts the matches."""
    page.locator("#search").fill(text)
    return page.locator("#found", has_text=f"“{text}”").inner_text()


def test_the_keyboard_opens_a_column_to_its_evidence(visit, shop):
    page = visit(shop)
    page.keyboard.press("/")
    page.keyboard.type("fee_amount")
    page.locator("#found", has_text="fee_amount").wait_for()
    assert shown_tables(page) == ["fees"]
    fix = page.locator("#scores code", has_text="fees.fee_amount")
    assert not fix.is_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.parentElement.matches('.column')"):
            break
    page.keyboard.press("Enter")
    assert fix.is_visible()


def test_a_fix_links_to_its_column(visit, shop):
    page = visit(shop)
    page.locator("#fixes").get_by_role("link", name="invoices.amount").click()
    assert page.locator("#scores dd", has_text="currencies").is_visible()
    page.locator("[data-column=amount] > summary:focus").wait_for()


def test_it_reads_without_scripts(visit, shop):
    page = visit(shop, java_script_enabled=False)
    assert not page.locator("#search").is_visible()
    page.locator("[data-name=fees] > summary").click()
    page.locator("[data-column=fee_amount] > summary").click()
    assert page.locator("#scores code", has_text="fees.fee_amount").is_visible()


@pytest.mark.parametrize("width", [390, 1024, 1440])
def test_nothing_is_cut_off_or_spills_out_of_the_window(visit, shop, market, width):
    for root in (shop, market):
        page = visit(root, width)
        page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        cut = "cards => cards.filter(card => card.scrollWidth > card.clientWidth).map(card => card.innerText)"
        assert page.locator(".card:not(.graph)").evaluate_all(cut) == []


@pytest.mark.parametrize("width", [390, 1024, 1440])
def test_a_linked_column_lands_below_the_sticky_headers(visit, shop, width):
    page = visit(shop, width)
    page.locator("#fixes").get_by_role("link", name="invoices.amount").click()
    on_top = """summary => {
        const box = summary.getBoundingClientRect();
        return summary.contains(document.elementFromPoint(box.x + 40, box.y + 2));
    }"""
    assert page.locator("[data-column=amount] > summary:focus").evaluate(on_top)


def test_every_entity_can_be_reached(visit, market):
    page = visit(market)
    for button in ("Show all 15", "Show 50 more of 135", "Show 50 more of 135", "Show all 135"):
        page.get_by_role("button", name=button, exact=True).click()
    page.locator(".entity:visible").nth(149).wait_for()
    assert len(set(page.locator(".entity:visible > summary .head").all_inner_texts())) == 150


def test_a_search_brings_its_first_match_on_screen(visit, market):
    page = visit(market, 390)
    page.locator("footer").scroll_into_view_if_needed()
    assert search(page, "cafe zoe") == "1 match for “cafe zoe”"
    assert page.locator("section:visible h2").all_inner_texts() == ["Verdicts"]
    assert 0 < page.get_by_text("Café Zoë").bounding_box()["y"] < 600
    page.get_by_text("Café Zoë").click()
    assert page.locator(".entity[open] .fired").inner_text() == "Standard because no other rule applies."
    search(page, "12")
    assert page.locator(".group").last.locator(".entity:visible .name").first.inner_text().startswith(MARKUP)
    assert page.locator("img").count() == 0


def test_print_has_the_rows_that_are_folded_away(visit, large):
    page = visit(large)
    fixes = page.locator(".fixes li")
    assert fixes.locator("visible=true").count() == 5 < fixes.count()
    page.emulate_media(media="print")
    assert fixes.locator("visible=true").count() == fixes.count()


def test_hostile_names_stay_text(visit, hostile):
    page = visit(hostile)
    page.get_by_role("button", name="Open all").click()
    assert page.locator("h1").inner_text() == MARKUP
    assert set(HOSTILE_NAMES) <= set(page.locator(".column .name").all_inner_texts())
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    search(page, BREAKOUT)
    assert BREAKOUT in shown_tables(page)


def test_the_security_policy_blocks_a_script_that_slipped_in(browser, shop, tmp_path):
    text = report_of(shop).read_text(encoding="utf-8").replace("</main>", "<script>window.ran = true</script></main>")
    page = browser.new_page()
    page.goto((write(tmp_path, {"page.html": text.encode()}) / "page.html").as_uri())
    assert page.evaluate("window.ran") is None


def test_many_tables_are_folded_with_the_worst_first(visit, large):
    page = visit(large)
    assert page.evaluate("document.body.scrollHeight") < 8000
    assert (len(shown_tables(page)), set(shown_tables(page)[:20])) == (25, set(TABLES[9::10]))
    page.locator("#scores").get_by_role("button", name="Show all 200").click()
    assert len(shown_tables(page)) == 200
    page.locator("#least").select_option(label="High and above")
    assert set(shown_tables(page)) == set(TABLES[9::10])


def test_search_and_the_graph_reach_a_table_that_is_folded_away(visit, large):
    page, last = visit(large), TABLES[-2]
    search(page, f"{last}.id")
    assert shown_tables(page) == [last]
    search(page, last)
    assert page.locator(".node.lit").count() == 2
    assert search(page, "xyzzy") == "No matches for “xyzzy”"
    page.locator("#search").fill("")
    page.locator(f".node[data-table={last}]").click()
    assert page.locator(f"[data-column=fee_{last}]").is_visible()
