"""Past a limit comes a clear refusal, from a command that is given little memory and processor time."""

import resource
import subprocess

import pytest

from tests.helpers import ADDM, build, write

pytestmark = pytest.mark.slow

ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
HEIRS = {f"policies/t/p{n}.yaml": f"policy_id: p{n}\nextends: p{n + 1}" for n in range(300)}
CASES = {
    "YAML size": ({"addm.yaml": "#" * 50_000_000}, ["query", "SELECT 1"], "", "limit of 1,000,000 bytes"),
    "YAML aliases": ({"addm.yaml": ALIASES}, ["query", "SELECT 1"], "", "limit of 200,000 values"),
    "extends": (HEIRS, ["policy", "render", "--policy", "p0"], "", "limit"),
    "SQL length": ({}, ["query", "-"], "SELECT " + "1 + " * 5_000_000 + "1", "limit"),
    "SQL nesting": ({}, ["query", "-"], "SELECT " + "(" * 40_000 + "1" + ")" * 40_000, "limit"),
    "question length": ({}, ["ask", "why " * 20_000], "", "10,000"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("case", CASES)
def test_refused_under_a_cap(tmp_path, case):
    files, arguments, text, message = CASES[case]
    build(tmp_path, "source_tables")
    write(tmp_path, files)
    run = subprocess.run([ADDM, "-C", tmp_path, *arguments], input=text, text=True, capture_output=True, preexec_fn=cap)
    assert (run.returncode, message in run.stderr, "Traceback" in run.stderr) == (1, True, False), run.stderr[-500:]
