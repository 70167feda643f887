"""What was lost or guessed at load is said with its share."""

import pytest

from addm_pipeline import Project
from tests.helpers import build, write


@pytest.mark.parametrize(
    ("sql", "share"),
    [
        ("SELECT sum(Crates) FROM Unloading", "1 of the 30 lines of data/Unloading.csv (3.3%)"),
        ("SELECT count(*) FROM Scale", "1 of 4 rows (25%)"),
        ("SELECT sum(Entries) FROM Turnstile", "3 of 5 rows (60%)"),
        ("SELECT Courier FROM Courier", "2 of 4 rows (50%)"),
        ("SELECT Drawn FROM Pipette", "2 of 4 rows (50%)"),
    ],
)
def test_the_share_is_given(clinic, sql, share):
    [finding] = clinic.inspect(sql).findings
    assert share in finding.message


def test_a_sum_that_lacks_many_lines_is_no_plain_answer(tmp_path):
    lines = [f"{n},{n % 7},x" + ",y" * (n % 2) for n in range(20)]
    build(write(tmp_path, {"data/log.csv": "\n".join(["id,hits,tag", *lines])}), "column_entropy", "relationships")
    with Project(tmp_path) as project:
        balanced, strict = (project.query("SELECT sum(hits) FROM log", mode=mode) for mode in ("balanced", "strict"))
    assert (balanced.requires_confirmation, "(50%)" in balanced.text) == (True, True)
    assert strict.action in ("clarify", "refuse")
