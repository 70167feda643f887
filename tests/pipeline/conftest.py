import shutil

import pytest

from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.helpers import REPOSITORY, build, write


def small_project(root):
    """One table, and the allergy policies."""
    shutil.copytree(REPOSITORY / "policies/G1/allergy", root / "policies/G1/allergy")
    terms = {
        f"libraries/terms/{name}.yaml": (REPOSITORY / f"libraries/terms/{name}.yaml").read_bytes()
        for name in ("_shared", "allergy")
    }
    return write(root, terms | {"data/sales.csv": "id,amount,currency\n1,10.50,EUR\n2,300,JPY\n3,4.25,EUR\n"})


@pytest.fixture
def root(tmp_path):
    """The small project, not yet refreshed."""
    return small_project(tmp_path / "shop")


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    root = small_project(tmp_path_factory.mktemp("shop"))
    build(root)
    return root


@pytest.fixture
def refreshed(root, built_once):
    """Makes `root` a refreshed project, for the cost of a copy."""
    shutil.copytree(built_once / "warehouse", root / "warehouse", symlinks=True)
    current_generation(Layout(root))  # publishes the copy in its new place
