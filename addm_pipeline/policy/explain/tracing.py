"""Why an entity has its verdict."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed, one_line
from addm_pipeline.config.settings import load_settings
from addm_pipeline.policy.evidence.mapping import Evidence, evidence_of
from addm_pipeline.policy.evidence.voting import term_column
from addm_pipeline.policy.explain.result import (
    MOST_IDS_LISTED,
    Check,
    ExplainedItem,
    Explanation,
    Flip,
    Points,
    RuleTried,
    as_text,
)
from addm_pipeline.policy.language.conditions import Condition
from addm_pipeline.policy.language.libraries import Library, wording_of
from addm_pipeline.policy.language.resolved import ResolvedPolicy, find_policy
from addm_pipeline.policy.prompts.sentences import Sentences, score_range
from addm_pipeline.policy.verdicts.build import PolicyVerdicts
from addm_pipeline.policy.verdicts.interpreter import (
    Item,
    Sums,
    add_up,
    awards_of,
    band_of,
    holds,
    newest_first,
    weight_of,
)
from addm_pipeline.policy.verdicts.plan import Bounds, Group, Plan, Step, Test, plan_of
from addm_pipeline.store.duck import Connection, connect, records
from addm_pipeline.store.generation import Generation

EXCERPT_WIDTH = 200
MOST_NAMES_OFFERED = 5000


def explain(generation: Generation, policy: str, entity: str, limit: int = 50, quotes: bool = True) -> Explanation:
    """`policy` is an id or an alias, and `entity` an id or a name.

    At most `limit` items are listed, those that weigh most first. Without `quotes`, none of their text is.
    """
    entry = _entry(generation, policy)
    with connect() as connection:
        explainer = _Explainer(generation, connection, entry, plan_of(entry.policy))
        explanation = explainer.explain(entity.strip(), limit)
        if quotes:
            explainer.add_quotes(explanation.items)
    explanation.text = as_text(explanation, entry.policy.policy.nouns)
    return explanation


def _entry(generation: Generation, name: str) -> PolicyVerdicts:
    resolved = find_policy(generation.entries("resolved_policies", ResolvedPolicy), name)
    if entry := generation.manifest("verdicts").entries.get(resolved.id):
        return PolicyVerdicts.model_validate(entry)
    resolved.require_executable()
    advice = "Add some to the judgments table, or run `addm policy judge`, and then `addm refresh`."
    raise AddmError(f"{resolved.id} has no verdicts, as the topic {resolved.topic} has no judgments. {advice}")


@dataclass(frozen=True)
class _Explainer:
    generation: Generation
    connection: Connection
    entry: PolicyVerdicts
    plan: Plan

    def explain(self, entity: str, limit: int) -> Explanation:
        row = self._verdict(entity)
        trace = json.loads(row.pop("trace"), parse_float=Decimal)
        items = newest_first(self._items(row["entity_id"]))
        sums = add_up(self.plan, items, self._as_of)
        counted = {one["item_id"] for one in trace["items"]}
        explained = [self._explained(item, sums) for item in items if item.id in counted]
        explained.sort(key=lambda item: (abs((item.points or 0) * (item.weight or 0)), item.discarded), reverse=True)
        return Explanation(
            **row,
            rule=trace["rule"],
            rules=list(self._rules_tried(sums, row["score"] or Decimal(0))),
            items=explained[:limit],
            items_left_out=len(explained[limit:]),
            items_undated=trace["undated"],
            unjudged=sorted(item.id for item in items if None in item.values.values())[:limit],
            entity_modifiers=trace["entity_modifiers"],
            flip=trace["flip"] and self._flip(trace["flip"], items),
        )

    @property
    def _as_of(self) -> date:
        return self.entry.as_of or date.max

    def _select(self, columns: str, file: str, where: str) -> list[dict[str, Any]]:
        return records(self.connection, f"SELECT {columns} FROM {self.generation.parquet(file)} WHERE {where}")

    def _verdict(self, entity: str) -> dict[str, Any]:
        """By the entity's id, or else by its name."""
        rows = self._select("*", self.entry.file, f"entity_id = {literal(entity)}")
        if not rows and self._evidence:
            named = f"SELECT entity_id FROM {self._evidence.names} WHERE lower(label) = lower({literal(entity)})"
            rows = self._select("*", self.entry.file, f"entity_id IN ({named}) ORDER BY entity_id")
        if len(rows) > 1:
            ids = listed((row["entity_id"] for row in rows[:MOST_IDS_LISTED]), "or")
            raise AddmError(f"{len(rows):,} have the name '{entity}'. Give an id, such as {ids}.")
        if rows:
            return rows[0]
        nearest = f"true ORDER BY jaro_winkler_similarity(entity_id, {literal(entity)}) DESC LIMIT {MOST_NAMES_OFFERED}"
        others = (row["entity_id"] for row in self._select("entity_id", self.entry.file, nearest))
        raise UnknownNameError(f"{self.entry.policy.policy.nouns.entity} id", entity, others)

    def _items(self, entity: str) -> list[Item]:
        terms = [term for term in self.entry.policy.terms if term in self.plan.terms]
        columns = f"item_id, date, [{', '.join(map(term_column, terms))}] AS judged"
        rows = self._select(columns, self.entry.topic.facts, f"entity_id = {literal(entity)}")
        return [Item(row["item_id"], row["date"], dict(zip(terms, row["judged"], strict=True))) for row in rows]

    def _explained(self, item: Item, sums: Sums) -> ExplainedItem:
        values = {term: value or None for term, value in item.values.items() if value is not None}
        explained = ExplainedItem(item_id=item.id, date=item.date, values=values)
        if awards := awards_of(self.plan, item):
            band = self.plan.bands[band_of(self.plan, item, self._as_of)]
            explained.awards = [Points(label=award.label, points=award.points) for award in awards]
            explained.points, explained.weight = sum((one.points for one in awards), Decimal(0)), weight_of(band, sums)
            explained.discarded = bool(band.discard and holds(band.discard, sums))
        return explained

    def add_quotes(self, items: list[ExplainedItem]) -> None:
        """Of the judges who chose the winning value. An item without any shows the start of its text."""
        wanted = f"list_contains({literal([item.item_id for item in items])}::VARCHAR[], item_id)"
        quotes = defaultdict(list)
        for vote in self._select("*", self.entry.topic.votes, f"quote IS NOT NULL AND {wanted} ORDER BY ALL"):
            quotes[vote["item_id"], vote["term"], vote["value"]].append(vote["quote"])
        for item in items:
            item.quotes = {
                term: own[0] for term, value in item.values.items() if (own := quotes[item.item_id, term, value])
            }
        texts = self._texts(wanted) if not all(item.quotes for item in items) else {}
        for item in items:
            if not item.quotes and texts.get(item.item_id):
                item.excerpt = one_line(texts[item.item_id], EXCERPT_WIDTH)

    @cached_property
    def _evidence(self) -> Evidence | None:
        settings = load_settings(self.generation.layout.root).evidence
        return evidence_of(self.generation, settings, self.entry.policy.topic)

    def _texts(self, wanted: str) -> dict[str, str]:
        if not self._evidence:
            return {}
        return dict(
            self.connection.execute(f"SELECT item_id, text FROM {self._evidence.rows} WHERE {wanted}").fetchall()
        )

    def _flip(self, flip: dict[str, str], items: list[Item]) -> Flip:
        where = (
            f"item_id = {literal(flip['item_id'])} AND term = {literal(flip['term'])} GROUP BY ALL ORDER BY 2 DESC, 1"
        )
        votes = self._select("value, sum(weight) AS weight", self.entry.topic.votes, where)
        current = next(item.values[flip["term"]] for item in items if item.id == flip["item_id"])
        weights = {vote["value"]: vote["weight"] for vote in votes}
        return Flip.model_validate({**flip, "current": current or None, "votes": weights})

    def _rules_tried(self, sums: Sums, score: Decimal) -> Iterator[RuleTried]:
        say = Sentences(self.entry.policy, wording_of(self.generation.entries("term_libraries", Library).values()))
        for step in self.plan.steps:
            yield (tried := self._tried(step, say, sums, score))
            if tried.holds:
                return
        yield RuleTried(verdict=self.plan.default, test="no other rule applies", holds=True)

    def _tried(self, step: Step, say: Sentences, sums: Sums, score: Decimal) -> RuleTried:
        policy, index, held = self.entry.policy.policy, int(step.place[-1]), holds(step.test, sums, score)
        if isinstance(step.test, Bounds):
            test = f"the total score is {score_range(policy.scoring.thresholds[index])}"
            return RuleTried(verdict=step.verdict, test=test, holds=held)
        rule = policy.decision.rules[index]
        lines = (line for condition in rule.conditions for line in say.condition(condition))
        tests = (test for pair in zip(rule.conditions, step.test.parts, strict=True) for test in _own_tests(*pair))
        checks = [
            Check(text=line.text, depth=line.depth, holds=holds(test, sums), count=_count(test, sums))
            for line, test in zip(lines, tests, strict=True)
        ]
        return RuleTried(verdict=step.verdict, test=say.rule_heading(rule), holds=held, conditions=checks)


def _own_tests(condition: Condition, test: Test) -> Iterator[Test]:
    """The test behind each line of a condition's wording. An exception has a line, and so a test, of its own."""
    exception = None
    if condition.exception and isinstance(test, Group):
        test, exception = test.parts
    yield test
    if condition.group and isinstance(test, Group):
        for pair in zip(condition.group[1], test.parts, strict=True):
            yield from _own_tests(*pair)
    if condition.exception and isinstance(exception, Group):
        yield from _own_tests(condition.exception, exception.parts[0])


def _count(test: Test, sums: Sums) -> int | None:
    return sums.counts[test.tally] if isinstance(test, Bounds) and test.tally is not None else None
