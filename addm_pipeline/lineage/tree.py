"""Following lineage from one node."""

from typing import Literal

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import execution_node, node_kind, node_name
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.common.text import one_line
from addm_pipeline.gate.history import read_execution
from addm_pipeline.gate.records import Execution
from addm_pipeline.store.duck import Connection, records
from addm_pipeline.store.generation import Generation

Direction = Literal["upstream", "downstream"]
ALL_NODES = "SELECT upstream AS node FROM meta.lineage UNION SELECT downstream FROM meta.lineage"
REACHED = """
WITH RECURSIVE reached(node) AS (
    SELECT unnest($1::VARCHAR[]) UNION SELECT {far} FROM meta.lineage JOIN reached ON {near} = node)
SELECT {near}, list_sort(list(DISTINCT {far})) FROM meta.lineage JOIN reached ON {near} = node GROUP BY ALL"""


class Node(BaseModel):
    node: str
    version: str | None = None
    run_id: str | None = None
    changed_since: bool = False  # an execution read this version, and the warehouse now has another
    links: list["Node"] = []  # given once: a node that is met again has none


def trace(generation: Generation, name: str, direction: Direction) -> Node:
    """The tree of what a node was made from, or of what was made from it. The kind may be left off a unique name."""
    if node_kind(name) == "execution":
        execution = read_execution(generation.layout, node_name(name))
        return _trace_execution(generation, execution, direction)
    with generation.connect() as connection:
        start = _resolve(connection, name)
        return _grow(start, _links(connection, [start], direction), _nodes(connection))


def _trace_execution(generation: Generation, execution: Execution, direction: Direction) -> Node:
    """From the journal, which has the versions that were read at the time, and needs no refresh."""
    root = Node(node=execution_node(execution.execution_id), run_id=execution.run_id)
    if direction == "downstream":
        return root
    with generation.connect() as connection:
        links, nodes = _links(connection, list(execution.inputs), direction), _nodes(connection)
    for name, version in (execution.inputs | execution.files).items():
        if name not in nodes or nodes[name].version != version:
            nodes[name] = Node(node=name, version=version, changed_since=name in nodes)
    reached = {name for others in links.values() for name in others}
    links[root.node] = [name for name in execution.inputs | execution.files if name not in reached]
    return _grow(root.node, links, nodes | {root.node: root})


def _links(connection: Connection, starts: list[str], direction: Direction) -> dict[str, list[str]]:
    near, far = ("downstream", "upstream") if direction == "upstream" else ("upstream", "downstream")
    return dict(connection.execute(REACHED.format(near=near, far=far), [starts]).fetchall())


def _nodes(connection: Connection) -> dict[str, Node]:
    rows = records(connection, "SELECT node, version, run_id FROM meta.lineage_nodes")
    return {row["node"]: Node(**row) for row in rows}


def _grow(name: str, links: dict[str, list[str]], nodes: dict[str, Node]) -> Node:
    branches = [_grow(other, links, nodes) for other in links.pop(name, [])]
    return nodes.get(name, Node(node=name)).model_copy(update={"links": branches})


def _resolve(connection: Connection, name: str) -> str:
    exact = f"SELECT node FROM ({ALL_NODES}) WHERE lower(node) = lower($1) ORDER BY node = $1 DESC"
    bare = f"SELECT node FROM ({ALL_NODES}) WHERE lower(regexp_replace(node, '^[^:]*:', '')) = lower($1)"
    # A policy shares its name with its prompt and verdicts, and comes first in the alphabet as in the graph.
    for sql in (exact, f"{bare} ORDER BY node"):
        if found := connection.execute(sql, [name]).fetchone():
            return str(found[0])
    others = connection.execute(f"SELECT node FROM ({ALL_NODES}) WHERE node NOT LIKE 'execution:%'").fetchall()
    raise UnknownNameError("node", name, (node for (node,) in others))


def as_text(root: Node, most_links: int = 25) -> str:
    def lines(node: Node, indent: str) -> list[str]:
        shown = node.links[:most_links]
        hidden = len(node.links) - len(shown)
        result = []
        for index, link in enumerate(shown):
            is_last = index == len(shown) - 1 and not hidden
            result.append(f"{indent}{'└─' if is_last else '├─'} {_label(link)}")
            result += lines(link, indent + ("   " if is_last else "│  "))
        return result + ([f"{indent}└─ and {hidden:,} more"] if hidden else [])

    return "\n".join([_label(root), *lines(root, "")])


def _label(node: Node) -> str:
    facts = [f"{what} {value[:8]}" for what, value in (("version", node.version), ("run", node.run_id)) if value]
    facts += ["changed since"] if node.changed_since else []
    return one_line(node.node) + (f"  ({', '.join(facts)})" if facts else "")


def as_mermaid(trees: dict[Direction, Node]) -> str:
    ids: dict[str, str] = {}
    arrows: dict[str, None] = {}

    def visit(node: Node, direction: Direction) -> str:
        this = ids.setdefault(node.node, f"n{len(ids)}")
        for link in node.links:
            other = visit(link, direction)
            arrows[f"  {other} --> {this}" if direction == "upstream" else f"  {this} --> {other}"] = None
        return this

    for direction, root in trees.items():
        visit(root, direction)
    return "\n".join(["flowchart LR", *(f'  {id_}["{_mermaid_text(name)}"]' for name, id_ in ids.items()), *arrows])


def _mermaid_text(text: str) -> str:
    return "".join(sign if sign.isalnum() or sign in " :._/-" else f"#{ord(sign)};" for sign in text)
