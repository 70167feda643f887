import pytest

from addm_pipeline.common.errors import FileError
from addm_pipeline.common.yamlfile import MAX_BYTES, parse_yaml
from addm_pipeline.config.settings import load_settings
from tests.helpers import write

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


def test_scalars_stay_text():
    assert parse_yaml("a: [No, 007, 1:30, 2026-01-01, 'null', ~]", "f").data == {
        "a": ["No", "007", "1:30", "2026-01-01", "null", None]
    }


def test_merge_keys():
    assert parse_yaml("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}", "f").data["b"] == {"x": "1", "y": "3"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_however_it_was_saved(tmp_path, encoding):
    write(tmp_path, {"addm.yaml": "sources:\r\n  - path: café.csv\r\n".encode(encoding)})
    assert load_settings(tmp_path).sources[0].path == "café.csv"


@pytest.mark.parametrize("text", ["", "# nothing\n", "sources:\nbehavior:\n"])
def test_empty_settings_are_the_defaults(tmp_path, text):
    assert load_settings(write(tmp_path, {"addm.yaml": text})).behavior.default_mode == "balanced"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 1\nshedule: x", "addm.yaml:2: Unknown key 'shedule'. Did you mean 'schedule'?"),
        ("execution:\n  executer: celery", "addm.yaml:2: Unknown key 'executer'. Did you mean 'executor'?"),
        ("execution:\n\n  executor: celry", "addm.yaml:3: Unknown executor 'celry'. Did you mean 'celery'?"),
        ("execution: {keep_runs: many}", "addm.yaml:1: keep_runs: should be a valid integer"),
        ("version: 2\nfuture: key", "Has format 2, and this release reads 1. Upgrade"),
        ("schedule: a\nschedule: b", "addm.yaml:2: The key 'schedule' is given twice"),
        ("model:\n\tname: x", "addm.yaml:2: Not valid YAML"),
        ("behavior: {default_mode: strict\nschedule: x", "addm.yaml:1: Not valid YAML: The { on this line is never"),
        ("sources:\n  - {path: a\n\n  - {path: b}\n", "addm.yaml:2: Not valid YAML: The { on this line"),
        ("sources:\n  - {path: a,\n     include: [x, y}\nb: c", "addm.yaml:3: Not valid YAML: The [ on this line"),
        ("a: [x,\nb: |\n  text\n", "addm.yaml:1: Not valid YAML: The [ on this line"),
        ("a: 1\nb: [x,\n\n", "addm.yaml:2: Not valid YAML: The [ on this line"),
        ("a: é\nb: 'x\nc: d\n", "addm.yaml:2: Not valid YAML: The ' on this line"),
        ('a: "x\nb: c\nd: "e"\n', 'addm.yaml:1: Not valid YAML: The " on this line'),
        ("a: 1\nschedule\n\nb: 2", "addm.yaml:2: Not valid YAML: could not find expected ':'"),
        ("a: {b: 'c'\n    d: e}", "addm.yaml:2: Not valid YAML: did not find expected ',' or '}'"),
        ("a: {b: c,\n    d: @e}", "addm.yaml:2: Not valid YAML: found character"),
        ("- a list", "should be a mapping"),
        ("sources: [a.csv]", "Each entry of sources should be a mapping of keys to values. Its keys are "),
        ("a: \0", "control characters"),
        pytest.param("[" * 60 + "]" * 60, "Nested deeper than the limit", id="deep"),
        pytest.param("[" * 50_000, "addm.yaml:1: ", id="very deep"),
        pytest.param("a: &a [*a]", "Expands past the limit", id="cycle"),
        pytest.param(ALIAS_BOMB, "Expands past the limit", id="aliases"),
        pytest.param("#" * (MAX_BYTES + 1), "Larger than the limit", id="large"),
    ],
)
def test_faults_name_the_place_and_the_fix(tmp_path, text, message):
    with pytest.raises(FileError) as raised:
        load_settings(write(tmp_path, {"addm.yaml": text}))
    assert message in str(raised.value)
