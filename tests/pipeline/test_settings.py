import pytest

from addm_pipeline import Project
from addm_pipeline.common.errors import FileError
from addm_pipeline.config.settings import BEHAVIOR_FILE, load_settings
from tests.helpers import addm, build, write

BEHAVIOR = """
    default_mode: strict
    modes:
      strict: {clarification_threshold: 0.2, refusal_threshold: 0.5}
"""


def test_addm_yaml_wins_over_the_behavior_file_key_by_key(tmp_path):
    write(tmp_path, {BEHAVIOR_FILE: BEHAVIOR, "addm.yaml": "behavior: {modes: {strict: {refusal_threshold: 0.7}}}"})
    behavior = load_settings(tmp_path).behavior
    strict = behavior.mode(behavior.default_mode)
    assert (strict.clarification_threshold, strict.refusal_threshold, strict.auto_assume) == (0.2, 0.7, False)


def test_a_new_project_does_not_override_it(tmp_path):
    addm(write(tmp_path, {BEHAVIOR_FILE: BEHAVIOR}), "init")
    assert load_settings(tmp_path).behavior.default_mode == "strict"


@pytest.mark.parametrize(
    ("name", "text"), [(BEHAVIOR_FILE, "\ndefault_mod: strict"), ("addm.yaml", "behavior:\n  default_mod: strict")]
)
def test_a_fault_is_blamed_on_its_own_file(tmp_path, name, text):
    write(tmp_path, {BEHAVIOR_FILE: BEHAVIOR, name: text.encode()})
    with pytest.raises(FileError, match=f"{name}:2: Unknown key 'default_mod'"):
        load_settings(tmp_path)


def test_an_open_project_sees_it_from_the_next_query(tmp_path):
    build(write(tmp_path, {"data/fees.csv": "id,fee_amount\n1,10.50\n2,4.25\n"}), "column_entropy")
    project, sql = Project(tmp_path), "SELECT sum(fee_amount) FROM fees"
    assert project.query(sql).action == "answer_with_assumptions"
    write(tmp_path, {BEHAVIOR_FILE: BEHAVIOR})
    assert project.query(sql).action == "clarify"
