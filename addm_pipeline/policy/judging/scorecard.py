"""How someone's verdicts compare with the right ones."""

from collections import Counter
from collections.abc import Mapping

from pydantic import BaseModel

from addm_pipeline.policy.judging.answers import Answer
from addm_pipeline.policy.judging.asking import Dossier
from addm_pipeline.policy.judging.labelling import occurs_in
from addm_pipeline.policy.judging.metrics import Rank, ordinal_average_precision, share
from addm_pipeline.policy.language.format import Policy

NO_VERDICT = "(no verdict)"


class Mistake(BaseModel):
    entity_id: str
    right: str
    given: str | None  # None when it is not one of the policy's verdicts


class Scorecard(BaseModel):
    entities: int
    correct: int
    accuracy: float | None
    ordinal_average_precision: float | None  # None for verdicts that are not ordered, or when all true ones are equal
    confusion: dict[str, dict[str, int]]  # by right verdict, then by given verdict
    quotes: int
    valid_quote_share: float | None
    wrong: list[Mistake]


def scorecard(
    policy: Policy, answers: Mapping[str, Answer], truth: Mapping[str, str], dossiers: Mapping[str, Dossier]
) -> Scorecard:
    """Over the entities that are in both. An answer without a valid verdict is wrong, and ranks last."""
    verdicts = policy.decision.verdicts
    cases = {entity: answer for entity, answer in answers.items() if entity in truth}
    counts = Counter((truth[entity], answer.verdict or NO_VERDICT) for entity, answer in cases.items())
    given = [*verdicts, NO_VERDICT] if any(not answer.verdict for answer in cases.values()) else verdicts
    correct = sum(counts[verdict, verdict] for verdict in verdicts)
    ranked = [(_rank(answer, policy), verdicts.index(truth[entity])) for entity, answer in cases.items()]
    valid = [
        any(occurs_in(quote, item.get("text", "")) for item in dossiers.get(entity, Dossier()).items)
        for entity, answer in cases.items()
        for quote in answer.quotes
    ]
    return Scorecard(
        entities=len(cases),
        correct=correct,
        accuracy=share(correct, len(cases)),
        ordinal_average_precision=ordinal_average_precision(ranked) if policy.decision.ordered else None,
        confusion={right: {verdict: counts[right, verdict] for verdict in given} for right in verdicts},
        quotes=len(valid),
        valid_quote_share=share(sum(valid), len(valid)),
        wrong=[
            Mistake(entity_id=entity, right=truth[entity], given=answer.verdict)
            for entity, answer in sorted(cases.items())
            if answer.verdict != truth[entity]
        ],
    )


def _rank(answer: Answer, policy: Policy) -> Rank:
    if answer.verdict is None:
        return -1, 0
    return policy.decision.verdicts.index(answer.verdict), (answer.score or 0) * _direction(policy)


def _direction(policy: Policy) -> int:
    """1 when a higher score means a later verdict on the scale, and -1 when it means an earlier one."""
    verdicts, default = policy.decision.verdicts, policy.decision.default
    first = next((threshold for threshold in policy.scoring.thresholds if threshold.verdict in verdicts), None)
    if not (first and default and default.verdict in verdicts):
        return 1
    is_later = verdicts.index(first.verdict) >= verdicts.index(default.verdict)
    return 1 if is_later == (first.min_score is not None) else -1
