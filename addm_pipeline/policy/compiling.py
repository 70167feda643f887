"""Building the assets that come from files alone: libraries, policies and prompts."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pydantic import BaseModel

from addm_pipeline.catalog.nodes import file_node, operator_node, policy_node, prompt_node, term_node
from addm_pipeline.common.errors import FileError
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.text import counted
from addm_pipeline.policy import tables
from addm_pipeline.policy.language.files import OPERATOR_WORDING, POLICIES, built_in, is_within, yaml_files
from addm_pipeline.policy.language.libraries import Library, issues_in, library_files, load_libraries, wording_of
from addm_pipeline.policy.language.loader import load_policies
from addm_pipeline.policy.language.resolved import Issue, ResolvedPolicy
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.policy.lint.checks import lint
from addm_pipeline.policy.prompts.render import render_prompt
from addm_pipeline.policy.prompts.templating import Templates, template_files
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.manifest import Output, Problem
from addm_pipeline.store.objects import hash_file


class Libraries(BaseModel):
    libraries: dict[str, Library]


class Policies(BaseModel):
    output: Output  # without any last good version
    issues: list[Issue]
    failed: list[str]  # paths


class Prompt(BaseModel):
    """The entries of `rendered_prompts`, by policy id."""

    prompt: str
    stale: bool


class Prompts(BaseModel):
    prompts: dict[str, str]
    problem: str | None = None  # a template of the project's failed, so the built-in ones were used


def build_libraries(build: Build) -> Output:
    hashes = _hashes(library_files(build.root))
    task = Task("libraries", hashes, Libraries, lambda: Libraries(libraries=load_libraries(build.root)))
    libraries = build.result_of(task).libraries
    for path, broken in [(path, library) for path, library in libraries.items() if library.issue]:
        for last in build.entries("term_libraries", Library).values():
            if is_within(last.path, [path]):
                libraries[last.path] = last.model_copy(update={"issue": broken.issue})
    terms = [(library, name, term) for library in libraries.values() for name, term in library.terms.items()]
    rows = (
        {"library": library.name, "term": name, "stale": bool(library.issue), **row}
        for library, name, term in terms
        for row in _term_rows(term)
    )
    parts: dict[tuple[str, str], BaseModel] = {}  # by the nodes of the file and of the part
    for library, name, term in terms:
        parts[file_node(library.path), term_node(f"{library.name}:{name}")] = term
    for library in libraries.values():
        for name, operator in library.operators.items():
            parts[file_node(library.path), operator_node(name)] = operator
    return Output(
        summary=counted(len(terms), "term"),
        tables=[build.table(tables.TERMS, rows)],
        entries=libraries,
        edges=list(parts),
        versions=_file_versions(hashes) | {node: digest(part) for (_, node), part in parts.items()},
        problems=[Problem(message=issue.message) for issue in issues_in(libraries.values())],
    )


def _term_rows(term: Term) -> list[dict[str, object]]:
    """A number or a text has no values to list, and gets one row."""
    rows: list[dict[str, object]] = [{"value_id": value.id, **dict(value)} for value in term.values]
    rows = rows or [{"label": term.name, "description": term.description}]
    return [row | {"type": term.type, "source_column": term.column} for row in rows]


def build_policies(build: Build) -> Output:
    hashes = _hashes(yaml_files(build.root, POLICIES))

    def resolve() -> Policies:
        loaded = load_policies(build.root, build.entries("term_libraries", Library))
        issues = lint(loaded)
        output = _policies_output(build, hashes, loaded.policies.values(), issues)
        return Policies(output=output, issues=issues, failed=list(loaded.failed))

    result = build.result_of(Task("policies", (hashes, build.manifest("term_libraries").version), Policies, resolve))
    if not result.failed:
        return result.output
    good = {key: ResolvedPolicy.model_validate(entry) for key, entry in result.output.entries.items()}
    last = build.entries("resolved_policies", ResolvedPolicy).values()
    kept = {
        policy.id: policy.model_copy(update={"stale": True}) for policy in last if is_within(policy.path, result.failed)
    }
    return _policies_output(build, hashes, (kept | good).values(), result.issues)


def _policies_output(
    build: Build, hashes: Mapping[str, str], found: Iterable[ResolvedPolicy], issues: list[Issue]
) -> Output:
    policies = sorted(found, key=lambda policy: policy.path)
    executable = sum(policy.executable for policy in policies)
    in_libraries = issues_in(build.entries("term_libraries", Library).values())
    return Output(
        summary=f"{counted(len(policies), 'policy', 'policies')}, {executable} executable",
        tables=[
            build.table(tables.POLICIES, map(_policy_row, policies)),
            build.table(tables.POLICY_ISSUES, map(dict, in_libraries + issues)),
        ],
        entries={policy.id: policy.model_dump(mode="json", exclude_defaults=True) for policy in policies},
        edges=[edge for policy in policies for edge in _policy_edges(policy)],
        versions=_file_versions(hashes) | {policy_node(policy.id): digest(policy) for policy in policies},
        problems=list(_problems(issues, policies)),
    )


def build_prompts(build: Build) -> Output:
    hashes = _hashes(template_files(build.root))
    upstream = [build.manifest(asset).version for asset in ("term_libraries", "resolved_policies")]
    inputs = (hashes, upstream, hash_file(built_in(OPERATOR_WORDING)[1]))
    result = build.result_of(Task("prompts", inputs, Prompts, lambda: _render_all(build)))
    policies, libraries = build.manifest("resolved_policies").entries, build.entries("term_libraries", Library)
    stale_wording = any(library.issue for library in libraries.values() if library.kind == "operators")
    prompts = {
        key: Prompt(prompt=text, stale=stale_wording or policies[key].get("stale", False))
        for key, text in result.prompts.items()
    }
    if result.problem:
        last = build.entries("rendered_prompts", Prompt)
        prompts = {key: Prompt(prompt=last.get(key, entry).prompt, stale=True) for key, entry in prompts.items()}
    rows = ({"policy_id": key, "content_hash": digest(entry.prompt), **dict(entry)} for key, entry in prompts.items())
    return Output(
        summary=counted(len(prompts), "prompt"),
        tables=[build.table(tables.PROMPTS, rows)],
        entries=prompts,
        edges=[(node, prompt_node(key)) for key in prompts for node in (policy_node(key), *_file_versions(hashes))],
        versions=_file_versions(hashes) | {prompt_node(key): digest(entry.prompt) for key, entry in prompts.items()},
        problems=[Problem(message=result.problem)] if result.problem else [],
    )


def _render_all(build: Build) -> Prompts:
    wording = wording_of(build.entries("term_libraries", Library).values())
    policies = build.entries("resolved_policies", ResolvedPolicy)

    def render(templates: Templates) -> dict[str, str]:
        return {key: render_prompt(policy, wording, templates) for key, policy in policies.items()}

    try:
        return Prompts(prompts=render(Templates(template_files(build.root))))
    except FileError as error:
        return Prompts(prompts=render(Templates({})), problem=str(error))


def _hashes(files: Mapping[str, Path]) -> dict[str, str]:
    """These files are small, so reading them costs less than remembering their times."""
    hashes = {}
    for name, path in files.items():
        try:
            hashes[name] = hash_file(path)
        except OSError:
            hashes[name] = "unreadable"  # loading it says why
    return hashes


def _file_versions(hashes: Mapping[str, str]) -> dict[str, str]:
    return {file_node(name): content for name, content in hashes.items()}


def _problems(issues: list[Issue], policies: list[ResolvedPolicy]) -> Iterator[Problem]:
    """An inherited fault is told once, not once for each heir."""
    notes = {policy.path: f" The last good version of {policy.id} stays, marked stale." for policy in policies}
    for issue in {issue.message: issue for issue in issues}.values():
        note = notes.get(issue.path, "") if issue.code == FileError.code else ""
        yield Problem(message=issue.message + note, is_error=issue.severity == "error")


def _policy_row(resolved: ResolvedPolicy) -> dict[str, object]:
    return {
        "policy_id": resolved.id,
        "topic": resolved.topic,
        "variant": resolved.variant,
        "extends": resolved.policy.extends,
        "executable": resolved.executable,
        "resolved": resolved.policy.model_dump(exclude_none=True),
        "path": resolved.path,
        "stale": resolved.stale,
        "message": resolved.why_not_executable,
    }


def _policy_edges(resolved: ResolvedPolicy) -> list[tuple[str, str]]:
    upstream = [file_node(resolved.path), *(term_node(reference) for reference in resolved.references)]
    upstream += [policy_node(resolved.policy.extends)] if resolved.policy.extends else []
    upstream += [operator_node(name) for name in resolved.policy.operators]
    return [(node, policy_node(resolved.id)) for node in upstream]
