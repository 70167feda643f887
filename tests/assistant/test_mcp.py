"""The MCP server, driven by the SDK's client."""

import json
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from addm_pipeline.gate.gate import Gate
from addm_pipeline.mcp.permissions import AgentGate
from addm_pipeline.mcp.replies import bounded
from addm_pipeline.mcp.server import build_server
from tests.gate import orchard
from tests.gate.orchard import BY_DISTRICT, MANY_NULLS, MIXED_CURRENCIES, NO_CURRENCY, PLAIN, QUESTION
from tests.helpers import REPOSITORY, build, eventually, write

PRIVATE_SQL = f"{NO_CURRENCY} -- takeover plan"
REVIEWS = {
    "data/reviews.csv": "review_id,entity_id,text,date\nr1,e1,My throat closed after the satay,2025-06-01\n",
    "data/judgments.csv": """
        review_id,topic,term,value,judge,quote
        r1,allergy,account_type,firsthand,model,My throat closed
        r1,allergy,incident_severity,severe,model,My throat closed
    """,
}


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def text(self, tool, fails=False, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error == fails, result.content
        return result.content[0].text

    def json(self, tool, **arguments):
        return json.loads(self.text(tool, **arguments))


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Agent(portal, client)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Its root, and an execution by someone else that a refresh has folded in."""
    root = write(orchard.make(tmp_path_factory.mktemp("mcp")), REVIEWS)
    shutil.copytree(REPOSITORY / "policies/G1/allergy", root / "policies/allergy")
    shutil.copytree(REPOSITORY / "libraries/operators", root / "libraries/operators")
    write(
        root,
        {
            f"libraries/terms/{name}": (REPOSITORY / "libraries/terms" / name).read_bytes()
            for name in ("allergy.yaml", "_shared.yaml")
        },
    )
    with Gate(root, user_id="someone else") as gate:
        private = gate.query(PRIVATE_SQL).execution_id
    build(root)
    return root, private


@pytest.fixture(scope="module")
def session(project):
    command = StdioServerParameters(
        command=str(Path(sys.executable).parent / "addm"), args=["-C", str(project[0]), "mcp"]
    )
    with connected(command) as agent:
        yield agent


@pytest.fixture
def agent(session, project):
    yield session
    for name in ("addm.yaml", "rules.yaml"):
        (project[0] / name).unlink(missing_ok=True)


def test_it_offers_eight_described_tools(agent):
    tools = agent.tools()
    names = "search_context describe_table query choose get_assumptions feedback explain_verdict lineage"
    assert set(tools) == set(names.split())
    assert all(tool.description for tool in tools.values())
    assert tools["query"].input_schema["required"] == ["sql"]


def test_an_agent_goes_from_a_question_to_a_chosen_answer(agent):
    assert "harvests" in [hit["name"] for hit in agent.json("search_context", query="weight of harvests")["hits"]]
    assert "packing_district_id" in agent.text("describe_table", table="harvests")
    asked = agent.json("query", sql=BY_DISTRICT, question=QUESTION)
    assert (asked["action"], "rows" in asked) == ("clarify", False)
    [alternative] = asked["findings"][0]["alternatives"]
    chosen = agent.json("choose", execution_id=asked["execution_id"], option_ids=[alternative["option_id"]])
    assert (chosen["action"], chosen["rows"]) == ("answer", alternative["rows"])
    [made] = agent.json("get_assumptions", execution_id="last")["assumptions"]
    assert agent.json("feedback", execution_id="last", feedback_type="accept")["assumption_ids"] == [
        made["assumption_id"]
    ]
    assert "file:data/harvests.csv" in agent.text("lineage", node="execution:last")


def test_a_verdict_is_explained(agent):
    explanation = agent.text("explain_verdict", policy="G1_allergy_V1", entity="e1")
    assert "Critical Risk" in explanation and "My throat closed" in explanation


def test_an_error_says_how_to_mend_it(agent):
    assert "Did you mean 'growers'" in agent.text("query", fails=True, sql="FROM growrs")
    assert "read-only" in agent.text("query", fails=True, sql="DROP VIEW growers")


def test_replies_are_bounded(agent):
    long = agent.json("query", sql="FROM range(1000)")
    assert (len(long["rows"]), long["row_count"], long["truncated"]) == (50, 1000, True)
    wide = agent.text("query", sql="SELECT repeat('x', 100000) AS a, a AS b FROM range(50)")
    assert len(wide) <= 16_000 and json.loads(wide)["cut"] == ["rows"]
    assert len(bounded({"rows": [[{str(n): n for n in range(5000)}]]}, 2000)) <= 2000


def test_an_agent_may_tighten_the_mode_and_not_loosen_it(agent, project):
    assert agent.json("query", sql=NO_CURRENCY, mode="strict")["action"] == "clarify"
    assert "mcp.allow_looser_mode" in agent.text("query", fails=True, sql=PLAIN, mode="lenient")
    write(project[0], {"addm.yaml": "mcp: {allow_looser_mode: true}"})
    assert agent.json("query", sql=NO_CURRENCY, mode="lenient")["action"] == "answer_with_assumptions"
    (project[0] / "addm.yaml").unlink()
    assert "mcp.allow_looser_mode" in agent.text("choose", fails=True, execution_id="last", option_ids=["1a"])


def test_other_peoples_queries_are_out_of_reach(agent, project):
    root, private = project
    with AgentGate(root) as gate:
        generation = gate.state.generation
    file = generation.path(generation.meta_table("assumption_log", "executions").files[0])
    for sql in (
        "FROM meta.executions",
        "FROM query_table('meta.' || 'assumptions')",
        "FROM query('FROM meta.lineage')",
        "FROM meta.search_index",
        f"FROM read_parquet('{file}')",
        f"FROM '{file}'",
        f"FROM '{file.parent}/*.parquet'",
        f"FROM '{generation.catalog}'",
    ):
        assert "takeover" not in agent.text("query", fails=True, sql=sql)
    for tool, arguments in {
        "get_assumptions": {"execution_id": private},
        "choose": {"execution_id": private, "option_ids": ["1a"]},
        "feedback": {"execution_id": f"{private}-a1", "feedback_type": "reject"},
        "lineage": {"node": f"execution:{private}"},
    }.items():
        assert "mcp.allow_journal" in agent.text(tool, fails=True, **arguments)
    agent.text("lineage", fails=True, node=private)
    assert private not in agent.text("get_assumptions", fails=True, execution_id=private[:-1])
    assert private not in agent.text("lineage", node="table:levies", direction="downstream")
    assert '"assumption"' not in agent.text("search_context", query="assumed currency of fee_amount")

    write(root, {"addm.yaml": "mcp: {allow_journal: true}"})
    assert agent.json("query", sql="SELECT sql FROM meta.executions")["rows"] == [[PRIVATE_SQL]]
    assert agent.json("get_assumptions", execution_id=private)["assumptions"]
    assert private in agent.text("lineage", node="table:levies", direction="downstream")
    assert '"assumption"' in agent.text("search_context", query="assumed currency of fee_amount")


def test_cell_values_can_be_kept_out_of_the_context(agent, project):
    def context():
        return (
            agent.text("describe_table", table="sales")
            + agent.text("search_context", query="sales currency")
            + agent.text("explain_verdict", policy="G1_allergy_V1", entity="e1")
        )

    shared = context()
    write(project[0], {"addm.yaml": "assistant: {share_values: false}"})
    private = context()
    assert "NOK" in shared and "throat" in shared
    assert "NOK" not in private and "throat" not in private and "Critical Risk" in private


def test_without_shared_values_a_query_gives_only_the_cells_that_it_selects(agent, project):
    def said():
        asked = agent.text("query", sql=orchard.SENTINEL)
        chosen = agent.text("choose", execution_id="last", option_ids=["1b"])
        assumed = agent.text("get_assumptions", execution_id="last")
        failed = agent.text("query", fails=True, sql="SELECT currency::INT FROM sales WHERE sale_id = 2")
        agent.json("query", sql=f"SELECT ({MIXED_CURRENCIES}), ({MANY_NULLS})")
        too_early = agent.text("choose", fails=True, execution_id="last", option_ids=["2a"])
        without_ids = [re.sub(r"[0-9a-f]{12}|\d\.\d+", "", text) for text in (asked, chosen, assumed)]
        return ["999" in text for text in without_ids] + ["NOK" in failed, "NOK" in too_early]

    assert said() == [True] * 5
    write(project[0], {"addm.yaml": "assistant: {share_values: false}"})
    assert said() == [False] * 5
    assert agent.json("query", sql="SELECT currency FROM sales WHERE sale_id = 2")["rows"] == [["NOK"]]
    assert "Did you mean 'growers'" in agent.text("query", fails=True, sql="FROM growrs")


def test_a_cancelled_call_stops_its_own_query(project):
    with AgentGate(project[0]) as gate, connected(build_server(gate)) as agent:
        agent.json("query", sql=PLAIN)
        idle = gate.state.sandbox._idle
        [worker] = idle
        call = agent.portal.start_task_soon(agent.client.call_tool, "query", {"sql": "SELECT sleep_ms(50000)"})
        eventually(lambda: not idle)
        other = agent.portal.start_task_soon(agent.client.call_tool, "query", {"sql": "SELECT sleep_ms(300), 7"})
        call.cancel()
        eventually(lambda: not worker.is_usable, seconds=30)
        assert json.loads(other.result().content[0].text)["rows"] == [[None, 7]]


def test_promote_and_waive_exist_only_while_they_are_allowed(agent, project):
    root = write(project[0], {"addm.yaml": "mcp: {allow_promote: true, allow_waive: true}"})
    with AgentGate(root) as gate, connected(build_server(gate)) as trusted:
        trusted.json("query", sql=NO_CURRENCY)
        assert "unit: EUR" in trusted.text("promote", assumption_id="last-a1", value="EUR")
        trusted.json("query", sql=MIXED_CURRENCIES)
        assert "(mcp " in trusted.text("waive", finding_id="last-f1", reason="All euros")
        (root / "addm.yaml").unlink()
        assert "mcp.allow_waive" in trusted.text("waive", fails=True, finding_id="last-f1", reason="Again")
        assert "mcp.allow_promote" in trusted.text("promote", fails=True, assumption_id="last-a1")
    agent.text("waive", fails=True, finding_id="last-f1", reason="Not offered")
