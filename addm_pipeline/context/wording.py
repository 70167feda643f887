"""What the wording of a query shows, without any model."""

import re
import unicodedata
from functools import lru_cache

from addm_pipeline.common.text import words

STOP_WORDS = frozenset(
    words(
        """a about all also am an and any are as at be been but by can could did do does each for from get give had has
        have he her him his how i if in into is it its just list many me more most much my no not now of on one only or
        our please s she should show so some t tell than that the their them then there these they this those to us was
        we were what when where which who whose why will with would you your"""
    )
)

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
    "ours": r"\b(our|we|company|handbook|manual|wiki|guide(lines)?|document(ation)?|contract)\b",
    "mine": r"\b(my|(do|can|should|am|will) i|how to)\b",
    "about_you": r"\b(your|yourself|(are|do|were|have|\w+ed|made|built) you|you are|you're|ai|bot)\b",
    "salute": r"^(hi|hello|hey|hiya|howdy|greetings|good (morning|afternoon|evening|day)|hallo|guten|bonjour|salut"
    r"|hola|buen[oa]s|ciao|ol[aá])\b|你好|こんにちは|안녕|привет|здравствуй|مرحبا",
    "thanks": r"\b(thanks?|thx|cheers|appreciate|grateful|(good)?bye|farewell|see you|got it|perfect|great|danke|merci"
    r"|gracias|grazie|obrigad[oa]|bedankt|tack|dzięk\w+|adi[oó]s|tschüss)\b|谢谢|ありがとう|감사|спасибо|شكرا",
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
    "listing": r"^(please )?(show|list|find|return|count|give|display|compute|report)\b|^what are the\b",
    "schema": r"\b(tables?|columns?|rows?|data(base|set)?|warehouse|trust\w*|reliable|nulls?|duplicates?|ids?)\b"
    r"|\w_\w|[a-z]{2}\.[a-z]{2}",
    "policy": r"\b(polic(y|ies)|verdicts?|(low|high|critical) risk|rated|safe for|threshold|evidence|v[0-3])\b"
    r"|\bg\d[a-l_]",
    "assumption": r"\b(assum\w+|caveats?|waive\w*|annahmen?|hypothèses?|supu(siste|estos?))\b",
    "past": r"^(\w+ ){0,3}(did|was|were)\b",
    "foreign": r"[^\x00-\u024f\u2000-\u206f€]|\b(wie|ist|der|das|und|quel(le)?s?|est|les|des|combien|cu[aá]nt[oa]s?"
    r"|cu[aá]l|qu[eé]|por|qual|quant[io]s?|sono|hoeveel|welke|welche)\b",
}
CUES = {name: re.compile(pattern) for name, pattern in _CUES.items()}
LENGTHS = (2, 4, 7, 12, 24)

DOMAINS = {
    "finance": "revenue invoice payment budget cost price tax currency profit expense balance loan fee refund",
    "sales": "customer order product sale sell sold discount shipment stock supplier",
    "people": "employee salary hire staff manager vacation headcount department",
    "health": "patient diagnosis allergy doctor medicine symptom vaccine hospital",
    "food": "restaurant menu dish recipe meal cuisine hygiene",
    "technology": "software code server cloud database api python password machine learning network cluster",
    "geography": "country city capital river continent population mountain",
    "science": "planet element physics chemistry biology energy temperature",
    "law": "contract law legal court licence regulation",
}


def normalized(text: str) -> str:
    """Letter case, spacing and the closing mark say how someone types, not what they need."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    return " ".join(folded.split()).strip("?.!¿¡。 ")


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The same for a noun and its plural, and for most forms of a verb."""
    short = re.sub(r"(?<=\w{3})(ies|ied|ing|ed|es|(?<![su])s)$", "", word)
    return re.sub(r"(?<=\w{3})[eyi]$|(?<=\w{2}([^\Wls\d]))\1$", "", short)


def topic_words(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def cues_in(query: str) -> list[str]:
    return [name for name, pattern in CUES.items() if pattern.search(query)]


def refers_back(query: str) -> bool:
    """Whether a normalized query points outside itself. After two topic words, a pronoun may well stand for them."""
    pronouns = (CUES[name].search(query) for name in ("person", "thing"))
    return not CUES["story"].search(query) and (
        any(CUES[name].search(query) for name in ("recalls", "earlier", "pointer", "continuation", "more"))
        or any(found and len(topic_words(query[: found.start()])) < 2 for found in pronouns)
    )


def signs_of(query: str, has_history: bool) -> list[str]:
    """The classifier's features for a normalized query: its cues, its length, its opening and its words."""
    tokens = words(query)
    cues = cues_in(query)
    length = f"length:{sum(len(tokens) > limit for limit in LENGTHS)}"
    shape = [f"cue:{cue}" for cue in cues] + [length]
    if "thanks" in cues and "asks_too" not in cues:
        shape.append("cue:only_thanks")
    if refers_back(query):
        shape.append("cue:reference")
    in_conversation = ["later", *(f"later {sign}" for sign in shape)] if has_history else []
    opening = [f"opens:{' '.join(tokens[:count])}" for count in (1, 2)]
    return list(dict.fromkeys([*shape, *in_conversation, *opening, *(f"word:{token}" for token in tokens)]))


_DOMAIN_WORDS = {domain: set(topic_words(text)) for domain, text in DOMAINS.items()}


def domain_of(query: str) -> str:
    asked = set(topic_words(query))
    best = max(_DOMAIN_WORDS, key=lambda domain: len(_DOMAIN_WORDS[domain] & asked))
    return best if _DOMAIN_WORDS[best] & asked else "general"
