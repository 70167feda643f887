"""A follow-up as a full question."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from addm_pipeline.assistant.about_fixes import asks_for_a_fix
from addm_pipeline.assistant.conversation import Exchange
from addm_pipeline.assistant.mentions import FOLLOW_UP, Mention
from addm_pipeline.assistant.writing import has_own_figures
from addm_pipeline.common.text import one_line
from addm_pipeline.context.wording import cues_in, gist, refers_back
from addm_pipeline.llm.client import ModelClient
from addm_pipeline.llm.errors import ReplyError
from addm_pipeline.llm.requests import object_schema, opening
from addm_pipeline.words.prose import topic_words

QUESTIONS_SENT, LONGEST = 3, 1000
FRAGMENT = re.compile(r"^(by|per|in|for|from|since|under|with|without|excluding|exclude|use|sort|top \w+$)\b")
SWAP = re.compile(r"(?:and )?(?:what about|how about|and|same for|now)?(?: ?(?:for|under|the|in))*\W*")
# For each family of things, the words that can stand for one. Those after "this" leave no doubt about the family.
STAND_INS = {
    "table": r"\b(?:this|that) (?:table|column|field)\b",
    "policy": r"\b(?:this|that) policy\b",
    "verdict": r"\b(?:this|that) (?:restaurant|place|entity|business|account)\b",
}
PRONOUN = re.compile(r"(?i)\b(?:its?|them|they|their|(?:this|that) one)\b|\b(?:this|that)(?=\W*$)")
INSTRUCTIONS = (
    "Rewrite the follow-up as one question that can be understood alone, using the earlier questions. Keep its "
    "language, names and numbers. If it already stands alone, return it unchanged. Do not answer it."
)


def is_follow_up(question: str, mentions: Sequence[Mention], decision: Mapping[str, Any]) -> bool:
    """Whether the question needs the one before it to be understood."""
    query = gist(question)
    cues = set(cues_in(query))
    if decision["query_type"] == "greeting" or asks_for_a_fix(query) or cues & {"assumption", "recalls"}:
        return False
    if not decision["context_required"] and cues & {"control", "compose", "language", "arithmetic"}:
        return False
    has_no_subject = query.startswith(("wh", "how m")) and not topic_words(query) and "you" not in query
    if refers_back(query) or has_no_subject or (FRAGMENT.match(query) and len(query.split()) <= 6):
        return True
    has_a_subject = "schema" in cues or any(mention.kind in ("table", "column") for mention in mentions)
    stands_alone = has_a_subject and "edit" not in cues
    return bool(decision["context_required"]) and decision["query_type"] == "follow_up" and not stands_alone


def rewrite(question: str, mentions: Sequence[Mention], earlier: Sequence[Exchange], client: ModelClient | None) -> str:
    """Exact substitution if there is one; else the model's rewriting if it is faithful; else both questions."""
    last = earlier[-1]
    if substituted := _swapped(question, mentions, last) or _filled_in(question, mentions, earlier):
        return substituted
    if client and (written := _by_model(question, earlier[-QUESTIONS_SENT:], client)):
        return written
    query = gist(question)
    cues = cues_in(query)
    has_a_subject = not last.is_for_sql and (mentions or "schema" in cues or "soundness" in cues)
    is_short = len(topic_words(query)) < 3 and not has_a_subject
    if "continuation" in cues or FRAGMENT.match(query) or is_short or (last.is_for_sql and not mentions):
        return f"{one_line(last.question, LONGEST)}{FOLLOW_UP}{question}"
    return question


def _swapped(question: str, mentions: Sequence[Mention], last: Exchange) -> str | None:
    """'What about fees.amount?' puts that in the place of the last question's column."""
    if len(mentions) != 1 or not SWAP.fullmatch(gist(question.replace((new := mentions[0]).typed, ""))):
        return None
    same = [old for old in last.mentions if old.family == new.family]
    # In a question for SQL, "what about regions" may as well add a table as replace one.
    if len(same) != 1 or (last.is_for_sql and new.family == "table"):
        return None
    return last.question[: same[0].start] + new.typed + last.question[same[0].end :]


def _filled_in(question: str, mentions: Sequence[Mention], earlier: Sequence[Exchange]) -> str | None:
    """'Can I trust it?' names the one thing that the last question named."""
    named = [old for exchange in earlier for old in exchange.mentions]
    for family, pattern in STAND_INS.items():
        if found := re.search(pattern, question, re.IGNORECASE):
            fitting = [old.typed for old in named if old.family == family]
            return question.replace(found[0], fitting[-1], 1) if fitting else question
    last = earlier[-1]
    subjects = [old for old in last.mentions if old.kind == "verdict"] or last.mentions
    if last.is_for_sql or len(subjects) != 1 or subjects[0].family in [new.family for new in mentions]:
        return None
    if not (found := PRONOUN.search(question)):
        return None
    name = subjects[0].typed + ("'s" if found[0].lower() in ("its", "their") else "")
    return question[: found.start()] + name + question[found.end() :]


def _by_model(question: str, earlier: Sequence[Exchange], client: ModelClient) -> str | None:
    questions = [one_line(exchange.question, LONGEST) for exchange in earlier]
    given = json.dumps({"earlier_questions": questions, "follow_up": question}, ensure_ascii=False)
    try:
        written = client.chat(opening(INSTRUCTIONS, given), object_schema({"question": "string"})).data.get("question")
    except ReplyError:
        return None
    if not isinstance(written, str) or not 0 < len(written.strip()) <= LONGEST or has_own_figures(written, given):
        return None
    asked, kept = set(topic_words(question)), set(topic_words(written))
    known = asked.union(*map(topic_words, questions))
    is_faithful = 2 * len(asked & kept) >= len(asked) and 2 * len(kept & known) >= len(kept) > 0
    return one_line(written.strip()) if is_faithful else None
