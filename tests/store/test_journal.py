import sqlite3

import pytest

from addm_pipeline.store.journal import Journal, JournalError
from addm_pipeline.store.layout import NewerFormatError


@pytest.fixture
def path(tmp_path):
    journal = Journal(tmp_path / "journal.sqlite")
    journal.append_all(
        [("note", "a", {"n": 1}), ("other", "a", None), ("note", "b", {"n": 2}), ("note", "a", {"n": 3})]
    )
    journal.close()
    return journal.path


def test_reading(path):
    journal = Journal(path)

    def numbers(**options):
        return [entry.body["n"] for entry in journal.read("note", **options)]

    assert (numbers(), numbers(key="a"), numbers(after=1), numbers(last=2)) == ([1, 2, 3], [1, 3], [2, 3], [2, 3])
    assert numbers(after=1, first=1) == [2]
    assert (journal.latest("other"), journal.latest("other", "note"), journal.latest("absent")) == (2, 4, 0)


@pytest.mark.parametrize("start", [0, 4096], ids=["header", "pages"])
def test_a_damaged_journal_is_reported_and_left_alone(path, start):
    damaged = path.read_bytes()[:start].ljust(path.stat().st_size, b"x")
    path.write_bytes(damaged)
    journal = Journal(path)
    with pytest.raises(JournalError, match=r"journal\.sqlite is damaged.*backup"):
        journal.append("note", "c", {})
    journal.close()
    assert path.read_bytes() == damaged


def test_a_newer_journal_is_refused(path):
    with sqlite3.connect(path) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(NewerFormatError, match=r"journal\.sqlite has format 99"):
        Journal(path).read("note")
