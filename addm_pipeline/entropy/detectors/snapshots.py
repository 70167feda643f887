"""Balances: levels that a table states again at each date, and that do not add up over time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from math import prod
from statistics import fmean

from addm_pipeline.common.text import listed
from addm_pipeline.entropy.names import PHYSICAL, terms, vocabulary
from addm_pipeline.entropy.observations import CONFLICT, Observation, rule
from addm_pipeline.entropy.sampling import estimate_distinct
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.models.profiles import Snapshot

LEVEL = vocabulary(
    """balance bal stock inventory inv onhand hand oh soh qoh headcount hc fte level outstanding closing opening ending
    eop eod eom aum nav mrr arr subscribers members followers backlog position holding holdings cumulative cum running
    ytd mtd population employees staff active open available occupied exposure assets liabilities equity reserve
    saldo bestand solde existencias"""
)
FLOW = vocabulary(
    """sales sold revenue rev income spend spent cost expense fee paid payment orders ordered received receipts shipped
    issued hires hired leavers joiners terminations new added lost churned change delta movement inflow outflow
    deposits withdrawals visits views clicks impressions sessions hours usage consumption production produced output
    budget profit salary wage pay rent premium charge calls transactions signups births deaths rainfall kwh billed
    bonus interest price gdp minutes seconds out"""
)
SNAPSHOT = vocabulary("snapshot snap asof eod eom closing balance position stichtag")
AS_OF = SNAPSHOT | vocabulary("as stock inventory")
AMOUNT = vocabulary("amount amt")
MOST_ENTITY_COLUMNS = 6


def snapshots(scan: Scan) -> Iterator[Observation]:
    candidates = [column for column in scan.numbers if column.role == "measure" and _may_be_level(column)]
    times = [
        column for column in scan.with_role("time") if column.profile.distinct_count > 1 and column.kind != "other"
    ]
    for time in sorted(times, key=lambda column: not column.is_named(AS_OF))[:4] if candidates else []:
        if found := _in_grid(scan, time, candidates) or _in_ledger(scan, time, candidates):
            entity, levels = found
            scan.profile.snapshot = Snapshot(time_column=time.name, entity_columns=[one.name for one in entity])
            yield from (_observe(scan, column, time, entity) for column in levels)
            return


def _may_be_level(column: Column) -> bool:
    is_running = column.is_named(vocabulary("balance bal cumulative cum running ytd mtd outstanding"))
    return is_running or not (column.is_named(FLOW | PHYSICAL - {"weight"}) or column.words[-1:] == ("in",))


def _identifiers(scan: Scan) -> list[Column]:
    """Columns that may name an entity: each of their values recurs."""
    columns = [column for column in scan.with_role("key", "category", "text") if not column.source.added]
    recurring = [column for column in columns if 1 < column.profile.distinct_count <= column.filled / 1.5]
    return sorted(recurring, key=lambda column: column.role != "key")[:MOST_ENTITY_COLUMNS]


def _grid(scan: Scan, time: Column) -> list[Column] | None:
    """The fewest columns that have one row per date, on at least two in five of the dates."""
    periods, identifiers = time.profile.distinct_count, _identifiers(scan)
    for size in range(4):
        for entity in combinations(identifiers, size):
            sizes = [column.profile.distinct_count for column in entity]
            if periods * prod(sizes) < 0.9 * scan.rows or periods * max(sizes, default=1) > 4 * scan.rows:
                continue
            cells = [column.cells for column in entity]
            entities = estimate_distinct(Counter(zip(*cells, strict=True)), scan.sample_size / scan.rows) or 1
            filled = estimate_distinct(Counter(zip(time.cells, *cells, strict=True)), scan.sample_size / scan.rows)
            density = scan.rows / (periods * entities)
            if filled >= 0.95 * scan.rows and density >= 0.4:
                return list(entity)
    return None


def _in_grid(scan: Scan, time: Column, candidates: list[Column]) -> tuple[list[Column], list[Column]] | None:
    """The entity's columns and the levels, where there is a row for each entity and date."""
    if (entity := _grid(scan, time)) is None:
        return None
    is_dated = time.is_named(AS_OF) or not SNAPSHOT.isdisjoint(terms(scan.source.table))
    # Beside a measure that is named as a level, the others must show in their values that they are levels too.
    is_sole = not any(column.is_named(LEVEL) for column in candidates)
    levels = [
        column
        for column in candidates
        if (is_dated and is_sole and not column.is_named(AMOUNT)) or _is_level(scan, column, time, entity, is_dated)
    ]
    return (entity, levels) if levels else None


