"""Missing values: NULLs, and text such as N/A."""

from collections.abc import Iterator

from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.observations import NORMAL, UNDECLARED, Observation, convention_score, ramp
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, quoted, rule, tally
from addm_pipeline.words.vocabulary import vocabulary

MATERIAL = 0.05


def find_null_tokens(scan: Scan, column: ColumnScan) -> dict[str, int]:
    """Rows by each text that stands for a missing value."""
    if column.kind != "text":
        return {}
    tokens = vocabulary("categories.missing")
    is_category = column.purpose == "category"
    if not is_category and max(map(len, column.counts), default=0) > 3:
        tokens |= vocabulary("categories.missing_or_category")
    found = sorted(value for value in column.counts if value.strip().lower() in tokens)
    # One song called "?" or "Empty" among thousands of titles is a title.
    if not is_category and column.share_of(found) < 0.005:
        return {}
    return dict(zip(found, scan.rows_of(column, found), strict=True))


def observe_nulls(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.columns:
        if tokens := column.null_tokens:
            rows = sum(tokens.values())
            spelled = tally({quoted(token): count for token, count in tokens.items()})
            evidence = f"Text stands for missing on {portion(rows, scan.rows)}: {spelled}."
            fix = f"Add the rule {rule(column=scan.target(column), missing=list(tokens))}."
            yield column.observed("value.nulls", "null_tokens", convention_score(rows / scan.rows), evidence, fix)
        if (missing := column.nulls - column.source.unparsed) > 0:
            yield _empty_cells(scan, column, missing)


def _empty_cells(scan: Scan, column: ColumnScan, missing: int) -> Observation:
    share, tokens = missing / scan.rows, column.source.null_tokens
    written = f", written as {tally({quoted(token): rows for token, rows in tokens.items()})}" if tokens else ""
    evidence = f"It is empty on {portion(missing, scan.rows)}{written}."
    fix = f"If that is as it should be, add the rule {rule(column=scan.target(column), nulls='skip')}."
    is_required_date = column.purpose == "time" and not column.is_named(vocabulary("time.not_yet"))
    if not column.filled:
        score, fix = UNDECLARED, "Fill it in the source, or exclude it in addm.yaml."
    elif column.purpose == "measure":
        score = convention_score(share) if share >= MATERIAL else ramp(share, (0, 0.01), (MATERIAL, 0.29))
        fix = f"Say what an empty cell means: {rule(column=scan.target(column), nulls='skip')}, or nulls: zero."
    elif tokens or column.purpose == "category" or is_required_date:
        score = ramp(share, (0, 0.01), (MATERIAL, 0.3), (0.5, 0.39))
    else:
        score = ramp(share, (0, 0.01), (MATERIAL, NORMAL))
    return column.observed("value.nulls", "nulls", score, evidence, fix)
