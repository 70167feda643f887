"""The gate in the terminal."""

import io
import subprocess
import sys

import pytest

from tests.gate import orchard
from tests.gate.orchard import BY_DISTRICT, MIXED_CURRENCIES, NO_CURRENCY, PLAIN, QUESTION
from tests.helpers import addm

AWKWARD = "SELECT '=1+1' AS \"a|b\", '**[red]x[/red]** `y` \\ ' || chr(27) || '[2J' AS c, -5.5 AS d, NULL AS e"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return orchard.make(tmp_path_factory.mktemp("commands"))


def test_a_clarification_exits_3_and_is_answered_by_choose(root):
    asked = addm(root, "query", BY_DISTRICT, "--question", QUESTION)
    assert (asked.code, "1a" in asked.out, "addm choose" in asked.out, "**" in asked.out) == (3, True, True, False)
    chosen = addm(root, "choose", "last", "1b", "--json")
    assert (chosen.code, chosen.json["columns"]) == (0, ["district_name", "kg"])
    assert "user_specified" in addm(root, "assumptions", "last").out


def test_a_refusal_exits_4_until_it_is_waived(root):
    refused = addm(root, "query", MIXED_CURRENCIES, "--json")
    assert (refused.code, refused.json["rows"]) == (4, None)
    waived = addm(root, "waive", refused.json["findings"][0]["id"], "--reason", "All euros")
    assert "waive: mixed_units" in waived.out
    assert addm(root, "query", MIXED_CURRENCIES, "--format", "sql").code == 0


def test_feedback_and_promotion(root):
    answer = addm(root, "query", NO_CURRENCY, "--json").json
    assert answer["rows"] == [[1035.0]]
    assert addm(root, "feedback", "last", "accept", "--json").json["execution_id"] == answer["execution_id"]
    assert addm(root, "promote", "last-a1", "--value", "EUR", "--json").json["rule"]["unit"] == "EUR"
    assert addm(root, "assumptions", answer["execution_id"], "--json").json[0]["promoted_at"]


def test_cells_stay_text_in_a_table_and_in_csv(root):
    header, _, row, *_ = addm(root, "query", AWKWARD).out.splitlines()
    assert header.split() == ["a|b", "c", "d", "e"]
    assert row.split() == ["=1+1", "**[red]x[/red]**", "`y`", "\\", "\\x1b[2J", "-5.5", "NULL"]
    written = addm(root, "query", AWKWARD, "--format", "csv")
    assert written.out == "a|b,c,d,e\n'=1+1,**[red]x[/red]** `y` \\ \x1b[2J,-5.5,\n"
    assert written.err.startswith("Execution ")


def test_sql_can_come_from_standard_input_and_an_error_is_json(root, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("SELECT grower_nmae FROM growers;\n"))
    failed = addm(root, "query", "-", "--json")
    assert (failed.code, failed.json["error"]["code"]) == (1, "invalid_query")
    assert "Did you mean 'grower_name'" in failed.json["error"]["message"]


def test_a_project_without_a_warehouse_says_to_refresh(tmp_path):
    assert "Run `addm refresh`" in addm(tmp_path, "query", PLAIN).err
    assert list(tmp_path.iterdir()) == []


def test_a_query_loads_none_of_the_heavy_libraries(root):
    script = """
import atexit, sys
from addm_pipeline.cli.main import main
atexit.register(lambda: print({"dagster", "pandas", "numpy", "openai", "mcp", "onnxruntime"} & set(sys.modules)))
main(sys.argv[1:])
"""
    run = subprocess.run([sys.executable, "-c", script, "-C", root, "query", PLAIN], capture_output=True, text=True)
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "set()")
