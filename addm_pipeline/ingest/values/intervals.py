"""Intervals that the warehouse's files cannot hold: Parquet's have no sign, and nothing finer than a millisecond."""

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.ingest.values.reading import Reading
from addm_pipeline.store.duck import Connection


def read_intervals(connection: Connection, relation: str, cell: str, name: str) -> Reading:
    """As they are if Parquet holds them all. Else as seconds, or as text where months leave their length open."""
    sql = f"""
        SELECT bool_or(contains({cell}::VARCHAR, '-') OR microsecond({cell}) % 1000 <> 0),
            bool_or(year({cell}) <> 0 OR month({cell}) <> 0)
        FROM {relation}"""
    [(would_change, has_months)] = connection.execute(sql).fetchall()
    facts = SourceColumn(name=name, type="")
    if not would_change:
        return Reading(facts, cell)
    reason = "Some durations are negative or finer than a millisecond, so all were"
    if has_months:
        facts.conversions.append(f"{reason} kept as text.")
        return Reading(facts, f"{cell}::VARCHAR")
    facts.unit = "s"
    facts.conversions.append(f"{reason} read as seconds.")
    return Reading(facts, f"epoch_us({cell})::DECIMAL(30,0) * 0.000001")
