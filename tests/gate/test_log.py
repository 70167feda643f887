"""The journal in the warehouse."""

import pytest

from addm_pipeline.gate.gate import Gate
from addm_pipeline.gate.history import read_execution
from addm_pipeline.gate.log import fold
from addm_pipeline.store.layout import Layout
from tests.gate import orchard
from tests.gate.orchard import BY_DISTRICT, MANY_NULLS, NO_CURRENCY, PLAIN, QUESTION
from tests.helpers import build, select, write


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = orchard.make(tmp_path_factory.mktemp("log"))
    with Gate(root, user_id="analyst") as gate:
        for option in ("1b", "1a", "1b"):
            gate.choose(gate.query(BY_DISTRICT, question=QUESTION).execution_id, option)
        for _ in range(3):
            gate.feedback(gate.query(MANY_NULLS).execution_id, "accept")
        for feedback in (("accept",), ("reject",), ("correct", "Half are in francs")):
            gate.feedback(gate.query(NO_CURRENCY).execution_id, *feedback)
    build(root, "feedback_insights")
    return root


def insights(root, insight, columns):
    return select(root, f"SELECT {columns} FROM meta.feedback_insights WHERE insight = ? ORDER BY ALL", insight)


def test_an_execution_is_logged_with_the_versions_that_it_read(root):
    [(execution_id, run_id, user)] = select(
        root, "SELECT execution_id, run_id, user_id FROM meta.executions ORDER BY executed_at DESC LIMIT 1"
    )
    inputs = dict(select(root, "SELECT node, version FROM meta.execution_inputs WHERE execution_id = ?", execution_id))
    assert set(inputs) == {"file:data/levies.csv", "table:levies", "column:levies.fee_amount"}
    assert all(inputs.values()) and run_id and user == "analyst"
    logged = read_execution(Layout(root), execution_id)
    assert logged.files | logged.inputs == inputs


def test_an_answer_from_meta_tables_names_them_as_its_inputs(tmp_path):
    with Gate(orchard.make(tmp_path)) as gate:
        given = gate.query("SELECT count(*) FROM meta.sources")
    inputs = read_execution(Layout(tmp_path), given.execution_id).inputs
    assert list(inputs) == ["table:meta.sources"] and all(inputs.values())


def test_the_success_rate_is_given_by_dimension(root):
    rates = insights(root, "success_rate", "dimension, occurrences, round(rate, 2)")
    assert rates == [("semantic.units", 3, 0.33), ("value.nulls", 3, 1.0)]


def test_a_common_clarification_gets_the_usual_choice_as_its_default(root):
    [(kind, times, rate, suggestion)] = insights(root, "common_clarification", "kind, occurrences, rate, suggestion")
    assert (kind, times, round(rate, 2)) == ("join_path", 3, 0.67)
    assert "packing_district_id" in suggestion


def test_recurring_corrections_are_flagged_for_a_data_fix(root):
    [(target, times, suggestion)] = insights(root, "recurring_correction", "target, occurrences, suggestion")
    assert (target, times) == ("column:levies.fee_amount", 2)
    assert "Half are in francs" in suggestion


def test_an_assumption_is_ready_to_promote_until_it_is_a_rule(root):
    [(kind, assumption_id)] = insights(root, "ready_to_promote", "kind, assumption_id")
    assert kind == "nulls"
    with Gate(root) as gate:
        gate.promote(assumption_id)
    build(root, "feedback_insights")
    assert insights(root, "ready_to_promote", "kind") == []
    (root / "rules.yaml").unlink()
    build(root, "feedback_insights")
    assert insights(root, "ready_to_promote", "kind") == [("nulls",)]


def test_any_text_can_be_folded(root):
    with Gate(root) as gate:
        gate.feedback(gate.query(PLAIN, question="caf\udce9\0'\n").execution_id, "clarify", "\udcff")
    build(root, "assumption_log")
    assert select(root, "SELECT question FROM meta.executions WHERE question LIKE 'caf%'") == [("caf?\0'\n",)]


def test_a_refresh_ends_though_queries_keep_coming(tmp_path, monkeypatch):
    build(write(tmp_path, {"data/growers.csv": orchard.FILES["data/growers.csv"]}), "source_tables")
    fold_block, later = fold._fold, []

    def fold_during_a_query(*arguments):
        assert len(later) < 3, "The refresh is chasing the journal."
        later.append(gate.query(PLAIN))
        return fold_block(*arguments)

    monkeypatch.setattr(fold, "_fold", fold_during_a_query)
    with Gate(tmp_path) as gate:
        gate.query(PLAIN)
        for logged in (1, 2):
            build(tmp_path, "assumption_log")
            assert select(tmp_path, "SELECT count(*) FROM meta.executions") == [(logged,)]


def test_full_blocks_are_kept_and_a_new_journal_starts_afresh(tmp_path, monkeypatch):
    def logged_after(queries):
        with Gate(tmp_path) as gate:
            ids.extend(gate.query(PLAIN).execution_id for _ in range(queries))
        generation = build(tmp_path, "assumption_log")
        assert sorted(ids) == [
            row[0] for row in select(tmp_path, "SELECT execution_id FROM meta.executions ORDER BY 1")
        ]
        return generation

    monkeypatch.setattr(fold, "BLOCK_SIZE", 2)
    ids = []
    build(write(tmp_path, {"data/growers.csv": orchard.FILES["data/growers.csv"]}), "source_tables")
    logged_after(0)
    first, second = logged_after(3), logged_after(2)
    old, new = (generation.meta_table(fold.NAME, "executions").files for generation in (first, second))
    assert (len(old), len(new), new[0]) == (2, 3, old[0])
    assert logged_after(0).number == second.number
    (tmp_path / "warehouse/journal.sqlite").rename(tmp_path / "old.sqlite")
    ids.clear()
    logged_after(1)
