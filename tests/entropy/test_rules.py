import pytest

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.catalog.rules import CheckedRule
from addm_pipeline.entropy import measuring
from tests.helpers import build, select, write

DATA = {
    "data/orders.csv": """
        order_id,shop_id,placed,status,amount,currency,fee,tip
        1,1,25/01/2024,paid,10.50,EUR,1.10,£1.00
        2,1,26/01/2024,void,20.25,USD,1.20,£2.00
        3,2,27/01/2024,paid,31.00,EUR,1.30,£1.50
        4,9,28/01/2024,draft,42.75,CHF,1.40,£3.00
    """,
    "data/order_lines.csv": "order_id,price\n1,2.5\n1,8.0\n2,20.25\n3,31.0\n4,42.75\n",
    "data/shops.csv": "shop_id,name\n1,Quay\n2,Mill\n",
    "data/rates.csv": "currency,rate\nUSD,0.9\nCHF,1.05\n",
    "data/few_rates.csv": "currency,rate\nUSD,0.9\n",
}
RULES = [
    ("column: ORDERS.Tip, unit: GBP", "holds", ""),
    ("column: orders.tip, unit: €", "contradicted", "says GBP"),
    ("column: orders.fee, unit: cents", "holds", ""),
    ("column: orders.tip, unit: EUR", "contradicted", "not EUR"),
    ("column: orders.fee, unit: EUR", "contradicted", "in 3 units"),
    ("column: orders.fe, unit: EUR", "unmatched", "Did you mean 'fee'?"),
    ("column: order.fee, unit: EUR", "unmatched", "Did you mean 'orders'?"),
    ("column: orders, unit: EUR", "unmatched", "table.column"),
    ("column: orders.amount, convert: {to: EUR, currency: currency, rates: rates}", "holds", ""),
    ("column: orders.fee, convert: {to: EUR, currency: currency, rates: few_rates}", "contradicted", "for CHF"),
    ("column: orders.fee, convert: {to: EUR, currency: ccy, rates: rates}", "unmatched", "'ccy'"),
    (
        "column: order_lines.price, convert: {to: EUR, currency: orders.currency, rates: few_rates}",
        "contradicted",
        "CHF",
    ),
    ("column: orders.fee, missing: [-1]", "holds", ""),
    ("column: orders.fee, missing: [soon]", "unmatched", "cannot hold 'soon'"),
    ("column: orders.status, nulls: zero", "unmatched", "needs numbers"),
    ("column: orders.placed, date_order: day_first", "holds", ""),
    ("column: orders.placed, date_order: month_first", "contradicted", "day_first"),
    ("column: orders.shop_id, references: shops.shop_id", "contradicted", "no match in shops on 1 row"),
    ("column: order_lines.order_id, references: orders.order_id", "holds", ""),
    ("table: orders, key: [order_id]", "holds", ""),
    ("table: orders, key: [shop_id]", "contradicted", "on 1 row"),
    ("join_path: [order_lines.order_id, orders.shop_id]", "holds", ""),
    ("join_path: [orders.shop_id, order_lines.order_id]", "contradicted", "leads to shops"),
    ("join_path: [orders.fee]", "unmatched", "Unknown reference"),
    ("currency: usd", "holds", ""),
    ("table: order_line, grain: order line", "unmatched", "Did you mean 'order_lines'?"),
    ("metric: sales, table: orders, sql: sum(amount), filter: \"status = 'paid'\"", "holds", ""),
    ("metric: sales, table: orders, sql: sum(amount), filter: amount < 0", "contradicted", "leaves none"),
    ("metric: sales, table: orders, sql: sum(total)", "unmatched", "total"),
    ("metric: sales, table: orders, sql: amount", "unmatched", "one aggregate"),
    ("metric: sales, table: orders, sql: 'sum(fee)) + (sum(amount)'", "unmatched", "one aggregate"),
    ("fiscal_year_starts: 4", "holds", ""),
    ("waive: fan_out, target: 'table:orders', reason: Meant", "holds", ""),
    ("waive: fanout, target: 'table:orders', reason: Meant", "unmatched", "Did you mean 'fan_out'?"),
    ("waive: orphans, target: 'column:orders.gone', reason: Old", "unmatched", "'gone'"),
    ("table: orders, default_filter: \"status <> 'void' -- drafts count\"", "holds", ""),
    ("table: orders, default_filter: 'placed <= (SELECT max(placed) FROM orders)'", "holds", ""),
    ("table: orders, default_filter: 'amount < 0'", "contradicted", "leaves none"),
    ("table: orders, default_filter: 'state = 1'", "unmatched", "state"),
    ("table: orders, default_filter: 'true) OR (true'", "unmatched", "one condition"),
    ("table: orders, default_filter: 'true; DROP VIEW orders'", "unmatched", "one condition"),
    ("table: orders, default_filter: 'true ORDER BY 1'", "unmatched", "one condition"),
    ("table: orders, default_filter: \"EXISTS (FROM read_csv('data/shops.csv'))\"", "unmatched", "one condition"),
    ("table: orders, default_filter: \"EXISTS (FROM 'data/shops.csv')\"", "unmatched", "one condition"),
    (
        "table: orders, default_filter: \"EXISTS (WITH d AS (COPY (SELECT 1) TO 'out.csv') SELECT 1)\"",
        "unmatched",
        "one condition",
    ),
]


