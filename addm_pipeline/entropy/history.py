"""Each table's scores over time. The journal gains an entry when a table's data or scores change."""

from collections.abc import Iterator, Mapping

from addm_pipeline.catalog.profiles import TableProfile
from addm_pipeline.store.journal import Journal

KIND = "scores"


def record(journal: Journal, profiles: Mapping[str, TableProfile]) -> None:
    changed = []
    for name, profile in profiles.items():
        scores = {
            column.name: {dimension: entry.score for dimension, entry in column.scores.items()}
            for column in profile.columns.values()
            if column.scores
        }
        body = {"source_version": profile.source_version, "scores": scores}
        if [entry.body for entry in journal.read(KIND, name, last=1)] != [body]:
            changed.append((KIND, name, body))
    if changed:
        journal.append_all(changed)


def history_rows(journal: Journal, tables: Mapping[str, TableProfile]) -> Iterator[dict[str, object]]:
    """A row for each score of each revision that is above zero, or was in the revision before."""
    for name, profile in tables.items():
        entries = journal.read(KIND, name)
        before: dict[tuple[str, str], float] = {}
        for revision, entry in enumerate(entries, 1):
            columns = entry.body["scores"].items()
            now = {(column, dimension): score for column, scores in columns for dimension, score in scores.items()}
            # A column that was dropped or excluded must appear nowhere.
            for column, dimension in sorted(key for key in now | before if key[0] in profile.columns):
                yield {
                    "table_name": name,
                    "column_name": column,
                    "dimension": dimension,
                    "score": now.get((column, dimension), 0.0),
                    "previous_score": before.get((column, dimension), 0.0) if revision > 1 else None,
                    "revision": revision,
                    "is_latest": revision == len(entries),
                    "source_version": entry.body["source_version"],
                    "recorded_at": entry.at,
                }
            before = now
