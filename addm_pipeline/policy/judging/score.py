"""`addm policy score`: a model's or a file's verdicts against the computed ones or a gold file."""

from collections.abc import Collection
from contextlib import closing
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.model import Judge
from addm_pipeline.config.settings import Settings
from addm_pipeline.llm.errors import NoModelError
from addm_pipeline.policy.evidence.mapping import Evidence, evidence_of
from addm_pipeline.policy.evidence.survey import take_survey
from addm_pipeline.policy.judging.agreement import JudgePair, compare_judges
from addm_pipeline.policy.judging.answers import Answer, answer_in, read_answers
from addm_pipeline.policy.judging.asking import Dossier, dossiers_of, verdict_prompt
from addm_pipeline.policy.judging.calls import Call, Receipts, judges_of
from addm_pipeline.policy.judging.scorecard import Scorecard, scorecard
from addm_pipeline.policy.judging.spending import Budget, Spent, spend, spending_lock
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.store.duck import connect
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

COMPUTED = "computed verdicts"


class NothingToScoreError(AddmError):
    code = "nothing_to_score"


class ScoreReport(BaseModel):
    policy_id: str
    scored: str  # whose verdicts
    against: str
    result: Scorecard
    without_answer: int  # entities that have a right verdict, and were not asked about or are not in the file
    without_truth: int  # entities with an answer or a partial verdict, and no right verdict
    calls: Spent | None
    judges: list[JudgePair]


class Scorer:
    def __init__(
        self,
        generation: Generation,
        settings: Settings,
        resolved: ResolvedPolicy,
        gold: Path | None,
        is_one_of_many: bool,
    ) -> None:
        self.generation, self.settings, self.gold = generation, settings, gold
        self.resolved, self.policy, self.is_one_of_many = resolved, resolved.policy, is_one_of_many

    def judges(self) -> list[JudgePair]:
        return compare_judges(self.generation, self.resolved.topic)

    def score_file(self, path: Path) -> ScoreReport:
        answers = self._read(path, is_gold=False)
        quoting = [entity for entity, answer in answers.items() if answer.quotes]
        return self._report(str(path), answers, self._dossiers(quoting) if quoting else {})

    def score_computed(self) -> ScoreReport:
        return self._report(COMPUTED, self._computed, {})

    def score_model(self, budget: Budget) -> ScoreReport:
        own = [Judge(**dict(self.settings.model))] if self.settings.model else judges_of(self.settings)
        if not own:
            raise NoModelError()
        rendered = self.generation.records("SELECT prompt FROM meta.prompts WHERE policy_id = ?", self.resolved.id)
        if not rendered:
            raise NothingToScoreError(f"{self.resolved.id} has no prompt. Run `addm policy lint` to see why.")
        prompt, dossiers = verdict_prompt(self.resolved, rendered[0]["prompt"]), self._dossiers(self._truth)
        if not all(term.column for term in self.resolved.terms.values()):
            self._evidence.require_text()
        calls = {entity: Call(prompt, dossiers[entity].as_data(self._as_of), own[0]) for entity in sorted(dossiers)}
        with spending_lock(self.generation.layout), closing(Journal(self.generation.layout.journal)) as journal:
            new, failed = Receipts(journal, prompt.kind).sort(calls.values())
            spent = spend([*new, *failed], journal, budget)
            receipts = Receipts(journal, prompt.kind)
        found = {entity: receipt for entity, call in calls.items() if (receipt := receipts.of(call))}
        answers = {entity: answer_in(receipt.data, self.policy.decision.verdicts) for entity, receipt in found.items()}
        return self._report(own[0].name, answers, dossiers, spent)

    def _report(
        self, scored: str, answers: dict[str, Answer], dossiers: dict[str, Dossier], calls: Spent | None = None
    ) -> ScoreReport:
        truth = self._truth
        if not (calls and calls.needed) and not truth.keys() & answers.keys():
            advice = f"The right verdicts have ids such as '{min(truth)}'."
            raise NothingToScoreError(f"No entity of {scored} has a verdict to be compared with. {advice}")
        known = {*answers, *(() if self.gold else (row["entity_id"] for row in self._verdicts))}
        return ScoreReport(
            policy_id=self.resolved.id,
            scored=scored,
            against=str(self.gold or COMPUTED),
            result=scorecard(self.policy, answers, truth, dossiers),
            without_answer=len(truth.keys() - answers.keys()),
            without_truth=len(known - truth.keys()),
            calls=calls,
            judges=self.judges(),
        )

    @cached_property
    def _verdicts(self) -> list[dict[str, Any]]:
        sql = "SELECT entity_id, verdict, score::DOUBLE AS score, as_of, status FROM meta.verdicts WHERE policy_id = ?"
        return self.generation.records(sql, self.resolved.id)

    @cached_property
    def _computed(self) -> dict[str, Answer]:
        """A verdict on unread items is not known to be right, so only complete ones are taken."""
        if not self.resolved.executable:
            problem = f"{self.resolved.id} computes no verdicts, so only those of --gold can be compared with."
            raise NothingToScoreError(f"{problem} {self.resolved.why_not_executable}")
        complete = [row for row in self._verdicts if row["status"] == "complete"]
        if not complete:
            advice = f"Run `addm policy judge --topic {self.resolved.topic}` and `addm refresh`"
            raise NothingToScoreError(f"{self.resolved.id} has no verdict on fully judged evidence. {advice}.")
        return {row["entity_id"]: Answer(row["verdict"], row["score"]) for row in complete}

    @cached_property
    def _truth(self) -> dict[str, str]:
        answers = self._read(self.gold, is_gold=True) if self.gold else self._computed
        return {entity: answer.verdict for entity, answer in answers.items() if answer.verdict}

    @cached_property
    def _as_of(self) -> date | None:
        """That of the computed verdicts, or else the one that they would have."""
        if self._verdicts:
            computed_at: date | None = self._verdicts[0]["as_of"]
            return computed_at
        with connect() as connection:
            return take_survey(connection, self._evidence).as_of(self.settings.evidence.as_of)

    def _read(self, path: Path, is_gold: bool) -> dict[str, Answer]:
        return read_answers(
            path, [self.resolved.id, *self.policy.aliases], self.policy.decision.verdicts, is_gold, self.is_one_of_many
        )

    @cached_property
    def _evidence(self) -> Evidence:
        if not (evidence := evidence_of(self.generation, self.settings.evidence, self.resolved.topic)):
            raise NothingToScoreError(f"The topic {self.resolved.topic} has no table of {self.policy.nouns.plural}.")
        return evidence

    def _dossiers(self, entities: Collection[str]) -> dict[str, Dossier]:
        return dossiers_of(self._evidence, self.resolved, entities, self._as_of)
