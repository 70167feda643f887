"""How the gate does on wrong queries and on right ones."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from addm_pipeline import Answer, Project
from benchmarks.planted.generator import Case

NO_FAULT = {"unit_unknown", "not_analysed"}


@contextmanager
def exported(script: str, root: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Runs a script, and writes its tables to the project's data folder, with no keys declared."""
    (root / "data").mkdir(exist_ok=True)
    with duckdb.connect() as connection:
        connection.execute(script)
        for (table,) in connection.execute("SHOW TABLES").fetchall():
            connection.table(table).write_parquet(str(root / "data" / f"{table}.parquet"))
        yield connection


def outcomes(project: Project, plain: duckdb.DuckDBPyConnection, case: Case) -> dict[str, bool]:
    """A mistake is caught if it gets a kind of finding that the right query does not."""
    right = project.query(case.right, question=case.question)
    found = {"right stopped": _stops(right), "right doubted": bool(_doubts(right))}
    if case.wrong:
        wrong = project.query(case.wrong, question=case.question)
        fixed = project.query(case.wrong, question=case.question, proceed=True, fix=True)
        found["wrong caught"] = bool(_doubts(wrong) - _doubts(right))
        found["wrong stopped"] = _stops(wrong)
        found["wrong fixed"] = _bag(fixed.rows or []) == _bag(plain.execute(case.right).fetchall())
    return found


def _stops(answer: Answer) -> bool:
    return answer.action in ("clarify", "refuse") or answer.requires_confirmation


def _doubts(answer: Answer) -> set[str]:
    return {finding.kind for finding in answer.findings} - NO_FAULT


def _bag(rows: Iterable[Iterable[object]]) -> Counter[tuple[str, ...]]:
    return Counter(tuple(map(_cell, row)) for row in rows)


def _cell(value: object) -> str:
    try:
        return f"{float(str(value)):.6g}"
    except ValueError:
        return str(value).removesuffix(" 00:00:00")
