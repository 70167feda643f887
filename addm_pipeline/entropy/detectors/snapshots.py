"""Balances: levels that a table states again at each date, and that do not add up over time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from statistics import fmean

from addm_pipeline.catalog.profiles import Snapshot
from addm_pipeline.common.text import listed
from addm_pipeline.entropy.names import PHYSICAL, names_own_key, terms
from addm_pipeline.entropy.observations import CONFLICT, Observation
from addm_pipeline.entropy.sampling import estimate_distinct
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import rule
from addm_pipeline.words.vocabulary import word_set

LEVEL = word_set(
    """balance bal stock inventory inv onhand hand oh soh qoh headcount hc fte level outstanding closing opening ending
    eop eod eom aum nav mrr arr subscribers members followers backlog position holding holdings cumulative cum running
    ytd mtd population employees staff active open available occupied exposure assets liabilities equity reserve
    saldo bestand solde existencias"""
)
FLOW = word_set(
    """sales sold revenue rev income spend spent cost expense fee paid payment orders ordered received receipts shipped
    issued hires hired leavers joiners terminations new added lost churned change delta movement inflow outflow
    deposits withdrawals visits views clicks impressions sessions hours usage consumption production produced output
    budget profit salary wage pay rent premium charge calls transactions signups births deaths rainfall kwh billed
    bonus interest price gdp generation emissions exports imports minutes seconds out"""
)
SNAPSHOT = word_set("snapshot snap asof eod eom closing balance position stichtag")
AS_OF = SNAPSHOT | word_set("as stock inventory")
YEAR = word_set("year yr fy")
AMOUNT = word_set("amount amt")
MOST_ENTITY_COLUMNS = 6
LARGEST = 1e200  # beyond it sums overflow, and NaN is not below it either
FULL = 0.4  # the share of the grid of entities and dates that must have a row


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
    is_running = column.is_named(word_set("balance bal cumulative cum running ytd mtd outstanding"))
    return is_running or not (column.is_named(FLOW | PHYSICAL - {"weight"}) or column.words[-1:] == ("in",))


def _identifiers(scan: Scan) -> list[Column]:
    """Columns that may name an entity: each of their values recurs."""
    columns = [column for column in scan.with_role("key", "category", "text") if not column.source.added]
    recurring = [column for column in columns if 1 < column.profile.distinct_count <= column.filled / 1.5]
    return sorted(recurring, key=lambda column: column.role != "key")[:MOST_ENTITY_COLUMNS]


def _unique_keys(scan: Scan) -> list[Column]:
    return [column for column in scan.with_role("key") if column.profile.distinct_count > 0.9 * scan.rows]


def _grid(scan: Scan, time: Column) -> list[Column] | None:
    """The fewest columns whose values have one row per date, on a good share of the dates."""
    periods, identifiers = time.profile.distinct_count, _identifiers(scan)
    if time.kind != "date" and not time.is_named(YEAR):  # a month or a week of each year
        identifiers += [column for column in scan.with_role("time") if column.is_named(YEAR)][:1]
    most_entities = scan.rows / (periods * FULL)

    def distinct(columns: Sequence[Column]) -> int:
        combined = Counter(zip(*(column.cells for column in columns), strict=True))
        return estimate_distinct(combined, scan.sample_size / scan.rows)

    for entity in (entity for size in range(4) for entity in combinations(identifiers, size)):
        sizes = [column.profile.distinct_count for column in entity]
        glimpse = set(zip(*(column.cells[:500] for column in entity), strict=True))
        is_possible = periods * prod(sizes) >= 0.9 * scan.rows and max([len(glimpse), *sizes]) <= most_entities
        if is_possible and distinct(entity) <= most_entities and distinct([time, *entity]) >= 0.95 * scan.rows:
            return list(entity)
    return None


def _in_grid(scan: Scan, time: Column, candidates: list[Column]) -> tuple[list[Column], list[Column]] | None:
    """The entity's columns and the levels, where there is a row for each entity and date."""
    if (entity := _grid(scan, time)) is None:
        return None
    if not entity and any(not names_own_key(key.name, scan.source.table) for key in _unique_keys(scan)):
        return None  # a list of things, each with a date of its own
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
        series = {column: _series(scan, column, time, entity) for column in named}
        if levels := [column for column in named if _persists(series[column]) and _drifts(series[column])]:
            return entity, levels
    return None


def _is_level(scan: Scan, column: Column, time: Column, entity: list[Column], is_dated: bool) -> bool:
    if column.is_named(LEVEL):
        return bool(entity) or is_dated or time is scan.columns[0]
    is_yearly = time.is_named(YEAR)  # from year to year, flows drift just as levels do
    has_things = any(one.role != "time" for one in entity)
    series = _series(scan, column, time, entity) if is_dated or (has_things and not is_yearly) else []
    return _persists(series) and (is_dated or (_drifts(series) and _barely_moves(series)))


def _series(scan: Scan, column: Column, time: Column, entity: list[Column]) -> list[list[float]]:
    """The values of some entities, each in order of time."""
    rows = list(zip(time.cells, column.cells, *(one.cells for one in entity), strict=True))
    if entity and not scan.is_whole:
        keys = ", ".join(one.sql for one in entity)
        chosen = f"hash({keys}) % {max(1, min(one.profile.distinct_count for one in entity) // 20)} = 0"
        order = f"ORDER BY {keys}, {time.sql}, {column.sql} LIMIT {scan.sample_size}"
        rows = scan.select(f"{time.sql}::VARCHAR, {column.sql}::DOUBLE, hash({keys})", f"WHERE {chosen} {order}")
    usable = (row for row in rows if None not in row[:2] and abs(row[1]) < LARGEST)
    series = defaultdict(list)
    for _, value, *key in sorted(usable, key=lambda row: row[0]):
        series[tuple(key)].append(value)
    return [values for values in series.values() if len(values) > 1]


def _persists(series: list[list[float]]) -> bool:
    """Whether a value is far nearer to the one before it than two values taken at random are."""
    steps = _steps(series, 1)
    values = sorted(value for values in series for value in values)
    if len(steps) < 8:
        return False
    # The mean distance between any two values, from their ranks.
    apart = 2 * fmean(value * (2 * rank - len(values) + 1) for rank, value in enumerate(values)) / len(values)
    return fmean(steps) < 0.4 * apart


def _steps(series: list[list[float]], lag: int) -> list[float]:
    return [abs(after - before) for values in series for before, after in zip(values, values[lag:], strict=False)]


def _drifts(series: list[list[float]]) -> bool:
    """A level carries over, so it strays farther in three steps than in one. A flow returns to its usual size."""
    long_steps = _steps(series, 3)
    return len(long_steps) >= 8 and fmean(long_steps) > 1.35 * fmean(_steps(series, 1))


def _barely_moves(series: list[list[float]]) -> bool:
    return fmean(_steps(series, 1)) < 0.1 * fmean(abs(value) for values in series for value in values)


def _observe(scan: Scan, column: Column, time: Column, entity: list[Column]) -> Observation:
    column.profile.role = "balance"
    each = f" for each {listed(one.name for one in entity)}" if entity else ""
    dates = f"{time.profile.distinct_count:,} values of {time.name}"
    evidence = f"It is a level, stated again{each} at {dates}. A sum over time counts the same amount many times."
    fix = f"Sum it at one {time.name}. To confirm, add the rule {rule(column=scan.target(column), role='balance')}."
    return column.observed("computational.aggregations", "non_additive", CONFLICT, evidence, fix)