def write_rules(root, *rules):
    return write(root, {"rules.yaml": "rules:\n" + "".join(f"  - {{{rule}}}\n" for rule in rules)})


def score(generation, table, column, dimension):
    return generation.entries("column_entropy", TableProfile)[table].columns[column].scores[dimension]


@pytest.fixture(scope="module")
def generation(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("rules"), DATA)
    return build(write_rules(root, *(rule for rule, _, _ in RULES)), "column_entropy")


@pytest.mark.parametrize(("place", "status", "message"), [(at, *case[1:]) for at, case in enumerate(RULES)])
def test_each_rule_is_held_against_the_data(generation, place, status, message):
    checked = list(generation.entries("declared_rules", CheckedRule).values())[place]
    assert checked.status == status, checked.message
    assert message in checked.message


def test_a_rule_that_does_not_hold_is_a_warning_and_a_row(generation):
    failing = sum(status != "holds" for _, status, _ in RULES)
    assert [problem.is_error for problem in generation.manifest("declared_rules").problems] == [False] * failing
    assert select(generation.layout.root, "SELECT count(*) FROM meta.rules WHERE status <> 'holds'") == [(failing,)]


def test_rules_lower_scores_only_while_they_hold(generation):
    assert score(generation, "orders", "amount", "semantic.units").score == 0.1
    assert score(generation, "orders", "status", "computational.filters").score == 0.1
    contradicted = score(generation, "orders", "tip", "semantic.units")
    assert contradicted.score >= 0.6
    assert "contradicts the unit rule" in contradicted.evidence


def test_lines_take_the_currency_of_their_order(generation):
    price = generation.entries("column_entropy", TableProfile)["order_lines"].columns["price"]
    assert price.unit_reference == "orders.currency"
    assert "Its currency is that of orders.currency, which has several" in price.scores["semantic.units"].evidence


def test_so_do_the_lines_of_anything_but_a_party(tmp_path):
    for parent in ("Claim", "Client"):
        files = {
            f"data/{parent}.csv": f"{parent}Id,Currency\n1,EUR\n2,USD\n",
            f"data/{parent}Line.csv": f"{parent}Id,Amount\n1,2.5\n1,8.0\n2,20.25\n",
        }
        write(tmp_path, files)
    profiles = build(tmp_path, "column_entropy").entries("column_entropy", TableProfile)
    assert profiles["claimline"].columns["Amount"].unit_reference == "claim.Currency"
    assert profiles["clientline"].columns["Amount"].unit_reference is None


def test_lineage_runs_from_the_file_through_the_rule_to_the_column(generation):
    first = f"rule:{next(iter(generation.manifest('declared_rules').entries))}"
    assert {("file:rules.yaml", first), (first, "column:orders.tip")} <= set(
        generation.manifest("declared_rules").edges
    )


def test_rules_that_call_the_data_right_settle_it_too(tmp_path):
    rows = "".join(
        f"{n % 11},{'Ab' if n % 2 else 'AB'},{'void' if n < 3 else 'ok'},{n * 1.5 or -999}\n" for n in range(12)
    )
    write(tmp_path, {"data/jobs.csv": f"job_id,kind,status,reading\n{rows}"})

    def scores():
        build(tmp_path, "column_entropy")
        return [score for (score,) in select(tmp_path, "SELECT score FROM meta.column_entropy")]

    assert [score >= 0.3 for score in scores()] == [True] * 4
    write_rules(
        tmp_path,
        "column: jobs.reading, missing: []",
        "column: jobs.kind, spellings: {}",
        "table: jobs, default_filter: 'true'",
        "table: jobs, key: job_id",
        "table: jobs, duplicates: drop",
    )
    assert scores() == [0.1] * 4


def test_editing_rules_rescans_nothing_and_a_broken_file_keeps_the_last_rules(tmp_path, monkeypatch):
    build(write(tmp_path, {"data/fees.csv": "fee_id,fee\n1,2.50\n2,4.75\n"}), "column_entropy")
    monkeypatch.delattr(measuring, "scan_table")

    def units_score():
        return score(build(tmp_path, "column_entropy"), "fees", "fee", "semantic.units").score

    write_rules(tmp_path, "column: fees.fee, unit: EUR")
    assert units_score() == 0.1
    write_rules(tmp_path, "column: fees.fee, unti: EUR")
    assert units_score() == 0.1
    [problem] = build(tmp_path, "declared_rules").manifest("declared_rules").problems
    assert problem.is_error
    assert problem.message.startswith("rules.yaml:2: Unknown key 'unti'")
    (tmp_path / "rules.yaml").unlink()
    assert units_score() == 0.35
