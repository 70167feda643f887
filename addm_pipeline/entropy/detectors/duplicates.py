"""Repeated records, and repeated values of the table's own key."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import prod, sqrt

from addm_pipeline.entropy.facts import Duplicates, Facts
from addm_pipeline.entropy.names import names_own_key
from addm_pipeline.entropy.observations import Observation, error_score
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule, some

MOST_COMPARED_COLUMNS = 12
NARROW_COLUMNS = 5
MOST_SORTED_ROWS = 20_000_000  # their hashes are held in memory


def find_duplicates(scan: Scan, is_snapshot: bool) -> Duplicates:
    key = _own_key(scan, is_snapshot)
    repeated_keys = _repeated_values(scan, key) if key else 0
    if scan.rows < 2 or (key and not repeated_keys and not key.nulls):
        return Duplicates()
    columns = [column for column in scan.columns if column.name != "_source_file" or not column.source.added]
    copies = 0 if scan.has_known_key else _copies(scan, columns)
    if key:
        return Duplicates(copies=copies, key=key.name, repeated_keys=repeated_keys)
    if copies and (len(columns) == 1 or (not is_snapshot and _repeats_by_chance(scan, columns, copies))):
        return Duplicates()
    return Duplicates(copies=copies)


def observe_duplicates(scan: Scan, facts: Facts) -> Iterator[Observation]:
    found, table = facts.duplicates, scan.source.name
    key = next((column for column in scan.columns if column.name == found.key), scan.columns[0])
    if found.copies:
        evidence = f"{portion(found.copies, scan.rows)} repeat another row in every column."
        fix = f"Add the rule {rule(table=table, duplicates='drop')}, or duplicates: keep if they are real."
        yield key.observed("structural.relations", "duplicates", error_score(found.copies / scan.rows), evidence, fix)
    if (differing := found.repeated_keys - found.copies) > 0:
        repeated = some(quoted(str(value)) for value, rows in key.counts.most_common(50) if rows > 1)
        evidence = f"It reads as the table's key, but {portion(differing, scan.rows)} reuse a value for other content"
        evidence += f": {repeated}." if repeated else "."
        wider = rule(table=table, key=[key.name, "YOUR_OTHER_COLUMN"])
        fix = f"Mend the source, or name the true key with a rule such as {wider}."
        yield key.observed("structural.relations", "duplicate_keys", error_score(differing / scan.rows), evidence, fix)


def _own_key(scan: Scan, is_snapshot: bool) -> ColumnScan | None:
    """The column that ought to be unique: declared so, named after the table, or first and nearly unique."""
    if declared := scan.source.primary_key:
        return next((column for column in scan.columns if declared == [column.name]), None)
    keys = [column for column in scan.used_as("key") if column.filled]
    is_pairing = len(keys) == len(scan.columns) == 2  # both halves repeat, whichever the table is named after
    if not is_snapshot and not is_pairing:
        for column in keys:
            if names_own_key(column.name, scan.source.table) and column.distinct >= 0.45 * column.filled:
                return column
    first = scan.columns[0]
    return first if first in keys and first.distinct >= 0.95 * scan.rows else None


def _repeated_values(scan: Scan, column: ColumnScan) -> int:
    """Rows beyond the first of each value."""
    if column.is_exact:
        return column.filled - len(column.counts)
    if (counted := scan.surplus_rows([column], with_empty=False)) is not None:
        return counted
    if _all_differ(scan, [column]):
        return 0
    return column.filled - int(scan.select(f"count(DISTINCT {column.sql})")[0][0])


def _copies(scan: Scan, columns: list[ColumnScan]) -> int:
    """Rows beyond the first of each record. Long text is compared only where the other columns leave a doubt."""
    narrow = sorted(columns, key=lambda column: (column.kind == "text", -column.distinct))
    if (counted := scan.surplus_rows(narrow[:NARROW_COLUMNS], with_empty=True)) is not None:
        is_settled = not counted or len(columns) <= NARROW_COLUMNS
        return counted if is_settled else scan.surplus_rows(columns, with_empty=True) or 0
    if _all_differ(scan, columns if scan.is_whole else narrow[:NARROW_COLUMNS]):
        return 0
    names, digest = _names(columns), f"hash({_names(narrow[:NARROW_COLUMNS])})"
    doubtful = f"WHERE {digest} IN (SELECT {digest} FROM {scan.relation} GROUP BY 1 HAVING count(*) > 1)"
    return int(scan.select(f"count(*) - count(DISTINCT row({names}))", doubtful)[0][0])


def _all_differ(scan: Scan, columns: list[ColumnScan]) -> bool:
    """A quick proof that no two rows agree in these columns. Sorting hashes costs a fraction of grouping them."""
    if len(set(zip(*(column.cells for column in columns), strict=True))) < scan.sample_size:
        return False
    if scan.is_whole or scan.rows > MOST_SORTED_ROWS:
        return scan.is_whole
    hashes = scan.connection.execute(f"SELECT hash({_names(columns)}) AS h FROM {scan.relation}").fetchnumpy()["h"]
    hashes.sort()
    return not bool((hashes[1:] == hashes[:-1]).any())


def _names(columns: list[ColumnScan]) -> str:
    return ", ".join(column.sql for column in columns)


def _repeats_by_chance(scan: Scan, columns: list[ColumnScan], copies: int) -> bool:
    """Whether a table without a key would have about this many equal rows anyway, as two equal sales can be real."""
    all_pairs = scan.sample_size * (scan.sample_size - 1) / 2
    collisions = [min(_pairs(column.cells) / all_pairs, 0.999) for column in columns]
    expected = scan.rows * (scan.rows - 1) / 2 * prod(collisions)
    # Columns depend on each other, as price does on product. Rows that differ in one column alone show by how much.
    if len(columns) <= MOST_COMPARED_COLUMNS:
        equal = _equal_rows(columns)
        for left_out, chance in zip(columns, collisions, strict=True):
            nearly_equal = _equal_rows([column for column in columns if column is not left_out]) - equal
            expected = max(expected, nearly_equal * chance / (1 - chance) * (scan.rows / scan.sample_size) ** 2)
    return copies <= 2 * expected + 3 * sqrt(expected)


def _equal_rows(columns: list[ColumnScan]) -> float:
    """How many pairs of the sample's rows agree in these columns."""
    return _pairs(zip(*(column.cells for column in columns), strict=True))


def _pairs(values: Iterable[object]) -> float:
    """How many pairs of the values are equal."""
    return sum(rows * (rows - 1) / 2 for rows in Counter(values).values())
