"""The `feedback_insights` asset: what the executions and their feedback teach."""

from collections import Counter
from pathlib import Path

from pydantic import BaseModel

from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, listed
from addm_pipeline.gate.log import fold, tables
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import records
from addm_pipeline.store.manifest import Output

NAME = "feedback_insights"
QUERY = Path(__file__).with_name("insights.sql")
NOUNS = {
    "success_rate": "success rate",
    "common_clarification": "common clarification",
    "recurring_correction": "recurring correction",
    "ready_to_promote": "promotion candidate",
}


class Insights(BaseModel):
    files: list[str]
    counts: dict[str, int]


def build_insights(build: Build) -> Output:
    log = build.manifest(fold.NAME)
    rule_ids = list(build.manifest("declared_rules").entries)

    def learn() -> Insights:
        if not any(table.files for table in log.tables):
            return Insights(files=[], counts={})
        with build.objects.connect() as connection:
            for table in log.tables:
                connection.execute(f"CREATE VIEW {table.name} AS FROM {build.relation(table)}")
            connection.execute(f"CREATE VIEW rules AS SELECT unnest({literal(rule_ids)}::VARCHAR[]) AS rule_id")
            rows = records(connection, QUERY.read_text())
        counts = Counter(row["insight"] for row in rows)
        return Insights(files=[build.objects.add_rows(tables.INSIGHTS, rows)], counts=counts)

    learned = build.quiet_result_of(Task(NAME, [log.version, rule_ids], Insights, learn))
    summary = listed(
        counted(learned.counts[insight], noun) for insight, noun in NOUNS.items() if insight in learned.counts
    )
    return Output(summary=summary or "nothing learned yet", tables=[tables.INSIGHTS.stored_in(learned.files)])
