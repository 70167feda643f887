"""What the journal holds of past verdicts. None of it can be rebuilt, so none of it may be pruned."""

from collections import defaultdict
from datetime import date, datetime

from pydantic import BaseModel

from addm_pipeline.policy.language.libraries import Wording
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.store.journal import Journal

RUN = "verdict_run"  # by policy id
CHANGES = "verdict_changes"  # by `changes_key`; the body is text, with one JSON object for each entity on a line
POLICY_VERSION = "policy_version"  # by the policy's hash


class VerdictRun(BaseModel):
    """One application of a policy that differed from the one before, if only in its inputs."""

    revision: int  # rises when a verdict changed
    changes: int
    policy_hash: str
    as_of: date | None
    last_override: int
    file: str  # the verdicts, by the hash of their content
    predates_history: bool = False  # the verdicts are those that release 0.1 left in the warehouse
    recorded_at: datetime | None = None  # from the journal


class PolicyVersion(BaseModel):
    policy: ResolvedPolicy
    wording: Wording


def changes_key(policy_id: str, revision: int) -> str:
    return f"{revision}:{policy_id}"


def read_runs(journal: Journal, policy_id: str | None = None) -> dict[str, list[VerdictRun]]:
    """By policy id, oldest first."""
    runs = defaultdict(list)
    for entry in journal.read(RUN, policy_id):
        runs[entry.key].append(VerdictRun(**entry.body, recorded_at=entry.at))
    return runs


def read_version(journal: Journal, policy_hash: str) -> PolicyVersion | None:
    entries = journal.read(POLICY_VERSION, policy_hash, last=1)
    return PolicyVersion.model_validate(entries[0].body) if entries else None
