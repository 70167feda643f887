"""What passes between the gate and a worker."""

from dataclasses import dataclass

from addm_pipeline.common.errors import LimitError

ColumnName = tuple[str, str, str]  # as in `engines.protocol`, which the worker starts faster without


@dataclass(frozen=True)
class Setup:
    """The first message: all that a worker may read."""

    catalog: str
    files: list[str]
    tables: dict[tuple[str, str], list[tuple[str, str]]]  # column names and types, by schema and table
    withheld: list[str]  # tables of the warehouse that this catalog leaves out
    memory_mb: int
    spill_folder: str


@dataclass(frozen=True)
class Request:
    sql: str
    seconds: float
    max_rows: int | None  # None asks which columns the query reads, and does not run it


def out_of_memory(memory_mb: int) -> LimitError:
    advice = "Narrow it, or raise limits.memory_mb in addm.yaml."
    return LimitError(f"The query was stopped at the memory limit of {memory_mb:,} MB. {advice}")
