"""Why each verdict changed.

What differs from the last run is undone step by step: the rule edit, the overrides, the items dated since, and the
passing of time. The cause is the first step that takes the new verdict away. If none does, older evidence has changed.
"""

from collections.abc import Iterator
from dataclasses import replace

from addm_pipeline.common.errors import AddmError
from addm_pipeline.policy.evidence.overrides import in_force, read_overrides
from addm_pipeline.policy.history.records import VerdictRun, read_version
from addm_pipeline.policy.verdicts.inputs import Inputs
from addm_pipeline.policy.verdicts.plan import Plan
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.store.duck import Connection
from addm_pipeline.store.journal import Journal

UNEXPLAINED = "SELECT entity_id FROM changed WHERE cause IS NULL"


def fill_in_causes(connection: Connection, journal: Journal, plan: Plan, inputs: Inputs, last: VerdictRun) -> None:
    """In the table `changed`, which has entity_id, before, after and cause."""
    connection.execute("UPDATE changed SET cause = 'evidence' WHERE before IS NULL OR after IS NULL")
    for cause, earlier_plan, earlier_inputs in _undone(journal, plan, replace(inputs, only=UNEXPLAINED), last):
        try:
            verdicts = earlier_inputs.query(earlier_plan).bare_verdicts()
        except AddmError:  # the earlier rules read something that is gone
            verdicts = "SELECT entity_id, NULL AS verdict FROM changed"
        connection.execute(f"CREATE OR REPLACE TABLE undone AS {verdicts}")
        differs = "undone.entity_id = changed.entity_id AND undone.verdict IS DISTINCT FROM after"
        connection.execute(f"UPDATE changed SET cause = ? FROM undone WHERE cause IS NULL AND {differs}", [cause])
    connection.execute(
        "UPDATE changed SET cause = ? WHERE cause IS NULL", ["upgrade" if last.predates_history else "evidence"]
    )


def _undone(journal: Journal, plan: Plan, inputs: Inputs, last: VerdictRun) -> Iterator[tuple[str, Plan, Inputs]]:
    version = read_version(journal, last.policy_hash)
    if version and (earlier := plan_of(version.policy)) != plan:
        plan = earlier
        yield "rule_edit", plan, inputs
    log = read_overrides(journal, inputs.evidence.topic.name)
    overrides = in_force([override for override in log if override.seq <= last.last_override])
    if overrides != list(inputs.overrides):
        inputs = replace(inputs, overrides=overrides)
        yield "override", plan, inputs
    if last.predates_history or not (last.as_of and inputs.as_of) or last.as_of == inputs.as_of:
        return
    if last.as_of < inputs.as_of:
        yield "evidence", plan, replace(inputs, until=last.as_of)
    yield "ageing", plan, replace(inputs, until=last.as_of, as_of=last.as_of)
