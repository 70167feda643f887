"""What a question or an alias says about the rows that it wants: which things are counted, and per what."""

import re
from collections.abc import Sequence
from itertools import pairwise

from addm_pipeline.common.text import words
from addm_pipeline.words.names import KEY_WORDS, name_words, singular, stem
from addm_pipeline.words.vocabulary import vocabulary

LONGEST_PHRASE = 4  # words


def says(text: str | None, phrases: str) -> bool:
    """Whether a text has any phrase of a vocabulary.

    >>> says("Who is on each plan right now?", "joins.present"), says("known_plans", "joins.present")
    (True, False)
    """
    return position_of(text, phrases) is not None


def position_of(text: str | None, phrases: str) -> int | None:
    """How many words come before the first of the phrases."""
    spaced = f" {' '.join(words(text or ''))} "
    starts = [spaced.index(f" {phrase} ") for phrase in vocabulary(phrases) if f" {phrase} " in spaced]
    return spaced.count(" ", 0, min(starts)) if starts else None


def wants_unmatched(question: str | None) -> bool:
    """It asks for the rows that have no match, beside those that have one.

    >>> wants_unmatched("Orders for each customer, including customers who never ordered")
    True
    """
    for clause in re.split(r"[,;.()]", question or ""):
        including = position_of(clause, "joins.including")
        if including is not None and says(" ".join(words(clause)[including:]), "joins.lacking"):
            return True
    return says(question, "joins.unmatched_too")


def wants_every(question: str | None, table: str) -> bool:
    """It has "every customer" or "all our customers", and not "all customers who ..."."""
    found, noun = words(question or ""), noun_of(table)
    for position, word in enumerate(found):
        following = [stem(later) for later in found[position + 1 : position + LONGEST_PHRASE]]
        if word in vocabulary("joins.every") and noun in following:
            after = position + following.index(noun) + 2
            return vocabulary("joins.relatives").isdisjoint(found[after : after + 1])
    return False


def noun_of(name: str) -> str:
    """What a table's rows are, or what a key identifies.

    >>> noun_of("dim_customers"), noun_of("SalesLine"), noun_of("payments_daily"), noun_of("ship_to_customer_id")
    ('customer', 'line', 'payment', 'customer')
    """
    ignored = KEY_WORDS | vocabulary("keys.table_affixes") | vocabulary("joins.table_qualifiers")
    nouns = [word for word in name_words(name) if word not in ignored and not word.isdigit()]
    return stem(nouns[-1]) if nouns else ""


def counted_in_alias(alias: str) -> str:
    """The things that an alias counts.

    >>> [counted_in_alias(alias) for alias in ("active_users", "n_orders_late", "order_line_count", "total")]
    ['user', 'order', 'line', '']
    """
    if says(alias, "joins.active_users"):
        return "user"
    ignored = vocabulary("queries.counting")
    phrase = _phrase([word for word in name_words(alias) if word not in ignored and not word.isdigit()])
    plurals = [word for word in phrase if _is_plural(word)]
    return stem((plurals or phrase)[-1]) if phrase else ""


def counted_in_question(question: str | None) -> str:
    """The things that a question counts, if it counts one kind.

    >>> counted_in_question("How many different patients' visits were late?")
    'visit'
    """
    found, nouns = words(question or ""), set()
    for position in range(len(found)):
        if found[position : position + 2] in (["how", "many"], ["number", "of"], ["count", "of"]):
            nouns.add(_first_plural(_phrase(found[position + 2 :])))
    nouns.discard("")
    return nouns.pop() if len(nouns) == 1 else ""


def is_named_as_count(alias: str) -> bool:
    """`orders` and `order_count` say what they count, where `discounted` does not."""
    return says(alias, "queries.counting") or any(map(_is_plural, name_words(alias)))


def compared_in_question(question: str | None) -> str:
    """The things whose number a question compares or ranks by, if there is one kind.

    >>> compared_in_question("Who placed more than 20 large orders?"), compared_in_question("Who has the most pets?")
    ('order', 'pet')
    """
    found, nouns = words(question or ""), set()
    for position, word in enumerate(found):
        if word.isdigit() or word in vocabulary("joins.quantities"):
            nouns.add(_first_plural(_phrase(found[position + 1 :])))
    nouns.discard("")
    return nouns.pop() if len(nouns) == 1 else ""


def averaged_per(text: str | None) -> str:
    """The thing that an average is per.

    >>> [averaged_per(text) for text in ("avg_order_value", "Mean spend per order line?", "Average size of a basket")]
    ['order', 'line', 'basket']
    """
    found = words(text or "")
    if "aov" in found:
        return "order"
    average = position_of(text, "joins.averages")
    for noun, following in pairwise(_phrase(found[average + 1 :]) if average is not None else []):
        if following in vocabulary("joins.wholes") and noun not in vocabulary("joins.wholes"):
            return stem(noun)
    if "per" in found:
        return _noun_at(found[found.index("per") + 1 :])
    for position in range(average + 1, len(found) - 1) if average is not None else []:
        if found[position] in ("of", "in", "on", "for") and found[position + 1] in ("a", "an", "one"):
            return _noun_at(found[position + 2 :])
    return ""


def _noun_at(found: Sequence[str]) -> str:
    """The first word, unless a word such as "line" follows it."""
    phrase = [stem(word) for word in _phrase(found)]
    if len(phrase) > 1 and phrase[1] in vocabulary("joins.lines"):
        return phrase[1]
    return phrase[0] if phrase else ""


def _phrase(found: Sequence[str]) -> list[str]:
    phrase = []
    for word in found[:LONGEST_PHRASE]:
        if word in vocabulary("joins.phrase_ends"):
            break
        phrase.append(word)
    return phrase


def _first_plural(phrase: Sequence[str]) -> str:
    """The last of a run of plurals: in "sales orders placed", the orders."""
    noun = ""
    for word in phrase:
        if _is_plural(word):
            noun = stem(word)
        elif noun:
            break
    return noun


def _is_plural(word: str) -> bool:
    return singular(word) != word
