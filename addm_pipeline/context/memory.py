"""What was said in each conversation: the recent turns, and a summary of the older ones."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from addm_pipeline.common.text import words
from addm_pipeline.context.cache import Cache, Clock
from addm_pipeline.store.journal import Journal
from addm_pipeline.words.prose import STOP_WORDS

TURN = "conversation_turn"
CONVERSATIONS_KEPT = 1024
TURN_CHARACTERS = 2000
TURNS_READ = 500  # of a conversation that is taken up again from the journal
SUMMARY_WORDS, WORDS_COUNTED = 20, 200
DECAY_PER_EXCHANGE, HALF_LIFE_SECONDS, LEAST_WEIGHT = 0.95, 6 * 3600, 0.01


class Turn(NamedTuple):
    role: str
    content: str
    at: float


class Recalled(NamedTuple):
    role: str  # user, assistant or summary
    content: str
    weight: float  # 1 for the latest exchange, and less with age


@dataclass
class Conversation:
    turns: list[Turn] = field(default_factory=list)
    older_words: Counter[str] = field(default_factory=Counter)
    seq: int = 0  # of the last journal entry read

    def add(self, turns: Sequence[Turn], exchanges: int) -> None:
        """Keep this many exchanges, and fold what is older into the summary."""
        self.turns += [turn._replace(content=turn.content[:TURN_CHARACTERS]) for turn in turns]
        questions = [index for index, turn in enumerate(self.turns) if turn.role == "user"]
        first = max(len(self.turns) - 2 * exchanges, questions[-exchanges] if len(questions) > exchanges else 0)
        if first:
            said = words(" ".join(turn.content for turn in self.turns[:first]))
            self.older_words.update(word for word in said if word not in STOP_WORDS and not word.isdigit())
            self.older_words = Counter(dict(self.older_words.most_common(WORDS_COUNTED)))
            del self.turns[:first]

    def recall(self, now: float) -> list[Recalled]:
        turns = list(self.turns)
        if self.older_words:
            summary = " ".join(word for word, _ in self.older_words.most_common(SUMMARY_WORDS))
            turns.insert(0, Turn("summary", summary, turns[0].at))
        recalled, exchanges_since = [], 0
        for turn in reversed(turns):
            weight = DECAY_PER_EXCHANGE**exchanges_since * 0.5 ** (max(now - turn.at, 0) / HALF_LIFE_SECONDS)
            # Rounded, so that the passing of a moment does not make a cached similarity useless.
            recalled.append(Recalled(turn.role, turn.content, max(round(weight, 2), LEAST_WEIGHT)))
            exchanges_since += turn.role == "user"
        return recalled[::-1]


class Memory:
    """With a journal, a conversation outlives the process. Without one, it is forgotten after `seconds` of silence."""

    def __init__(self, seconds: float, exchanges: int, journal: Journal | None, clock: Clock) -> None:
        self.cache: Cache[Conversation] = Cache(seconds, CONVERSATIONS_KEPT, clock)
        self._exchanges, self._journal, self._clock = exchanges, journal, clock
        self._lock = threading.Lock()

    def recall(self, conversation_id: str) -> list[Recalled]:
        with self._lock:
            conversation = self.cache.get_or_make(conversation_id, Conversation)
            if self._journal and (entries := self._journal.read(TURN, conversation_id, conversation.seq, TURNS_READ)):
                turns = [Turn(entry.body["role"], entry.body["content"], entry.at.timestamp()) for entry in entries]
                conversation.add(turns, self._exchanges)
                conversation.seq = entries[-1].seq
            return conversation.recall(self._clock())

    def add(self, conversation_id: str, role: str, content: str) -> None:
        if self._journal:
            self._journal.append(TURN, conversation_id, {"role": role, "content": content[:TURN_CHARACTERS]})
            return
        with self._lock:
            conversation = self.cache.put(conversation_id, self.cache.get(conversation_id) or Conversation())
            conversation.add([Turn(role, content, self._clock())], self._exchanges)


def recall_given(turns: Sequence[Turn], exchanges: int, now: float) -> list[Recalled]:
    """A history that the caller keeps, bounded and weighted like a remembered one."""
    conversation = Conversation()
    conversation.add(turns, exchanges)
    return conversation.recall(now)
