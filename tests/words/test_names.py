import pytest

from addm_pipeline.catalog.types import kind_of
from addm_pipeline.words.names import is_whole_word, singular


@pytest.mark.parametrize("word", ["unpaid", "amountpaid", "isvalid", "grid", "lastupdate", "turkey"])
def test_some_words_only_seem_to_end_in_a_key_word(word):
    assert is_whole_word(word)


@pytest.mark.parametrize("word", ["jobid", "clubid", "approvalid", "mgrid", "visaid", "heroid"])
def test_an_id_is_seen_whatever_letters_come_before_it(word):
    assert not is_whole_word(word)


def test_singular():
    assert list(map(singular, ["categories", "addresses", "boxes", "class"])) == ["category", "address", "box", "class"]


def test_a_list_of_numbers_or_dates_is_neither():
    types = ["UBIGINT", "DECIMAL(9,2)", "TIMESTAMP WITH TIME ZONE", "DECIMAL(9,2)[]", "DATE[]", "INTERVAL"]
    assert list(map(kind_of, types)) == ["number", "number", "date", "other", "other", "other"]
