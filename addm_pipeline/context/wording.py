"""What the wording of a query shows, without any model."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from addm_pipeline.words.names import is_named
from addm_pipeline.words.prose import topic_words
from addm_pipeline.words.vocabulary import groups, synonyms, vocabulary


def _any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole phrases, the longest first. Chinese, Japanese and Korean put no space after one."""
    spaced: list[str] = []
    unspaced: list[str] = []
    for phrase in sorted(phrases, key=lambda phrase: (-len(phrase), phrase)):
        is_wide = unicodedata.east_asian_width(phrase[0]) == "W"
        (unspaced if is_wide else spaced).append(re.escape(phrase))
    alternatives = [rf"\b(?:{'|'.join(spaced)})(?![\w'])", *unspaced]
    return f"(?:{'|'.join(alternatives)})"


GREETINGS, THANKS, APPROVAL, FAREWELLS, FILLERS = (
    vocabulary(f"chat.{name}") for name in ("greetings", "thanks", "approval", "farewells", "fillers")
)
# Approval is a pleasantry only before a pause: "great, and by month?", but not "great lakes".
OPENING_PLEASANTRY = re.compile(
    rf"\W*({_any_of(GREETINGS | THANKS | FILLERS)}(?! (you|for|für|pour|por|per|pel[oa]s?|voor|за)\b)"
    rf"|{_any_of(APPROVAL)}(?=\s*[^\w\s]| (and|now|thanks?)\b))\W+"
)
CLOSING_PLEASANTRY = re.compile(rf"\W{{1,3}}{_any_of(THANKS | FILLERS)}\W*$")
PLEASANTRY = re.compile(_any_of(GREETINGS | THANKS | APPROVAL | FAREWELLS | FILLERS))
MOST_PLEASANTRIES = 4
QUESTION_MARK = re.compile("[?\uff1f\u061f❓🤔]")
WORD = re.compile(r"(?<![\w.])[\w']+(?!\.?\w)")  # and not a part of table.column
TOKEN = re.compile(r"[^\W\d_]+|\d+|[%#\u2190-\u2bff\U0001f000-\U0001faff]")
EMOJI = re.compile(r"[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]")
IDEOGRAPH = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")

