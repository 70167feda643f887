"""`addm lint` on files of SQL."""

import codecs
import subprocess

import pytest

from addm_pipeline.lint.statements import statements_in
from tests.helpers import addm, build, write

FAN_OUT = "select sum(distance_km) as km\nfrom trips\njoin stops using (trip_id)"
DATA = {
    "data/trips.csv": "trip_id,depot,distance_km\n" + "".join(f"{i},{'NS'[i % 2]}orth,10\n" for i in range(1, 13)),
    "data/stops.csv": "stop_id,trip_id,place\n" + "".join(f"{i},{i // 2},shop\n" for i in range(2, 26)),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("vans"), DATA)
    build(root, "column_entropy")
    return root


def lint(root, files, *options):
    return addm(write(root, files), "lint", *files, *(options or ["--json"]))


def places(findings):
    return [(found["file"], found["line"], found["kind"]) for found in findings]


@pytest.mark.parametrize(
    ("sql", "queries"),
    [
        ("select ';'; ; -- a; b\nfrom t", ["select ';'", "from t"]),
        ("create or replace temp view if not exists s.v (a, b) as select 1, 2", ["select 1, 2"]),
        ("create table t as (with a as (select 1) from a) with no data;", ["(with a as (select 1) from a)"]),
        ("insert into t (a) select 1 on conflict do nothing", ["select 1"]),
        ("create table t (a int); insert into t values (1); drop table t; create macro m() as (select 1)", []),
        ("with old as (select 1) delete from t; set x = 1; show tables", []),
        ("selct 1; select 'open; select 2", ["selct 1", "select 'open; select 2"]),
        ("-- nothing", []),
    ],
)
def test_the_queries_of_a_file(sql, queries):
    found = [statement.query for statement in statements_in(sql, "duckdb")]
    assert [sql[slice(*query)] for query in found if query] == queries


def test_a_finding_has_its_line_both_numbers_and_a_diff_that_applies(root):
    run = lint(root, {"a.sql": f"drop view km;\n\ncreate view km as\n{FAN_OUT};\n"})
    [finding] = run.json["findings"]
    assert run.code == 4
    assert (finding["line"], finding["severity"], finding["as_written"], finding["repaired"]) == (4, "error", 240, 120)
    assert finding["alternatives"][0]["rows"] == [[120]]
    subprocess.run(["git", "apply", "-"], input=finding["diff"] + "\n", text=True, cwd=root, check=True)
    assert addm(root, "lint", "a.sql").out == "1 query in 1 file: 0 errors, 0 warnings.\n"
    assert addm(root, "lineage", "execution:last").code == 1  # nothing was logged


def test_one_broken_file_or_statement_stops_no_other(root):
    saved_on_windows = codecs.BOM_UTF16_LE + "select 1;\r\nselect *\r\nfrom trip;\r\n".encode("utf-16-le")
    files = {
        "b.sql": saved_on_windows,
        "c.sql": f"select\n1 +;\n{FAN_OUT}",
        "d.sql": b"\x00\xff",
        "e.sql": "select '{{'\nfrom {{ ref('trips') }}",
    }
    assert places(lint(root, files).json["findings"]) == [
        ("b.sql", 3, "invalid_query"),
        ("c.sql", 2, "invalid_query"),
        ("c.sql", 3, "fan_out"),
        ("d.sql", 1, "invalid_query"),
        ("e.sql", 2, "not_compiled"),
    ]
    assert addm(root, "lint", "absent.sql").err == "Error: absent.sql: There is no such file or folder.\n"


def test_a_view_of_the_file_is_seen_through_and_its_findings_are_said_once(root):
    sql = """
        create view legs (stop, km) as select stop_id, distance_km from trips join stops using (trip_id);
        create table north as select * from trips where depot = 'north';
        select count(*) from north;
        select sum(legs.km) from main.legs;
    """
    findings = lint(root, {"f.sql": sql}).json["findings"]
    assert places(found for found in findings if found["severity"] == "error") == [
        ("f.sql", 2, "value_not_found"),
        ("f.sql", 4, "fan_out"),
    ]


def test_a_comment_sets_one_kind_aside_in_one_statement(root):
    sql = f"""{FAN_OUT}; -- addm: ignore fan_out because each stop is paid by the km
{FAN_OUT} where place <> '-- addm: ignore fan_out because it is text';
-- addm: ignore fan_out
-- addm: ignore fanout because of a slip
{FAN_OUT};"""
    report = lint(root, {"g.sql": sql}).json
    assert [(found["line"], found["ignored_because"]) for found in report["ignored"]] == [
        (1, "each stop is paid by the km")
    ]
    assert [place[1:] for place in places(report["findings"])] == [
        (4, "fan_out"),
        (7, "invalid_comment"),
        (8, "invalid_comment"),
        (9, "fan_out"),
    ]


def test_code_hosts_get_paths_from_the_repository_and_text_that_stays_text(root):
    (root.parent / ".git").mkdir()
    files = {"x, y.sql": f"{FAN_OUT};\n-- addm: ignore invalid_query because it is a draft\nselect nothing"}
    try:
        command, summary = lint(root, files, "--format", "github").out.splitlines()
        [run] = lint(root, files, "--format", "sarif").json["runs"]
    finally:
        (root.parent / ".git").rmdir()
    assert command.startswith(f"::error file={root.name}/x%2C y.sql,line=1,title=addm fan_out::The join")
    assert "120 instead of 240 (-50%25).%0A" in command
    assert summary == "2 queries in 1 file: 1 error, 0 warnings, 1 set aside"
    standing, ignored = run["results"]
    place = {"artifactLocation": {"uri": f"{root.name}/x%2C%20y.sql"}, "region": {"startLine": 1}}
    assert (standing["level"], standing["locations"]) == ("error", [{"physicalLocation": place}])
    assert ignored["suppressions"] == [{"kind": "inSource", "justification": "it is a draft"}]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["fan_out", "invalid_query"]
