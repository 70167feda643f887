"""Missing values: NULLs, and text such as N/A."""

from collections.abc import Iterator

from addm_pipeline.entropy.observations import NORMAL, UNDECLARED, Observation, convention_score, ramp
from addm_pipeline.entropy.scan import NUMERIC_ROLES, Column, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule, tally
from addm_pipeline.words.vocabulary import word_set

MATERIAL = 0.05
TOKENS = word_set(r"n/a n.a. #n/a <na> (null) <null> null nil nan nat \n empty (blank) undefined - -- --- ? ?? . ..")
TOKENS |= {"", "not available", "no data"}
# Among a few categories, these are often one of them: no allergy, North America, an empty container.
TOKENS_OR_CATEGORIES = word_set("none na unknown missing blank tbd")
NOT_YET = word_set(
    """end ended to until closed close deleted cancelled canceled terminated termination resolved shipped completed
    finished returned expiry expires expired left exit churned churn death archived voided updated modified paid"""
)


def nulls(scan: Scan) -> Iterator[Observation]:
    for column in scan.columns:
        if column.kind == "text" and (tokens := _tokens(scan, column)):
            column.profile.null_tokens = tokens
            rows = sum(tokens.values())
            spelled = tally({quoted(token): count for token, count in tokens.items()})
            evidence = f"Text stands for missing on {portion(rows, scan.rows)}: {spelled}."
            fix = f"Add the rule {rule(column=scan.target(column), missing=list(tokens))}."
            yield column.observed("value.nulls", "null_tokens", convention_score(rows / scan.rows), evidence, fix)
        if (missing := column.profile.null_count - column.source.unparsed) > 0:
            yield _observe(scan, column, missing)


def _tokens(scan: Scan, column: Column) -> dict[str, int]:
    is_open = column.role != "category" and max(map(len, column.counts), default=0) > 3
    tokens = TOKENS | TOKENS_OR_CATEGORIES if is_open else TOKENS
    found = sorted(value for value in column.counts if value.strip().lower() in tokens)
    # One song called "?" or "Empty" among thousands of titles is a title.
    is_heap = column.role == "category" or column.share_of(found) >= 0.005
    return dict(zip(found, scan.rows_of(column, found), strict=True)) if is_heap else {}


def _observe(scan: Scan, column: Column, missing: int) -> Observation:
    share, tokens = missing / scan.rows, column.source.null_tokens
    written = f", written as {tally({quoted(token): rows for token, rows in tokens.items()})}" if tokens else ""
    evidence = f"It is empty on {portion(missing, scan.rows)}{written}."
    fix = f"If that is as it should be, add the rule {rule(column=scan.target(column), nulls='skip')}."
    if not column.filled:
        score, fix = UNDECLARED, "Fill it in the source, or exclude it in addm.yaml."
    elif column.role in NUMERIC_ROLES:
        score = convention_score(share) if share >= MATERIAL else ramp(share, (0, 0.01), (MATERIAL, 0.29))
        fix = f"Say what an empty cell means: {rule(column=scan.target(column), nulls='skip')}, or nulls: zero."
    elif tokens or column.role == "category" or (column.role == "time" and not column.is_named(NOT_YET)):
        score = ramp(share, (0, 0.01), (MATERIAL, 0.3), (0.5, 0.39))
    else:
        score = ramp(share, (0, 0.01), (MATERIAL, NORMAL))
    return column.observed("value.nulls", "nulls", score, evidence, fix)
