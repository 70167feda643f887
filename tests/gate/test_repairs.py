"""From a wrong query to the right number."""

import json

import pytest

from addm_pipeline.gate.gate import Gate
from addm_pipeline.gate.records import Reading
from tests.gate import orchard
from tests.gate.orchard import BY_DISTRICT, MIXED_CURRENCIES, NO_CURRENCY, PLAIN, QUESTION, SENTINEL
from tests.helpers import addm, select

FAN_OUT = "SELECT sum(fee_amount) FROM levies JOIN harvests ON grower_id = levy_id"
TWO_ERRORS = f"SELECT ({SENTINEL}) AS warmth, count(*) AS n FROM growers WHERE grower_id NOT IN (1, NULL)"


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    with Gate(orchard.make(tmp_path_factory.mktemp("orchard"))) as gate:
        yield gate


def test_the_repair_is_recommended_and_fix_takes_it_and_says_so(gate):
    asked, fixed = gate.query(SENTINEL), gate.query(SENTINEL, fix=True)
    right = select(gate.root, f"{SENTINEL} WHERE temperature_c <> -999")[0][0]

    assert (asked.questions[0].default, asked.questions[0].recommended) == ("1a", "1b")
    assert "(recommended)" in asked.text and "--fix" in asked.text
    assert (fixed.action, fixed.rows) == ("answer", [[pytest.approx(right)]])
    assert select(gate.root, fixed.annotated_sql)[0][0] == pytest.approx(right)
    assert "**Repaired**" in fixed.text and "-999" in fixed.assumptions[0].assumption


def test_several_errors_get_one_repair(gate):
    asked, fixed = gate.query(TWO_ERRORS), gate.query(TWO_ERRORS, fix=True)
    chosen = gate.choose(asked.execution_id, asked.questions[0].recommended)

    assert len(asked.questions) == len(fixed.assumptions) == 2
    assert (fixed.action, fixed.rows[0][1]) == ("answer", 11) and 0 < fixed.rows[0][0] < 10
    assert chosen.rows == fixed.rows == asked.findings[0].alternatives[-1].rows


def test_fix_lifts_a_refusal_by_removing_its_cause(gate):
    fixed = gate.query(MIXED_CURRENCIES, fix=True)

    assert (fixed.action, [row[0] for row in fixed.rows]) == ("answer", ["CHF", "EUR", "NOK"])


def test_fix_leaves_a_choice_and_a_right_query_alone(gate):
    choice = gate.query(BY_DISTRICT, question=QUESTION, fix=True)

    assert (choice.action, choice.questions[0].recommended) == ("clarify", None)
    assert gate.query(PLAIN, fix=True).annotated_sql.endswith(PLAIN)


def test_the_command_fixes(gate):
    answer = json.loads(addm(gate.root, "query", SENTINEL, "--fix", "--json").out)

    assert (answer["action"], "sentinel" in answer["checked"]) == ("answer", True)


def test_an_option_that_was_stored_by_its_label_alone_finds_its_reading(gate):
    [finding] = [found for found in gate.query(FAN_OUT).findings if found.kind == "fan_out"]
    stored = Reading.model_validate({"option_id": "1b", "label": "Counting each row of levies once"})

    assert stored.reading_id == finding.alternatives[0].id


def test_an_unnamed_currency_takes_one_line(gate):
    answer = gate.query(NO_CURRENCY)

    assert [line for line in answer.text.splitlines()[3:-1] if line] == [
        f"No currency is named for levies.fee_amount. To name it: `addm promote {answer.execution_id}-a1 --value EUR`"
    ]
    assert [assumption.kind for assumption in answer.assumptions] == ["unit_unknown"]