_CUES = {
    "recalls": r"\b(we|you|i) (just |have |had )?(discuss(ed)?|talked about|said|mentioned|told|gave|asked)\b"
    r"|\bdid (we|you|i) (just )?(say|talk|tell|mention|ask|give|cover|decide)\b|\bour (conversation|discussion)\b",
    "earlier": r"\b(earlier|previous(ly)?|(last|first) (answer|question|result))\b",
    "period": r"\b(last|this|past|next|per|each) (\d+ )?(day|week|month|quarter|year)s?\b|\b(yesterday|ytd|q[1-4])\b",
    "person": r"\b(he|she|him|his|her|hers)\b",
    "thing": r"\b(it|its|they|them|their)\b",
    "pointer": r"\b(this(?! (week|month|quarter|year))|these|those|(the|which) ones?|the (same|results?))\b"
    r"|\b(that|(?<!are )(?<!is )there)$|\b(about|of|for|on|is|was|does|did|after|before|by|in|with) that\b",
    "continuation": r"^(and|but|so|also|now|then|only|just|same|what about|how about|und|et|y)\b"
    r"|\b(instead|as well|also|i meant?)\b",
    "more": r"\b(else|others?|another|next|elaborate|expand|more (about|on|details?)|tell me more)\b",
    "ours": r"\b(our|we|(to|with|for|from) us|unser\w*|wir|nos|notre|nous|nuestr[oa]s?|noss[oa]s?|nostr[aeio]"
    r"|company|handbook|manual|wiki|guide(lines)?|document(ation)?|contract)\b",
    "mine": r"\b(my|(do|can|should|am|will) i|how to)\b",
    "about_you": r"\b(your|yourself|(are|do|were|have|\w+ed|made|built) you|you are|you're|ai|bot)\b",
    "salute": rf"^{_any_of(GREETINGS)}",
    "thanks": _any_of(THANKS),
    "approval": _any_of(APPROVAL),
    "farewell": _any_of(FAREWELLS),
    "asking": _any_of(vocabulary("chat.asking")),
    "yes_or_no": r"^(is|are|was|were|do|does|did|has|have|can|could|should|would|any)\b",
    "satisfied": r"\b(what|all|the \w+) (i|we) (was |were |had )?(need|want|after|look|thought|think|expect|hop)"
    r"|\b(looks?|seems?|sounds?|that's|that is|is|are|was) (\w+ )?(good|great|right|fine|perfect|clear|enough|all|it)\b"
    r"|\b(i|we)('ll| will) |\b(love|glad|happy|enjoy\w*|i see|i understand|no more|nothing else"
    r"|done|helps|helpful|useful|works)\b",
    "objection": r"\b(but|wrong|too (high|low|many|few|big|small)|(seems?|looks?) (\w+ )?(off|odd|low|high|weird)"
    r"|(n't|not) (\w+ )?(right|correct|what|add up|match|get|understand)|you sure|actually|wait|meant)\b"
    r"|^no\b,? \w+ \w",
    "assent": r"^(yes|yeah|yep|sure|go (on|ahead)|continue|keep going|do (it|that))\b",
    "how_are_you": r"\bhow (is|are|have|was|goes) (you|it|things|everything|life|your)\b|\bwhat is (up|new|going on)$",
    "units": r"\b(kilo\w*|pounds?|ounces?|grams?|miles?|km|inch(es)?|feet|foot|\w*met(er|re)s?|cups?"
    r"|\w+spoons?|lit(er|re)s?|gallons?|celsius|fahrenheit)\b",
    "aside": r"\b(unrelated|off topic|random question|just curious|(new|different) (topic|question|q)"
    r"|trivia|fun fact)\b",
    "edit": r"\b(top|bottom|first|last) (\d+|three|five|ten)\b|\b(sort|split|break|group|filter|exclude|include|add"
    r"|remove|drop|limit|round|without|only|ascending|descending)\b|^(as|by|per|in|for) ",
    "year": r"\b(19|20)\d\d\b",
    "concept": r"^(what is|what are|explain|define) an? "
    r"|\b(difference between|stand for|in general|in (sql|excel|python))\b",
    "asks_too": r"[,.!;] (and |now |but |so |also )*(what|which|how|who|why|when|where|show|list|can|could|give)\b",
    "control": r"\b(stop|cancel|abort|reset|restart|never ?mind|mute|volume|voice|settings?|mode|dice|coin)\b"
    r"|^(please |can you |could you |let's )?(speak|talk|change|switch|set|turn|slow|reply|answer|respond)\b",
    "compose": r"^(please |can you |could you )?(write|compose|draft|create|make|generate|invent|suggest|recommend"
    r"|brainstorm|design|plan|come up|rewrite|imagine|pretend)\b|\b(joke|poem|story|recipe)\b",
    "language": r"\b(translat\w+|spell\w*|defin\w+|meaning|synonym|word for|(you|i|they|to) say)\b|\bdoes .+ mean$",
    "arithmetic": r"\d\s*([+*/x×^]|plus|minus|times|divided by|(%|percent) off?)\s*\d|\b(square root|convert|solve)\b"
    r"|\b(add|subtract|multiply|divide) \d",
    "story": r"\d.*\. .*\b(how|what|calculate|find)\b",
    "aggregate": r"\b(how many|number of|count|total|sum|average|mean|median|max(imum)?|min(imum)?|top \w+)\b",
    "grouping": r"\b(each|per|by|distinct|different|all|sort\w*|order\w*|at least|(more|less|greater|fewer) than)\b",
    "extreme": r"\b(most|least|fewest|\w{3,}est)\b",
    "listing": r"^(please )?(show|list|find|return|count|give|display|compute|report|describe)\b|^what are the\b",
    "schema": r"\b(tables?|columns?|rows?|data(base|set)?|warehouse|trust\w*|reliable|nulls?|duplicates?|ids?)\b"
    r"|\w_\w|[a-z]{2}\.[a-z]{2}",
    "soundness": r"\b(trust\w*|rel(y|iable)|accura(te|cy)|quality|missing|outliers?|entropy|warnings?|refused?|schema"
    r"|refresh\w*|updated|up to date|loaded|confident|fields?|joins?|keys?)\b",
    "policy": r"\b(polic(y|ies)|verdicts?|(low|high|critical) risk|rated|safe for|threshold|evidence|v[0-3])\b"
    r"|\bg\d[a-l_]",
    "assumption": r"\b(assum\w+|caveats?|waive\w*|annahmen?|hypothèses?|supu(siste|estos?))\b",
    "past": r"^(\w+ ){0,3}(did|was|were)\b",
    "foreign": r"[^\W\x00-\u024f]|\b(wie|ist|der|das|und|quel(le)?s?|est|les|des|combien|cu[aá]nt[oa]s?"
    r"|cu[aá]l|qu[eé]|por|qual|quant[io]s?|sono|hoeveel|welke|welche)\b",
}
CUES = {name: re.compile(pattern) for name, pattern in _CUES.items()}
POLITE_CUES = ("salute", "thanks", "approval", "aside")
LENGTHS = (2, 4, 7, 12, 24)


