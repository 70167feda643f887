"""The vocabularies that several detectors share. Names decide only where the values cannot."""

from addm_pipeline.words.names import KEY_WORDS, name_words, stem, stems
from addm_pipeline.words.vocabulary import vocabulary

KEY = KEY_WORDS | vocabulary("keys.labels")
MONEY = vocabulary("money")
MAYBE_MONEY = vocabulary("money.vague")
QUANTITY = vocabulary("measures.quantity")
DURATION = vocabulary("measures.duration")
PHYSICAL = vocabulary("measures.physical")
RATIO = vocabulary("measures.ratio")
SIGNED = vocabulary("measures.signed")
NOT_MONEY = QUANTITY | DURATION | PHYSICAL
MEASURED = MONEY | MAYBE_MONEY | NOT_MONEY | RATIO


def names_own_key(column: str, table: str) -> bool:
    """Whether the name is that of the table's own identifier: `id`, or `order_id` or `ord_no` in `orders`."""
    *subject, marker = [word for word in name_words(column) if len(word) > 1] or [""]
    if not subject:
        return marker in vocabulary("keys.own")
    if marker not in KEY:
        return False
    table_words = name_words(table) or ("",)
    if stem("".join(subject)) == stem("".join(table_words)):
        return True
    *qualifiers, noun = map(stem, subject)
    table_noun = stem(table_words[-1])
    is_same_noun = noun == table_noun or (len(noun) > 2 and table_noun.startswith(noun))
    is_qualified = bool(qualifiers) and not stems(table).issuperset([*qualifiers, noun])  # parent_order_id
    return is_same_noun and not is_qualified
