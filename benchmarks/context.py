"""The context decision with no model call. Needs the embedding model.

python benchmarks/context.py               how long a decision takes with the catalog embedded
python benchmarks/context.py TEST.jsonl…   how often it is right, on files like the one that trains it
"""

import asyncio
import itertools
import json
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from addm_pipeline.config.assistant import DEFAULT_EMBEDDINGS
from addm_pipeline.context import ContextDecisionAgent
from addm_pipeline.context.aggregator import UNSURE_FROM, UNSURE_TO

SUBJECTS = ["orders", "invoices", "shipments", "refunds", "tickets", "payments", "visits", "claims", "leases", "loans"]
PLACES = ["Lisbon", "Osaka", "Quito", "Perth", "Accra", "Turku"]
COLUMNS = ["id", "status", "amount", "currency", "created_at", "closed_at", "owner", "region", "channel", "note"]
TURNS = [
    ("How many {} were opened in {} last quarter?", "There were 412 {} in {}, most of them in the second month."),
    ("Which of those {} in {} are still open?", "37 {} in {} are open."),
    ("Thanks, that covers the {} for {}", "Glad to help with the {} in {}."),
    ("Write a short poem about {} in {}", "The {} of {} drift by like leaves."),
]


async def milliseconds(tables: int) -> list[float]:
    """Every query and reply is new, so each is embedded, and no cached decision helps."""
    names = itertools.islice(itertools.product(range(tables), SUBJECTS), tables)
    catalog = [f"{subject}_{number}.{column}" for number, subject in names for column in COLUMNS]
    agent = ContextDecisionAgent("benchmark", {"enable_ai_assessment": False})
    await agent.start()
    first = await agent.process({"query": "warm up", "conversation_id": "first", "catalog": catalog})
    if fallback := first.data["metadata"]["fallback"]:
        sys.exit(fallback)
    times = []
    for words in itertools.product(SUBJECTS, PLACES):
        for query, reply in TURNS:
            started = time.perf_counter()
            await agent.process({"query": query.format(*words), "conversation_id": str(words), "catalog": catalog})
            times.append(1000 * (time.perf_counter() - started))
            agent.remember(str(words), reply.format(*words))
    await agent.stop()
    return times


def print_times() -> None:
    for tables in (10, 200):
        times = asyncio.run(milliseconds(tables))
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{tables * len(COLUMNS):,} columns: median {median:.1f} ms (target 10), 95th percentile {p95:.1f} ms (20)"
        )


def print_accuracy(path: Path, embeddings: str) -> None:
    agent = ContextDecisionAgent("benchmark", {"enable_ai_assessment": False, "local_embeddings": embeddings})
    count: Counter[str] = Counter()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        given = {"conversation_history": row.get("history"), "catalog": row.get("catalog")}
        data = agent.decide({"query": row["query"], "conversation_id": number, **given})
        if embeddings != "none" and data["metadata"]["fallback"]:
            sys.exit(data["metadata"]["fallback"])
        needed, retrieved = row["context_required"], data["context_required"]
        chance = data["confidence"] if retrieved else 1 - data["confidence"]
        is_unsure, is_wrong = UNSURE_FROM <= chance <= UNSURE_TO, needed != retrieved
        count.update(rows=1, needed=needed, retrieved=retrieved, found=needed and retrieved, wrong=is_wrong)
        count.update(unsure=is_unsure, unsure_and_wrong=is_unsure and is_wrong)
    print(
        f"{path.name}, {count['rows']} queries, embeddings {embeddings}:"
        f" {1 - count['wrong'] / count['rows']:.1%} right, recall {count['found'] / max(count['needed'], 1):.1%},"
        f" precision {count['found'] / max(count['retrieved'], 1):.1%}; a model would be asked about"
        f" {count['unsure'] / count['rows']:.0%}, with {count['unsure_and_wrong']} of the {count['wrong']} mistakes"
    )


if __name__ == "__main__":
    if not sys.argv[1:]:
        print_times()
    for name, source in itertools.product(sys.argv[1:], (DEFAULT_EMBEDDINGS, "none")):
        print_accuracy(Path(name), source)