def normalized(text: str) -> str:
    """Letter case, spacing, shorthand and the closing mark say how someone types, not what they need."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    spelled_out = WORD.sub(lambda word: _spellings().get(word[0], word[0]), folded)
    return " ".join(spelled_out.split()).strip("?.!¿¡。 ")


@cache
def _spellings() -> dict[str, str]:
    spellings = dict(synonyms("chat.shorthand"))
    for word in vocabulary("chat.often_mistyped"):
        for at in range(1, len(word) - 1):
            spellings[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
    return spellings


def gist(text: str) -> str:
    """A message, normalized, without the pleasantries and emoji around it, unless they are all there is.

    >>> gist("Great, thanks! And what abt Canada? 🙏")
    'and what about canada'
    """
    whole = normalized(text)
    rest = normalized(EMOJI.sub(" ", whole)) or whole
    for _ in range(MOST_PLEASANTRIES):
        if opening := OPENING_PLEASANTRY.match(rest):
            rest = rest[opening.end() :] or rest
        rest = CLOSING_PLEASANTRY.sub("", rest) or rest
    return normalized(rest)


def cues_in(query: str) -> list[str]:
    return [name for name, pattern in CUES.items() if pattern.search(query)]


def refers_back(query: str) -> bool:
    """Whether a normalized query points outside itself. After two topic words, a pronoun may well stand for them."""
    pronouns = (CUES[name].search(query) for name in ("person", "thing"))
    return not CUES["story"].search(query) and (
        any(CUES[name].search(query) for name in ("recalls", "earlier", "pointer", "continuation", "more"))
        or any(found and len(topic_words(query[: found.start()])) < 2 for found in pronouns)
    )


def signs_of(text: str, has_history: bool) -> list[str]:
    """The classifier's features for a message: its cues, its length, its opening, its words and their pairs."""
    query = gist(text)
    tokens = TOKEN.findall(re.sub(r"\d+", "0", IDEOGRAPH.sub(r" \g<0> ", query)))
    cues = {*cues_in(query), *(cue for cue in POLITE_CUES if CUES[cue].search(normalized(text)))}
    asks = bool(QUESTION_MARK.search(text)) or bool(
        cues & {"yes_or_no", "continuation", "objection", "listing", "aside"}
    )
    asks = asks or ("asking" in cues and "satisfied" not in cues)
    if cues & {"thanks", "approval", "satisfied"}:
        cues.add("thanks_and_asks" if asks else "only_thanks")
    if "satisfied" in cues and cues & {"thanks", "approval"} and not asks:
        cues.add("thanks_and_content")
    if "foreign" in cues:
        cues.add("foreign_question" if asks else "foreign_remark")
    if asks:
        cues.add("asks")
    if not topic_words(PLEASANTRY.sub(" ", query)) and not asks and "edit" not in cues:
        cues.add("no_topic")
        if cues & {"salute", "thanks", "farewell"}:
            cues.add("only_pleasantry")
    if is_named(query, vocabulary("chat.business")):
        cues.add("business_question" if asks else "business")
    if refers_back(query):
        cues.add("reference")
    shape = [f"cue:{cue}" for cue in sorted(cues)]
    shape.append(f"length:{sum(len(tokens) > limit for limit in LENGTHS)}")
    if has_history:
        shape += ["later", *(f"later {sign}" for sign in shape)]
    opening = [f"opens:{' '.join(tokens[:count])}" for count in (1, 2)]
    pairs = [f"pair:{first} {second}" for first, second in pairwise([*tokens, "$"])]
    return list(dict.fromkeys([*shape, *opening, *pairs, *(f"word:{token}" for token in tokens)]))


def domain_of(query: str) -> str:
    asked, best, most_shared = set(topic_words(query)), "general", 0
    for domain, keywords in groups("prose.domains").items():
        shared = len(asked.intersection(topic_words(" ".join(keywords))))
        if shared > most_shared:
            best, most_shared = domain, shared
    return best
