"""The query reads a source, or relies on a profile, that is out of date."""

from collections.abc import Iterable, Iterator

from addm_pipeline.catalog.tables import Table
from addm_pipeline.gate.checks.scoring import finding
from addm_pipeline.gate.findings import Finding

SCORE = 0.45


def check(tables: Iterable[Table]) -> Iterator[Finding]:
    for table in tables:
        source = table.source
        if source.status == "stale":
            yield finding(
                "stale",
                table.target,
                f"{table.name} is stale: it is the last version that loaded. {source.message or ''}".strip(),
                SCORE,
                question=f"Is the last version of {table.name} that loaded recent enough?",
                fix=f"Mend {source.path} and run `addm refresh`.",
            )
        elif not table.is_measured:
            yield finding(
                "stale",
                table.target,
                f"The profile of {table.name} is stale or missing, so most checks of that table were not made.",
                SCORE,
                question=f"Go on without the checks of {table.name}?",
                fix="Run `addm refresh`.",
            )
