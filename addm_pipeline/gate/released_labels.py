"""The first journals named an option by its label alone. These are the ids of those labels."""

import re

from addm_pipeline.gate.findings import ReadingId

IDS_OF_LABELS = {
    r"Counting each row of (.+) once": r"once_each:\1",
    r"Counting each record once": "without_copies",
    r"Counting only the last row of each (.+)": r"last_of:\1",
    r"Keeping the unmatched rows of .+": "keep_unmatched",
    r"For each .+ apart": "each_unit",
    r"For (.+) only": r"only:\1",
    r"In .+?, from (.+)": r"from:\1",
    r"Along (.+)": r"along:\1",
    r"At the right scale": "rescaled",
    r"Ignoring the NULL": "without_null",
    r"Without those rows": "without_rows",
    r"Without them": "without_rows",
    r"With the whole of that day": "whole_day",
    r"At the last date": "last_date",
    r"On average over the dates": "mean_of_dates",
    r"Their average": "mean",
    r"The overall rate": "weighted",
    r"As the ratio of the totals": "weighted",
    r"Keeping those rows": "keep_nulls",
    r"The median instead": "median",
    r"With the median in their place": "median",
}


def id_of_label(label: str) -> ReadingId:
    """A label that is not listed came with a rule, and the rule is what a choice of it applies."""
    for pattern, reading_id in IDS_OF_LABELS.items():
        if match := re.fullmatch(pattern, label):
            return ReadingId(match.expand(reading_id))
    return ReadingId(label)
