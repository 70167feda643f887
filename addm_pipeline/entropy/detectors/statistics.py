"""A column's counts, range and commonest values."""

from itertools import islice

from addm_pipeline.entropy.facts import Statistics
from addm_pipeline.entropy.scan import ColumnScan
from addm_pipeline.entropy.wording import figure
from addm_pipeline.words.text_forms import form_of

MOST_LISTED_VALUES = 50
VALUES_FOR_FORM = 1_000


def statistics_of(column: ColumnScan) -> Statistics:
    counts = column.counts
    as_text = figure if column.kind == "number" else str
    minimum = maximum = None
    if counts and column.kind in ("number", "date"):
        minimum, maximum = as_text(min(counts)), as_text(max(counts))
    ranked = []
    if column.is_exact and len(counts) <= MOST_LISTED_VALUES and column.kind != "other":
        ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    text_form = None
    if column.kind == "text":
        text_form = form_of([value for value in islice(counts, VALUES_FOR_FORM) if value not in column.null_tokens])
    return Statistics(
        purpose=column.purpose,
        data_type=column.source.type,
        null_count=column.nulls,
        distinct_count=column.distinct,
        distinct_is_estimate=not column.is_exact,
        minimum=minimum,
        maximum=maximum,
        values={as_text(value): rows for value, rows in ranked},
        sentinels=dict(column.sentinels),
        null_tokens=dict(column.null_tokens),
        has_time_of_day=column.has_time_of_day,
        text_form=text_form,
    )
