"""Reading a project's policy files. One that is broken is reported, and does not stop the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from addm_pipeline.common.errors import FileError, unknown_name
from addm_pipeline.common.yamlfile import Document, Place, read_yaml
from addm_pipeline.policy.language.files import POLICIES, display_name, yaml_files
from addm_pipeline.policy.language.format import Policy
from addm_pipeline.policy.language.inheritance import Ancestry, ancestry_of, broken_ancestor
from addm_pipeline.policy.language.libraries import Library
from addm_pipeline.policy.language.resolved import Fault, Issue, ResolvedPolicy
from addm_pipeline.policy.language.soundness import errors_in, prompt_only_parts


@dataclass
class Loaded:
    policies: dict[str, ResolvedPolicy] = field(default_factory=dict)  # by id, in the order of their paths
    ancestries: dict[str, Ancestry] = field(default_factory=dict)
    issues: list[Issue] = field(default_factory=list)
    failed: dict[str, Issue] = field(default_factory=dict)  # by path
    _located: dict[tuple[str | None, Place, str], FileError] = field(default_factory=dict)  # by policy, place and code

    def locate(self, policy_id: str, fault: Fault) -> Issue:
        """A fault that the parent has too is where the parent's is, so parents must be located first."""
        ancestry, parent = self.ancestries[policy_id], self.policies[policy_id].policy.extends
        error = self._located.get((parent, fault.place, fault.code))
        if not (error and ancestry.inherits(fault.place) and error.problem.endswith(fault.problem)):
            error = ancestry.own_error(fault.place, fault.problem)
        self._located[policy_id, fault.place, fault.code] = error
        return Issue.of(error, policy_id, fault.code, fault.severity)

    def fail(self, path: str, error: FileError, policy_id: str | None = None) -> None:
        self.failed[path] = Issue.of(error, policy_id)
        self.issues.append(self.failed[path])


def load_policies(root: Path, libraries: Mapping[str, Library], drafts: Iterable[Path] = ()) -> Loaded:
    """`drafts` are files from elsewhere. Each takes the place, and the folder, of the policy of the same id."""
    loaded, files = Loaded(), yaml_files(root, POLICIES)
    outside = {name: path for path in drafts if (name := display_name(root, path)) not in files}
    originals = _read(files, loaded)
    documents = originals | _read(outside, loaded)
    by_name, unreadable = _names_of(documents, loaded), list(loaded.failed)
    ancestries = {}
    for policy_id, document in documents.items():
        try:
            ancestries[policy_id] = ancestry_of(document, by_name, unreadable)
        except FileError as error:
            loaded.fail(document.name, error, policy_id)
    for policy_id, ancestry in sorted(ancestries.items(), key=lambda entry: len(entry[1].documents)):
        try:
            folder = PurePosixPath(originals.get(policy_id, ancestry.documents[0]).name).parent.name
            _add(ancestry, folder, libraries, loaded)
        except FileError as error:
            loaded.fail(ancestry.documents[0].name, error, policy_id)
    loaded.policies = dict(sorted(loaded.policies.items(), key=lambda entry: entry[1].path))
    return loaded


def _read(files: Mapping[str, Path], loaded: Loaded) -> dict[str, Document]:
    """Documents by id. Of two with one id, the shorter name is kept, as the other is most often a copy."""
    documents: dict[str, Document] = {}
    for name in sorted(files, key=len):
        try:
            document = read_yaml(files[name], name)
            if (first := documents.setdefault(_id_of(document), document)) is not document:
                raise document.error(["policy_id"], f"{first.name} has the same policy_id. Change one.")
        except FileError as error:
            loaded.fail(name, error)
    return documents


def _id_of(document: Document) -> str:
    policy_id = document.data.get("policy_id") if isinstance(document.data, dict) else None
    return policy_id.strip() if isinstance(policy_id, str) else document.parse(Policy).policy_id  # which says why not


def _names_of(documents: dict[str, Document], loaded: Loaded) -> dict[str, Document]:
    by_name = dict(documents)
    for policy_id, document in documents.items():
        aliases = document.data.get("aliases")
        for alias in aliases if isinstance(aliases, list) else [aliases]:
            if isinstance(alias, str) and (owner := by_name.setdefault(alias.strip(), document)) is not document:
                error = document.error(["aliases"], f"'{alias}' already names {owner.name}. Change or remove it.")
                loaded.issues.append(Issue.of(error, policy_id, "duplicate_alias"))
    return by_name


def _add(ancestry: Ancestry, folder: str, libraries: Mapping[str, Library], loaded: Loaded) -> None:
    own, *ancestors = ancestry.documents
    if broken := [ancestor for ancestor in ancestors if ancestor.name in loaded.failed]:
        raise broken_ancestor(own, broken[-1])
    resolved = _resolve(ancestry, folder, libraries)
    loaded.policies[resolved.id], loaded.ancestries[resolved.id] = resolved, ancestry
    errors = [loaded.locate(resolved.id, fault) for fault in errors_in(resolved)]
    reasons = errors or [loaded.locate(resolved.id, fault) for fault in prompt_only_parts(resolved)]
    resolved.why_not_executable = reasons[0].message if reasons else None
    loaded.issues += errors


def _resolve(ancestry: Ancestry, folder: str, libraries: Mapping[str, Library]) -> ResolvedPolicy:
    policy, path = ancestry.parse(), ancestry.documents[0].name
    if policy.extends:  # it may have been named by an alias
        policy = policy.model_copy(update={"extends": _id_of(ancestry.documents[1])})
    superseded = ancestry.rules_predate_thresholds
    resolved = ResolvedPolicy(
        path=path, topic=policy.topic or folder, policy=policy, terms={}, references=[], rules_superseded=superseded
    )
    homes = {f"{library.name}:{name}": (library, name) for library in libraries.values() for name in library.terms}
    for index, reference in enumerate(policy.normative.terms):
        place = ("normative", "terms", index, "ref")
        if reference.ref not in homes:
            raise ancestry.error(place, _unknown_term(reference.ref, homes, libraries.values()))
        library, name = homes[reference.ref]
        if name.lower() in resolved.terms:
            raise ancestry.error(place, f"The policy already has a term called {name}. Remove one.")
        resolved.terms[name.lower()] = library.terms[name]
        resolved.references.append(reference.ref)
        resolved.stale |= library.issue is not None
    return resolved


def _unknown_term(reference: str, known: Iterable[str], libraries: Iterable[Library]) -> str:
    for library in libraries:
        if library.issue and reference.startswith(f"{library.name}:"):
            return f"The term '{reference}' needs {library.path}, which is invalid. Mend that file first."
    return unknown_name("term", reference, known)
