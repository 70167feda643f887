import io
import shutil

import pytest

from addm_pipeline.assistant.assistant import Assistant
from addm_pipeline.assistant.describe import describe_table
from addm_pipeline.assistant.search import search
from addm_pipeline.common.errors import AddmError
from addm_pipeline.gate.gate import Gate
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.helpers import REPOSITORY, addm, build, select, write
from tests.model_server import CutOff, Failure, ModelServer, Raw, Refusal


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def votes(review, severity):
    values = {
        "account_type": "firsthand",
        "incident_severity": severity,
        "assurance_claim": "not_given",
        "staff_response": "accommodated",
    }
    return [(review, "allergy", term, value, "j") for term, value in values.items()]


TIERS = ["Zircon", "Zircon", "Quartz", "ZIRCON", "Quartz", "Zircon", "Quartz", "Zircon"]
FILES = {
    "data/members.csv": lines("member_id,tier", ((n, TIERS[n % 8]) for n in range(1, 33))),
    "data/bookings.csv": lines("booking_id,member_id,nights", ((100 + n, 1 + n % 32, 1 + n % 4) for n in range(64))),
    "data/extras.csv": lines("extra_id,booking_id,minutes", ((500 + n, 100 + n % 64, 5 + n % 7) for n in range(128))),
    "data/payments.csv": lines(
        "payment_id,amount,currency", ((n, f"{20 + 3 * n}.50", ["EUR", "CHF", "NOK"][n % 3]) for n in range(30))
    ),
    "data/tips.csv": lines("tip_id,tip_amount", ((n, f"{2 + n}.25") for n in range(20))),
    "data/entities.csv": "entity_id,name,categories\nk1,Café Wren,Cafe\nk2,The Slate Roof Tavern,Pub\n"
    "k3,Corner Deli,Deli\nk4,Corner Deli,Deli\n",
    "data/reviews.csv": "review_id,entity_id,date,text\n"
    + "".join(f"v{n},{entity},2025-03-1{n + 3},A visit\n" for n, entity in enumerate(["k1", "k1", "k2", "k2"])),
    "data/judgments.csv": lines(
        "review_id,topic,term,value,judge", [*votes("v0", "severe"), *votes("v1", "severe"), *votes("v2", "none")]
    ),
    "data/guides.csv": lines(
        "guide_id,first_name,last_name,hired_on",
        [(1, "Zofia", "Černá", "2019-04-02"), *((n, f"Given{n}", f"Family{n}", "2023-06-30") for n in range(2, 400))],
    ),
    "data/ledger.parquet": "damaged",
    "rules.yaml": "rules: [{table: members, default_filter: \"tier <> 'Basalt'\"}]",
}
NIGHTS = "SELECT sum(nights) AS nights FROM bookings"
FANNED_OUT = "SELECT sum(nights) AS nights FROM bookings JOIN extras USING (booking_id)"
TIPS = "SELECT sum(tip_amount) FROM tips"


@pytest.fixture(scope="module")
def gate(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("asked"), FILES)
    shutil.copytree(REPOSITORY / "libraries", root / "libraries")
    shutil.copytree(REPOSITORY / "policies/G1/allergy", root / "policies/G1/allergy")
    shutil.copytree(REPOSITORY / "policies/G3/price_worth", root / "policies/G3/price_worth")
    build(root)
    with Gate(root) as gate:
        yield gate


@pytest.fixture
def assistant(gate):
    assistant = Assistant(gate)
    yield assistant
    assistant.close()
    (gate.root / "addm.yaml").unlink(missing_ok=True)


@pytest.fixture
def server(gate, assistant):
    with ModelServer() as server:
        configure(gate, server)
        yield server


def configure(gate, server, more=""):
    settings = f"assistant: {{context: {{enable_ai_assessment: false}}, {more}}}"
    write(gate.root, {"addm.yaml": server.yaml(retries=0) + settings})


def sql(text):
    return {"sql": text, "reason": ""}


@pytest.mark.parametrize(
    ("query", "kind", "name"),
    [
        ("booking", "table", "bookings"),
        ("how many nights", "column", "bookings.nights"),
        ("quartz", "value", "members.tier"),
        ("join extras to bookings", "relationship", "extras.booking_id"),
        ("default filter rule", "rule", None),
        ("G1_allergy_V2", "policy", "G1_allergy_V2"),
        ("cafe wren", "verdict", "k1"),
        ("revenue", "column", "payments.amount"),
    ],
)
def test_search_ranks_each_kind(gate, query, kind, name):
    hits = search(current_generation(Layout(gate.root)), query, share_values=True, limit=5)
    assert name in (None, next(hit for hit in hits if hit.kind == kind).name)


