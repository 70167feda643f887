"""The ids of lineage nodes, `kind:name`. Findings and waivers name their targets by the same ids.

Journals, rules and `meta.lineage` store this text, so its form never changes.
"""

from typing import NewType

NodeId = NewType("NodeId", str)


def file_node(path: str) -> NodeId:
    return NodeId(f"file:{path}")


def table_node(table: str) -> NodeId:
    return NodeId(f"table:{table}")


def column_node(table: str, column: str) -> NodeId:
    return NodeId(f"column:{table}.{column}")


def rule_node(rule_id: str) -> NodeId:
    return NodeId(f"rule:{rule_id}")


def term_node(reference: str) -> NodeId:
    """`reference` is the library and the term, as in `allergy:INCIDENT_SEVERITY`."""
    return NodeId(f"term:{reference}")


def operator_node(name: str) -> NodeId:
    return NodeId(f"operator:{name}")


def policy_node(policy_id: str) -> NodeId:
    return NodeId(f"policy:{policy_id}")


def prompt_node(policy_id: str) -> NodeId:
    return NodeId(f"prompt:{policy_id}")


def verdict_node(policy_id: str) -> NodeId:
    """Stands for all of one policy's verdicts."""
    return NodeId(f"verdict:{policy_id}")


def execution_node(execution_id: str) -> NodeId:
    return NodeId(f"execution:{execution_id}")


def query_node(path: str) -> NodeId:
    """Stands for the results of a watched file."""
    return NodeId(f"query:{path}")


def node_kind(node: str) -> str:
    """`column`, of `column:orders.status`."""
    return node.partition(":")[0]


def node_name(node: str) -> str:
    """`orders.status`, of `column:orders.status`."""
    return node.partition(":")[2]
