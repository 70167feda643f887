"""Building `verdict_history`: new changes go into the journal, and the journal into a table."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from filelock import FileLock
from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import counted
from addm_pipeline.policy.history.causes import fill_in_causes
from addm_pipeline.policy.history.records import (
    CHANGES,
    POLICY_VERSION,
    RUN,
    PolicyVersion,
    VerdictRun,
    changes_key,
    read_runs,
    read_version,
)
from addm_pipeline.policy.language.libraries import Library, wording_of
from addm_pipeline.policy.tables import VERDICT_HISTORY
from addm_pipeline.policy.verdicts.build import PolicyVerdicts
from addm_pipeline.policy.verdicts.planning import plan_of
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import Connection
from addm_pipeline.store.manifest import Output
from addm_pipeline.store.outputs import Outputs

NAME = "verdict_history"
CHANGES_PER_ENTRY = 10_000
RUN_COLUMNS = ("policy_id", "revision", "recorded_at", "policy_hash", "as_of")


class PolicyHistory(BaseModel):
    """The entries of `verdict_history`, by policy id."""

    file: str
    revision: int  # the last one in the file
    recorded_at: datetime | None


def build_history(build: Build) -> Output:
    # Two refreshes at once would both record the same change.
    with FileLock(build.layout.warehouse / "history.lock"):
        newest = [(entry.seq, entry.at) for entry in build.journal.read(RUN, last=1)]
        inputs = (build.manifest("verdicts").version, newest)
        return build.quiet_result_of(Task(NAME, inputs, Output, partial(_every_policy, build)))


def _every_policy(build: Build) -> Output:
    runs, current = read_runs(build.journal), build.entries("verdicts", PolicyVerdicts)
    kept, changes = build.entries(NAME, PolicyHistory), 0
    if not runs and not current:
        return Output(summary="0 changes", tables=[VERDICT_HISTORY.stored_in([], large=True)])
    histories = {}
    with build.objects.connect() as connection:
        for policy_id in sorted({*runs, *current}):
            ledger = _Ledger(build, connection, policy_id, runs[policy_id], kept.get(policy_id))
            if policy_id in current:
                ledger.take_over_earlier_release()
                ledger.record(build, current[policy_id])
            if history := ledger.stored():
                histories[policy_id] = history
            changes += sum(run.changes for run in ledger.runs if run.revision > 1)
    return Output(
        summary=counted(changes, "change"),
        tables=[VERDICT_HISTORY.stored_in([history.file for history in histories.values()], large=True)],
        entries=histories,
    )


@dataclass
class _Ledger:
    """One policy's history."""

    build: Build
    connection: Connection
    policy_id: str
    runs: list[VerdictRun]
    history: PolicyHistory | None

    def take_over_earlier_release(self) -> None:
        """Verdicts from before there was a history start it, so that it shows what the upgrade moved."""
        published = None if self.runs else self.build.run.published()
        with suppress(AddmError):
            if published and (stored := published.manifest("verdicts").entries.get(self.policy_id)):
                entry = PolicyVerdicts.model_validate(stored)
                if entry.settings is None and self.build.objects.keep(entry.file):
                    self.record(published, entry)

    def record(self, outputs: Outputs, entry: PolicyVerdicts) -> None:
        journal, policy_hash = self.build.journal, entry.policy.content_hash
        last = self.runs[-1] if self.runs else None
        if last and (last.file, last.policy_hash, last.last_override) == (entry.file, policy_hash, entry.last_override):
            return
        chunks = self._changes(outputs, entry, last)
        run = VerdictRun(
            revision=(last.revision if last else 0) + bool(chunks),
            changes=sum(map(len, chunks)),
            policy_hash=policy_hash,
            as_of=entry.as_of,
            last_override=entry.last_override,
            file=entry.file,
            predates_history=entry.settings is None,
        )
        entries: list[tuple[str, str, object]] = [(RUN, self.policy_id, run.model_dump(exclude={"recorded_at"}))]
        entries += [(CHANGES, changes_key(self.policy_id, run.revision), "\n".join(lines)) for lines in chunks]
        if not read_version(journal, policy_hash):
            wording = wording_of(outputs.entries("term_libraries", Library).values())
            version = PolicyVersion(policy=entry.policy, wording=wording)
            entries.append((POLICY_VERSION, policy_hash, version.model_dump(mode="json", exclude_defaults=True)))
        journal.append_all(entries)
        self.runs = read_runs(journal, self.policy_id)[self.policy_id]

    def stored(self) -> PolicyHistory | None:
        """The journal's changes as Parquet. The last file is added to, unless it is gone or is another journal's."""
        revisions = [run for run in self.runs if run.changes]
        history, stamps = self.history, [(run.revision, run.recorded_at) for run in revisions]
        if history and not (
            (history.revision, history.recorded_at) in stamps and self.build.objects.keep(history.file)
        ):
            history = None
        if missing := revisions[history.revision if history else 0 :]:
            history = PolicyHistory(
                file=self._extended(history, missing),
                revision=missing[-1].revision,
                recorded_at=missing[-1].recorded_at,
            )
        self.history = history
        return history

    def _changes(self, outputs: Outputs, entry: PolicyVerdicts, last: VerdictRun | None) -> list[list[str]]:
        """Lines of JSON, in chunks."""
        history, connection = self.stored(), self.connection
        before = "SELECT NULL::VARCHAR AS entity_id, NULL::VARCHAR AS before LIMIT 0"
        if history:
            past = outputs.parquet(history.file)
            before = f"SELECT entity_id, arg_max_null(after, revision) AS before FROM {past} GROUP BY entity_id"
        connection.execute(f"""
            CREATE OR REPLACE TABLE changed AS
            SELECT entity_id, before, verdict AS after, NULL::VARCHAR AS cause, score::VARCHAR AS score, status,
                items_total, items_judged, json_merge_patch(trace, '{{"items": null}}') AS trace
            FROM ({before}) FULL JOIN {outputs.parquet(entry.file)} USING (entity_id)
            WHERE before IS DISTINCT FROM verdict""")
        if not connection.execute("FROM changed LIMIT 1").fetchall():
            return []
        plan, inputs = plan_of(entry.policy), entry.inputs(outputs)
        if last and history:
            fill_in_causes(connection, self.build.journal, plan, inputs, last)
            inputs = replace(inputs, only="SELECT entity_id FROM changed")
        rows = f"FROM changed LEFT JOIN ({inputs.query(plan).grounds()}) USING (entity_id)"
        result = connection.execute(f"SELECT to_json(change) FROM ({rows}) AS change ORDER BY entity_id")
        chunks = []
        while lines := result.fetchmany(CHANGES_PER_ENTRY):
            chunks.append([line for (line,) in lines])
        return chunks

    def _extended(self, history: PolicyHistory | None, revisions: list[VerdictRun]) -> str:
        objects, selects = self.build.objects, []
        if history:
            selects.append(f"FROM {self.build.parquet(history.file)}")
        with objects.scratch() as folder:
            file = folder / "changes.json"
            with file.open("w", encoding="utf-8") as lines:
                for run in revisions:
                    own = run.model_dump_json(include=set(RUN_COLUMNS)).removesuffix("}")
                    for entry in self.build.journal.read(CHANGES, changes_key(self.policy_id, run.revision)):
                        lines.writelines(f"{own},{line.removeprefix('{')}\n" for line in entry.body.split("\n"))
            types = ", ".join(
                f"{identifier(column.name)}: {literal(column.type)}" for column in VERDICT_HISTORY.columns
            )
            options = f"format = 'newline_delimited', columns = {{{types}}}, hive_partitioning = false"
            source = f"read_json({literal(file)}, {options})"
            selects.append(f"SELECT * REPLACE ({literal(self.policy_id)} AS policy_id) FROM {source}")
            return objects.add_query(self.connection, " UNION ALL ".join(selects))