def test_values_can_be_kept_out_of_search_and_descriptions(gate):
    def shown(share_values):
        generation = current_generation(Layout(gate.root))
        hits = search(generation, "members tier quartz rule amount wren", share_values=share_values, limit=50)
        tables = [describe_table(generation, name, share_values=share_values) for name in ("members", "payments")]
        return repr([hits, tables])

    values = ["Quartz", "ZIRCON", "Basalt", "CHF", "Wren", "107.5"]
    assert [value for value in values if value in shown(True)] == values
    assert [value for value in values if value in shown(False)] == []


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Can I trust payments.amount?", "3 currencies"),
        ("What currency is tips.tip_amount in?", "**tips.tip_amount**"),
        ("how reliable is the data", "payments.amount"),
        ("how reliable is the data", "ledger: The source failed"),
        ("Can I trust the gizmos?", "No table or column has such a name"),
        ("Describe the bookings table", "bookings.member_id = members.member_id"),
        ("Which columns have mixed currencies?", "payments.amount"),
        ("Is payments ready for the executive contract?", "Not ready"),
        ("What tables are there?", "tips (20 rows)"),
        ("How do extras join to members?", "then bookings.member_id"),
        ("Which rules are there?", "Basalt"),
        ("Why is Cafe Wren Critical Risk?", "Severe incident"),
        ("Why is this restaurant Critical Risk?", "Café Wren"),
        ("Why is Slate Roof High Risk?", "It is not High Risk"),
        ("Is The Slate Roof Tavern safe for a nut allergy?", "Low Risk (partial)"),
        ("Why is Corner Deli Low Risk?", "| k4 | Corner Deli | G1_allergy_V0 | Low Risk | no_evidence |"),
        ("What does the allergy policy say under V1?", "**G1_allergy_V1**"),
        ("How do V2 and V3 of the allergy policy differ?", "**Only in G1_allergy_V3**\n\n- Recency"),
        ("Where does payments.amount come from?", "payments is read from data/payments.csv"),
        ("Which files failed to load?", "ledger (failed)"),
        ("Is the data up to date?", "9 of 10 tables loaded"),
        ("How many rows does bookings have?", "bookings has 64 rows"),
        ("how big is the extras table", "extras has 128 rows"),
        ("members row count pls", "members has 32 rows"),
        ("How many bookings are there?", "bookings has 64 rows"),
        ("number of records in each table", "tips has 20 rows"),
        ("What is the primary key of extras?", "extras: extra_id"),
        ("which column uniquely identifies a booking", "bookings: booking_id"),
        ("pk of tips?", "tips: tip_id"),
        ("What is the range of bookings.nights?", "from 1 to 4"),
        ("min and max minutes", "from 5 to 11"),
        ("what's the highest amount in payments", "3 currencies"),
        ("What dates do the guides cover?", "from 2019-04-02 to 2023-06-30"),
        ("What values can tier take?", "| Quartz | 12 |"),
        ("which currencies are in payments", "| NOK | 10 |"),
        ("distinct last names of guides", "399 distinct values"),
        ("When was the data last refreshed?", "UTC"),
        ("how old is this data", "UTC"),
        ("when was payments last updated", "UTC"),
        ("How do I get from members to extras?", "This repeats each row of bookings"),
        ("what's the path between extras and members", "then bookings.member_id"),
        ("how can I combine tips with members", "No relationship"),
        ("How do I fix payments.amount?", "Fix: "),
        ("Is it safe to sum our gizmos?", "No table or column has such a name"),
    ],
)
def test_questions_about_the_warehouse_need_no_model(assistant, question, said):
    reply = assistant.ask(question)
    assert reply.kind == "lookup" and said in reply.text


@pytest.mark.parametrize(
    "question",
    [
        "Where do members come from?",
        "Which bookings failed to load?",
        "How many rows of bookings have 3 nights?",
        "How many Quartz members are there?",
        "How many bookings per member?",
        "How many members have no bookings?",
        "How many members have bookings?",
        "Which member has the highest nights?",
        "What is the range of nights in March?",
        "Which tier has the most members?",
        "Show the most recent bookings",
        "Which members match bookings of 4 nights?",
        "What is the average of nights?",
    ],
)
def test_a_question_with_a_condition_needs_sql(assistant, question):
    assert assistant.ask(question).kind == "unanswered"


def test_a_word_beside_a_table_is_not_taken_for_another_tables_column(assistant):
    assert assistant.ask("What currency are tips in?").text.startswith("**tips**")


