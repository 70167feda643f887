import shutil

import pytest

from tests.helpers import REPOSITORY, write


@pytest.fixture
def root(tmp_path):
    """A small project, not yet refreshed: one table, and the allergy policies."""
    root = tmp_path / "shop"
    shutil.copytree(REPOSITORY / "policies/G1/allergy", root / "policies/G1/allergy")
    terms = {
        f"libraries/terms/{name}.yaml": (REPOSITORY / f"libraries/terms/{name}.yaml").read_bytes()
        for name in ("_shared", "allergy")
    }
    return write(root, terms | {"data/sales.csv": "id,amount,currency\n1,10.50,EUR\n2,300,JPY\n3,4.25,EUR\n"})