def _in_ledger(scan: Scan, time: Column, candidates: list[Column]) -> tuple[list[Column], list[Column]] | None:
    """The same where the dates are irregular, as with transactions that carry their account's running balance."""
    named = [column for column in candidates if column.is_named(LEVEL)]
    for entity in [*([column] for column in _identifiers(scan)), []] if named else []:
        if levels := [column for column in named if _persists(_series(scan, column, time, entity))]:
            return entity, levels
    return None


def _is_level(scan: Scan, column: Column, time: Column, entity: list[Column], is_dated: bool) -> bool:
    if column.is_named(LEVEL):
        # One row per date and no entity may also be a list of things, each with a date of its own.
        return bool(entity) or is_dated or time is scan.columns[0]
    series = _series(scan, column, time, entity) if entity or is_dated else []
    return _persists(series) and (is_dated or _barely_moves(series))


def _series(scan: Scan, column: Column, time: Column, entity: list[Column]) -> list[list[float]]:
    """The values of some entities, each in order of time."""
    rows = list(zip(time.cells, column.cells, *(one.cells for one in entity), strict=True))
    if entity and not scan.is_whole:
        keys = ", ".join(one.sql for one in entity)
        chosen = f"hash({keys}) % {max(1, min(one.profile.distinct_count for one in entity) // 20)} = 0"
        order = f"ORDER BY {keys}, {time.sql}, {column.sql} LIMIT {scan.sample_size}"
        rows = scan.select(f"{time.sql}::VARCHAR, {column.sql}::DOUBLE, hash({keys})", f"WHERE {chosen} {order}")
    series = defaultdict(list)
    for _, value, *key in sorted((row for row in rows if None not in row[:2]), key=lambda row: row[0]):
        series[tuple(key)].append(value)
    return [values for values in series.values() if len(values) > 1]


def _persists(series: list[list[float]]) -> bool:
    """Whether a value is far nearer to the one before it than two values taken at random are."""
    steps = [abs(after - before) for values in series for before, after in pairwise(values)]
    values = sorted(value for values in series for value in values)
    if len(steps) < 8:
        return False
    # The mean distance between any two values, from their ranks.
    apart = 2 * fmean(value * (2 * rank - len(values) + 1) for rank, value in enumerate(values)) / len(values)
    return fmean(steps) < 0.4 * apart


def _barely_moves(series: list[list[float]]) -> bool:
    """A level carries over: it drifts in small steps. A flow that keeps near its entity's usual size jumps back."""
    steps = [after - before for values in series for before, after in pairwise(values)]
    long_steps = [after - before for values in series for before, after in zip(values, values[3:], strict=False)]
    level = fmean(abs(value) for values in series for value in values)
    step = fmean(map(abs, steps))
    return len(long_steps) >= 8 and step < 0.1 * level and fmean(map(abs, long_steps)) > 1.35 * step


def _observe(scan: Scan, column: Column, time: Column, entity: list[Column]) -> Observation:
    column.profile.role = "balance"
    each = f" for each {listed(one.name for one in entity)}" if entity else ""
    dates = f"{time.profile.distinct_count:,} values of {time.name}"
    evidence = f"It is a level, stated again{each} at {dates}. A sum over time counts the same amount many times."
    fix = f"Sum it at one {time.name}. To confirm, add the rule {rule(column=scan.target(column), role='balance')}."
    return column.observed("computational.aggregations", "non_additive", CONFLICT, evidence, fix)
