"""Building `verdicts`: one query per executable policy that has the evidence that it needs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from functools import cache, partial

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import policy_node, table_node, verdict_node
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.config.evidence import EvidenceSettings
from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy import tables
from addm_pipeline.policy.evidence.judgments import JudgedTopic
from addm_pipeline.policy.evidence.mapping import Evidence, MappingError, evidence_for, topic_evidence
from addm_pipeline.policy.evidence.overrides import Override, in_force, read_overrides, with_status
from addm_pipeline.policy.evidence.survey import Survey, kept_survey, today
from addm_pipeline.policy.language.resolved import ResolvedPolicy, find_policy
from addm_pipeline.policy.verdicts.inputs import Inputs
from addm_pipeline.policy.verdicts.plan import Plan
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.policy.verdicts.warnings import date_warnings, gap_warnings, modifier_warnings, void_overrides
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection, records
from addm_pipeline.store.manifest import Output, Problem, StoredTable
from addm_pipeline.store.outputs import Outputs


class Computed(BaseModel):
    file: str
    verdicts: int
    incomplete: int  # verdicts
    warnings: list[str] = []


class PolicyVerdicts(Computed):
    """The entries of `verdicts`, by policy id, with what they were computed from, for explaining them."""

    policy: ResolvedPolicy
    topic: JudgedTopic | None = None
    as_of: date | None = None
    until: date | None = None
    has_repeats: bool = False
    overrides: list[Override] = []
    cell_files: list[str | None] = []  # for a policy that reads columns, which may since have been loaded anew
    last_override: int = 0  # the journal's number for the topic's last override or withdrawal
    settings: EvidenceSettings | None = None  # release 0.1 kept none

    def inputs(self, outputs: Outputs) -> Inputs:
        settings = self.settings or load_settings(outputs.layout.root).evidence
        evidence = evidence_for(outputs, settings, self.policy)
        if not evidence or (self.cell_files and self.cell_files != evidence.cell_files):
            raise AddmError(f"The evidence for {self.policy.id} has changed since its verdicts. Run `addm refresh`.")
        return Inputs(evidence, self.topic, self.has_repeats, self.as_of, self.until, self.overrides)


def verdicts_under(outputs: Outputs, name: str) -> PolicyVerdicts:
    """By the policy's id or alias. The error says why a policy has no verdicts."""
    resolved = find_policy(outputs.entries("resolved_policies", ResolvedPolicy), name)
    if entry := outputs.manifest("verdicts").entries.get(resolved.id):
        return PolicyVerdicts.model_validate(entry)
    if not plan_of(resolved).judged_terms:
        raise AddmError(f"{resolved.id} has no verdicts, as its evidence was not found. `addm refresh` says why.")
    advice = "Add some to the judgments table, or run `addm policy judge`, and then `addm refresh`."
    raise AddmError(f"{resolved.id} has no verdicts, as the topic {resolved.topic} has no judgments. {advice}")


def inputs_from(
    evidence: Evidence, topic: JudgedTopic | None, survey: Survey, settings: EvidenceSettings, log: Sequence[Override]
) -> Inputs:
    as_of = survey.as_of(settings.as_of)
    overrides = [override for override in in_force(log) if override.topic == evidence.topic.name]
    until = as_of if survey.after(as_of) else None
    return Inputs(
        evidence, topic, bool(survey.repeats), as_of, until, overrides, has_tidy_entity_ids=survey.has_tidy_entity_ids
    )


def build_verdicts(build: Build) -> Output:
    upstream = [build.manifest(asset).version for asset in ("source_tables", "resolved_policies", "judgments")]
    log = read_overrides(build.journal)
    inputs = (upstream, build.settings.evidence, today(), log)
    return build.quiet_result_of(Task("verdicts", inputs, Output, partial(_every_policy, build, log)))


def _every_policy(build: Build, log: list[Override]) -> Output:
    settings = build.settings.evidence
    judged = {name: topic for name, topic in build.entries("judgments", JudgedTopic).items() if topic.vote_count}
    found, mapping_problems = topic_evidence(build, settings)
    by_topic = {evidence.topic.name: evidence for evidence in found}
    entries, edges, problems = [], [], {}
    with ExitStack() as stack:
        connect = cache(lambda: stack.enter_context(build.objects.connect()))
        for policy in _applicable_policies(build, judged):
            if not (evidence := by_topic.get(policy.topic)):
                if not mapping_problems:
                    advice = "Name their table in addm.yaml, as `items` under `evidence`."
                    problems[f"{policy.id} gives no verdicts, as it has no items to read. {advice}"] = False
                continue
            survey = kept_survey(build, evidence, connect)
            inputs = inputs_from(evidence, judged.get(policy.topic), survey, settings, log)
            job = _Job(build, policy, plan_of(policy), inputs, connect)
            last_override = max((own.seq for own in log if own.topic == policy.topic), default=0)
            try:
                entries.append(job.verdicts(last_override))
            except MappingError as error:
                problems[f"{policy.id} gives no verdicts. {error}"] = True
                continue
            edges += _edges(policy, evidence)
            problems |= dict.fromkeys([*job.warnings(survey), *entries[-1].warnings], False)
    return Output(
        summary=_summary(entries, settings.as_of),
        tables=[tables.VERDICTS.stored_in([entry.file for entry in entries], large=True), _override_table(build, log)],
        entries={entry.policy.id: entry.model_dump(mode="json", exclude_defaults=True) for entry in entries},
        edges=edges,
        versions={verdict_node(entry.policy.id): digest(entry.file) for entry in entries},
        problems=[Problem(message=message, is_error=is_error) for message, is_error in problems.items()],
    )


