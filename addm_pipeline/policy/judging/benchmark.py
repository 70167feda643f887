"""Scoring several policies in one go, as a benchmark of a model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import BaseModel

from addm_pipeline.policy.judging.answers import NoVerdictsError
from addm_pipeline.policy.judging.metrics import share
from addm_pipeline.policy.judging.score import NothingToScoreError, Scorer, ScoreReport
from addm_pipeline.policy.judging.spending import Budget


class Benchmark(BaseModel):
    entities: int
    correct: int
    accuracy: float | None
    policies: list[ScoreReport]
    skipped: dict[str, str]  # by policy id, why it could not be scored


def score_each(scorers: Sequence[Scorer], score: Callable[[Scorer], ScoreReport]) -> Benchmark:
    reports, skipped = [], {}
    for scorer in scorers:
        try:
            reports.append(score(scorer))
        except (NothingToScoreError, NoVerdictsError) as error:
            skipped[scorer.resolved.id] = str(error)
    if not reports:
        raise NothingToScoreError(f"No policy can be scored. {next(iter(skipped.values()), 'The project has none.')}")
    entities = sum(report.result.entities for report in reports)
    correct = sum(report.result.correct for report in reports)
    return Benchmark(
        entities=entities, correct=correct, accuracy=share(correct, entities), policies=reports, skipped=skipped
    )


def within_one_budget(budget: Budget) -> Callable[[Scorer], ScoreReport]:
    """Scores the model on one policy after another. The cap on calls is for all of them together."""

    def score(scorer: Scorer) -> ScoreReport:
        nonlocal budget
        report = scorer.score_model(budget)
        budget = replace(budget, max_calls=budget.max_calls - (report.calls.planned if report.calls else 0))
        return report

    return score