def test_a_verdict_is_explained_by_its_entitys_name(gate):
    assert addm(gate.root, "policy", "explain", "G1c", "café wren").out.startswith("k1 under G1_allergy_V2")
    assert "such as k3 or k4" in addm(gate.root, "policy", "explain", "G1c", "Corner Deli").err


def test_a_refusal_is_explained(assistant):
    assistant.query("SELECT sum(amount) FROM payments", "refused")
    text = assistant.ask("Why was my query refused?", "refused").text
    assert all(part in text for part in ("was refused", "CHF", "critical compound risk"))


def test_a_mistyped_column_is_not_answered_with_another(assistant):
    with pytest.raises(AddmError, match="Did you mean 'amount'"):
        assistant.ask("Can I trust payments.amuont?")


def test_with_no_model_a_question_for_sql_gets_tables_and_warnings(assistant):
    reply = assistant.ask("What is the total amount of payments?")
    assert reply.kind == "unanswered" and reply.answer is None
    assert all(part in reply.text for part in ("payments (30 rows)", "3 currencies", "No model is set"))


@pytest.mark.parametrize("question", ["Hello!", "Thanks a lot", "What is the capital of Chile?"])
def test_nothing_is_retrieved_unless_it_is_needed(assistant, question):
    reply = assistant.ask(question)
    assert not reply.decision["context_required"] and not reply.sources


@pytest.mark.parametrize(
    ("said", "full"),
    [
        (["Can I trust payments.amount?", "What about tips.tip_amount?"], "Can I trust tips.tip_amount?"),
        (["Describe bookings", "Thanks!", "Can I trust it?"], "Can I trust bookings?"),
        (["Why is Café Wren Low Risk?", "And The Slate Roof Tavern?"], "Why is The Slate Roof Tavern Low Risk?"),
        (
            ["Is Café Wren safe?", "Describe tips", "Why is this place Critical Risk?"],
            "Why is Café Wren Critical Risk?",
        ),
        (["How many Quartz members?", "and Zircon?"], "How many Zircon members?"),
        (["Total nights booked?", "By tier"], "Total nights booked? Follow-up: By tier"),
        (["Describe tips", "What tables are there?"], "What tables are there?"),
        (["Describe tips", "Why is this restaurant Low Risk?"], "Why is this restaurant Low Risk?"),
    ],
)
def test_follow_ups_are_rewritten_with_no_model(assistant, said, full):
    assert [assistant.ask(question, str(said)) for question in said][-1].question == full
    assert assistant.ask(said[-1], f"another {said}").question == said[-1]


def test_sql_goes_through_the_gate_with_the_question(gate, assistant, server):
    server.script = [{"sql": f"```sql\n{NIGHTS}\n```", "reason": "It is 999."}]
    reply = assistant.ask("How many nights were booked?")
    assert (reply.kind, reply.sql, reply.answer.rows) == ("query", NIGHTS, [[160]])
    assert "160" in reply.text and "999" not in reply.text.replace(reply.answer.execution_id, "")
    (request,) = server.requests
    assert all(
        part in request.text for part in ('"nights" BIGINT', "bookings.member_id = members.member_id", "warning:")
    )
    build(gate.root, "assumption_log")
    logged = select(gate.root, "SELECT question FROM meta.executions WHERE execution_id = ?", reply.answer.execution_id)
    assert logged == [("How many nights were booked?",)]


@pytest.mark.parametrize(
    ("first", "told"),
    [
        ("SELECT sum(night) FROM bookings", "Did you mean 'nights'"),
        ("WITH known AS (SELECT 999) FROM known", "reads no table"),
        ("DROP TABLE bookings", "problem"),
    ],
)
def test_sql_that_fails_is_written_again(assistant, server, first, told):
    server.script = [sql(first), sql(NIGHTS)]
    reply = assistant.ask("How many nights were booked?")
    assert (reply.answer.rows, reply.repairs) == ([[160]], 1)
    assert told in server.requests[1].last


@pytest.mark.parametrize(
    "text",
    [
        NIGHTS,
        f"```sql\n{NIGHTS}\n```",
        f"```{NIGHTS}```",
        f"A draft:\n```sql\nSELECT 1\n```\nBetter:\n```duckdb\n{NIGHTS};\n```\nThat sums them.",
        f"```sql\n{NIGHTS} WHERE '{{}}' <> ''\n```",
    ],
)
def test_sql_is_taken_from_a_server_that_ignores_the_schema(assistant, server, text):
    server.script = [text]
    assert assistant.ask("How many nights were booked?").answer.rows == [[160]]


