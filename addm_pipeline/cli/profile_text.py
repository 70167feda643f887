"""Profiles as a person reads them in the terminal."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence

from addm_pipeline.cli.common import LEVEL_STYLES, console, print_table, say
from addm_pipeline.common.entropy import MEDIUM, level_of
from addm_pipeline.common.text import counted, listed, one_line, percent
from addm_pipeline.entropy.records import ColumnReport, RisenScore, ScoreReport, TableReport
from addm_pipeline.entropy.wording import some

MOST_COLUMNS = 30
MOST_ALIKE = 3  # findings told in full per dimension


def show_overview(tables: Sequence[TableReport]) -> None:
    if not tables:
        say("The warehouse has no tables. Put files in data/ and run `addm refresh`.")
        return
    rows = []
    for table in sorted(tables, key=lambda table: -(1 if table.score is None else table.score)):
        concerns = [f"{_short(dimension)} in {_few(list(found))}" for dimension, found in _concerns(table).items()]
        notes = "; ".join([*table.notes, *concerns[:MOST_ALIKE], *(["…"] if concerns[MOST_ALIKE:] else [])])
        rows.append((table.table_name, f"{table.row_count:,}", len(table.columns), *_graded(table.score), notes))
    print_table(("table", "rows", "columns", "score", "level", "look at"), rows)
    say("\n`addm profile TABLE` gives the evidence and the fixes.", style="dim")


def show_table(table: TableReport) -> None:
    _heading(table, f"{table.table_name}: {counted(table.row_count, 'row')}, {counted(len(table.columns), 'column')}")
    if not table.columns:
        return
    shown = table.columns
    if len(shown) > MOST_COLUMNS:  # the first few say what a row is, and the rest are the worst
        worst = sorted(shown[5:], key=lambda column: -column.composite_score)[:10]
        shown = [column for place, column in enumerate(shown) if place < 5 or column in worst]
    print_table(
        ("column", "type", "role", "empty", "distinct", "score", "level", "look at"),
        (_column_row(column, table.row_count) for column in shown),
    )
    if hidden := len(table.columns) - len(shown):
        say(f"And {counted(hidden, 'more column')}, none scoring higher. --json lists them all.", style="dim")
    concerns = _concerns(table)
    for dimension, found in concerns.items():
        _show_dimension(dimension, found)
    _show_risks(table)
    if not concerns:
        say("\nNothing scores 0.3 or more.", style="green")


def show_column(table: TableReport) -> None:
    [column] = table.columns
    unit = f" in {column.unit}" if column.unit else ""
    _heading(table, f"{table.table_name}.{column.column_name}: {column.data_type}, {column.role}{unit}")
    span = f", from {column.minimum} to {column.maximum}" if column.minimum else ""
    distinct = "distinct value" if column.distinct_count == 1 else "distinct values"
    counts = f"{column.null_count:,} empty, {_distinct(column)} {distinct}"
    say(one_line(f"{counted(table.row_count, 'row')}, {counts}{span}"))
    for score in column.scores:
        say(f"\n{score.dimension}: {' '.join(_graded(score.score))}", style=LEVEL_STYLES[level_of(score.score)])
        _show_evidence(score, 2)
    _show_risks(table)
    if not column.scores:
        say("\nEvery dimension scores 0.", style="green")


def show_risen(risen: Sequence[RisenScore]) -> None:
    if not risen:
        say("No score rose at its table's last change.", style="green")
        return
    print_table(
        ("column", "dimension", "was", "is", "since", "evidence"),
        (
            (
                f"{rise.table_name}.{rise.column_name}",
                rise.dimension,
                f"{rise.previous_score:.2f}",
                f"{rise.score:.2f}",
                f"{rise.recorded_at:%Y-%m-%d %H:%M} UTC",
                rise.evidence,
            )
            for rise in risen
        ),
    )


def _heading(table: TableReport, text: str) -> None:
    say(one_line(text), style="bold")
    for note in table.notes:
        say(one_line(note), style="red")


def _distinct(column: ColumnReport) -> str:
    count = column.distinct_count
    return f"about {round(count, 2 - len(str(count))):,}" if column.distinct_is_estimate else f"{count:,}"


def _column_row(column: ColumnReport, rows: int) -> tuple[object, ...]:
    role = f"{column.role} ({column.unit})" if column.unit else column.role
    empty = percent(column.null_count / rows) if column.null_count else ""
    raised = ", ".join(_short(score.dimension) for score in column.scores if score.score >= MEDIUM)
    return (
        column.column_name,
        column.data_type,
        role,
        empty,
        _distinct(column),
        *_graded(column.composite_score),
        raised,
    )


def _concerns(table: TableReport) -> dict[str, dict[str, ScoreReport]]:
    """The scores of medium level and above by dimension and column, the worst first."""
    scores = [(column.column_name, score) for column in table.columns for score in column.scores]
    found: dict[str, dict[str, ScoreReport]] = defaultdict(dict)
    for name, score in sorted(scores, key=lambda item: -item[1].score):
        if score.score >= MEDIUM:
            found[score.dimension][name] = score
    return found


def _show_dimension(dimension: str, found: dict[str, ScoreReport]) -> None:
    say(f"\n{dimension}", style="bold")
    alike: dict[str, list[str]] = defaultdict(list)
    for name, score in found.items():
        alike[score.evidence].append(name)
    groups = list(alike.values())
    told = groups if len(groups) <= MOST_ALIKE + 1 else groups[:MOST_ALIKE]
    for names in told:
        score = found[names[0]]
        say(one_line(f"  {some(names)}: {' '.join(_graded(score.score))}"), style=LEVEL_STYLES[level_of(score.score)])
        _show_evidence(score, 4)
    if rest := [name for names in groups[len(told) :] for name in names]:
        openings = {tuple(found[name].evidence.split()[:4]) for name in (told[-1][0], *rest)}
        lead = "The same goes for" if len(openings) == 1 else "Also"
        _paragraph(f"{lead} {some(rest)}. `addm profile TABLE.COLUMN` gives the evidence for each.", 2, "dim")


def _show_evidence(score: ScoreReport, indent: int) -> None:
    _paragraph(score.evidence, indent)
    if score.fix:
        say(" " * indent + one_line(f"Fix: {score.fix}"), style="dim")  # unbroken, so that a rule can be copied


def _show_risks(table: TableReport) -> None:
    names = defaultdict(list)
    for risk in sorted(table.compound_risks, key=lambda risk: -risk.score):
        names[risk.risk_level, listed(map(_short, risk.dimensions)), risk.impact].append(risk.column_name)
    if names:
        say("\ncompound risks", style="bold")
    for (level, dimensions, impact), columns in names.items():
        say(one_line(f"  {some(columns)}: {level}, {dimensions}"), style=LEVEL_STYLES[level])
        _paragraph(impact, 4)


def _paragraph(text: str, indent: int, style: str = "") -> None:
    margin = " " * indent
    say(textwrap.fill(one_line(text), console().width, initial_indent=margin, subsequent_indent=margin), style)


def _graded(score: float | None) -> tuple[str, str]:
    return ("", "") if score is None else (f"{score:.2f}", level_of(score))


def _short(dimension: str) -> str:
    return dimension.partition(".")[2]


def _few(names: list[str]) -> str:
    return listed(names) if len(names) <= 2 else counted(len(names), "column")
