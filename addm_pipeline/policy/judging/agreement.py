"""How far judges agree with each other, term by term."""

from collections import defaultdict

from pydantic import BaseModel

from addm_pipeline.policy.judging.metrics import agreement, cohens_kappa
from addm_pipeline.store.generation import Generation

PAIRS = """
    SELECT term, a.judge AS first, b.judge AS second, a.value AS first_value, b.value AS second_value, count(*) AS items
    FROM meta.votes a JOIN meta.votes b USING (topic, item_id, term)
    WHERE topic = ? AND a.judge < b.judge
    GROUP BY ALL ORDER BY ALL"""


class JudgePair(BaseModel):
    term: str
    judges: tuple[str, str]
    items: int  # that both judged
    agreement: float
    kappa: float | None
    topic: str


def compare_judges(generation: Generation, topic: str) -> list[JudgePair]:
    counts: dict[tuple[str, str, str], dict[tuple[str, str], int]] = defaultdict(dict)
    for row in generation.records(PAIRS, topic):
        counts[row["term"], row["first"], row["second"]][row["first_value"], row["second_value"]] = row["items"]
    return [
        JudgePair(
            term=term,
            judges=(first, second),
            items=sum(pairs.values()),
            agreement=agreement(pairs),
            kappa=cohens_kappa(pairs),
            topic=topic,
        )
        for (term, first, second), pairs in counts.items()
    ]
