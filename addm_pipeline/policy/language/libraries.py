"""Reading term libraries and operator wording."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import BaseModel

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import read_yaml
from addm_pipeline.policy.language.files import OPERATORS, SHARED_TERMS, TERMS, built_in, yaml_files
from addm_pipeline.policy.language.operators import Operator, built_in_operators, read_operators
from addm_pipeline.policy.language.resolved import Issue
from addm_pipeline.policy.language.terms import Term, TermFile

Wording = dict[str, dict[str, str]]  # by operator, then by form


class Library(BaseModel):
    """One file: the entries of `term_libraries`, by path."""

    path: str
    kind: Literal["terms", "operators"]
    terms: dict[str, Term] = {}
    operators: dict[str, Operator] = {}
    issue: Issue | None = None  # the file is broken; what is here is its last good version, if it had one

    @cached_property
    def name(self) -> str:
        return library_name(self.path)


def library_name(path: str) -> str:
    return PurePosixPath(path).stem.lstrip("_")


def library_files(root: Path) -> dict[str, Path]:
    """The built-in shared terms stand in for a project that has none of its own."""
    terms = yaml_files(root, TERMS)
    if TERMS not in terms and library_name(SHARED_TERMS) not in map(library_name, terms):
        terms.update([built_in(SHARED_TERMS)])
    return terms | yaml_files(root, OPERATORS)


def load_libraries(root: Path) -> dict[str, Library]:
    libraries: dict[str, Library] = {}
    for name, path in library_files(root).items():
        library = Library(path=name, kind="operators" if name.startswith(OPERATORS) else "terms")
        try:
            if library.kind == "operators":
                library.operators = read_operators(read_yaml(path, name))
            else:
                _refuse_namesake(library, libraries.values())
                library.terms = read_yaml(path, name).parse(TermFile).root
        except FileError as error:
            library.issue = Issue.of(error)
        libraries[name] = library
    return libraries


def issues_in(libraries: Iterable[Library]) -> list[Issue]:
    """Each once: the libraries of a folder that cannot be read share its issue."""
    return list({library.issue.path: library.issue for library in libraries if library.issue}.values())


def _refuse_namesake(library: Library, others: Iterable[Library]) -> None:
    for other in others:
        if (other.kind, other.name) == (library.kind, library.name):
            raise FileError(library.path, f"{other.path} is also the library '{library.name}'. Rename one.")


def wording_of(libraries: Iterable[Library]) -> Wording:
    """The built-in phrases, with the project's own laid over them."""
    wording = {name: dict(operator.wording) for name, operator in built_in_operators().items()}
    for library in libraries:
        for name, operator in library.operators.items():
            wording[name] |= operator.wording
    return wording
