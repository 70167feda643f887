"""The `assumption_log` asset. Executions are folded in blocks, and a block is read again only if it has changed."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import execution_node
from addm_pipeline.common.errors import FileError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.text import counted
from addm_pipeline.gate.history import EXECUTION, FEEDBACK
from addm_pipeline.gate.log import tables
from addm_pipeline.gate.log.pruning import days_ago, prune
from addm_pipeline.gate.records import Execution
from addm_pipeline.gate.withholding import WITHHELD, Quotable, Withholding, quotable_by
from addm_pipeline.rules.file import load_rules
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.journal import REMOVAL, Entry
from addm_pipeline.store.manifest import MetaTable, Output, StoredTable

NAME = "assumption_log"
BLOCK_SIZE = 2000
BLOCK_TABLES = (tables.EXECUTIONS, tables.ASSUMPTIONS, tables.FINDINGS, tables.INPUTS, tables.EDGES)
WITH_PROMOTIONS = """
SELECT made.* REPLACE (promotion.promoted_at AS promoted_at, promotion.promoted_by AS promoted_by)
FROM {assumptions} AS made LEFT JOIN (
    SELECT promote_assumption, max("timestamp") AS promoted_at, arg_max(user_id, "timestamp") AS promoted_by
    FROM {feedback} GROUP BY 1
) AS promotion ON promote_assumption = assumption_id
ORDER BY assumption_id"""


class Block(BaseModel):
    shape: str
    last_seq: int
    last_id: str
    executions: int
    assumptions: int
    files: dict[str, str]  # by table
    quotables: list[Quotable] = []  # all that its executions could quote
    gone: list[Quotable] = []  # those of them that had left the warehouse when it was folded


SHAPE = digest([table.columns for table in BLOCK_TABLES], list(Block.model_fields))


class Written(BaseModel):
    file: str
    count: int = 0


def build_log(build: Build) -> Output:
    _apply_retention(build)
    withholding = Withholding(build, build.settings)
    blocks = _blocks(build, withholding)
    executions, assumptions, findings, inputs, edges = (
        table.stored_in([block.files[table.name] for block in blocks], large=True) for table in BLOCK_TABLES
    )
    newest = [entry for kind in (FEEDBACK, REMOVAL) for entry in build.journal.read(kind, last=1)]
    gone = [block.gone for block in blocks if block.gone]
    given = build.quiet_result_of(Task("feedback", (newest, gone), Written, lambda: _feedback(build, withholding)))
    feedback = tables.FEEDBACK.stored_in([given.file] if given.count else [], large=True)
    counts = [
        counted(sum(block.executions for block in blocks), "execution"),
        counted(sum(block.assumptions for block in blocks), "assumption"),
        counted(given.count, "piece of feedback", "pieces of feedback"),
    ]
    return Output(
        summary=", ".join(counts),
        tables=[_with_promotions(build, assumptions, feedback), executions, findings, inputs, feedback],
        entries={str(number): block for number, block in enumerate(blocks)},
        edge_files=edges.files,
    )


def _apply_retention(build: Build) -> None:
    if keep_days := build.settings.journal.keep_days:
        with suppress(FileError):  # until rules.yaml is mended, nobody can tell what its rules rest on
            prune(build.journal, load_rules(build.root), before=days_ago(keep_days))


def _blocks(build: Build, withholding: Withholding) -> list[Block]:
    earlier = list(build.entries(NAME, Block).values())
    if earlier and earlier[-1].executions < BLOCK_SIZE and earlier[-1].last_seq < build.journal.latest(EXECUTION):
        earlier.pop()
    blocks, after = [], 0
    for block in earlier:
        count = build.journal.count(EXECUTION, after, through=block.last_seq)
        if count == block.executions and _still_holds(block, build, withholding):
            blocks.append(block)
        elif count:
            blocks.append(_fold(build.journal.read(EXECUTION, after=after, first=count), build, withholding))
        after = blocks[-1].last_seq if blocks else 0
    while entries := build.journal.read(EXECUTION, after=after, first=BLOCK_SIZE):
        blocks.append(_fold(entries, build, withholding))
        after = entries[-1].seq
        if len(entries) < BLOCK_SIZE:  # what has come in since waits, or steady querying would never let this end
            break
    return blocks


def _still_holds(block: Block, build: Build, withholding: Withholding) -> bool:
    """False after an upgrade of the tables, a change of journal, an exclusion, or the loss of a file."""
    return (
        block.shape == SHAPE
        and [entry.seq for entry in build.journal.read(EXECUTION, block.last_id)] == [block.last_seq]
        and withholding.gone(block.quotables) == set(block.gone)
        and build.objects.keep(*block.files.values())
    )


def _fold(entries: Sequence[Entry], build: Build, withholding: Withholding) -> Block:
    rows: dict[MetaTable, list[dict[str, object]]] = {table: [] for table in BLOCK_TABLES}
    quotables: set[Quotable] = set()
    for entry in entries:
        execution = withholding.apply(Execution.model_validate(entry.body))
        quotables |= quotable_by(execution)
        own = {"execution_id": execution.execution_id}
        rows[tables.EXECUTIONS].append(dict(execution))
        for made in execution.assumptions:
            rows[tables.ASSUMPTIONS].append(dict(made) | {"rule_id": made.rule and made.rule.id})
        for finding in execution.findings:
            rows[tables.FINDINGS].append(dict(finding) | own)
        for node, version in (execution.files | execution.inputs).items():
            rows[tables.INPUTS].append(own | {"node": node, "version": version})
        for node in execution.inputs:
            rows[tables.EDGES].append({"upstream": node, "downstream": execution_node(execution.execution_id)})
    return Block(
        shape=SHAPE,
        last_seq=entries[-1].seq,
        last_id=entries[-1].key,
        executions=len(entries),
        assumptions=len(rows[tables.ASSUMPTIONS]),
        files={table.name: build.objects.add_rows(table, rows[table]) for table in BLOCK_TABLES},
        quotables=sorted(quotables, key=str),
        gone=sorted(withholding.gone(quotables), key=str),
    )


def _feedback(build: Build, withholding: Withholding) -> Written:
    rows = [entry.body for entry in build.journal.scan(FEEDBACK)]
    for row in rows:
        for entry in build.journal.read(EXECUTION, row["execution_id"]) if row.get("correction") else ():
            if withholding.gone(quotable_by(Execution.model_validate(entry.body))):
                row["correction"] = WITHHELD
    return Written(file=build.objects.add_rows(tables.FEEDBACK, rows) if rows else "", count=len(rows))


def _with_promotions(build: Build, assumptions: StoredTable, feedback: StoredTable) -> StoredTable:
    """A promotion comes after its assumption's block was written."""

    def join() -> Written:
        sql = WITH_PROMOTIONS.format(assumptions=build.relation(assumptions), feedback=build.relation(feedback))
        with build.objects.connect() as connection:
            return Written(file=build.objects.add_query(connection, sql))

    if not feedback.files:
        return assumptions
    joined = build.quiet_result_of(Task("promotions", [assumptions.files, feedback.files], Written, join))
    return tables.ASSUMPTIONS.stored_in([joined.file], large=True)
