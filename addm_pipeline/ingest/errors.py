"""Why a source was not loaded, and the limits that it may pass."""

import csv
import errno
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from pathlib import Path
from zipfile import BadZipFile

import duckdb

from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.text import one_line

MEMORY_LIMIT = "1GB"  # of DuckDB, which spills to disk beyond it
MAX_COLUMNS = 4_000
MAX_CELL_CHARACTERS = 2_000_000
MAX_ROW_CHARACTERS = 16_000_000
MAX_JSON_BYTES = 128_000_000  # of one document; JSON Lines are streamed
MAX_SHEET_CELLS = 30_000_000
MAX_WORKBOOK_MEMORY = 1_500_000_000
MAX_EXPANSION = 200  # times the compressed size
FREE_EXPANSION_BYTES = 100_000_000  # anything may expand to this

LOCKED = "Is locked by another program. It is tried again at the next refresh."
DISK_FULL = re.compile(
    "No space left|quota exceeded|File too large|Could not write|Read-only file system", re.IGNORECASE
)
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


class SourceError(AddmError):
    """The source cannot be read as it is. The message gives the cause and the fix, and the caller adds the name."""

    code = "invalid_source"


class UnavailableError(SourceError):
    """The source may be readable later with no change to its content, so the failure is not remembered."""

    code = "source_unavailable"


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise SourceError(f"Has more than the limit of {MAX_COLUMNS:,} columns. Split it, or turn columns into rows.")


def check_expansion(expanded: int, compressed: int) -> None:
    if expanded > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * compressed):
        raise SourceError(f"Expands past the limit of {MAX_EXPANSION} times its size. Save it as plain CSV.")


@contextmanager
def explained(files: dict[str, Path], scratch: Path) -> Iterator[None]:
    """Turn what libraries raise about a source into SourceError. A fault of the warehouse's disk fails the run."""
    try:
        yield
    except (BadGzipFile, BadZipFile, EOFError, zlib.error):
        raise SourceError("Is a damaged or unfinished archive. Copy or export it again.") from None
    except OSError as error:
        if error.errno in DISK_ERRORS or str(error.filename).startswith(str(scratch.parent)):
            raise
        raise unreadable(error) from None
    except RecursionError:
        raise SourceError("Is nested too deeply. Flatten its records.") from None
    except (duckdb.OutOfMemoryException, MemoryError):
        raise UnavailableError(
            "There is not enough memory to read it. Split it, or exclude its largest columns."
        ) from None
    except (duckdb.Error, sqlite3.Error, csv.Error, ValueError, LookupError) as error:
        said = str(error).partition("\n")[0]  # later lines quote the data, which may be excluded
        for shown, file in files.items():
            said = said.replace(str(file), shown)
        said = one_line(re.sub(rf"{re.escape(str(scratch))}[\w/.]*", "it", said), 300)
        if isinstance(error, duckdb.IOException | duckdb.FatalException) and DISK_FULL.search(str(error)):
            raise OSError(errno.ENOSPC, f"Cannot write to the warehouse's disk. {said}") from None
        raise SourceError(f"Cannot be read ({said.rstrip('.')}). Export it again.") from None


def unreadable(error: OSError) -> UnavailableError:
    return UnavailableError(f"Cannot be opened: {error.strerror}.")
