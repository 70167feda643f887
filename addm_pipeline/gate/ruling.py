"""The gate's ruling on one inspected query: which findings stand, what each calls for, and what was assumed."""

import uuid
from dataclasses import dataclass

from addm_pipeline.catalog.rules import of_kind
from addm_pipeline.gate.answer import Action, Option, Question, Risk, Waiver
from addm_pipeline.gate.assumptions import assumed, specified
from addm_pipeline.gate.choices import readings_of
from addm_pipeline.gate.decision import Decider, strictest
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.history import History
from addm_pipeline.gate.records import LoggedAssumption, LoggedFinding, Request, Topic
from addm_pipeline.gate.state import State
from addm_pipeline.rules.kinds.waive import WaiveRule
from addm_pipeline.rules.rule import Rule


@dataclass
class Point:
    """A finding that stands. Its number is also that of its question, options and assumption."""

    number: int
    finding: Finding
    logged: LoggedFinding
    risks: list[Risk]
    needs_confirmation: bool
    assumption: LoggedAssumption | None = None

    @property
    def action(self) -> Action:
        return self.logged.action

    @property
    def question(self) -> Question:
        readings = self.logged.readings[1:] if self.action == "refuse" else self.logged.readings
        return Question(
            id=str(self.number),
            text=self.finding.question or self.finding.message,
            options=[Option(id=reading.option_id, label=reading.label) for reading in readings],
            default=None if self.action == "refuse" else readings[0].option_id,
            recommended=self.recommended,
        )

    @property
    def recommended(self) -> str | None:
        return next((reading.option_id for reading in self.logged.readings if reading.is_recommended), None)


class Ruling:
    def __init__(self, request: Request, findings: list[Finding], state: State, history: History) -> None:
        self.execution_id = uuid.uuid4().hex[:12]
        self.request = request
        self.decider = _decider(request, state)
        self.waived = [(finding, waiver) for finding in findings if (waiver := _waiver_of(finding, state.rules))]
        standing = standing_findings(request, findings, state)
        self.points = [self._point(finding, number) for number, finding in enumerate(standing, 1)]
        self.action = strictest(point.action for point in self.points)
        self.entropy = max((finding.entropy for finding in standing), default=0.0)
        self.assumptions = self._assume(history)

    @property
    def gives_rows(self) -> bool:
        return self.action not in ("clarify", "refuse")

    @property
    def requires_confirmation(self) -> bool:
        return any(point.needs_confirmation for point in self.points)

    @property
    def risks(self) -> list[Risk]:
        return sorted((risk for point in self.points for risk in point.risks), key=lambda risk: -risk.score)

    @property
    def asked(self) -> list[Point]:
        """What the user is asked to settle. A refusal offers the alternatives of what blocks it."""
        if self.action == "refuse":
            return [point for point in self.points if point.action == "refuse" and point.finding.alternatives]
        return [point for point in self.points if point.action == "clarify" or point.needs_confirmation]

    @property
    def waivers(self) -> list[Waiver]:
        return [
            Waiver(kind=found.kind, target=found.target, message=found.message, reason=str(rule.reason), by=rule.by)
            for found, rule in self.waived
        ]

    @property
    def waiving_rules(self) -> list[Rule]:
        return [rule for _, rule in self.waived]

    def _point(self, finding: Finding, number: int) -> Point:
        finding = finding.model_copy(update={"id": f"{self.execution_id}-f{number}"})
        logged = LoggedFinding(
            **{name: getattr(finding, name) for name in (*Topic.model_fields, "nature", "entropy", "message")},
            finding_id=finding.id,
            action=self.decider.action_on(finding),
            readings=readings_of(finding, number),
            question=finding.question or None,
        )
        return Point(number, finding, logged, self.decider.risks_of(finding), self.decider.needs_confirmation(finding))

    def _assume(self, history: History) -> list[LoggedAssumption]:
        """With no rows given, nothing has been assumed."""
        made = []
        for point in self.points:
            if self.gives_rows and point.finding.assumption:
                point.assumption = assumed(point.logged, self.execution_id, point.number, history)
                made.append(point.assumption)
        choices = enumerate(self.request.choices, len(self.points) + 1)
        return [*made, *(specified(choice, self.execution_id, number) for number, choice in choices)]


def standing_findings(request: Request, findings: list[Finding], state: State) -> list[Finding]:
    """Those that no waiver or choice has set aside, the gravest first."""
    decider = _decider(request, state)
    standing = []
    for finding in findings:
        if not _waiver_of(finding, state.rules) and not _is_settled(finding, request, decider):
            standing.append(finding)
    return sorted(standing, key=lambda finding: (decider.action_on(finding) != "refuse", -finding.entropy))


def _decider(request: Request, state: State) -> Decider:
    return Decider(state.settings, state.settings.behavior.mode(request.mode), request.proceed)


def _is_settled(finding: Finding, request: Request, decider: Decider) -> bool:
    """A reading that was chosen is not asked about again, but keeping the query as written lifts no refusal."""
    for choice in request.choices:
        is_lifted = not choice.reading.as_written or decider.action_on(finding) != "refuse"
        if choice.settles and choice.is_topic_of(finding) and is_lifted:
            return True
    return False


def _waiver_of(finding: Finding, rules: list[Rule]) -> Rule | None:
    waivers = of_kind(rules, WaiveRule)
    return next((rule for rule in waivers if Topic(kind=rule.waive, target=rule.target).is_topic_of(finding)), None)
