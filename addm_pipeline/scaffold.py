"""The files of a new project."""

from pathlib import Path

from addm_pipeline.common.errors import UnknownNameError
from addm_pipeline.common.starter import starter_folder

SETTINGS = """\
version: 1

# Files in data/ are read with no entry here. Name a source to add one from elsewhere, or to correct a guess.
# sources:
#   - {path: exports/sales_*.xlsx, table: sales, date_order: day_first}

# behavior:
#   default_mode: balanced  # strict asks sooner, lenient later

# Any OpenAI-compatible server, for `addm ask` and `addm policy judge`. No model is called until one is set.
# model: {base_url: "http://127.0.0.1:8080/v1", name: my-model, api_key_env: OPENAI_API_KEY}

schedule: "0 6 * * *"
"""
SAMPLE_SETTINGS = "\nevidence:\n  as_of: 2026-01-01\n"
RULES = """\
# What you know about your data. `addm promote` and `addm waive` add to this list.
# For example: - {column: fees.fee_amount, unit: EUR}
version: 1
rules: []
"""
WORKSPACE = """\
load_from:
  - python_file: {relative_path: definitions.py, location_name: addm}
"""
DEFINITIONS = '''\
"""What Dagster loads, through workspace.yaml."""

from pathlib import Path

from addm_pipeline.definitions import standalone_definitions

defs = standalone_definitions(Path(__file__){parents})
'''


def workspace_files(levels_up: int = 0) -> dict[str, str]:
    """A Dagster workspace that finds the project from its own place, so that the project can move."""
    return {"workspace.yaml": WORKSPACE, "definitions.py": DEFINITIONS.format(parents=".parent" * (levels_up + 1))}


def make_project(root: Path, sample: bool, bare: bool = False, example: str | None = None) -> int:
    """Write the files that are missing, and count them. None is overwritten."""
    texts = workspace_files() | {
        "addm.yaml": SETTINGS + (SAMPLE_SETTINGS if sample and not bare else ""),
        "rules.yaml": RULES,
        "dagster.yaml": "telemetry:\n  enabled: false\n",
        ".gitignore": "/warehouse/\n.tmp_dagster_home*/\n__pycache__/\n",
    }
    contents = {root / name: text.encode() for name, text in texts.items()}
    folders = [] if bare or example else ["policies", "libraries"]
    for folder in [*folders, "data", "queries"] if sample else folders:
        contents |= _copies(starter_folder(folder), root / folder)
    if example:
        contents |= _copies(_example_folder(example), root)
    (root / "data").mkdir(parents=True, exist_ok=True)
    missing = [path for path in contents if not path.exists()]
    for path in missing:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents[path])
    return len(missing)


def _example_folder(name: str) -> Path:
    examples = {path.name: path for path in starter_folder("examples").iterdir() if path.is_dir()}
    if name not in examples:
        raise UnknownNameError("example", name, examples)
    return examples[name]


def _copies(source: Path, target: Path) -> dict[Path, bytes]:
    return {target / path.relative_to(source): path.read_bytes() for path in source.rglob("*") if path.is_file()}
