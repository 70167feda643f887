from pathlib import Path

import pytest

from tests.helpers import build, select, write
from tests.relationships.made_up import generate

FOUND = "SELECT from_table || '.' || from_column, to_table || '.' || to_column FROM meta.relationships"


@pytest.mark.parametrize("schema", sorted((Path(__file__).parent / "schemas").iterdir()), ids=lambda path: path.stem)
def test_finds_the_references_and_no_others(schema, tmp_path):
    files, references = generate(schema.read_text())
    build(write(tmp_path, files), "relationships")
    found = set(select(tmp_path, FOUND))
    assert found == references, f"missed {references - found}, extra {found - references}"
