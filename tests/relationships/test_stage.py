import uuid
from itertools import product

import duckdb
import pytest

from addm_pipeline.catalog.relationships import TableKeys
from addm_pipeline.config.settings import load_settings
from addm_pipeline.gate.gate import Gate
from addm_pipeline.relationships.stages import STAGES
from addm_pipeline.relationships.survey import HEAD_ROWS
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run
from tests.helpers import build, select, write


def csv(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def entries(generation):
    return generation.entries("relationships", TableKeys)


def links(generation):
    return {link.label: link for table in entries(generation).values() for link in table.references}


def worked_on(root):
    """Build the stage again on top of what is published, and say which tasks were not already done."""
    with STAGES[0].start(Run(Layout(root), uuid.uuid4().hex), load_settings(root)) as started:
        return started.worked_on, STAGES[0].materialize(started).version


SHOP = {
    "data/shops.csv": csv("shop_id,name", [(1, "a"), (2, "b"), (3, "c"), (3, "c"), (4, "d")]),
    "data/sales.csv": csv("sale_id,shop_id", enumerate([1, 1, 2, 3, 4, 9, 9, 8, "", ""], 1)),
    "data/receipts.csv": csv("receipt_id,sale_id", [(1, 2), (2, 4), (3, 5)]),
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    late = HEAD_ROWS + 500
    files = SHOP | {
        "data/staff.csv": csv("staff_id,boss_id", [(1, 0), (2, 1), (3, 1), (4, 2)]),
        "data/zones.csv": csv("zone_code,name", [("007", "a"), ("012", "b"), ("X1", "c")]),
        "data/stops.csv": csv("stop_id,zone_code", [(1, 7), (2, 12), (3, 7)]),
        "data/clicks.csv": csv(
            "click_id,staff_id", ((min(at, late - 2), "" if at < late - 2 else 3) for at in range(late))
        ),
        "data/lines.csv": csv("cart_id,line_no,size", ((at // 3, at % 3, 1) for at in range(late))),
        "data/moves.csv": csv("box_id,step", ((at % (late - 1) // 2, at % (late - 1) % 2) for at in range(late))),
        "data/members.csv": csv("member_no", ([at] for at in range(1, 201) if at % 10)),
        "data/bills.csv": csv("bill_id,payer_id,buyer_id", ((at, at % 20 + 1, at % 9 + 1) for at in range(60))),
        "data/staff_zones.csv": csv("staff_id,zone_code,hours", [(1, "007", 5), (1, "012", 9), (2, "X1", 5)]),
        "data/carts.csv": csv("cart_id,sku,qty", [(1, "A", 1), (1, "B", 1), (2, "A", 1), (3, "B", 2), (4, "A", 1)]),
        "data/claims.csv": csv("claim_id,agent_id,note", [(1, 7, "a"), (1, 8, "b"), (2, 7, "c"), (3, 9, "d")]),
        "data/plans.csv": csv("land,town,desk,kind,cost", ((*cell, 5) for cell in product("ab", "cd", "ef", "gh"))),
        "data/empty.csv": "empty_id,shop_id\n",
        "data/o'dd.csv": csv('"x""; --_id",n,k0,shop_id', [(1, 1, 1, 1), (2, 1, 1, 1)]),
    }
    root = write(tmp_path_factory.mktemp("keys"), files)
    duckdb.sql(f"""
        COPY (SELECT [1] AS shop_id, {{'a': 1}} AS id, 'nan'::DOUBLE AS sale_id, 1e300 AS staff_id, 'x'::BLOB AS code,
            2.0::DOUBLE AS receipt_id, uuid() AS guid) TO '{root}/data/typed.parquet'
    """)
    return root, build(root, "relationships")


def test_orphans_are_counted_among_the_rows_with_a_value(project):
    link = links(project[1])["sales.shop_id"]
    assert (link.orphan_rows, link.orphan_rate, link.orphan_examples) == (3, 3 / 8, ["8", "9"])
    assert link.confidence < links(project[1])["receipts.sale_id"].confidence


def test_orphans_are_a_warning(project):
    problems = project[1].manifest("relationships").problems
    assert any("sales.shop_id has no match in shops on 3 rows (such as 8 and 9)" in one.message for one in problems)
    assert not any(one.is_error for one in problems)


def test_a_parent_with_a_duplicate_is_referred_to_but_has_no_key(project):
    assert links(project[1])["sales.shop_id"].parent_duplicates == 1
    assert entries(project[1])["shops"].keys == []


def test_cardinality(project):
    found = dict(select(project[0], "SELECT from_table, cardinality FROM meta.relationships"))
    assert (found["sales"], found["receipts"]) == ("many_to_one", "one_to_one")


def test_zero_for_none_is_an_orphan_and_does_not_hide_the_reference(project):
    link = links(project[1])["staff.boss_id"]
    assert (link.to_table, link.orphan_examples) == ("staff", ["0"])


def test_numbers_match_the_same_digits_kept_as_text(project):
    assert links(project[1])["stops.zone_code"].orphan_rows == 0


def test_a_key_is_checked_past_the_first_rows(project):
    keys = {name: table.keys for name, table in entries(project[1]).items()}
    assert (keys["clicks"], keys["moves"], keys["lines"]) == ([], [], [["cart_id", "line_no"]])


@pytest.mark.parametrize(
    ("table", "key"),
    [
        ("staff_zones", ["staff_id", "zone_code"]),  # a link table, though no zone repeats
        ("receipts", ["receipt_id"]),
        ("carts", ["cart_id", "sku"]),  # its own id repeats by design
        ("claims", []),  # its own id was used twice
        ("plans", ["land", "town", "desk", "kind"]),
    ],
)
def test_the_primary_key_says_what_a_row_is(project, table, key):
    assert entries(project[1])[table].primary_key == key


def test_a_reference_that_starts_late_in_a_table_is_found(project):
    assert links(project[1])["clicks.staff_id"].to_table == "staff"


def test_a_role_that_misses_as_often_as_the_key_has_gaps_is_chance(project):
    assert [link.label for link in entries(project[1])["bills"].references] == ["bills.buyer_id"]


def test_odd_names_and_types(project):
    assert links(project[1])["o_dd.shop_id"].to_table == "shops"
    assert [link.label for link in entries(project[1])["typed"].references] == ["typed.receipt_id"]
    assert entries(project[1])["empty"].references == []


def test_only_a_changed_table_is_examined_again(tmp_path):
    first = build(write(tmp_path, SHOP), "relationships")
    assert worked_on(tmp_path) == ([], first.manifest("relationships").version)
    build(write(tmp_path, {"data/receipts.csv": csv("receipt_id,sale_id", [(1, 2), (2, 3)])}), "source_tables")
    assert worked_on(tmp_path)[0] == ["keys of receipts", "receipts against sales"]


def test_a_project_without_data_has_the_tables(tmp_path):
    build(tmp_path, "relationships")
    assert select(tmp_path, "SELECT count(*) FROM meta.relationships, meta.keys, meta.join_paths") == [(0,)]


def test_rules_declare_keys_and_override_a_guess(tmp_path):
    rules = """
        rules:
          - {column: Receipts.SALE_ID, references: shops.shop_id}
          - {table: receipts, key: [sale_id]}
          - {table: sales, key: [shop_id]}
          - {column: sales.gone, references: shops.shop_id}
          - {column: sales.sale_id, references: gone.id}
    """
    generation = build(write(tmp_path, SHOP | {"rules.yaml": rules}), "relationships")
    link = links(generation)["receipts.sale_id"]
    assert (link.to_table, link.basis, link.confidence, link.orphan_rows) == ("shops", "declared", 1, 1)
    assert set(links(generation)) == {"receipts.sale_id", "sales.shop_id"}
    assert entries(generation)["receipts"].keys[0] == ["sale_id"]
    assert entries(generation)["sales"].keys == [["sale_id"]]  # the declared one does not hold


def test_a_broken_rules_file_stops_nothing(tmp_path):
    assert "sales.shop_id" in links(build(write(tmp_path, SHOP | {"rules.yaml": "rules: ["}), "relationships"))


def test_a_database_declares_a_composite_reference(tmp_path):
    (tmp_path / "data").mkdir()
    with duckdb.connect(tmp_path / "data/plant.duckdb") as database:
        database.execute("""
            CREATE TABLE bins (aisle INT, shelf INT, PRIMARY KEY (aisle, shelf));
            CREATE TABLE picks (x INT, y INT, FOREIGN KEY (x, y) REFERENCES bins (aisle, shelf));
            INSERT INTO bins VALUES (1, 1), (1, 2); INSERT INTO picks VALUES (1, 2), (1, 2)
        """)
    build(tmp_path, "relationships")
    rows = select(tmp_path, "SELECT relationship_id, position, from_column, to_column, basis FROM meta.relationships")
    assert rows == [(rows[0][0], 1, "x", "aisle", "declared"), (rows[0][0], 2, "y", "shelf", "declared")]
    assert select(tmp_path, "FROM meta.keys") == [("bins", ["aisle", "shelf"], True)]


def test_a_rule_removes_a_reference_and_the_last_rule_wins(tmp_path):
    rules = """
        rules:
          - {column: sales.shop_id, references: shops.shop_id}
          - {column: Sales.Shop_ID, references: none}
          - {column: receipts.sale_id, references: none}
          - {column: receipts.sale_id, references: sales.sale_id}
    """
    generation = build(write(tmp_path, SHOP | {"rules.yaml": rules}), "declared_rules")
    assert {label: link.basis for label, link in links(generation).items()} == {"receipts.sale_id": "declared"}
    assert select(tmp_path, "SELECT DISTINCT status FROM meta.rules") == [("holds",)]


def test_a_rule_removes_the_composite_reference_that_a_column_is_part_of(tmp_path):
    files = {
        "data/bins.csv": csv("aisle_id,shelf_id", [(1, 1), (1, 2), (2, 1), (3, 3)]),
        "data/picks.csv": csv("pick_id,aisle_id,shelf_id", [(1, 1, 2), (2, 1, 2), (3, 3, 3)]),
    }
    assert list(links(build(write(tmp_path, files), "relationships"))) == ["picks.(aisle_id, shelf_id)"]
    write(tmp_path, {"rules.yaml": "rules: [{column: picks.shelf_id, references: none}]"})
    assert links(build(tmp_path, "relationships")) == {}


def test_the_gate_and_the_scores_drop_the_orphans_of_a_denied_reference(tmp_path):
    def orphans():
        build(tmp_path, "readiness", "assumption_log")
        with Gate(tmp_path) as gate:
            findings = gate.query("SELECT count(*) FROM sales JOIN shops USING (shop_id)").findings
        fixes = select(tmp_path, "SELECT fix FROM meta.column_entropy WHERE contains(evidence, 'no match')")
        return [finding.target for finding in findings if finding.kind == "orphans"], fixes

    write(tmp_path, SHOP | {"data/shops.csv": csv("shop_id,name", enumerate("abcd", 1))})
    rule = "{column: sales.shop_id, references: none}"
    targets, [(fix,)] = orphans()
    assert targets == ["column:sales.shop_id"]
    assert rule in fix
    write(tmp_path, {"rules.yaml": f"rules: [{rule}]"})
    assert orphans() == ([], [])
