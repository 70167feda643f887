"""Rows that are cancelled, void or deleted, which most figures ought to leave out."""

from collections.abc import Iterator, Sequence

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.common.text import listed
from addm_pipeline.entropy.conditions import is_unset, other_than
from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.names import MONEY, QUANTITY
from addm_pipeline.entropy.observations import Observation, convention_score
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule
from addm_pipeline.words.names import terms
from addm_pipeline.words.vocabulary import vocabulary

UNDONE = vocabulary("status.undone")
FLAGGED = UNDONE | vocabulary("status.flags")
TRUE, FALSE = vocabulary("status.true"), vocabulary("status.false")
LONGEST_STATUS = 4  # words
MOST_STATUSES = 30


def find_inactive_rows(scan: Scan) -> dict[str, RowSet]:
    """By the column that marks them."""
    found = {}
    for column in scan.of_kind("text", "flag", "number", "date"):
        rows = _by_flag(scan, column) or _by_status(scan, column) or _by_date(scan, column)
        if rows and 0 < rows.count < scan.rows:
            found[column.name] = rows
    return found


def observe_inactive_rows(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column, rows in scan.having(facts.inactive_rows):
        evidence = f"{portion(rows.count, scan.rows)} may not be meant to count: {rows.description}."
        fix = f"Add the rule {rule(table=scan.source.name, default_filter=rows.others)}."
        score = convention_score(rows.count / scan.rows)
        yield column.observed("computational.filters", "excluded_status", score, evidence, fix)


def _by_flag(scan: Scan, column: ColumnScan) -> RowSet | None:
    """`is_deleted` where it is true, or `is_active` where it is false."""
    if not column.is_named(FLAGGED | vocabulary("status.live")) or not column.spread.is_whole:
        return None
    if column.is_named(QUANTITY | MONEY | vocabulary("status.not_flags")):
        return None
    spelled = {value: str(int(value) if column.kind == "number" else value).strip().lower() for value in column.counts}
    if not set(spelled.values()) <= TRUE | FALSE:
        return None
    wanted = TRUE if column.is_named(FLAGGED) != column.is_named(vocabulary("status.negations")) else FALSE
    return _holding(scan, column, sorted(value for value, text in spelled.items() if text in wanted))


def _by_status(scan: Scan, column: ColumnScan) -> RowSet | None:
    if column.kind != "text" or len(column.counts) > MOST_STATUSES:
        return None
    if column.is_named(vocabulary("status.columns")):
        telling = UNDONE | vocabulary("status.not_counted")
    elif column.purpose == "category" and not column.is_named(vocabulary("status.not_statuses")):
        telling = UNDONE
    else:
        return None

    def is_inactive(value: str) -> bool:
        said = terms(value) | {"".join(filter(str.isalpha, value.lower()))}  # no-show is noshow
        is_partial = not said.isdisjoint(vocabulary("status.partly"))
        return not said.isdisjoint(telling) and not is_partial and len(value.split()) <= LONGEST_STATUS

    return _holding(scan, column, sorted(filter(is_inactive, column.counts)))


def _by_date(scan: Scan, column: ColumnScan) -> RowSet | None:
    if column.kind != "date" or not column.is_named(UNDONE | vocabulary("status.dates")):
        return None
    return _rows(scan, column, f"({column.sql} IS NOT NULL AND {column.is_real})", is_unset(column), "set")


def _holding(scan: Scan, column: ColumnScan, values: Sequence[object]) -> RowSet | None:
    shown = listed((quoted(str(value)) if column.kind == "text" else str(value) for value in values), "or")
    if column.kind == "flag":
        values = [value == "true" for value in values]
    return _rows(scan, column, column.holds(values), other_than(column, values), shown) if values else None


def _rows(scan: Scan, column: ColumnScan, condition: str, others: str, shown: str) -> RowSet:
    return RowSet(
        condition=condition,
        others=others,
        columns=[column.name],
        count=scan.count(condition),
        description=f"rows whose {column.name} is {shown}",
    )
