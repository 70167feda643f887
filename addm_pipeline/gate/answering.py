"""One request, from SQL to a logged answer."""

import time
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from addm_pipeline.catalog.nodes import column_node, rule_node, table_node
from addm_pipeline.common.entropy import level_of
from addm_pipeline.common.jsontext import digest
from addm_pipeline.gate.answer import Answer, Assumption
from addm_pipeline.gate.faults import stale_rows
from addm_pipeline.gate.history import History
from addm_pipeline.gate.records import Execution, Request
from addm_pipeline.gate.repairing import offer_every_repair, repair
from addm_pipeline.gate.response.annotation import annotate
from addm_pipeline.gate.response.markdown import respond
from addm_pipeline.gate.ruling import Ruling
from addm_pipeline.gate.state import State
from addm_pipeline.gate.withholding import table_columns
from addm_pipeline.rules.file import rule_text

if TYPE_CHECKING:
    from addm_pipeline.gate.inspection import Inspection


def answer(request: Request, state: State, history: History) -> Answer:
    state.settings.behavior.mode(request.mode)  # a mistyped mode should not cost a query
    started = time.perf_counter()
    inspection, mended = state.inspect(request), []
    if request.fix:
        repaired = repair(request, inspection, state)
        request, inspection, mended = repaired.request, repaired.inspection, repaired.mended
    else:
        offer_every_repair(request, inspection, state)
    meta_tables = state.meta_tables_of(request.sql, request.dialect)
    faults = [*state.rule_faults, *stale_rows(meta_tables, state.sandbox)]
    ruling = Ruling(request, [*inspection.findings, *faults], state, history)
    rules = [rule for rule in inspection.applied_rules if rule in state.rules]
    rules_applied, result = [rule_text(rule, signed=False) for rule in rules], inspection.result
    given = Answer(
        execution_id=ruling.execution_id,
        action=ruling.action,
        requires_confirmation=ruling.requires_confirmation,
        entropy=ruling.entropy,
        level=level_of(ruling.entropy),
        mode=request.mode,
        columns=result.columns,
        types=result.types,
        rows=result.rows if ruling.gives_rows else None,
        row_count=result.row_count,
        truncated=result.truncated,
        generation=state.generation.number,
        findings=[point.finding for point in ruling.points],
        assumptions=[Assumption.model_validate(dict(assumption)) for assumption in ruling.assumptions],
        questions=[point.question for point in ruling.asked],
        compound_risks=ruling.risks,
        waivers=ruling.waivers,
        rules_applied=rules_applied,
        annotated_sql=annotate(inspection.sql, ruling, rules_applied),
        text=respond(ruling, result, rules_applied, mended, inspection.checked),
        checked=inspection.checked,
    )
    inputs = _inputs(inspection, state) | {rule_node(rule.id): rule.id for rule in [*rules, *ruling.waiving_rules]}
    inputs |= {node: digest(table.files) for node, table in meta_tables.items()}
    history.add_execution(_record(given, ruling, state, inputs, history.user_id, time.perf_counter() - started))
    return given


def _inputs(inspection: "Inspection", state: State) -> dict[str, str]:
    """The tables and columns read. A column has its table's version."""
    versions = state.generation.manifest("source_tables").versions
    tables = {table_node(table): versions.get(table_node(table), "") for table in inspection.tables}
    return tables | {column_node(table, name): tables[table_node(table)] for table, name in inspection.columns}


def _record(
    given: Answer, ruling: Ruling, state: State, inputs: dict[str, str], user_id: str, seconds: float
) -> Execution:
    sources = state.generation.manifest("source_tables")
    files = [up for up, down in sources.edges if down in inputs and up not in inputs]
    return Execution(
        **dict(ruling.request),
        execution_id=given.execution_id,
        executed_at=datetime.now(UTC),
        user_id=user_id,
        generation=given.generation,
        run_id=state.generation.run_id,
        inputs=inputs,
        table_columns=table_columns(state.generation, inputs),
        files={file: sources.versions.get(file, "") for file in files},
        annotated_sql=given.annotated_sql,
        action=given.action,
        requires_confirmation=given.requires_confirmation,
        entropy=given.entropy,
        row_count=given.row_count,
        seconds=round(seconds, 4),
        findings=[point.logged for point in ruling.points],
        assumptions=ruling.assumptions,
        compound_risks=given.compound_risks,
    )