def test_repairs_are_bounded(assistant, server):
    server.default = lambda _: sql(f"SELECT absent_{len(server.requests)} FROM bookings")
    with pytest.raises(AddmError, match="no query that runs in 3 attempts"):
        assistant.ask("How many nights were booked?")
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("written", "rows"),
    [
        (FANNED_OUT, [[160]]),
        ("SELECT count(*) FROM tips WHERE tip_id NOT IN (SELECT nullif(member_id, 32) FROM members)", [[1]]),
    ],
)
def test_the_gate_repairs_an_error_with_no_further_request(assistant, server, written, rows):
    server.script = [sql(written)]
    reply = assistant.ask("How many nights were booked?")
    assert (reply.answer.rows, reply.repairs, len(server.requests)) == (rows, 1, 1)
    assert reply.sql == reply.answer.annotated_sql and "epaired" in reply.text


@pytest.mark.parametrize("question", ["How do I fix it?", "ok so what should I do", "what's the right number then?"])
def test_how_to_fix_a_query(assistant, question):
    assistant.query(FANNED_OUT, question)
    text = assistant.ask(question, question).text
    assert all(part in text for part in ("Repair: ", "The repaired query", "| 160 |"))


def test_how_to_fix_what_has_no_one_repair(assistant):
    assistant.query(TIPS, "mixed")
    assert "yours to settle" in assistant.ask("how can that be resolved?", "mixed").text
    assistant.ask("Can I trust tips.tip_amount?", "mixed")
    text = assistant.ask("How do I fix it?", "mixed").text
    assert "tips.tip_amount" in text and "Fix: " in text and "payments" not in text


@pytest.mark.parametrize(
    "follow_up",
    ["top 3 only", "as a percentage", "thanks! and what about Canada?", "und pro Monat?", "Count the members too"],
)
def test_the_model_gets_the_conversation(assistant, server, follow_up):
    server.default = sql(NIGHTS)
    first = assistant.ask("How many nights were booked?")
    assert assistant.ask(follow_up, first.conversation_id).kind == "query"
    assert all(part in server.requests[-1].last for part in ("How many nights were booked?", NIGHTS, follow_up))


@pytest.mark.parametrize("share_values", [True, False])
def test_a_question_that_names_a_row_is_about_the_data(gate, assistant, server, share_values):
    configure(gate, server, f"share_values: {share_values}")
    server.default = sql(NIGHTS)
    assert assistant.ask("Where was Zofia Cerna born?").kind == "query"
    assert ("guides.last_name is 'Černá'" in server.requests[0].text) == share_values


def test_a_policy_with_no_evidence_is_found_only_by_asking_for_one(gate):
    def policies(query):
        hits = search(current_generation(Layout(gate.root)), query, share_values=True)
        return {hit.name[:2] for hit in hits if hit.kind == "policy"}

    assert (policies("average order value"), policies("allergy")) == (set(), {"G1"})
    assert "G3" in policies("the policy on value for money")


def test_a_bare_project_has_no_policies(tmp_path):
    assert addm(tmp_path, "init", "--bare").code == 0
    write(tmp_path, {"data/tips.csv": FILES["data/tips.csv"]})
    build(tmp_path)
    assert not (tmp_path / "policies").exists()
    assert select(tmp_path, "SELECT DISTINCT kind FROM meta.search_index ORDER BY 1") == [("column",), ("table",)]


@pytest.mark.parametrize(
    "step", ["42", {"answer": 42}, {"sql": [1]}, CutOff(), Refusal(), Raw("{}"), Failure(401)], ids=str
)
def test_a_bad_model_gives_a_clear_failure(gate, server, step):
    server.default = step
    finished = addm(gate.root, "ask", "How many nights were booked?", "--json")
    assert finished.code == 1 and finished.json["error"]["code"].startswith("model_")


def test_no_figure_comes_from_the_model(assistant, server):
    server.script = [
        {"needs_data": False, "reply": "Santiago."},
        {"needs_data": False, "reply": "Santiago, with seven million people."},
        {"sql": "", "reason": "No table has it, but it is about 4,321."},
    ]
    plain, figured = (assistant.ask("What is the capital of Chile?") for _ in range(2))
    assert "Santiago" in plain.text and "not from your data" in plain.text and "TABLE" not in server.requests[0].text
    assert figured.kind == "unanswered" and "million" not in figured.text
    declined = assistant.ask("How many bookings had breakfast?")
    assert declined.kind == "unanswered" and "4,321" not in declined.text and "bookings (64 rows)" in declined.text


