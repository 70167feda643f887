"""The `assumption_log` asset. Executions are folded in blocks, and a full block is never read again."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import execution_node
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.text import counted
from addm_pipeline.gate.history import EXECUTION, FEEDBACK
from addm_pipeline.gate.log import tables
from addm_pipeline.gate.records import Execution
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.journal import Entry
from addm_pipeline.store.manifest import Output, StoredTable

NAME = "assumption_log"
BLOCK_SIZE = 2000
BLOCK_TABLES = (tables.EXECUTIONS, tables.ASSUMPTIONS, tables.FINDINGS, tables.INPUTS, tables.EDGES)
SHAPE = digest([table.columns for table in BLOCK_TABLES])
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


class Written(BaseModel):
    file: str
    count: int = 0


def build_log(build: Build) -> Output:
    blocks = _blocks(build)
    executions, assumptions, findings, inputs, edges = (
        table.stored_in([block.files[table.name] for block in blocks], large=True) for table in BLOCK_TABLES
    )
    given = build.quiet_result_of(
        Task(
            "feedback",
            [entry.body for entry in build.journal.read(FEEDBACK, last=1)],
            Written,
            lambda: _feedback(build),
        )
    )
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


def _blocks(build: Build) -> list[Block]:
    blocks = list(build.entries(NAME, Block).values())
    if not all(_still_holds(block, build) for block in blocks):
        blocks = []
    if blocks and blocks[-1].executions < BLOCK_SIZE and blocks[-1].last_seq < build.journal.latest(EXECUTION):
        blocks.pop()
    while not blocks or blocks[-1].executions >= BLOCK_SIZE:
        entries = build.journal.read(EXECUTION, after=blocks[-1].last_seq if blocks else 0, first=BLOCK_SIZE)
        if not entries:
            break
        blocks.append(_fold(entries, build))
    return blocks


def _still_holds(block: Block, build: Build) -> bool:
    """False after an upgrade of the tables, the loss of a file, or a change of journal."""
    is_in_journal = [entry.seq for entry in build.journal.read(EXECUTION, block.last_id)] == [block.last_seq]
    return is_in_journal and block.shape == SHAPE and build.objects.keep(*block.files.values())


def _fold(entries: Sequence[Entry], build: Build) -> Block:
    executions = [Execution.model_validate(entry.body) for entry in entries]
    assumptions = [
        dict(made) | {"rule_id": made.rule and made.rule.id} for one in executions for made in one.assumptions
    ]
    findings = [dict(found) | {"execution_id": one.execution_id} for one in executions for found in one.findings]
    inputs = [
        {"execution_id": one.execution_id, "node": node, "version": version}
        for one in executions
        for node, version in (one.files | one.inputs).items()
    ]
    edges = [
        {"upstream": node, "downstream": execution_node(one.execution_id)} for one in executions for node in one.inputs
    ]
    rows: list[Sequence[Mapping[str, object]]] = [
        [dict(one) for one in executions],
        assumptions,
        findings,
        inputs,
        edges,
    ]
    return Block(
        shape=SHAPE,
        last_seq=entries[-1].seq,
        last_id=entries[-1].key,
        executions=len(executions),
        assumptions=len(assumptions),
        files={table.name: build.objects.add_rows(table, part) for table, part in zip(BLOCK_TABLES, rows, strict=True)},
    )


def _feedback(build: Build) -> Written:
    rows = [entry.body for entry in build.journal.read(FEEDBACK)]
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
