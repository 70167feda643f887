"""Errors that are the user's to mend: each says what is wrong, where, and what to do."""

import difflib
from collections.abc import Iterable

MOST_NAMES_LISTED = 12


class AddmError(Exception):
    """An expected failure. The command prints its message without a traceback; `code` is stable for scripts."""

    code = "error"


class FileError(AddmError):
    """A fault at a place in a file that a user wrote."""

    code = "invalid_file"

    def __init__(self, path: str, problem: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {problem}" if line else f"{path}: {problem}")
        self.path, self.problem, self.line = path, problem, line


class UnknownNameError(AddmError):
    code = "unknown_name"

    def __init__(self, what: str, name: str, valid: Iterable[str] = ()) -> None:
        self.name, self.valid = name, list(valid)
        super().__init__(unknown_name(what, name, self.valid))


class LimitError(AddmError):
    """An input or a query passed a stated limit."""

    code = "limit_exceeded"


class StoreError(AddmError):
    """The warehouse folder cannot be read or written."""

    code = "store_error"


def unknown_name(what: str, name: str, valid: Iterable[str]) -> str:
    """A sentence that rejects a name and offers the nearest valid one, or lists the valid ones."""
    by_folded = {other.casefold(): other for other in valid}
    sentence = f"Unknown {what} '{name}'."
    if nearest := difflib.get_close_matches(name.casefold(), by_folded, n=1):
        return f"{sentence} Did you mean '{by_folded[nearest[0]]}'?"
    if not by_folded:
        return sentence
    names = sorted(by_folded.values())
    rest = f" and {len(names) - MOST_NAMES_LISTED} more" if len(names) > MOST_NAMES_LISTED else ""
    return f"{sentence} Choose from: {', '.join(names[:MOST_NAMES_LISTED])}{rest}."
