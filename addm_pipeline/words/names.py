"""The words that tables and columns are named with."""

import re


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The words that mark a column as a key.
ID_WORDS = vocabulary("id identifier key sk pk fk ref uuid guid")
CODE_WORDS = vocabulary("code cd codigo")
NUMBER_WORDS = vocabulary("no nr nbr num number nummer")
KEY_WORDS = ID_WORDS | CODE_WORDS | NUMBER_WORDS

_WHOLE_WORD = re.compile(
    r".*(paid|fluid|liquid|solid|acid|rapid|humid|lipid|hybrid|covid|update|candidate|mandate|validate)"
    r"|(is|in)?(valid|void)|avoid|grid|(max|min|high|low)bid|madrid|medicaid|(and|aste|ste|thy)roid"
    r"|turkey|monkey|hockey|jockey|whiskey|global|verbal|tribal|herbal|casino|piano|volcano|latino|mono"
    r"|platinum|aluminum"
)


def is_whole_word(word: str) -> bool:
    """Whether a word only seems to end in another: `jobid` is a job's id, and `unpaid` is no id."""
    return _WHOLE_WORD.fullmatch(word) is not None


def singular(word: str) -> str:
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=\w\w[^s])s$", "", re.sub(r"ies$", "y", word))
