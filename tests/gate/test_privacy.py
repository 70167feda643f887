"""What the journal tells of a column after its exclusion, and pruning."""

import sqlite3
from contextlib import closing

import pytest

from addm_pipeline import AddmError
from addm_pipeline.assistant.conversation import Conversation, Exchange
from addm_pipeline.gate.gate import Gate
from addm_pipeline.gate.history import EXECUTION, History, read_execution
from addm_pipeline.gate.log import fold
from addm_pipeline.store.journal import Journal
from addm_pipeline.store.layout import Layout
from tests.gate import orchard
from tests.gate.orchard import BY_DISTRICT, MIXED_CURRENCIES, NO_CURRENCY, PLAIN, QUESTION, SENTINEL
from tests.helpers import addm, build, select, write

EXCLUDING = "sources: [{path: data/sales.csv, exclude: [sales.currency]}]"
BY_NAME = "SELECT count(*) FROM sales WHERE currency = 'NOK'"


@pytest.fixture
def root(tmp_path):
    return orchard.make(tmp_path)


def edit_journal(root, sql, *parameters):
    with closing(sqlite3.connect(root / "warehouse/journal.sqlite")) as connection, connection:
        connection.execute(sql, parameters)


def logged(root):
    build(root, "assumption_log")
    return {execution_id for (execution_id,) in select(root, "SELECT execution_id FROM meta.executions")}


def everything_in_meta(root):
    tables = select(root, "SELECT table_name FROM information_schema.tables WHERE table_schema = 'meta'")
    return str([select(root, f"SELECT t::VARCHAR FROM meta.{table} AS t") for (table,) in tables])


def test_an_excluded_columns_values_are_withheld_wherever_the_journal_is_read(root):
    history = History(Layout(root), "analyst")
    with Gate(root) as gate, closing(history.journal):
        other_table = gate.query(NO_CURRENCY).execution_id
        named = gate.query(BY_NAME, question="How many in NOK?").execution_id
        Conversation(history, "c").add(Exchange(question="How many in NOK?", sql=BY_NAME, execution_id=named))
        gate.feedback(named, "correct", "NOK is obsolete")
        first_release = gate.query(MIXED_CURRENCIES).execution_id
        edit_journal(
            root, "UPDATE entries SET body = json_remove(body, '$.table_columns') WHERE key = ?", first_release
        )
        unnamed = gate.query(MIXED_CURRENCIES)  # it reads only the amount
        assert "NOK" in unnamed.findings[0].message
        build(root, "assumption_log")
        assert "NOK" in str(select(root, "SELECT message FROM meta.findings"))

        (root / "data/rates.csv").unlink()  # it names the same currencies
        build(write(root, {"addm.yaml": EXCLUDING}), "search_index")
        assert "NOK" not in everything_in_meta(root)
        for any_id in ("last", named, first_release):
            assert "NOK" not in read_execution(Layout(root), any_id).model_dump_json()
        assert "NOK" not in str(Conversation(history, "c").exchanges)
        assert read_execution(Layout(root), "last").sql == MIXED_CURRENCIES
        assert "one currency" in gate.get_assumptions(other_table)[0].assumption
        with pytest.raises(AddmError, match="withheld"):
            gate.choose("last", "1b")

    (root / "addm.yaml").unlink()
    build(root, "assumption_log")
    assert select(root, "SELECT correction FROM meta.feedback") == [("NOK is obsolete",)]
    assert select(root, "SELECT sql FROM meta.executions WHERE execution_id = ?", named) == [(BY_NAME,)]


def test_last_is_found_behind_any_number_of_other_users_queries(root):
    with Gate(root, user_id="early") as gate, closing(Journal(Layout(root).journal)) as journal:
        own = gate.query(NO_CURRENCY).execution_id
        body = journal.read(EXECUTION, own)[0].body | {"user_id": "busy"}
        journal.append_all((EXECUTION, f"{number:012x}", body) for number in range(500))
        assert gate.feedback("last", "accept").execution_id == own


def test_pruning_by_table_erases_the_text_and_what_hangs_on_it(root, monkeypatch):
    monkeypatch.setattr(fold, "BLOCK_SIZE", 2)
    with Gate(root) as gate:
        others = {gate.query(PLAIN).execution_id for _ in range(2)}
        gate.query(BY_NAME)
        others.add(gate.query(PLAIN).execution_id)
        before = gate.query(NO_CURRENCY)
        gate.feedback("last", "correct", "Paid in doubloons")
        assert len(logged(root)) == 5
        assert addm(root, "journal", "prune", "--table", "SALES", "--dry-run").out.startswith("Would remove 1 ")
        pruned = addm(root, "journal", "prune", "--table", "sales", "--table", "levies", "--json").json
        assert (pruned["executions"], pruned["feedback"]) == (2, 1)
        stored = b"".join(path.read_bytes() for path in root.glob("warehouse/journal.sqlite*"))
        assert b"NOK" not in stored and b"doubloons" not in stored
        after = gate.query(NO_CURRENCY)
    assert after.assumptions[0].confidence == before.assumptions[0].confidence
    assert logged(root) == others | {after.execution_id}
    assert select(root, "FROM meta.feedback") == []


def test_retention_keeps_what_rules_rest_on_and_every_other_record(root):
    with Gate(root) as gate, closing(Journal(Layout(root).journal)) as journal:
        asked = gate.query(BY_DISTRICT, question=QUESTION).execution_id
        chosen = gate.choose(asked, "1b")
        gate.promote(chosen.assumptions[-1].assumption_id, reason="Agreed")
        waived = gate.query(SENTINEL).execution_id
        gate.waive("last-f1", "A real reading")
        old = gate.query(PLAIN).execution_id
        journal.append("model_judgment", old, {"execution_id": old})
        edit_journal(root, "UPDATE entries SET at = '2001-01-01T00:00:00+00:00'")
        kept = {asked, chosen.execution_id, waived}
        recent = gate.query(PLAIN).execution_id
        assert logged(root) == kept | {old, recent}
        assert logged(write(root, {"addm.yaml": "journal: {keep_days: 30}"})) == kept | {recent}
        assert journal.read("model_judgment", old) and journal.read("scores")
    assert set(addm(root, "journal", "prune", "--json").json["kept_for_rules"]) == kept
    assert addm(write(root, {"rules.yaml": "rules: ["}), "journal", "prune").code == 1
    (root / "rules.yaml").unlink()
    assert addm(root, "journal", "prune", "--older-than", "2002-01-01", "--json").json["executions"] == 3


def test_a_slip_prunes_nothing(root):
    for arguments, message in {
        (): "--older-than or --table",
        ("--older-than", "3m"): "such as 90d",
        ("--older-than", ""): "such as 90d",
        ("--table", "sale"): "Did you mean 'sales'",
    }.items():
        failed = addm(root, "journal", "prune", *arguments)
        assert failed.code == 1 and message in failed.err
