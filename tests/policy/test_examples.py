"""The example projects, and terms that are read from columns."""

import json
import shutil
from datetime import UTC, date, datetime

import pytest

from tests.helpers import addm, build, select, write

VERDICTS = {
    "sellers": ["Top Rated", "Below Standard", "Below Standard", "Standard", "Standard", "Standard"],
    "strikes": ["Good", "Restricted", "Terminated", "Warned", "Terminated", "Good"],
    "cold_chain": ["Routine", "Watch", "Urgent", "Urgent", "Routine"],
}


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    for name in VERDICTS:
        addm(folder, "init", name, "--example", name)
        build(folder / name, "verdicts")
    return folder


def strikes_with(examples, root, files):
    """The example's policy on other files. Returns the verdicts and the problems."""
    shutil.copytree(examples / "strikes", root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("warehouse", "data"))
    generation = build(write(root, files), "verdicts")
    problems = [problem for asset in ("judgments", "verdicts") for problem in generation.manifest(asset).problems]
    rows = select(root, "SELECT entity_id, verdict, status, as_of FROM meta.verdicts")
    return {row[0]: row[1:] for row in rows}, problems


@pytest.mark.parametrize("name", VERDICTS)
def test_an_example_passes_its_own_tests_and_gives_its_verdicts(examples, name):
    linted = addm(examples / name, "policy", "lint", "--json").json
    assert (linted["issues"], linted["examples"] >= 5) == ([], True)
    rows = select(examples / name, "SELECT verdict FROM meta.verdicts ORDER BY entity_id")
    assert [verdict for (verdict,) in rows] == VERDICTS[name]


def test_an_unknown_example_is_refused_before_anything_is_written(tmp_path):
    assert "Did you mean 'strikes'?" in addm(tmp_path, "init", "--example", "strike").err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "entity", "phrases"),
    [
        (
            "sellers",
            "Vinyl Attic",
            ["(found 16.67%: 3 of 18)", "of Buyer among", "which is too few", 'found "verified"'],
        ),
        ("sellers", "s6", ["(found none, so there is no rate)", "There are no sales, so this is not a clean record"]),
        ("strikes", "c5", ["[true] Within some span of 90 days", "(found 3)"]),
        ("cold_chain", "f3", ["(found Temperature 1, Humidity 2, Door 2)", "9 (2026-01-01 22:00): temperature = 9.4"]),
    ],
)
def test_explain_gives_the_figure_behind_each_condition(examples, name, entity, phrases):
    text = addm(examples / name, "policy", "explain", f"{name}_V1", entity).out
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_diff_finds_who_a_new_rate_moves_and_a_case_of_a_hundred_items(examples, tmp_path):
    original = (examples / "sellers/policies/sellers/V1.yaml").read_text()
    write(
        tmp_path, {"late.yaml": original.replace("over: 10%", "over: 25%"), "top.yaml": original.replace("0.5%", "1%")}
    )
    late, top = (
        addm(examples / "sellers", "policy", "diff", "sellers_V1", tmp_path / name, "--json").json
        for name in ("late.yaml", "top.yaml")
    )
    assert [(entity["entity_id"], entity["b"]["verdict"]) for entity in late["entities"]] == [("s3", "Standard")]
    case = top["counterexample"]
    assert (case["entity"], case["a"]["verdict"], case["b"]["verdict"]) == (
        {"tier": "verified"},
        "Standard",
        "Top Rated",
    )
    assert sum(item["count"] for item in case["items"]) == 100


def test_untidy_cells_are_read_or_reported_and_a_mistyped_year_expires_nothing(examples, tmp_path):
    files = {
        "addm.yaml": "evidence: {items: {table: log, entity_id: channel, date: day}}",
        "data/log.csv": """
            channel,day,Severity,overturned
            spelt,2025-03-01, SEVERE ,
            appealed,2025-03-01,severe,Y
            odd,2025-03-01,sever,0
            blank,2025-03-02,,no
            typo,2462-03-01,minor,no
        """,
    }
    found, problems = strikes_with(examples, tmp_path, files)
    assert found == {
        "spelt": ("Terminated", "complete", date(2025, 3, 2)),
        "appealed": ("Good", "complete", date(2025, 3, 2)),
        "odd": ("Warned", "partial", date(2025, 3, 2)),
        "blank": ("Warned", "partial", date(2025, 3, 2)),
        "typo": ("Good", "no_evidence", date(2025, 3, 2)),
    }
    future, unfit, empty = (problem.message for problem in problems)
    assert "1 row dated after today, up to 2462-03-01" in future
    assert "1 cell without a value of severity, such as 'sever'" in unfit
    assert "1 empty cell" in empty
    refused = addm(tmp_path, "policy", "override", "strikes", 1, "overturned", "true", "--reason", "Appeal")
    assert "needs an id that lasts" in refused.err


