"""What `addm lint` does: finds what to lint, and lints each in turn."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from addm_pipeline.common.errors import AddmError, FileError, StoreError
from addm_pipeline.config.behavior import checked_dialect
from addm_pipeline.gate.state import LiveState
from addm_pipeline.ingest.dbt.facts import DbtProject, dbt_projects
from addm_pipeline.ingest.dbt.manifest import DbtManifest, manifest_path, read_dbt_manifest
from addm_pipeline.ingest.discovery import Discovery
from addm_pipeline.lint.changes import Definitions
from addm_pipeline.lint.dbt import DbtLinter, folder_of
from addm_pipeline.lint.files import QUERIES, lint_file, name_of, sql_files
from addm_pipeline.lint.linter import Linter, our_fault
from addm_pipeline.lint.origins import SqlFile
from addm_pipeline.lint.records import Report
from addm_pipeline.rules.file import RULES_FILE
from addm_pipeline.store.layout import Layout

Progress = Callable[[int, int, str], None]  # how many are done, of how many, and what is next
WRITTEN_BY_DBT = ("dbt_packages", "target")


@dataclass(frozen=True)
class Options:
    paths: Sequence[Path] = ()
    state: Path | None = None  # another manifest, or its folder
    mode: str | None = None
    dialect: str | None = None


@dataclass(frozen=True)
class Job:
    file: SqlFile
    run: Callable[[], None]


def lint_project(root: Path, options: Options, progress: Progress) -> Report:
    with closing(LiveState(Layout(root), lambda *_: ())) as live:
        state = live.current()
        mode = options.mode or state.settings.behavior.default_mode
        state.settings.behavior.mode(mode)  # raises for an unknown one
        linter = Linter(state, mode, checked_dialect(options.dialect) if options.dialect else None)
        report = Report()
        for fault in state.rule_faults:
            rules = SqlFile(RULES_FILE, root / RULES_FILE)
            report.add([rules.finding(fault.kind, fault.message, severity="warning", fix=fault.fix)])
        jobs = _jobs(root, options, linter, report)
        for done, job in enumerate(jobs):
            progress(done, len(jobs), job.file.name)
            try:
                job.run()
            except StoreError:
                raise
            except Exception:
                report.add([our_fault(job.file)])
    return report


def _jobs(root: Path, options: Options, linter: Linter, report: Report) -> list[Job]:
    projects = dbt_projects(root, Discovery(root, linter.state.settings.sources).sources)
    earlier = _earlier_manifest(root, options.state, projects) if options.state else None
    chosen = [_located(path, root) for path in options.paths]
    files = [file for path in chosen for file in (sql_files(path) if path.is_dir() else [path])]
    if not chosen and not earlier:
        files = sql_files(root / QUERIES)

    jobs = []
    for project in projects:
        folder = folder_of(project, root)
        if chosen and not any(_may_hold_models(path, folder, root) for path in chosen):
            continue
        try:
            dbt = DbtLinter(project, linter)
        except FileError as error:
            report.add([SqlFile(project.name, project.path).finding("not_compiled", error.problem)])
            continue
        files = [file for file in files if not _belongs_to_dbt(file, dbt, project)]
        is_of_this = len(projects) == 1 or (earlier and earlier.metadata == dbt.manifest.metadata)
        jobs += _model_jobs(dbt, project, chosen, earlier if is_of_this else None, report)
    for file in dict.fromkeys(files):
        name = name_of(file, root)
        jobs.append(Job(SqlFile(name, file), partial(lint_file, file, name, linter, report)))
    return jobs


def _model_jobs(
    dbt: DbtLinter, project: DbtProject, chosen: list[Path], earlier: DbtManifest | None, report: Report
) -> list[Job]:
    models = dbt.models.own
    if chosen:
        models = [model for model in models if any(map((dbt.models.folder / model.file).is_relative_to, chosen))]
    if earlier:
        now, before = Definitions(dbt.manifest), Definitions(earlier)
        models = [model for model in models if now.differ(before, model)]
    if models and all(model.compiled_code is None for model in dbt.models.own):
        message = "No model in this manifest is compiled, as after `dbt parse`, so none was checked."
        report.add([SqlFile(project.name, project.path).finding("not_compiled", message, fix="Run `dbt compile`.")])
        return []
    jobs = []
    for model in models:
        file = SqlFile(model.file, dbt.models.folder / model.file)
        jobs.append(Job(file, partial(dbt.lint, model, report, compare=bool(earlier))))
    return jobs


def _may_hold_models(path: Path, dbt_folder: Path, root: Path) -> bool:
    return dbt_folder.is_relative_to(path) or (
        path.is_relative_to(dbt_folder) and not path.is_relative_to(root / QUERIES)
    )


def _earlier_manifest(root: Path, given: Path, projects: list[DbtProject]) -> DbtManifest:
    if not projects:
        raise AddmError("--state compares dbt manifests, and no source in addm.yaml has a `dbt` key.")
    path = manifest_path(root, _located(given, root))
    if any(path == project.path.resolve() for project in projects):
        raise AddmError(f"{given} is the project's own manifest. Give --state a copy from before the change.")
    return read_dbt_manifest(path, str(given))


def _located(path: Path, root: Path) -> Path:
    """In the project, or else from the working directory, which is how a Git hook names files."""
    for base in (root, Path.cwd()):
        if (found := base / path.expanduser()).exists():
            return found.resolve()
    raise FileError(str(path), "There is no such file or folder.")


def _belongs_to_dbt(file: Path, dbt: DbtLinter, project: DbtProject) -> bool:
    """A model is linted as one. Macros, tests and dbt's own output are no queries to lint."""
    folder = dbt.models.folder
    if not file.is_relative_to(folder):
        return False
    target = project.path.resolve().parent
    relative = file.relative_to(folder)
    is_output = relative.parts[0] in WRITTEN_BY_DBT or (target != folder and file.is_relative_to(target))
    return is_output or relative.as_posix() in dbt.manifest.files
