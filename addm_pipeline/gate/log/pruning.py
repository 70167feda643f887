"""Removing executions from the journal, with the feedback, votes and exchanges that hang on them."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import node_kind, node_name
from addm_pipeline.catalog.rules import of_kind
from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.gate.history import EXCHANGE, EXECUTION, FEEDBACK, VOTE
from addm_pipeline.rules.kinds.waive import WaiveRule
from addm_pipeline.rules.rule import Rule
from addm_pipeline.store.journal import Entry, Journal

EXECUTION_ID = re.compile(r"\b[0-9a-f]{12}\b")


class Pruned(BaseModel):
    executions: int
    feedback: int
    kept_for_rules: list[str]  # executions that matched, and stay because a rule rests on them


def days_ago(days: float) -> datetime:
    return datetime.now(UTC) - timedelta(days=days)


def prune(
    journal: Journal,
    rules: Sequence[Rule],
    before: datetime | None = None,
    tables: Collection[str] = (),
    dry_run: bool = False,
) -> Pruned:
    """Remove the executions that ran before a time, or read any of these tables; given both, those that did both."""
    matched = {entry.key: entry.seq for entry in _matching(journal, before, tables)}
    if not matched:
        return Pruned(executions=0, feedback=0, kept_for_rules=[])
    kept = _behind_rules(journal, rules) & matched.keys()
    removed = {execution_id: seq for execution_id, seq in matched.items() if execution_id not in kept}
    feedback = [entry.seq for entry in journal.scan(FEEDBACK) if entry.key in removed]
    pruned = Pruned(executions=len(removed), feedback=len(feedback), kept_for_rules=sorted(kept))
    if removed and not dry_run:
        votes = [entry.seq for entry in journal.scan(VOTE) if entry.body["voter"].rpartition(" ")[2] in removed]
        exchanges = [entry.seq for entry in journal.scan(EXCHANGE) if entry.body.get("execution_id") in removed]
        note = {"executions": pruned.executions, "before": before, "tables": list(tables)}
        journal.remove([*removed.values(), *feedback, *votes, *exchanges], note)
    return pruned


def check_tables(journal: Journal, tables: Collection[str], present: Collection[str]) -> None:
    """A table must be in the warehouse, or have been read by an execution, so that a slip is not taken for success."""
    known = set(present)
    if not _folded(tables) <= _folded(known):
        for entry in journal.scan(EXECUTION):
            known.update(_tables_read(entry))
    for table in tables:
        if table.casefold() not in _folded(known):
            raise UnknownNameError("table", table, known)


def _matching(journal: Journal, before: datetime | None, tables: Collection[str]) -> Iterator[Entry]:
    wanted = _folded(tables)
    for entry in journal.scan(EXECUTION):
        if before and entry.at >= before:
            return
        if not wanted or wanted & _folded(_tables_read(entry)):
            yield entry


def _tables_read(entry: Entry) -> list[str]:
    return [node_name(node) for node in entry.body["inputs"] if node_kind(node) == "table"]


def _folded(names: Collection[str]) -> set[str]:
    return {name.casefold() for name in names}


def _behind_rules(journal: Journal, rules: Sequence[Rule]) -> set[str]:
    """The executions that a rule was promoted from, waives a finding of, or cites; and those that they chose from."""
    rule_ids = {rule.id for rule in rules}
    pending = [entry.key for entry in journal.scan(FEEDBACK) if entry.body.get("rule_id") in rule_ids]
    pending += _waived(journal, of_kind(rules, WaiveRule))
    for rule in rules:
        pending += EXECUTION_ID.findall(rule.reason or "")
    found = set()
    while pending:
        for entry in journal.read(EXECUTION, pending.pop()):
            found.add(entry.key)
            if parent_id := entry.body.get("parent_id"):
                pending.append(parent_id)
    return found


def _waived(journal: Journal, waivers: Sequence[WaiveRule]) -> list[str]:
    """For each waiver, the last execution that had its finding. Later ones did not, as it was set aside."""
    topics = {(rule.waive, rule.target.casefold()) for rule in waivers}
    latest = {}
    for entry in journal.scan(EXECUTION) if topics else ():
        for finding in entry.body["findings"]:
            if (topic := (finding["kind"], finding["target"].casefold())) in topics:
                latest[topic] = entry.key
    return list(latest.values())
