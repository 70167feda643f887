"""Every check beyond those that loading makes."""

from addm_pipeline.policy.language.loader import Loaded
from addm_pipeline.policy.language.resolved import Issue
from addm_pipeline.policy.lint.examples import failed_examples
from addm_pipeline.policy.lint.reachability import shadowed_points, unreachable
from addm_pipeline.policy.lint.structure import ignored_conditions, ignored_score, recency_bands, unknown_defaults
from addm_pipeline.policy.lint.wording import wording

CHECKS = (
    unreachable,
    shadowed_points,
    recency_bands,
    ignored_conditions,
    ignored_score,
    unknown_defaults,
    wording,
    failed_examples,
)


def lint(loaded: Loaded) -> list[Issue]:
    """All issues, those found on loading included, in the order of the files."""
    issues = list(loaded.issues)
    for policy_id in loaded.ancestries:  # parents come first
        faults = [fault for check in CHECKS for fault in check(loaded.policies[policy_id])]
        issues += [loaded.locate(policy_id, fault) for fault in faults]
    return sorted(issues, key=lambda issue: (issue.path, issue.line or 0, issue.policy_id or ""))
