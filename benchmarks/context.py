"""How long a context decision takes with the catalog embedded and no model call. Needs the embedding model."""

import asyncio
import itertools
import statistics
import sys
import time

from addm_pipeline.context import ContextDecisionAgent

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


if __name__ == "__main__":
    for tables in (10, 200):
        times = asyncio.run(milliseconds(tables))
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{tables * len(COLUMNS):,} columns: median {median:.1f} ms (target 10), 95th percentile {p95:.1f} ms (20)"
        )
