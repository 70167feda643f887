import pytest

from tests.helpers import addm, build, select, write

DATA = {
    "data/bills.csv": "bill_id,amount,currency\n1,10.50,EUR\n2,20.25,USD\n3,7.10,EUR\n",
    "data/fees.csv": "fee_id,fee\n1,2.50\n2,4.75\n",
    "data/shops.csv": "shop_id,name\n1,Quay\n2,Mill\n",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("commands"), DATA)
    build(root, "readiness")
    return root


def test_mixed_currencies_are_a_critical_risk(root):
    assert select(root, "SELECT table_name, column_name, risk_level, score FROM meta.compound_risks") == [
        ("bills", "amount", "critical", 1.0)
    ]


def test_each_contract_admits_its_own_tables(root):
    sql = "SELECT contract, list(table_name ORDER BY table_name) FROM meta.readiness WHERE ready GROUP BY 1"
    assert dict(select(root, sql)) == {
        "regulatory": ["shops"],
        "executive": ["fees", "shops"],
        "operational": ["fees", "shops"],
        "exploratory": ["bills", "fees", "shops"],
    }


def test_check_exits_4_with_the_reasons(root):
    failed = addm(root, "check", "--contract", "executive")
    assert failed.code == 4
    assert "amount has a critical compound risk" in failed.out
    assert addm(root, "check", "--contract", "executive", "--json").json["ready"] is False
    assert addm(root, "check", "--contract", "executive", "fees", "SHOPS").code == 0


def test_profile_goes_from_tables_to_evidence(root):
    assert addm(root, "profile").out.splitlines()[2].split()[:5] == ["bills", "3", "3", "0.74", "high"]
    for name in ("bills", "Bills.AMOUNT"):
        text = addm(root, "profile", name).out
        assert "EUR (2), USD (1)" in text
        assert "Fix: Group or filter by currency" in text
    [column] = addm(root, "profile", "fees.fee", "--json").json["tables"][0]["columns"]
    assert (column["role"], column["level"], column["scores"][0]["score"]) == ("measure", "medium", 0.35)


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [
        (["profile", "bils"], "bills"),
        (["profile", "bills.amont"], "amount"),
        (["check", "--contract", "exec"], "executive"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(root, arguments, meant):
    finished = addm(root, *arguments)
    assert finished.code == 1
    assert f"Did you mean '{meant}'?" in finished.err


def test_own_risks_and_contracts(tmp_path):
    settings = """
        compound_risks: [{dimensions: [semantic.units, computational.aggregations], threshold: 0.3, level: critical}]
        contracts: {board: {max_score: 1}}
    """
    build(write(tmp_path, {"addm.yaml": settings, "data/fees.csv": DATA["data/fees.csv"]}), "readiness")
    assert select(tmp_path, "SELECT score FROM meta.compound_risks") == [(0.75,)]
    assert addm(tmp_path, "check", "--contract", "board").code == 4


def test_a_stale_source_or_profile_is_not_ready(tmp_path):
    build(write(tmp_path, {"data/shops.csv": DATA["data/shops.csv"]}), "readiness")
    build(write(tmp_path, {"data/shops.csv": "shop_id,name\n1,Quay\n"}), "source_tables")
    assert "no profile of its current data" in addm(tmp_path, "check", "--contract", "exploratory").out
    build(write(tmp_path, {"data/shops.csv": b"\x00\x01\x02\x00" * 50}), "readiness")
    finished = addm(tmp_path, "check", "--contract", "exploratory")
    assert (finished.code, "The source is stale" in finished.out) == (4, True)


def test_history_tells_what_got_worse(tmp_path):
    def refresh(*cells):
        lines = "".join(f"{row},{cell}\n" for row, cell in enumerate(cells))
        return build(write(tmp_path, {"data/tanks.csv": f"tank_id,litres\n{lines}"}), "readiness").number

    refresh(40, 52, 47, 61, 58)
    assert addm(tmp_path, "profile", "--worse", "--json").json == {"worse": []}
    assert refresh(40, 52, 47, 61, -999) == refresh(40, 52, 47, 61, -999)
    [risen] = addm(tmp_path, "profile", "--worse", "--json").json["worse"]
    assert (risen["column_name"], risen["dimension"], risen["previous_score"]) == ("litres", "value.nulls", 0)
    assert "-999 seems to stand for missing" in addm(tmp_path, "profile", "tanks", "--worse").out
    refresh(40, 52, 47, 61, 55)
    history = select(tmp_path, "SELECT revision, score > 0, is_latest FROM meta.score_history ORDER BY 1")
    assert history == [(2, True, False), (3, False, True)]


def test_control_characters_do_not_reach_the_terminal(tmp_path):
    rows = "".join(f"{row},{kind}\n" for row, kind in enumerate(["\x1b[2Jred", "\x1b[2JRED", "blue"] * 4))
    build(write(tmp_path, {"data/paints.csv": f"id,[bold]kind\n{rows}"}), "readiness")
    text = addm(tmp_path, "profile", "paints").out
    assert "\x1b" not in text
    assert "[bold]kind: " in text
