"""The query reads a source, or relies on a profile, that is out of date."""

from addm_pipeline.catalog.tables import Table
from addm_pipeline.gate.findings import Finding
from addm_pipeline.gate.suspicion import Kind

KIND = Kind(
    "stale",
    dimension=None,
    nature="convention",
    finds="A source that failed to load again, so that its last good version is read: an `orders.csv` that was cut "
    "off in mid-export, say. Also a table whose profile is of another version. Such a profile is not used. "
    "Also a table in place whose profile rests on its sample alone.",
)

SCORE = 0.45


def of_table(table: Table) -> Finding | None:
    """This needs no analysis, so it is said of any query that reads the table."""
    source = table.source
    if source.status == "stale" and source.server:
        return KIND.finding(
            table.target,
            f"The last refresh could not look at {table.name}, so its profile may be out of date.",
            SCORE,
            question=f"Go on with the last profile of {table.name}?",
            fix="Run `addm refresh`.",
        )
    if source.status == "stale":
        return KIND.finding(
            table.target,
            f"{table.name} is stale: it is the last version that loaded. {source.message or ''}".strip(),
            SCORE,
            question=f"Is the last version of {table.name} that loaded recent enough?",
            fix=f"Mend {source.path} and run `addm refresh`.",
        )
    if not table.is_measured:
        return KIND.finding(
            table.target,
            f"The profile of {table.name} is stale or missing, so most checks of that table were not made.",
            SCORE,
            question=f"Go on without the checks of {table.name}?",
            fix="Run `addm refresh`.",
        )
    if not table.keys.is_complete or any(column.profile.counts_are_estimates for column in table.columns.values()):
        return KIND.finding(
            table.target,
            f"The exact passes over {table.name} were cut short, so rare faults in it may have been missed.",
            SCORE,
            question=f"Go on with a profile of {table.name} that rests on a sample?",
            fix="Run `addm refresh`, which names the limit to raise.",
        )
    return None
