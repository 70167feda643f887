import doctest
import re

import pytest

from addm_pipeline.catalog.types import kind_of
from addm_pipeline.words import countries, names, prose, vocabulary
from addm_pipeline.words.names import is_whole_word, name_words, singular, stem
from addm_pipeline.words.unit_labels import currency_in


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


@pytest.mark.parametrize("module", [countries, names, prose, vocabulary])
def test_the_examples_in_docstrings_hold(module):
    failed, tried = doctest.testmod(module)
    assert tried and not failed


def test_a_noun_and_its_plural_share_a_stem():
    pairs = """movie/movies cookie/cookies category/categories person/people salesperson/salespeople child/children
        status/statuses bonus/bonuses campus/campuses warehouse/warehouses address/addresses cache/caches batch/batches
        leave/leaves shelf/shelves valve/valves base/bases analysis/analyses index/indices index/indexes quota/quotas
        hero/heroes shoe/shoes tax/taxes sku/skus menu/menus bus/buses series/series employee/employees day/days"""
    assert [pair for pair in pairs.split() if len(set(map(stem, pair.split("/")))) > 1] == []


def test_other_words_keep_their_own_stems():
    pairs = "booking/book rating/rate production/product customer/custom note/not plane/plan accountant/account"
    assert [pair for pair in pairs.split() if len(set(map(stem, pair.split("/")))) == 1] == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("HTTPStatus_code2", "http status code 2"),
        ("daystomanufacture", "days to manufacture"),
        ("salesorderdetailid", "sales order detail id"),
        ("orderstatus", "order status"),
        ("c_acctbal", "c acct bal"),
        ("zebrapricecode", "zebra price code"),
        ("amountpaid", "amount paid"),
        ("Größe %", "große pct"),
        ("discount mileage capacity unpaid candidate", "discount mileage capacity unpaid candidate"),
    ],
)
def test_names_are_split_in_any_style(name, expected):
    assert " ".join(name_words(name)) == expected


def test_a_name_gives_the_currency_of_its_longest_sign():
    assert [currency_in(f"Price ({sign})") for sign in ("CA$", "A$", "US$", "$")] == ["CAD", "AUD", "USD", "USD"]


def test_every_vocabulary_that_the_code_names_exists():
    """Most are read only when a column calls for them, so a slip in a name would show late."""
    source = "".join(path.read_text(encoding="utf-8") for path in vocabulary.FOLDER.parents[1].rglob("*.py"))
    named = set(re.findall(r'\b(vocabulary|synonyms|groups)\("([\w.]+)"\)', source))
    assert len(named) > 100
    assert all(getattr(vocabulary, function)(name) for function, name in named)
