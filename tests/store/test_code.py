import pytest

from addm_pipeline.store.code import code_version
from tests.helpers import write

PACKAGES = {
    "ingest/stages.py": "def build():\n    from addm_pipeline.catalog.tables import Table\n",
    "catalog/tables.py": "from addm_pipeline import words\n",
    "words/__init__.py": "import addm_pipeline.catalog\n",
    "words/vocabularies/money.txt": "price\n",
    "report/page.py": "from addm_pipeline.ingest import stages\n",
}


@pytest.mark.parametrize(
    ("edited", "counts"),
    [
        ("ingest/stages.py", True),
        ("catalog/tables.py", True),
        ("words/vocabularies/money.txt", True),
        ("words/__pycache__/names.pyc", False),
        ("report/page.py", False),
    ],
)
def test_a_stage_is_recomputed_when_what_it_imports_changes(tmp_path, edited, counts):
    before = write(tmp_path / "before", PACKAGES)
    after = write(tmp_path / "after", PACKAGES | {edited: PACKAGES.get(edited, "") + "# edited"})
    assert (code_version("ingest", before) != code_version("ingest", after)) == counts