@pytest.mark.parametrize(
    "question",
    [
        "Which bookings had problems with extras?",
        "Which members are reliable?",
        "Tell me about bookings in March",
        "Total tips, assuming that each is in euros",
        "What extras did we give last month?",
        "Which members are high risk?",
        "How many restaurants are Critical Risk?",
        "Which bookings are ready for check-in?",
    ],
)
def test_a_question_about_rows_is_not_taken_for_one_about_the_warehouse(assistant, server, question):
    server.default = {"sql": "", "needs_data": True}
    assert "found no way" in assistant.ask(question).text


def test_the_model_can_call_for_retrieval(assistant, server):
    server.script = [{"needs_data": True, "reply": ""}, sql(NIGHTS)]
    assert assistant.ask("What is the capital of Chile?").kind == "query"


@pytest.mark.parametrize(
    ("rewritten", "used"),
    [
        ("How many nights were booked by tier?", "How many nights were booked by tier?"),
        ("Sure! Here is a poem on the sea.", "How many nights were booked? Follow-up: And by tier?"),
    ],
)
def test_a_model_rewrites_follow_ups_if_it_is_faithful(assistant, server, rewritten, used):
    server.script = [sql(NIGHTS), {"question": rewritten}, sql(NIGHTS)]
    first = assistant.ask("How many nights were booked?")
    assert assistant.ask("And by tier?", first.conversation_id).question == used
    assert NIGHTS in server.requests[2].last and "160" not in server.requests[1].text + server.requests[2].last


@pytest.mark.parametrize("share_values", [True, False])
def test_a_setting_keeps_cell_values_from_the_model(gate, assistant, server, share_values):
    configure(gate, server, f"share_values: {share_values}")
    server.script = [sql("SELECT currency::INT FROM payments WHERE payment_id = 1"), sql(NIGHTS)]
    assistant.ask("Count the members by tier and the payments")
    first, repair = server.requests
    assert [value in first.text for value in ("Quartz", "ZIRCON", "Basalt", "NOK")] == [share_values] * 4
    assert ("CHF" in repair.last) == share_values


@pytest.mark.parametrize(
    ("query", "flags", "code"),
    [
        (NIGHTS, [], 0),
        (TIPS, ["--mode", "strict"], 3),
        (FANNED_OUT, ["--proceed"], 0),
        ("SELECT sum(amount) FROM payments", ["--proceed"], 4),
    ],
)
def test_exit_codes(gate, server, query, flags, code):
    server.default = sql(query)
    finished = addm(gate.root, "ask", "What is the total of the bookings?", *flags)
    assert finished.code == code and query in finished.out


@pytest.mark.parametrize(("question", "code"), [("why " * 2600, "limit_exceeded"), (" ", "invalid_input")], ids=len)
def test_a_bad_question_is_refused_before_any_request(gate, server, question, code):
    assert addm(gate.root, "ask", question, "--json").json["error"]["code"] == code
    assert not server.requests


def test_ask_needs_a_warehouse(tmp_path):
    finished = addm(tmp_path, "ask", "hello")
    assert finished.code == 1 and "addm refresh" in finished.err


def test_chat(gate, server, monkeypatch):
    server.script = [sql(FANNED_OUT), {"needs_data": False, "reply": "Lima."}, sql(NIGHTS)]
    steps = {
        "/accept": "",
        "How many nights were booked?": "160",
        f"/sql {FANNED_OUT}": "type proceed",
        "9z": "",
        "1b": "160",
        f"/sql {FANNED_OUT};": "type fix",
        "proceed": "320",
        "fix": "160",
        f"/sql {TIPS}": "235.00",
        "What did you assume?": "tip_amount",
        "/correct They are in francs \x1b[2J": "Logged correct",
        "What did we discuss?": "How many nights were booked?",
        "What is the capital of Peru?": "Lima.",
        "/lookup": "160",
        "/new": "Started",
        "What did we discuss earlier?": "Nothing has been asked",
        "/acept": "",
        "/help": "/quit",
    }
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(steps)))
    finished = addm(gate.root, "chat")
    replies = finished.out.split("\n> ")[1:]
    assert finished.code == 0 and "\x1b" not in finished.out
    assert [typed for (typed, said), reply in zip(steps.items(), replies, strict=False) if said not in reply] == []
    assert all(said in finished.err for said in ("No query has been run", "Unknown option '9z'", "mean '/accept'"))

    generation = build(gate.root)
    assert select(gate.root, "SELECT feedback_type FROM meta.feedback") == [("correct",)]
    assert select(gate.root, "SELECT count(*) FROM meta.context_decisions WHERE context_needed") == [(1,)]
    kinds = [{hit.kind for hit in search(generation, "tips", share_values=True, journal=j)} for j in (True, False)]
    assert kinds[0] - kinds[1] == {"assumption"}
