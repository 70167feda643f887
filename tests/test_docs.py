"""The examples of each page run, in order, on a fresh copy of the sample project, and do what the page shows."""

import difflib
import re
import shutil

import pytest
import typer

from addm_pipeline.cli.main import app
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.checks import KINDS
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from scripts import cli_reference, findings_reference, rules_reference
from tests.doc_examples import WIDTH, has_examples, renewed
from tests.helpers import REPOSITORY, addm, build

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    root = tmp_path_factory.mktemp("sample")
    addm(root, "init", "--sample")
    build(root)
    return root


@pytest.fixture
def project(sample, tmp_path, monkeypatch):
    root = shutil.copytree(sample, tmp_path / "project", symlinks=True)
    current_generation(Layout(root))  # publishes the copy in its new place
    monkeypatch.chdir(root)
    monkeypatch.setenv("LOGNAME", "analyst")
    monkeypatch.setattr("addm_pipeline.cli.common.PIPED_WIDTH", WIDTH)
    return root


@pytest.fixture
def assert_holds(request):
    def check(page, text):
        if request.config.getoption("--renew-docs"):
            page.write_text(text, encoding="utf-8")
        before = page.read_text(encoding="utf-8")
        changes = "\n".join(difflib.unified_diff(before.splitlines(), text.splitlines(), lineterm="", n=1))
        assert not changes, f"If this is right, run: make docs\n{changes}"

    return check


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_examples(page, project, assert_holds):
    assert_holds(page, renewed(page.read_text(encoding="utf-8"), project))


@pytest.mark.slow
def test_an_example_that_changed_is_noticed_and_keeps_its_cuts(project):
    page = """\
```sh
addm query "SELECT sum(amount) FROM invoices"{note}
```

```python
print("first", "second", "a total of 42", "last", sep="\\n")
```

```text
...
a total of {total}
...
```
"""
    right = page.format(note="  # exits 4", total=42)
    assert renewed(page.format(note="  # exits 3", total=41), project) == right
    assert renewed(page.format(note="", total=42), project) == right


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


def test_every_command_is_documented(assert_holds):
    assert_holds(cli_reference.PAGE, cli_reference.reference())
    for name, command in cli_reference.commands(typer.main.get_command(app)):
        assert command.help and all(parameter.help for parameter in command.params), name


def test_every_kind_of_finding_is_documented_with_an_example(assert_holds):
    assert_holds(findings_reference.PAGE, findings_reference.reference())
    assert [name for name, kind in KINDS.items() if not findings_reference.example(kind)] == ["stale"]


def test_every_kind_of_rule_is_documented(assert_holds):
    assert_holds(rules_reference.PAGE, rules_reference.reference())


def test_every_setting_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    schema = Settings.model_json_schema()
    keys = {key for model in [schema, *schema["$defs"].values()] for key in model.get("properties", ())}
    assert sorted(key for key in keys if not re.search(rf"\b{key}\b", text)) == []
