"""From findings to an action."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from addm_pipeline.common.entropy import HIGH, MEDIUM
from addm_pipeline.config.behavior import Mode, RiskBehavior
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.answer import Action, Risk
from addm_pipeline.gate.findings import Finding

ACTION_ON_RISK: dict[str, Action] = {
    "refuse": "refuse",
    "warn_strongly": "answer_with_caveat",
    "note_in_response": "answer",
}


def strictest(actions: Iterable[Action]) -> Action:
    return max(actions, key=get_args(Action).index, default="answer")


@dataclass(frozen=True)
class Decider:
    """Each finding calls for an action, and the strictest one is the answer's."""

    settings: Settings
    mode: Mode
    proceed: bool = False

    def action_on(self, finding: Finding) -> Action:
        on_risks = [ACTION_ON_RISK[self.behavior_on(risk).action] for risk in self.risks_of(finding)]
        return strictest([self._action_on_score(finding), *on_risks])

    def needs_confirmation(self, finding: Finding) -> bool:
        return any(self.behavior_on(risk).require_confirmation for risk in self.risks_of(finding))

    def behavior_on(self, risk: Risk) -> RiskBehavior:
        return self.settings.behavior.compound_risk_behavior[risk.risk_level]

    def risks_of(self, finding: Finding) -> list[Risk]:
        return [
            Risk(
                dimensions=risk.dimensions,
                risk_level=risk.level,
                score=round(score, 3),
                target=finding.target,
                impact=risk.impact,
                finding_id=finding.id,
            )
            for risk in self.settings.compound_risks
            if (score := risk.score(finding.combines)) is not None
        ]

    def _action_on_score(self, finding: Finding) -> Action:
        if finding.entropy >= self.mode.refusal_threshold:
            return "refuse"
        if finding.entropy >= self._asks_from(finding):
            return "answer_with_caveat" if self.proceed else "clarify"
        if finding.entropy >= HIGH:
            return "answer_with_caveat"
        return "answer_with_assumptions" if finding.entropy >= MEDIUM else "answer"

    def _asks_from(self, finding: Finding) -> float:
        thresholds = [self.mode.clarification_threshold]
        if finding.dimension and (override := self.settings.behavior.dimension_behavior.get(finding.dimension)):
            thresholds.append(override.clarification_threshold)
        if not self.mode.auto_assume:
            thresholds.append(MEDIUM)
        return min(thresholds)
