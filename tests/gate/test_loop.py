"""From a question to a rule, through the Python API."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from addm_pipeline.common.errors import AddmError, FileError, LimitError, UnknownNameError
from addm_pipeline.gate.gate import Gate
from tests.gate import orchard
from tests.gate.orchard import BY_DISTRICT, MANY_NULLS, MIXED_CURRENCIES, NO_CURRENCY, PLAIN, QUESTION, SENTINEL
from tests.helpers import REPOSITORY, build, select, write


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Gate(orchard.make(tmp_path_factory.mktemp("orchard")), user_id="analyst") as gate:
        yield gate


@pytest.fixture
def gate(shared):
    yield shared
    for name in ("rules.yaml", "addm.yaml"):
        (shared.root / name).unlink(missing_ok=True)


@pytest.fixture
def own_gate(tmp_path):
    """For a test that refreshes, or that counts what the journal holds."""
    with Gate(orchard.make(tmp_path), user_id="analyst") as gate:
        yield gate


def kinds(answer):
    return [finding.kind for finding in answer.findings]


def test_from_question_to_clarification_choice_promotion_refresh_and_a_confident_answer(own_gate):
    gate, rules = own_gate, own_gate.root / "rules.yaml"
    rules.write_text("# Ours\nrules:\n  # none yet\n")
    relations = (
        "SELECT max(score) FROM meta.column_entropy WHERE table_name = 'harvests' AND dimension LIKE '%relations'"
    )
    [(before,)] = select(gate.root, relations)

    asked = gate.query(BY_DISTRICT, question=QUESTION)
    [question] = asked.questions
    assert (asked.action, asked.rows, question.default) == ("clarify", None, "1a")
    assert [option.id for option in question.options] == ["1a", "1b"]

    chosen = gate.choose(asked.execution_id, "1b")
    [choice] = chosen.assumptions
    assert (chosen.action, choice.basis) == ("answer", "user_specified")
    assert chosen.rows == asked.findings[0].alternatives[0].rows
    assert "packing" not in chosen.text

    gate.promote(choice.assumption_id)
    assert rules.read_text().startswith("# Ours\nrules:\n  - {join_path: [harvests.packing_district_id]")
    assert "by: analyst, at: " in rules.read_text() and "# none yet" in rules.read_text()
    assert gate.get_assumptions(chosen.execution_id)[0].promoted_by == "analyst"

    generation = build(gate.root, *orchard.ASSETS, "assumption_log")
    confident = gate.query(BY_DISTRICT, question=QUESTION)
    assert (confident.action, confident.rows, confident.generation) == ("answer", chosen.rows, generation.number)
    assert "-- RULE: {join_path: [harvests.packing_district_id]}" in confident.annotated_sql
    assert select(gate.root, relations)[0][0] < before
    assert select(gate.root, "SELECT basis, promoted_by FROM meta.assumptions") == [("user_specified", "analyst")]

    rules.unlink()
    assert gate.query(BY_DISTRICT, question=QUESTION).action == "clarify"


def test_a_clean_query_is_answered_with_no_caveat(gate):
    answer = gate.query(PLAIN)
    assert (answer.action, answer.level, answer.rows, answer.assumptions) == ("answer", "low", [[12]], [])
    checks = f"no fault found by {len(answer.checked)} checks"
    assert answer.text == f"| growers |\n| --- |\n| 12 |\n\nExecution {answer.execution_id}, {checks}"
    assert "confidence" not in answer.annotated_sql
    assert answer.df().to_dict("list") == {"growers": [12]}


def test_proceed_and_option_a_both_take_the_query_as_written(gate):
    proceeded = gate.query(BY_DISTRICT, question=QUESTION, proceed=True)
    assert (proceeded.action, proceeded.assumptions[0].basis) == ("answer_with_caveat", "inferred")
    assert "Warning" in proceeded.text and "-- VERIFY" in proceeded.annotated_sql
    chosen = gate.choose(gate.query(BY_DISTRICT, question=QUESTION).execution_id, "1a")
    assert (chosen.action, chosen.rows) == ("answer", proceeded.rows)
    assert chosen.rows == [list(row) for row in select(gate.root, BY_DISTRICT)]


def test_each_mode_discloses_in_its_own_way(gate):
    few_nulls = f"{MANY_NULLS} WHERE harvest_id % 3 <> 1 OR harvest_id < 110"
    strict, balanced, lenient = (gate.query(few_nulls, mode) for mode in ("strict", "balanced", "lenient"))
    assert (strict.action, strict.assumptions) == ("clarify", [])
    assert "entropy: 0.3" in strict.text and "entropy" not in balanced.text
    assert "**Assumptions made**" in balanced.text and "(confidence: " in balanced.text
    assert "Assumed: " in lenient.text and "confidence" not in lenient.text
    assert "No assumptions were made." in gate.query(PLAIN, "strict").text


def test_a_refusal_gives_the_total_per_currency_when_it_is_chosen(gate):
    refused = gate.query(MIXED_CURRENCIES, "lenient", proceed=True)
    assert (refused.action, refused.rows, refused.compound_risks[0].risk_level) == ("refuse", None, "critical")
    assert "- [ ] " in refused.text and refused.questions[0].default is None
    with pytest.raises(AddmError, match="no rows"):
        refused.df()
    with pytest.raises(AddmError, match="cannot lift a refusal"):
        gate.choose(refused.execution_id, "1a")
    per_currency = gate.choose(refused.execution_id, "1b")
    expected = select(gate.root, "SELECT currency, sum(amount) FROM sales GROUP BY 1")
    assert (per_currency.action, sorted(map(tuple, per_currency.rows))) == ("answer", sorted(expected))


def test_an_option_about_something_else_does_not_get_round_a_refusal(gate):
    refused = gate.query("SELECT sum(amount) FROM sales, districts")
    assert kinds(refused) == ["mixed_units", "fan_out"]
    with pytest.raises(AddmError, match="Settle the refusal first"):
        gate.choose("last", "2b")
    expected = select(gate.root, "SELECT currency, sum(amount) FROM sales GROUP BY 1")
    assert sorted(map(tuple, gate.choose("last", "2b", "1b").rows)) == sorted(expected)


def test_a_convert_rule_lifts_a_refusal(gate):
    rule = "{column: sales.amount, convert: {to: EUR, currency: currency, rates: rates}}"
    write(gate.root, {"rules.yaml": f"rules: [{rule}]"})
    answer = gate.query(MIXED_CURRENCIES)
    [(expected,)] = select(gate.root, "SELECT sum(amount * rate) FROM sales JOIN rates USING (currency)")
    assert (answer.action, float(answer.rows[0][0])) == ("answer", pytest.approx(float(expected)))
    assert select(gate.root, answer.annotated_sql) == [tuple(answer.rows[0])]


def test_a_waiver_covers_one_finding_and_is_disclosed(gate):
    gate.query(MIXED_CURRENCIES)
    with pytest.raises(AddmError, match="needs a reason"):
        gate.waive("last-f1", " ")
    gate.waive("last-f1", "The column is\n*already* in euros")
    answer = gate.query(MIXED_CURRENCIES)
    assert (answer.rows, [waiver.kind for waiver in answer.waivers]) == ([[Decimal("3480.00")]], ["mixed_units"])
    assert r"The column is \*already\* in euros" in answer.text
    assert select(gate.root, answer.annotated_sql) == [(Decimal("3480.00"),)]
    assert kinds(gate.query(NO_CURRENCY)) == ["unit_unknown"]


def test_a_high_risk_gives_both_figures_until_one_is_confirmed(gate):
    warned = gate.query(MANY_NULLS)
    assert (warned.action, warned.requires_confirmation) == ("answer_with_caveat", True)
    assert f"{warned.findings[0].alternatives[0].rows[0][0]:.2f}"[:3] in warned.text
    confirmed = gate.choose("last", warned.questions[0].default)
    assert (confirmed.action, confirmed.requires_confirmation, confirmed.rows) == ("answer", False, warned.rows)


def test_choices_combine_and_an_open_question_is_asked_again(gate):
    sql = f"SELECT ({SENTINEL}) AS cold, ({MANY_NULLS}) AS sweet"
    write(gate.root, {"addm.yaml": "behavior: {modes: {strict: {refusal_threshold: 1}}}"})
    first = gate.query(sql, "strict")
    assert kinds(first) == ["sentinel", "nulls"]
    expected = (
        "SELECT avg(nullif(temperature_c, -999)), (SELECT avg(coalesce(sugar_brix, 0)) FROM harvests) FROM cold_store"
    )
    assert kinds(gate.choose(first.execution_id, "1b")) == ["nulls"]
    for answer in (gate.choose("last", "1b"), gate.choose(first.execution_id, "2b", "1b")):
        assert answer.rows[0] == pytest.approx(select(gate.root, expected)[0])
        assert [made.basis for made in answer.assumptions] == ["user_specified"] * 2


def test_a_unit_is_promoted_with_its_value(gate):
    [assumption] = gate.query(NO_CURRENCY).assumptions
    rule = gate.promote(assumption.assumption_id, "CHF")
    assert (rule.column, rule.unit) == ("levies.fee_amount", "CHF")
    assert gate.query(NO_CURRENCY).action == "answer"


def test_feedback_moves_the_confidence_of_later_answers(own_gate):
    def confidence():
        return own_gate.query(NO_CURRENCY + " WHERE levy_id > 1").assumptions[0].confidence

    start = own_gate.query(NO_CURRENCY).assumptions[0].confidence
    own_gate.feedback("last", "clarify", "Which currency?")
    assert confidence() == start
    accepted = own_gate.feedback("last", "accept").execution_id
    assert (raised := confidence()) > start
    own_gate.feedback(accepted, "accept")
    assert confidence() == raised
    assert own_gate.feedback(accepted, "correct", "Some are in francs").corrected_assumption == f"{accepted}-a1"
    assert confidence() < start


def test_broken_rules_fall_back_on_the_last_good_ones_and_say_so(own_gate):
    write(own_gate.root, {"rules.yaml": "rules: [{column: levies.fee_amount, unit: EUR}]"})
    build(own_gate.root, *orchard.ASSETS)
    write(own_gate.root, {"rules.yaml": "rules:\n  - {colum: x}"})
    answer = own_gate.query(NO_CURRENCY)
    assert (answer.action, kinds(answer)) == ("answer_with_assumptions", ["stale"])
    assert "rules.yaml:2" in answer.text


def test_a_query_on_stale_policy_tables_says_so(own_gate):
    terms = own_gate.root / "libraries/terms/allergy.yaml"
    write(own_gate.root, {terms: (REPOSITORY / "libraries/terms/allergy.yaml").read_bytes()})
    build(own_gate.root, "term_libraries")
    assert own_gate.query("SELECT count(*) FROM meta.terms").action == "answer"
    terms.write_text("terms: [")
    build(own_gate.root, "term_libraries")
    [finding] = own_gate.query("SELECT count(*) FROM meta.terms").findings
    assert (finding.kind, finding.target) == ("stale", "table:meta.terms")


def test_a_risk_can_be_set_to_a_note_or_left_unexplained(gate):
    settings = """
        behavior:
          compound_risk_behavior:
            high: {action: note_in_response, require_confirmation: false}
            critical: {explain: false}
    """
    write(gate.root, {"addm.yaml": settings})
    noted, refused = gate.query(MANY_NULLS), gate.query(MIXED_CURRENCIES)
    assert (noted.action, noted.requires_confirmation) == ("answer_with_assumptions", False)
    assert f"**Notes**\n\n- {noted.compound_risks[0].impact}" in noted.text
    assert refused.action == "refuse" and refused.compound_risks[0].impact not in refused.text


def test_edited_settings_apply_at_once(gate):
    write(gate.root, {"addm.yaml": "limits: {max_rows: 45}"})
    answer = gate.query("SELECT harvest_id FROM harvests")
    assert (len(answer.rows), answer.row_count, answer.truncated) == (45, 60, True)
    assert "Showing 40 of 60 rows. The answer holds the first 45" in answer.text
    write(gate.root, {"addm.yaml": "limits: {max_rose: 45}"})
    with pytest.raises(FileError, match="max_rows"):
        gate.query(PLAIN)


def test_threads_share_a_gate_through_a_refresh(own_gate):
    with ThreadPoolExecutor(2) as threads:
        pending = [threads.submit(own_gate.query, PLAIN) for _ in range(20)]
        write(own_gate.root, {"data/growers.csv": orchard.FILES["data/growers.csv"] + "13,Farm 13,1\n"})
        newest = build(own_gate.root, *orchard.ASSETS).number
        pending += [threads.submit(own_gate.query, PLAIN) for _ in range(4)]
    answers = [future.result() for future in pending]
    assert all(answer.rows == [[13 if answer.generation == newest else 12]] for answer in answers)
    assert answers[-1].generation == newest
    build(own_gate.root, "assumption_log")
    assert select(own_gate.root, "SELECT count(DISTINCT execution_id) FROM meta.executions") == [(24,)]


def test_the_prompt_section_names_doubtful_columns_and_risks(gate):
    section = gate.warnings(["SALES.amount", "growers"])
    assert section.startswith("## ENTROPY WARNINGS") and "sales.amount (critical)" in section and "NOK" in section
    assert "levies" not in section and "levies.fee_amount" in gate.warnings()
    assert gate.warnings(["districts"]) == ""
    write(gate.root, {"addm.yaml": "assistant: {share_values: false}"})
    assert "NOK" not in gate.warnings()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda gate: gate.query(PLAIN, "strickt"), UnknownNameError, "Did you mean 'strict'"),
        (lambda gate: gate.query(PLAIN, question="?" * 10_001), LimitError, "10,000 characters"),
        (lambda gate: gate.get_assumptions("nope"), UnknownNameError, "Unknown execution"),
        (lambda gate: gate.choose("last", "7z"), UnknownNameError, "Choose from: 1a, 1b"),
        (lambda gate: gate.choose("last", "1a", "1b"), AddmError, "same question"),
        (lambda gate: gate.choose(gate.query(PLAIN).execution_id, "1a"), AddmError, "nothing to choose"),
        (lambda gate: gate.promote("last-a9"), UnknownNameError, "Unknown assumption"),
        (lambda gate: gate.promote("last-a1", "EUR"), AddmError, "takes no value"),
        (lambda gate: gate.feedback("last", "acept"), UnknownNameError, "Did you mean 'accept'"),
        (lambda gate: gate.feedback("last", "correct"), AddmError, "needs the correction"),
    ],
)
def test_a_slip_is_explained(gate, call, error, message):
    gate.query(MANY_NULLS)
    with pytest.raises(error, match=message):
        call(gate)
    assert not (gate.root / "rules.yaml").exists()
