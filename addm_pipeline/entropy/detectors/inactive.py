"""Rows that are cancelled, void or deleted, which most figures ought to leave out."""

from collections.abc import Iterator, Sequence

from addm_pipeline.catalog.profiles import RowSet
from addm_pipeline.common.text import listed
from addm_pipeline.entropy.conditions import is_unset, other_than
from addm_pipeline.entropy.names import MONEY, QUANTITY, terms
from addm_pipeline.entropy.observations import Observation, convention_score
from addm_pipeline.entropy.scan import Column, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule
from addm_pipeline.words.vocabulary import word_set

UNDONE = word_set(
    """cancelled canceled cancel canc cncl cncld cxl cxld void voided deleted del removed reversed annulled revoked
    rescinded withdrawn storniert storno geloscht annule annulee supprime cancelado cancelada anulado anulada eliminado
    annullato annullata geannuleerd"""
)
# These mean that a row does not count only when the column is a status.
NOT_COUNTED = word_set(
    """rejected declined denied failed refunded returned chargeback draft test duplicate dup spam fraud fraudulent
    invalid aborted abandoned archived inactive superseded obsolete scrapped expired noshow writtenoff reversal"""
)
STATUS = word_set("status stat sts st state stage outcome disposition result lifecycle phase estado statut etat stato")
FLAGGED = UNDONE | word_set("delete deletion cancellation test archived inactive duplicate dup spam refunded loevm")
LIVE = word_set("active valid enabled live")
NEGATIONS = word_set("not non no un never")
TRUE, FALSE = word_set("true t yes y 1 x"), word_set("false f no n 0") | {""}
MOST_STATUSES = 30


def inactive_rows(scan: Scan) -> Iterator[Observation]:
    for column in scan.of_kind("text", "flag", "number", "date"):
        rows = _by_flag(scan, column) or _by_status(scan, column) or _by_date(scan, column)
        if rows and 0 < rows.count < scan.rows:
            scan.profile.inactive_rows.append(rows)
            evidence = f"{portion(rows.count, scan.rows)} may not be meant to count: {rows.description}."
            fix = f"Add the rule {rule(table=scan.source.name, default_filter=rows.others)}."
            score = convention_score(rows.count / scan.rows)
            yield column.observed("computational.filters", "excluded_status", score, evidence, fix)


def _by_flag(scan: Scan, column: Column) -> RowSet | None:
    if not column.is_named(FLAGGED | LIVE) or column.is_named(QUANTITY | MONEY | {"result", "can", "allow", "free"}):
        return None
    spelled = {value: str(int(value) if column.kind == "number" else value).strip().lower() for value in column.counts}
    if not set(spelled.values()) <= TRUE | FALSE or not column.spread.is_whole:
        return None
    wanted = TRUE if column.is_named(FLAGGED) != column.is_named(NEGATIONS) else FALSE
    values = sorted(value for value, text in spelled.items() if text in wanted)
    return _holding(scan, column, values)


def _by_status(scan: Scan, column: Column) -> RowSet | None:
    is_status = column.is_named(STATUS)
    if column.kind != "text" or len(column.counts) > MOST_STATUSES or not (is_status or column.role == "category"):
        return None
    if column.is_named(word_set("reason action event operation op policy comment note")) and not is_status:
        return None
    telling = UNDONE - {"del"} | NOT_COUNTED if is_status else UNDONE - {"del", "cancel"}

    def is_inactive(value: str) -> bool:
        said = terms(value) | {"".join(filter(str.isalpha, value.lower()))}
        is_partial = not said.isdisjoint({"not", "non", "partially", "partial", "partly", "pending", "requested"})
        return not telling.isdisjoint(said) and not is_partial and len(value.split()) <= 4

    return _holding(scan, column, sorted(filter(is_inactive, column.counts)))


def _by_date(scan: Scan, column: Column) -> RowSet | None:
    if column.kind != "date" or not column.is_named(UNDONE - {"del"} | {"deletion", "cancellation", "archived"}):
        return None
    return _rows(scan, column, f"({column.sql} IS NOT NULL AND {column.is_real})", is_unset(column), "set")


def _holding(scan: Scan, column: Column, values: Sequence[object]) -> RowSet | None:
    shown = listed((quoted(str(value)) if column.kind == "text" else str(value) for value in values), "or")
    if column.kind == "flag":
        values = [value == "true" for value in values]
    return _rows(scan, column, column.holds(values), other_than(column, values), shown) if values else None


def _rows(scan: Scan, column: Column, condition: str, others: str, shown: str) -> RowSet:
    return RowSet(
        condition=condition,
        others=others,
        columns=[column.name],
        count=scan.count(condition),
        description=f"rows whose {column.name} is {shown}",
    )
