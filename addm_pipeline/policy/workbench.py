"""A project's policies as their files are now, for the commands that need no warehouse."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from os.path import normpath
from pathlib import Path, PurePosixPath

from addm_pipeline.common.errors import FileError, UnknownNameError
from addm_pipeline.policy.language.files import POLICIES, display_name
from addm_pipeline.policy.language.libraries import issues_in, load_libraries, wording_of
from addm_pipeline.policy.language.loader import load_policies
from addm_pipeline.policy.language.resolved import Issue, ResolvedPolicy, find_policy
from addm_pipeline.policy.lint.checks import lint
from addm_pipeline.policy.prompts.render import render_prompt
from addm_pipeline.policy.prompts.templating import Templates, template_files


class Workbench:
    """`names` are the policies that will be asked for. Any that is a file is loaded, wherever it is."""

    def __init__(self, root: Path, names: Sequence[str] = ()) -> None:
        self.root = root
        self.libraries = load_libraries(root)
        self.wording = wording_of(self.libraries.values())
        self.loaded = load_policies(root, self.libraries, filter(None, map(self._file, names)))

    @cached_property
    def templates(self) -> Templates:
        return Templates(template_files(self.root))

    def find(self, name: str) -> ResolvedPolicy:
        """By file, id or alias."""
        file = self._file(name)
        path = file and display_name(self.root, file)
        for failed_path, issue in self.loaded.failed.items():
            if path == failed_path or (name == issue.policy_id and name not in self.loaded.policies):
                raise self._error(issue)
        if by_path := [resolved for resolved in self.loaded.policies.values() if resolved.path == path]:
            return by_path[0]
        try:
            return find_policy(self.loaded.policies, name)
        except UnknownNameError as error:
            if failure := next(iter(self.loaded.failed.values()), None):
                error.args = (f"{error} It may be in a file that is invalid: {failure.message}",)
            raise

    def select(self, name: str) -> list[ResolvedPolicy]:
        """The policy of this name, or else those of the topic or folder."""
        try:
            return [self.find(name)]
        except UnknownNameError:
            with suppress(UnknownNameError):
                return self.variants(name)
            raise

    def variants(self, topic: str) -> list[ResolvedPolicy]:
        """By the topic's name, or by its folder."""
        topic = topic.strip("/").removeprefix(f"{POLICIES}/")
        for path, issue in self.loaded.failed.items():
            if topic in (_folder(path), PurePosixPath(path).parent.name):
                raise self._error(issue)
        policies = self.loaded.policies.values()
        if found := [resolved for resolved in policies if topic in (resolved.topic, _folder(resolved.path))]:
            return found
        raise UnknownNameError(
            "topic", topic, {name for resolved in policies for name in (resolved.topic, _folder(resolved.path))}
        )

    def prompt(self, resolved: ResolvedPolicy) -> str:
        for library in self.libraries.values():
            if library.kind == "operators" and library.issue:
                raise self._error(library.issue)
        return render_prompt(resolved, self.wording, self.templates)

    def issues(self) -> list[Issue]:
        issues = issues_in(self.libraries.values()) + lint(self.loaded)
        try:
            for resolved in self.loaded.policies.values():
                render_prompt(resolved, self.wording, self.templates)
        except FileError as error:
            issues.append(Issue.of(error))
        return issues

    def _file(self, name: str) -> Path | None:
        """A relative path is tried in the project first, and then from the working folder."""
        if not name.lower().endswith((".yaml", ".yml")):
            return None
        paths = [Path(name).absolute(), self.root / POLICIES / name]
        return Path(normpath(next((path for path in [self.root / name, *paths] if path.is_file()), paths[0])))

    def _error(self, issue: Issue) -> FileError:
        """The cause comes along, when it lies in a parent or a library."""
        others = [*self.loaded.failed.values(), *issues_in(self.libraries.values())]
        causes = [other.message for other in others if other.path != issue.path and other.path in issue.problem]
        return FileError(issue.path, "\n".join([issue.problem, *causes[:1]]), issue.line)


def _folder(path: str) -> str:
    return PurePosixPath(path).parent.as_posix().removeprefix(f"{POLICIES}/")
