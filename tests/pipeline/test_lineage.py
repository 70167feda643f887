from addm_pipeline import Project
from tests.helpers import REPOSITORY, addm, build, select, write


def flat(node):
    return {node["node"]: node} | {name: other for link in node["links"] for name, other in flat(link).items()}


def test_an_answer_traces_to_the_versions_that_it_read(root):
    write(root, {"rules.yaml": "rules: [{column: sales.amount, missing: [300]}]"})
    first = build(root)
    execution = "execution:" + Project(root).query("SELECT max(amount) FROM sales").execution_id
    then = flat(addm(root, "lineage", execution, "--json").json["upstream"])
    assert {name.partition(":")[0] for name in then} == {"execution", "column", "table", "rule", "file"}
    assert then[execution]["run_id"] == then["file:data/sales.csv"]["run_id"] == first.run_id
    assert not any(node["changed_since"] for node in then.values())

    write(root, {"data/sales.csv": "id,amount,currency\n1,7,EUR\n"})
    second = build(root)
    file = flat(addm(root, "lineage", execution, "--json").json["upstream"])["file:data/sales.csv"]
    assert (file["version"], file["changed_since"]) == (then["file:data/sales.csv"]["version"], True)
    runs = dict(select(root, "SELECT node, run_id FROM meta.lineage_nodes"))
    assert (runs["table:sales"], runs["prompt:G1_allergy_V2"]) == (second.run_id, first.run_id)
    assert execution in addm(root, "lineage", "file:data/sales.csv", "--downstream").out


def test_trees_and_flowcharts(root):
    write(root, {"data/odd.csv": 'id,"a""] --> <b>\x1b[2J"\n1,2\n3,4\n'})
    build(root)
    upstream = addm(root, "lineage", "prompt:g1_allergy_v2", "--upstream").out
    assert "─ term:allergy:INCIDENT_SEVERITY  (version " in upstream
    assert "─ file:libraries/terms/allergy.yaml" in upstream
    assert "\x1b" not in addm(root, "lineage", "odd").out
    chart = addm(root, "lineage", "odd", "--mermaid").out
    assert chart.startswith('flowchart LR\n  n0["table:odd"]\n  n1["file:data/odd.csv"]')
    assert (chart.count("-->"), "n1 --> n0" in chart, "<b>" in chart) == (3, True, False)
    assert "Did you mean 'table:sales'?" in addm(root, "lineage", "table:sale").err


def test_a_query_of_verdicts_traces_to_terms_and_reviews(root):
    evidence = ("entities", "reviews", "judgments")
    build(write(root, {f"data/{name}.csv": (REPOSITORY / f"data/{name}.csv").read_bytes() for name in evidence}))
    addm(root, "query", "SELECT verdict, count(*) FROM meta.verdicts GROUP BY 1")
    nodes = flat(addm(root, "lineage", "execution:last", "--json").json["upstream"])
    assert {"verdict:G1_allergy_V2", "term:allergy:INCIDENT_SEVERITY", "file:data/reviews.csv"} <= nodes.keys()
