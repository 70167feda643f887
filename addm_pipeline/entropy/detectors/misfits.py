"""Cells that do not fit their column's type, or the pattern that nearly all the others follow."""

import re
from collections import Counter
from collections.abc import Iterator

from addm_pipeline.common.text import percent
from addm_pipeline.entropy.facts import Facts
from addm_pipeline.entropy.names import KEY, MEASURED
from addm_pipeline.entropy.observations import UNDECLARED, Observation, ramp
from addm_pipeline.entropy.scan import ColumnScan, Scan
from addm_pipeline.entropy.wording import portion, quoted, some, tally

NUMBER = re.compile(r"\s*[-+(]?[$€£]?\d[\d,]*(\.\d+)?\)? ?%?\s*")
EMAIL = re.compile(r"\s*[^@\s]+@[^@\s]+\.[^@\s]+\s*")
MOSTLY = 0.9
LONGEST_CODE = 24


def observe_misfits(scan: Scan, facts: Facts) -> Iterator[Observation]:
    for column in scan.columns:
        source = column.source
        if source.unparsed:
            examples = some(map(quoted, source.unparsed_examples))
            evidence = f"{portion(source.unparsed, scan.rows)} could not be read as {source.type}: {examples}."
            fix = "Mend them in the source. meta.unparsed_cells lists each with its row."
            yield column.observed("structural.types", "unparsed", _score(source.unparsed / scan.rows), evidence, fix)
        if source.decimal_mark_assumed:
            evidence = f"Nothing tells 1,234 from 1.234 here. '{source.decimal_mark}' was taken as the decimal mark."
            fix = "Set decimal_mark for the source in addm.yaml."
            yield column.observed("structural.types", "decimal_mark", UNDECLARED, evidence, fix)
        if source.mixture:
            evidence = f"It was kept as text, so it sorts and compares as text. It holds {tally(source.mixture)}."
            fix = "If the other values are mistakes, mend them or set the column's type in addm.yaml."
            yield column.observed("structural.types", "mixture", UNDECLARED, evidence, fix)
        elif column.kind == "text" and not source.units:
            yield from _off_pattern(column)
    if rejected := scan.source.rejected_rows:
        evidence = f"{portion(rejected, scan.rows + rejected)} of the file did not fit the table and were left out."
        score = ramp(rejected / (scan.rows + rejected), (0, 0.3), (0.2, 0.59))
        fix = "Mend those lines in the source. meta.rejected_lines lists them."
        yield scan.columns[0].observed("structural.types", "rejected_rows", score, evidence, fix)


def _score(share: float) -> float:
    return ramp(share, (0, 0.3), (0.1, 0.6), (0.5, 0.79))


def _off_pattern(column: ColumnScan) -> Iterator[Observation]:
    counts = Counter({value: rows for value, rows in column.counts.items() if value not in column.null_tokens})
    if counts.total() < 10 or len(counts) < 5 or sum(map(len, counts)) > 2 * LONGEST_CODE * len(counts):
        return
    for description, odd, needed in _readings(column, counts):
        share = sum(counts[value] for value in odd) / counts.total()
        if share <= 1 - needed:
            if odd:
                evidence = f"Most values are {description}, but {percent(share)} are not: {some(map(quoted, odd))}."
                score = min(_score(share), 0.59)
                yield column.observed("structural.types", "pattern", score, evidence, "Mend them in the source.")
            return


def _readings(column: ColumnScan, counts: Counter[str]) -> Iterator[tuple[str, list[str], float]]:
    """Each thing that the column may be, the values that are not that, and the share that must fit."""
    # Postal codes and part numbers may mix digits and letters freely; amounts may not.
    is_amount = column.is_named(MEASURED - KEY) and column.purpose != "key"
    yield "numbers", [value for value in counts if not NUMBER.fullmatch(value)], 0.5 if is_amount else MOSTLY
    yield "e-mail addresses", [value for value in counts if not EMAIL.fullmatch(value)], 0.8
    shapes = {value: re.sub(r"[^\W\d]+", "A", re.sub(r"\d+", "9", value)) for value in counts}
    usual = Counter(shapes.values()).most_common(1)[0][0]
    if "9" in usual and usual.count(" ") <= 1 and not usual.startswith(("9 A", "A 9")):
        example = next(value for value in counts if shapes[value] == usual)
        yield f"shaped like {quoted(example)}", [value for value in counts if shapes[value] != usual], MOSTLY
