"""Building `verdicts`: one query per executable policy whose topic has judgments."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import UTC, date, datetime
from functools import cache, partial

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import policy_node, table_node, verdict_node
from addm_pipeline.common.errors import AddmError, unknown_name
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted
from addm_pipeline.policy import tables
from addm_pipeline.policy.evidence.judgments import JudgedTopic
from addm_pipeline.policy.evidence.mapping import Evidence, topic_evidence
from addm_pipeline.policy.language.resolved import ResolvedPolicy
from addm_pipeline.policy.verdicts.plan import Plan, plan_of
from addm_pipeline.policy.verdicts.query import Relations, verdicts_sql
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection, records
from addm_pipeline.store.manifest import Output, Problem
from addm_pipeline.store.outputs import Outputs


class Computed(BaseModel):
    file: str
    verdicts: int
    incomplete: int  # verdicts
    undated: int  # items
    postdated: int


class PolicyVerdicts(Computed):
    """The entries of `verdicts`, by policy id, with what they were computed from, for explaining them."""

    policy: ResolvedPolicy
    topic: JudgedTopic
    as_of: date | None


def as_of_for(setting: date | str | None, newest: date | None) -> date | None:
    if setting == "today":
        return datetime.now(UTC).date()
    return setting if isinstance(setting, date) else newest


def verdicts_query(outputs: Outputs, plan: Plan, evidence: Evidence, topic: JudgedTopic, as_of: date | None) -> str:
    """With no `as_of` no item has a date, and any day will do."""
    if new := [term for term in plan.terms if term not in topic.terms]:
        raise AddmError(f"The term {new[0]} is new to the topic {evidence.topic.name}. Run `addm refresh`.")
    facts, judgments = outputs.parquet(topic.facts), outputs.parquet(topic.judgments)
    return verdicts_sql(plan, Relations(facts, judgments, evidence.entities, evidence.attributes), as_of or date.max)


def build_verdicts(build: Build) -> Output:
    upstream = [build.manifest(asset).version for asset in ("source_tables", "resolved_policies", "judgments")]
    settings = build.settings.evidence
    inputs = (upstream, settings, as_of_for(settings.as_of, None))
    return build.quiet_result_of(Task("verdicts", inputs, Output, partial(_every_policy, build)))


def _every_policy(build: Build) -> Output:
    topics = {name: one for name, one in build.entries("judgments", JudgedTopic).items() if one.vote_count}
    found = topic_evidence(build, build.settings.evidence)[0] if topics else []
    evidence = {one.topic.name: one for one in found if one.topic.name in topics}
    policies = build.entries("resolved_policies", ResolvedPolicy).values() if evidence else ()
    with ExitStack() as stack:
        connect = cache(lambda: stack.enter_context(build.objects.connect()))
        entries = [
            _verdicts_under(build, one, topics[one.topic], evidence[one.topic], connect)
            for one in policies
            if one.executable and one.topic in evidence
        ]
    warnings = (text for one in entries for text in _warnings(one, evidence[one.policy.topic]))
    return Output(
        summary=_summary(entries, build.settings.evidence.as_of),
        tables=[tables.VERDICTS.stored_in([one.file for one in entries], large=True)],
        entries={one.policy.id: one.model_dump(mode="json", exclude_defaults=True) for one in entries},
        edges=[edge for one in entries for edge in _edges(one.policy, evidence[one.policy.topic])],
        versions={verdict_node(one.policy.id): digest(one.file) for one in entries},
        problems=[Problem(message=text, is_error=False) for text in dict.fromkeys(warnings)],
    )


def _edges(policy: ResolvedPolicy, evidence: Evidence) -> list[tuple[str, str]]:
    upstream = [policy_node(policy.id), *(table_node(table.source.name) for table in evidence.tables)]
    verdicts = verdict_node(policy.id)
    return [*((node, verdicts) for node in upstream), (verdicts, "table:meta.verdicts")]


def _verdicts_under(
    build: Build, policy: ResolvedPolicy, topic: JudgedTopic, evidence: Evidence, connect: Callable[[], Connection]
) -> PolicyVerdicts:
    plan, as_of = plan_of(policy), as_of_for(build.settings.evidence.as_of, topic.newest)
    stale = policy.stale or any(table.source.status == "stale" for table in evidence.tables)
    build.objects.keep(topic.facts, topic.votes)

    def work() -> Computed:
        day, connection = f"{literal(as_of)}::DATE", connect()
        sql = f"""
            SELECT {literal(policy.id)} AS policy_id, entity_id, verdict, score, {day} AS as_of, status,
                items_total, items_judged, fragile, trace, {stale} AS stale
            FROM ({verdicts_query(build, plan, evidence, topic, as_of)}) ORDER BY entity_id"""
        file = build.objects.add_query(connection, sql)
        counts = f"""
            FROM (SELECT count(*) AS verdicts, count(*) FILTER (status <> 'complete') AS incomplete
                FROM {build.parquet(file)}),
            (SELECT count(*) - count(date) AS undated, count(*) FILTER (date > {day}) AS postdated
                FROM {build.parquet(topic.facts)})"""
        return Computed(file=file, **records(connection, counts)[0])

    # The repr names each scope's type, which plain values would not.
    inputs = (repr(plan), topic.facts, topic.judgments, evidence.version, as_of, stale)
    computed = build.result_of(Task(policy.id, inputs, Computed, work))
    return PolicyVerdicts(**dict(computed), policy=policy, topic=topic, as_of=as_of)


def _summary(entries: list[PolicyVerdicts], setting: date | str | None) -> str:
    total, incomplete = sum(one.verdicts for one in entries), sum(one.incomplete for one in entries)
    parts = [f"{counted(total, 'verdict')} under {counted(len(entries), 'policy', 'policies')}"]
    if days := sorted({str(one.as_of) for one in entries if one.as_of}):
        origin = "" if isinstance(setting, date) else f" ({setting or 'the newest item'})"
        parts.append(f"as of {' / '.join(days)}{origin}")
    return ", ".join(parts + [f"{incomplete:,} on incomplete evidence"] * bool(incomplete))


def _warnings(entry: PolicyVerdicts, evidence: Evidence) -> Iterator[str]:
    plan, table = plan_of(entry.policy), evidence.item_table
    for bonus in plan.bonuses:
        for missing in (column for column, _ in bonus.match if column not in evidence.attributes):
            problem = unknown_name("entity column", missing, evidence.attributes)
            yield f"{entry.policy.topic}: the modifier '{bonus.label}' is never added. {problem}"
    if not plan.uses_dates:
        return
    name, column = table.source.name, table.columns.get("date")
    if entry.undated:
        rows = f"{counted(entry.undated, 'row')} without a date" if column else "no column date"
        yield f"{name} has {rows}. Verdicts that weigh their age are marked partial."
    if entry.postdated:
        rows = counted(entry.postdated, "row")
        yield f"{name} has {rows} dated after as_of ({entry.as_of}). They count as new. Check evidence.as_of."
    if column and column.date_order_assumed:
        yield f"{name}.{column.name} was taken to be {column.date_order}, and verdicts depend on it. Set date_order."