def _applicable_policies(build: Build, judged: dict[str, JudgedTopic]) -> Iterator[ResolvedPolicy]:
    """Those whose topic has judgments, and those that read only columns."""
    for policy in build.entries("resolved_policies", ResolvedPolicy).values():
        if not policy.executable:
            continue
        may_need_no_judge = policy.reads_columns or not policy.terms
        if policy.topic in judged or (may_need_no_judge and not plan_of(policy).judged_terms):
            yield policy


@dataclass(frozen=True)
class _Job:
    build: Build
    policy: ResolvedPolicy
    plan: Plan
    inputs: Inputs
    connect: Callable[[], Connection]

    def verdicts(self, last_override: int) -> PolicyVerdicts:
        inputs, topic = self.inputs, self.inputs.judged
        files = (topic.facts, topic.votes, topic.judgments) if topic else ()
        self.build.objects.keep(*files)
        # The repr names each scope's type, which plain values would not.
        key = (repr(self.plan), files, inputs.evidence.version, inputs.as_of, inputs.overrides, self._is_stale)
        return PolicyVerdicts(
            **dict(self.build.result_of(Task(self.policy.id, key, Computed, self._compute))),
            policy=self.policy,
            topic=topic,
            as_of=inputs.as_of,
            until=inputs.until,
            has_repeats=inputs.has_repeats,
            overrides=list(inputs.overrides),
            cell_files=inputs.evidence.cell_files if self.policy.reads_columns else [],
            last_override=last_override,
            settings=self.build.settings.evidence,
        )

    def warnings(self, survey: Survey) -> Iterator[str]:
        evidence = self.inputs.evidence
        if not self.inputs.judged:  # or else `judgments` has said so
            yield from survey.warnings(evidence)
        yield from modifier_warnings(self.plan, evidence)
        yield from date_warnings(self.plan, evidence, survey, self.inputs.as_of)
        yield from void_overrides(self.policy, self.inputs.overrides)

    @property
    def _is_stale(self) -> bool:
        return self.policy.stale or any(table.source.status == "stale" for table in self.inputs.evidence.tables)

    def _compute(self) -> Computed:
        connection = self.connect()
        sql = f"""
            SELECT {literal(self.policy.id)} AS policy_id, entity_id, verdict, score,
                {literal(self.inputs.as_of)}::DATE AS as_of, status, items_total, items_judged, fragile, trace,
                {self._is_stale} AS stale
            FROM ({self.inputs.query(self.plan).verdicts()}) ORDER BY entity_id"""
        file = self.build.objects.add_query(connection, sql)
        counting = f"""
            SELECT count(*) AS verdicts, count(*) FILTER (status <> 'complete') AS incomplete,
                bool_or(items_judged < items_total) AS has_gaps
            FROM {self.build.parquet(file)}"""
        counts = records(connection, counting)[0]
        warnings = gap_warnings(connection, self.plan, self.inputs.evidence, has_gaps=counts.pop("has_gaps"))
        return Computed(file=file, warnings=list(warnings), **counts)


def _override_table(build: Build, log: list[Override]) -> StoredTable:
    if not log:
        return tables.OVERRIDES.stored_in([])
    return build.table(tables.OVERRIDES, [dict(override, status=status) for override, status in with_status(log)])


def _edges(policy: ResolvedPolicy, evidence: Evidence) -> list[tuple[str, str]]:
    upstream = [policy_node(policy.id), *(table_node(table.source.name) for table in evidence.tables)]
    verdicts = verdict_node(policy.id)
    return [*((node, verdicts) for node in upstream), (verdicts, table_node("meta.verdicts"))]


def _summary(entries: list[PolicyVerdicts], setting: date | str | None) -> str:
    total, incomplete = sum(entry.verdicts for entry in entries), sum(entry.incomplete for entry in entries)
    parts = [f"{counted(total, 'verdict')} under {counted(len(entries), 'policy', 'policies')}"]
    if days := sorted({str(entry.as_of) for entry in entries if entry.as_of}):
        origin = "" if isinstance(setting, date) else f" ({setting or 'the newest item'})"
        parts.append(f"as of {' / '.join(days)}{origin}")
    if incomplete:
        parts.append(f"{incomplete:,} on incomplete evidence")
    return ", ".join(parts)
