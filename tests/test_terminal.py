import os
import subprocess

from tests.helpers import ADDM, build, write


def test_a_terminal_that_knows_only_ascii(tmp_path):
    build(write(tmp_path, {"data/shops.csv": "name,tills\nCafé,2\nDeli,3\n"}))
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([ADDM, "-C", tmp_path, "query", "FROM shops"], env=environment)
    assert rb"Caf\xe9" in output
