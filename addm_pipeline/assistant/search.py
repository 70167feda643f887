"""Ranking the index for a query, by BM25."""

import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, get_args

from pydantic import BaseModel

from addm_pipeline.assistant.items import Kind
from addm_pipeline.assistant.terms import query_terms
from addm_pipeline.common.text import one_line
from addm_pipeline.context.wording import cues_in
from addm_pipeline.store.duck import records
from addm_pipeline.store.generation import Generation, NoWarehouseError

KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_TERMS, MOST_VERDICTS_SHOWN = 200, 6
# A term occurs once in an item, so BM25 comes down to its rarity over the item's length. Rarity is taken within each
# kind: that a word is in many columns' names says nothing against the one table that bears it.
RANKED = """
WITH allowed AS (
    SELECT *, count(*) OVER (PARTITION BY kind) AS items FROM meta.search_index
    WHERE list_contains($3, kind) AND ($4 OR text IS NOT NULL)
        AND NOT (kind = 'policy' AND list_contains($6::VARCHAR[], name))
), matches AS (
    SELECT *, unnest(list_intersect(label_terms || other_terms, $1)) AS term
    FROM allowed WHERE list_has_any(label_terms, $1) OR list_has_any(other_terms, $1)
), scored AS (
    SELECT *, $2[list_position($1, term)]
        * (1 + ln(1 + (items - count(*) OVER same + 0.5) / (count(*) OVER same + 0.5)) / ln(2 + items))
        * CASE WHEN list_contains(label_terms, term) THEN 2.2 / (1.3 + 0.45 * len(label_terms)) ELSE 0.45 END
        * CASE kind WHEN 'table' THEN 1.5 ELSE 1 END AS score
    FROM matches WINDOW same AS (PARTITION BY kind, term)
)
SELECT kind, name, table_name, label, if($4, detail, text) AS text, round(sum(score), 3) AS score
FROM scored GROUP BY ALL ORDER BY score DESC, kind, name, label, text LIMIT $5"""
LISTED = """
SELECT kind, name, table_name, label, if($2, detail, text) AS text, 0 AS score FROM meta.search_index
WHERE kind = $1 AND ($2 OR text IS NOT NULL) LIMIT $3"""


class Hit(BaseModel):
    kind: Kind
    name: str  # for a value, its column; for a verdict, the entity's id
    table_name: str | None
    label: str
    text: str
    score: float


class Index(AbstractContextManager["Index"]):
    """One generation's index. Unless `share_values`, no cell value is searched or returned."""

    def __init__(self, generation: Generation, share_values: bool = True) -> None:
        if not generation.meta_table("search_index", "search_index"):
            raise NoWarehouseError("The warehouse has no search index yet. Run `addm refresh`.")
        self.generation, self.share_values = generation, share_values
        self._connection = generation.connect()

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def records(self, sql: str, *parameters: object) -> list[dict[str, Any]]:
        return records(self._connection, sql, *parameters)

    def search(self, query: str, limit: int = 10, kinds: Collection[Kind] = KINDS) -> list[Hit]:
        terms = sorted(query_terms(query).items(), key=lambda pair: -pair[1])[:MOST_TERMS]
        if not terms:
            return []
        words, weights = map(list, zip(*terms, strict=True))
        rows = self.records(RANKED, words, weights, list(kinds), self.share_values, limit, self._idle_policies(query))
        return [Hit(**row) for row in rows]

    def _idle_policies(self, query: str) -> list[str]:
        """A policy with no evidence says nothing of the data, so it is found only by a query that asks for it."""
        if "policy" in cues_in(query.lower()):
            return []
        judged = self.generation.manifest("verdicts").entries
        policies = self.generation.manifest("resolved_policies").entries
        return [policy for policy in policies if policy not in judged and policy.lower() not in query.lower()]

    def listed(self, kind: Kind, limit: int | None = None) -> list[Hit]:
        return [Hit(**row) for row in self.records(LISTED, kind, self.share_values, limit)]

    @cached_property
    def tables(self) -> list[str]:
        return sorted(self.generation.manifest("source_tables").entries)

    def with_verdicts(self, hit: Hit, query: str) -> Hit:
        """An entity's hit, with those of its verdicts that share most words with the query."""
        if hit.kind != "verdict":
            return hit
        asked = set(re.findall(r"[^\W_]+", query.lower()))
        found = self.records("FROM meta.verdicts WHERE entity_id = $1 ORDER BY policy_id", hit.name)
        lines = [f"{row['verdict']} under {row['policy_id']} ({row['status']})" for row in found]
        lines.sort(key=lambda line: -len(asked.intersection(re.findall(r"[^\W_]+", line.lower()))))
        text = (
            f"{one_line(hit.label, 80)} (entity {hit.name}): {'; '.join(lines[:MOST_VERDICTS_SHOWN]) or 'no verdict'}"
        )
        return hit.model_copy(update={"text": text})


def search(
    generation: Generation, query: str, *, share_values: bool, journal: bool = True, limit: int = 10
) -> list[Hit]:
    """The best items for a query. Unless `journal`, earlier assumptions are left out."""
    kinds = [kind for kind in KINDS if journal or kind != "assumption"]
    with Index(generation, share_values) as index:
        return [index.with_verdicts(hit, query) for hit in index.search(query, limit, kinds)]
