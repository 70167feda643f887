"""SQL that has DuckDB read one file, and guess nothing."""

from collections.abc import Sequence
from pathlib import Path

from addm_pipeline.common.sql import literal
from addm_pipeline.ingest.errors import MAX_ROW_CHARACTERS


def exact_path(path: Path) -> str:
    """The path as an SQL string that DuckDB will not take for a pattern."""
    return literal("".join(f"[{sign}]" if sign in "[*?" else sign for sign in path.as_posix()))


def read_parquet(path: Path) -> str:
    return f"read_parquet({exact_path(path)}, hive_partitioning = false)"


def read_csv(path: Path, columns: Sequence[str], **options: object) -> str:
    """SQL that reads text columns and guesses nothing."""
    given = {"auto_detect": False, "header": False, "hive_partitioning": False, "compression": "none", "delim": ","}
    given |= {"quote": '"', "escape": '"', "comment": "", "strict_mode": True, **options}
    types = ", ".join(f"{name}: 'VARCHAR'" for name in columns)
    settings = ", ".join(f"{name} = {literal(value)}" for name, value in given.items())
    return f"read_csv({exact_path(path)}, columns = {{{types}}}, {settings})"


def line_size(path: Path) -> dict[str, int]:
    """Options for a file that may have long lines. DuckDB's buffer is otherwise 16 times the longest."""
    size = min(path.stat().st_size + 1024, 4 * MAX_ROW_CHARACTERS)
    return {"max_line_size": size, "buffer_size": size + 1024}


def cell_names(width: int) -> list[str]:
    return [f"c{place}" for place in range(width)]


def read_set_aside(file: Path) -> str:
    columns = "{line: 'BIGINT', reason: 'VARCHAR', is_data: 'BOOLEAN', text: 'VARCHAR'}"
    return (
        f"read_json({exact_path(file)}, format = 'newline_delimited', columns = {columns}, hive_partitioning = false)"
    )
