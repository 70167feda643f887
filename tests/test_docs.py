"""The examples of each page run, in order, on a fresh copy of the sample project."""

import re
import shlex
import shutil

import pytest
import typer

from addm_pipeline.cli.main import app
from addm_pipeline.config.rules import load_rules
from addm_pipeline.config.settings import Settings, load_settings
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from scripts import cli_reference
from tests.helpers import REPOSITORY, addm, build, select, write

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .*? -->\n)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)
FILE_NAME = re.compile(r"# (\S+\.(?:yaml|csv|jinja2|jsonl))\n")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("sample")
    addm(root, "init", "--sample")
    build(root)
    return root


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    runnable = ("sh", "python", "sql")
    return [(kind, code) for skip, kind, code in blocks if not skip and (kind in runnable or FILE_NAME.match(code))]


def run_command(folder, line):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "addm", f"Mark this block as not run: {line}"
    if arguments == ["refresh"]:  # the same stages; the tests of the pipeline cover Dagster
        generation = build(folder)
        problems = [problem for asset in generation.assets for problem in generation.manifest(asset).problems]
        assert [problem.message for problem in problems if problem.is_error] == []
    else:
        finished = addm(folder, *arguments)
        assert finished.code in (0, 3, 4), f"{line}\n{finished.out}{finished.err}"


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples(page, sample, tmp_path, monkeypatch):
    root = shutil.copytree(sample, tmp_path / "project", symlinks=True)
    current_generation(Layout(root))  # publishes the copy in its new place
    monkeypatch.chdir(root)
    variables = {"__name__": "__main__"}
    for kind, code in examples(page):
        if name := FILE_NAME.match(code):
            write(root, {name[1]: code[name.end() :]})
            load_settings(root), load_rules(root)
        elif kind == "python":
            exec(code, variables)
        elif kind == "sql":
            assert select(root, code), f"No rows from:\n{code}"
        else:
            for line in code.replace("\\\n", " ").splitlines():
                if line.strip() and not line.startswith("#"):
                    run_command(root, line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_command_is_documented():
    assert cli_reference.PAGE.read_text(encoding="utf-8") == cli_reference.reference(), "Run scripts/cli_reference.py"
    for name, command in cli_reference.commands(typer.main.get_command(app)):
        assert command.help and all(parameter.help for parameter in command.params), name


def test_every_setting_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    schema = Settings.model_json_schema()
    keys = {key for model in [schema, *schema["$defs"].values()] for key in model.get("properties", ())}
    assert sorted(key for key in keys if not re.search(rf"\b{key}\b", text)) == []
