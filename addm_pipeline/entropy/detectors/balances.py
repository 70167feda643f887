"""Balances: levels that a table states again at each date, and that do not add up over time."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import prod

from addm_pipeline.catalog.profiles import Snapshot
from addm_pipeline.common.text import listed
from addm_pipeline.entropy.detectors.series import Series
from addm_pipeline.entropy.facts import Balances, Facts, Ratio
from addm_pipeline.entropy.names import PHYSICAL, names_own_key
from addm_pipeline.entropy.observations import CONFLICT, Observation
from addm_pipeline.entropy.sampling import estimate_distinct
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import rule
from addm_pipeline.words.names import is_named, name_words, singular
from addm_pipeline.words.vocabulary import vocabulary

LEVEL = vocabulary("balances.levels")
SNAPSHOT = vocabulary("balances.snapshots")
AS_OF = SNAPSHOT | vocabulary("balances.snapshot_dates")
YEAR = vocabulary("time.year")
MOST_TIME_COLUMNS = 4
MOST_ENTITY_COLUMNS = 6
FULL = 0.4  # the share of the grid of entities and dates that must have a row


def find_balances(scan: Scan, ratios: Mapping[str, Ratio]) -> Balances | None:
    candidates = [column for column in scan.numbers if column.name not in ratios and _may_be_level(column)]
    if not candidates:
        return None
    times = [column for column in scan.used_as("time") if column.distinct > 1 and column.kind != "other"]
    times.sort(key=lambda column: not column.is_named(AS_OF))
    for time in times[:MOST_TIME_COLUMNS]:
        if balances := _in_grid(scan, time, candidates) or _in_ledger(scan, time, candidates):
            return balances
    return None


def observe_balances(scan: Scan, facts: Facts) -> Iterator[Observation]:
    if not facts.balances:
        return
    time, entity = facts.balances.snapshot.time_column, facts.balances.snapshot.entity_columns
    each = f" for each {listed(entity)}" if entity else ""
    dates = f"{facts.statistics[time].distinct_count:,} values of {time}"
    evidence = f"It is a level, stated again{each} at {dates}. A sum over time counts the same amount many times."
    for column in scan.columns:
        if column.name in facts.balances.columns:
            fix = f"Sum it at one {time}. To confirm, add the rule {rule(column=scan.target(column), role='balance')}."
            yield column.observed("computational.aggregations", "non_additive", CONFLICT, evidence, fix)


def _names_movements(name: str) -> bool:
    """`balance_transactions` and `stock_move_qty` are what changes a level. `transaction_balance` is the level."""
    for word in reversed(name_words(name)):
        if singular(word) in vocabulary("balances.movements"):
            return not is_named(name, vocabulary("balances.moments"))
        if is_named(word, LEVEL | SNAPSHOT):
            return False
    return False


def _may_be_level(column: ColumnScan) -> bool:
    if column.is_named(vocabulary("balances.running") - {"balance", "bal"}):
        return True
    if _names_movements(column.name):
        return False
    is_flow = column.is_named(vocabulary("balances.flows") | PHYSICAL - {"weight"}) or column.last_word == "in"
    return column.is_named(vocabulary("balances.running")) or not is_flow


def _identifiers(scan: Scan) -> list[ColumnScan]:
    """Columns that may name an entity: each of their values recurs."""
    columns = [column for column in scan.used_as("key", "category", "text") if not column.source.added]
    recurring = [column for column in columns if 1 < column.distinct <= column.filled / 1.5]
    return sorted(recurring, key=lambda column: column.purpose != "key")[:MOST_ENTITY_COLUMNS]


def _grid(scan: Scan, time: ColumnScan) -> Sequence[ColumnScan] | None:
    """The fewest columns whose values have one row per date, on a good share of the dates."""
    identifiers = _identifiers(scan)
    if time.kind != "date" and not time.is_named(YEAR):  # a month or a week of each year
        identifiers += [column for column in scan.used_as("time") if column.is_named(YEAR)][:1]
    most_entities = scan.rows / (time.distinct * FULL)

    def distinct(columns: Sequence[ColumnScan]) -> int:
        combined = Counter(zip(*(column.cells for column in columns), strict=True))
        return estimate_distinct(combined, scan.sample_size / scan.rows)

    for size in range(4):
        for entity in combinations(identifiers, size):
            sizes = [column.distinct for column in entity]
            if time.distinct * prod(sizes) < 0.9 * scan.rows:
                continue
            glimpse = set(zip(*(column.cells[:500] for column in entity), strict=True))
            if max([len(glimpse), *sizes]) > most_entities or distinct(entity) > most_entities:
                continue
            if distinct([time, *entity]) >= 0.95 * scan.rows:
                return entity
    return None


def _in_grid(scan: Scan, time: ColumnScan, candidates: list[ColumnScan]) -> Balances | None:
    """The levels of a table that has a row for each entity and date."""
    entity, table = _grid(scan, time), scan.source.table
    if entity is None or (not entity and _lists_things(scan)):
        return None
    is_snapshot = (time.is_named(AS_OF) or is_named(table, SNAPSHOT)) and not _names_movements(table)
    # Beside a measure that is named as a level, the others must show in their values that they are levels too.
    are_all_levels = is_snapshot and not any(column.is_named(LEVEL) for column in candidates)
    levels = []
    for column in candidates:
        is_taken_on_trust = are_all_levels and not column.is_named(vocabulary("money.amounts"))
        if is_taken_on_trust or _is_level(scan, column, time, entity, is_snapshot):
            levels.append(column)
    return _balances(time, entity, levels)


def _lists_things(scan: Scan) -> bool:
    """Whether each row is another thing with a date of its own, such as a wallet and when it was last used."""
    unique_keys = [column for column in scan.used_as("key") if column.distinct > 0.9 * scan.rows]
    return any(not names_own_key(key.name, scan.source.table) for key in unique_keys)


def _is_level(
    scan: Scan, column: ColumnScan, time: ColumnScan, entity: Sequence[ColumnScan], is_snapshot: bool
) -> bool:
    if column.is_named(LEVEL):
        return bool(entity) or is_snapshot or time is scan.columns[0]
    if is_snapshot:
        return Series.of(scan, column, time, entity).persists
    has_things = any(part.purpose != "time" for part in entity)
    if not has_things or time.is_named(YEAR):  # from year to year, flows drift just as levels do
        return False
    series = Series.of(scan, column, time, entity)
    return series.persists and series.drifts and series.barely_moves


def _in_ledger(scan: Scan, time: ColumnScan, candidates: list[ColumnScan]) -> Balances | None:
    """The same where the dates are irregular, as with transactions that carry their account's running balance."""
    named = [column for column in candidates if column.is_named(LEVEL)]
    for entity in [*combinations(_identifiers(scan), 1), ()]:
        levels = []
        for column in named:
            series = Series.of(scan, column, time, entity)
            if series.persists and series.drifts:
                levels.append(column)
        if levels:
            return _balances(time, entity, levels)
    return None


def _balances(time: ColumnScan, entity: Sequence[ColumnScan], levels: list[ColumnScan]) -> Balances | None:
    snapshot = Snapshot(time_column=time.name, entity_columns=[column.name for column in entity])
    return Balances(snapshot=snapshot, columns=[column.name for column in levels]) if levels else None