def test_a_time_in_a_column_of_its_own_orders_the_items(examples, tmp_path):
    files = {
        "addm.yaml": "evidence: {as_of: today, items: {table: log, item_id: id, entity_id: who, date: day, time: hr}}",
        "policies/strikes/V1.yaml": """
            policy_id: last
            overview: {title: Last}
            normative:
              terms: [{ref: "strikes:SEVERITY"}]
              decision:
                verdicts: [Bad, Good]
                rules:
                  - {verdict: Bad, conditions: [{exists: {severity: severe}, since: {filter: {severity: minor}}}]}
                  - {verdict: Good, default: true}
        """,
        "data/log.csv": "id,who,day,hr,severity\n1,a,2025-03-01,22:00,severe\n2,a,2025-03-01,06:00,minor\n",
    }
    verdict, _, as_of = strikes_with(examples, tmp_path, files)[0]["a"]
    assert (verdict, (datetime.now(UTC).date() - as_of).days <= 1) == ("Bad", True)


def test_a_missing_column_is_an_error_and_gives_no_verdicts(examples, tmp_path):
    files = {
        "data/channels.csv": "channel_id\nc1\n",
        "data/violations.csv": "violation_id,channel_id,happened_at,severty,overturned\n1,c1,2025-12-01,severe,no\n",
    }
    found, (problem,) = strikes_with(examples, tmp_path, files)
    assert (found, problem.is_error) == ({}, True)
    assert "Unknown violations column 'severity'. Did you mean 'severty'?" in problem.message


MERCHANTS = {
    "addm.yaml": """
        evidence:
          as_of: 2026-01-01
          entities: {table: merchants, entity_id: Merchant No}
          items: {table: payments, item_id: Ref, entity_id: Merchant, date: Paid On}
    """,
    "data/merchants.csv": "Merchant No;Onboarded;Exempt\n017;14/11/2025;N\n018;13/02/2021;N\n019;25/06/2019;Y\n",
    "data/payments.csv": """
        Ref,Merchant,Paid On,Amount,Method,Charged Back
        A1,017,20/12/2025 09:15,"£9,500.00",Cash,
        A2,017,26/12/2025 10:15,"£9,800.00",cash,
        A3,018,13/12/2025 09:15,£120.00,Card,Y
        A4,018,14/12/2025 09:15,£20.00,Card,N
        A5,019,15/12/2025 09:15,£120.00,Card,Y
    """,
    "libraries/terms/risk.yaml": """
        AMOUNT: {name: Amount, type: number, column: Amount}
        METHOD: {name: Method, column: Method, values: [Cash, Card]}
        CHARGEBACK: {name: Charged Back, type: boolean, column: Charged Back, default: no}
    """,
    "policies/risk/V1.yaml": """
        policy_id: risk
        nouns: {item: payment, entity: merchant}
        overview: {title: Merchant Risk}
        normative:
          terms: [{ref: "risk:AMOUNT"}, {ref: "risk:METHOD"}, {ref: "risk:CHARGEBACK"}]
          decision:
            verdicts: [Pass, Review, Hold]
            rules:
              - verdict: Hold
                logic: ALL
                conditions:
                  - entity: {onboarded: {max_age_days: 90}}
                  - {sum: {of: amount, among: {method: cash}, over: 10000}, within_any_days: 6}
              - verdict: Review
                logic: ALL
                conditions:
                  - rate: {of: {chargeback: yes}, by: amount, over: 60%}
                  - not: {entity: {exempt: yes}}
              - {verdict: Pass, default: true}
    """,
}


def test_a_rule_set_reads_an_export_as_it_was_saved_and_ages_the_entity(tmp_path):
    build(write(tmp_path, MERCHANTS), "verdict_history")
    assert select(tmp_path, "SELECT verdict FROM meta.verdicts ORDER BY entity_id") == [
        ("Hold",),
        ("Review",),
        ("Pass",),
    ]
    assert "(found 85.71%: 120 of 140, from 2 payments)" in addm(tmp_path, "policy", "explain", "risk", "018").out
    build(write(tmp_path, {"addm.yaml": MERCHANTS["addm.yaml"].replace("2026-01-01", "2026-02-13")}), "verdict_history")
    (change,) = addm(tmp_path, "policy", "changes", "risk", "--json").json["changes"]
    assert (change["entity_id"], change["after"], change["cause"]) == ("017", "Pass", "ageing")


def test_a_row_that_was_exported_twice_is_one_strike(examples, tmp_path):
    header = "violation_id,channel_id,happened_at,severity,overturned\n"
    rows = "-7,c1,2025-12-01,minor,no\n-7,c1,2025-12-01,minor,no\n9,c2,2025-12-01,minor,no\n"
    files = {"data/channels.csv": "channel_id\nc1\n", "data/violations.csv": header + rows}
    found, (problem,) = strikes_with(examples, tmp_path, files)
    assert (found["c1"][0], "1 row with the id of another" in problem.message) == ("Warned", True)


def test_spaces_around_an_entity_id_do_not_make_another_entity(examples, tmp_path):
    row = {"happened_at": "2025-12-01", "severity": "minor", "overturned": False}
    rows = [row | {"violation_id": number, "channel_id": owner} for number, owner in enumerate(["c1", " c1 ", " "])]
    files = {"data/channels.csv": "channel_id\nc1\n", "data/violations.json": json.dumps(rows)}
    found, (problem,) = strikes_with(examples, tmp_path, files)
    assert ({entity: row[0] for entity, row in found.items()}, "1 row without an entity" in problem.message) == (
        {"c1": "Restricted"},
        True,
    )
