"""The query cuts instants into days or months in a zone that nobody stated.

Before: SELECT created_at::DATE, count(*) FROM events GROUP BY 1
After:  SELECT (created_at AT TIME ZONE 'Asia/Tokyo')::DATE, count(*) FROM events GROUP BY 1
"""

import re
from collections.abc import Iterator

from addm_pipeline.catalog.tables import Column
from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.rules.kinds.time_zone import TimeZoneRule, cuts, in_zone
from addm_pipeline.sql.query import Query

KIND = Kind(
    "time_zone",
    dimension="semantic.temporal",
    nature="convention",
    finds="Instants that are cut into hours, days or months, or compared with a date, with no zone named. UTC is used.",
    offers="The result in the zones that the data was written in.",
    spares="`AT TIME ZONE`, and bounds that have an offset.",
    needs=("time",),
)

MOST_ZONES = 2
FAR_OFFSETS = ("-08:00", "+09:00")  # tried when the data names no zone but UTC
HALF_HOUR_ZONES = {"+0330": "Asia/Tehran", "+0430": "Asia/Kabul", "+0530": "Asia/Kolkata", "+0930": "Australia/Darwin"}


def suspect(query: Query) -> Iterator[Suspicion]:
    if not (found := cuts(query)):
        return
    column = found[0].column
    rewrites = []
    for offset, zone in _zones(column)[:MOST_ZONES]:
        rewrites.append(Rewrite(f"zone:{zone}", f"In UTC{offset}", in_zone(query, zone), TimeZoneRule(time_zone=zone)))
    yield Suspicion(
        kind=KIND,
        target=column.target,
        problem=f"{column} holds instants, and the query reads their dates and hours in UTC.",
        rewrites=rewrites,
        assumption="Days begin and end in UTC.",
        question="In which time zone do days begin and end?",
        fix="Name the zone in rules.yaml: {time_zone: Europe/Paris}",
        rule=TimeZoneRule(time_zone="UTC"),
    )


def _zones(column: Column) -> list[tuple[str, str]]:
    """The offsets that the values were written with, commonest first, each with a zone that has it."""
    written = sorted(column.source.utc_offsets, key=lambda offset: -column.source.utc_offsets[offset])
    zones = [(offset, zone) for offset in written if (zone := _zone_of(offset))]
    return zones or [(offset, str(_zone_of(offset))) for offset in FAR_OFFSETS]


def _zone_of(offset: str) -> str | None:
    digits = offset.replace(":", "")
    if not (whole := re.fullmatch(r"([+-]\d\d?)(00)?", digits)):
        return HALF_HOUR_ZONES.get(digits)
    hours = int(whole[1])
    return f"Etc/GMT{-hours:+d}" if hours and -12 <= hours <= 14 else None  # these names have the opposite sign
