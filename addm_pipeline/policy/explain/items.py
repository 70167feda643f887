"""The items behind a verdict: their values and points, and who said so."""

from collections import defaultdict
from collections.abc import Sequence, Set
from datetime import date, datetime, time
from decimal import Decimal

from pydantic import BaseModel

from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import one_line
from addm_pipeline.policy.evidence.voting import TIED
from addm_pipeline.policy.explain.result import ExplainedItem, Points, Vote
from addm_pipeline.policy.language.fields import number, number_in
from addm_pipeline.policy.verdicts.inputs import Inputs
from addm_pipeline.policy.verdicts.interpreter import (
    Item,
    Standing,
    Value,
    awards_of,
    band_of,
    newest_first,
    selected_by,
)
from addm_pipeline.policy.verdicts.plan import Newest, Plan
from addm_pipeline.store.duck import Connection, records

EXCERPT_WIDTH = 200


class StoredItem(BaseModel):
    """As `item_struct` gives it."""

    item_id: str
    dated: datetime | None
    values: list[str | None]  # in the order of the plan's terms
    ties: list[list[str] | None]  # in that of its judged terms
    points: Decimal = Decimal(0)  # only in the grounds of a verdict

    def as_item(self, plan: Plan) -> Item:
        values: dict[str, Value] = {}
        for (name, term), value in zip(plan.terms.items(), self.values, strict=True):
            amount = number_in(value) if value and term.type == "number" else None
            values[name] = value if amount is None else number(amount)
        for name, sides in zip(plan.judged_terms, self.ties, strict=True):
            if values[name] == TIED:
                values[name] = tuple(sides or ())
        if not self.dated:
            return Item(self.item_id, None, values)
        return Item(self.item_id, self.dated.date(), values, self.dated.time())


def items_that_count(
    standing: Standing, items: Sequence[Item], as_of: date, order: Sequence[str], overridden: Set[str]
) -> tuple[list[ExplainedItem], int]:
    """`order` is that of the policy's terms. The number is of further items, that add only to a volume or a total."""
    plan = standing.plan
    has_filters = any(measure.match.clauses for measure in plan.measures)
    telling = set(overridden)
    plain: set[str] = set()
    for measure in plan.measures:
        ids = {item.id for item in selected_by(measure, items, as_of)}
        (plain if has_filters and not measure.match.clauses else telling).update(ids)
    scored = {item.id for item in selected_by(plan.scored, items, as_of)} if plan.scored else set()
    if plan.scored and any(isinstance(scope, Newest) for scope in plan.scored.scopes):
        telling |= scored  # the latest reading is worth showing even when it is a good one
    found = []
    for item in newest_first([item for item in items if item.id in telling or item.id in scored]):
        explained = _explained(standing, item, as_of, order, is_scored=item.id in scored)
        if item.id in telling or explained.points:
            found.append(explained)
            plain.discard(item.id)
    return _weightiest_first(found), len(plain)


def items_on_record(
    standing: Standing, stored: Sequence[StoredItem], as_of: date, order: Sequence[str]
) -> list[ExplainedItem]:
    """The same for an earlier verdict, of which only the items that counted are left."""
    scored = {item.item_id for item in stored if item.points}
    items = newest_first([item.as_item(standing.plan) for item in stored])
    return _weightiest_first([_explained(standing, item, as_of, order, is_scored=item.id in scored) for item in items])


def _weightiest_first(items: list[ExplainedItem]) -> list[ExplainedItem]:
    return sorted(items, key=lambda item: (abs((item.points or 0) * (item.weight or 0)), item.discarded), reverse=True)


def _explained(standing: Standing, item: Item, as_of: date, order: Sequence[str], is_scored: bool) -> ExplainedItem:
    explained = ExplainedItem(item_id=item.id, date=item.date, values={})
    if item.time != time.min:
        explained.time = item.time
    for name in order:
        if isinstance(value := item.values.get(name), tuple):
            explained.values[name], explained.ties[name] = None, list(value)
        elif value is not None:
            explained.values[name] = value
    plan = standing.plan
    if is_scored and (awards := awards_of([ladder for part in plan.parts for ladder in part], item)):
        band = band_of(plan, item, as_of)
        explained.awards = [Points(label=award.label, points=award.points) for award in awards]
        explained.points = sum((award.points for award in awards), Decimal(0))
        explained.weight, explained.discarded = standing.weights[band], standing.discards(plan.bands[band])
    return explained


def votes_on(connection: Connection, inputs: Inputs, item_ids: Sequence[str]) -> dict[tuple[str, str], list[Vote]]:
    """By item and term."""
    votes = defaultdict(list)
    if inputs.judged and item_ids:
        source = inputs.evidence.item_table.outputs.parquet(inputs.judged.votes)
        sql = (
            f"SELECT item_id, term, value, judge, quote, weight FROM {source} WHERE {_is_one_of(item_ids)} ORDER BY ALL"
        )
        for row in records(connection, sql):
            votes[row.pop("item_id"), row.pop("term")].append(Vote(**row))
    return votes


def texts_of(
    connection: Connection, inputs: Inputs, item_ids: Sequence[str], width: int | None = EXCERPT_WIDTH
) -> dict[str, str]:
    if not item_ids or "text" not in inputs.evidence.item_table.columns:
        return {}
    sql = f"SELECT item_id, text FROM {inputs.evidence.rows} WHERE {_is_one_of(item_ids)} AND text <> ''"
    return {item_id: one_line(text, width) for item_id, text in connection.execute(sql).fetchall()}


def add_judges(connection: Connection, inputs: Inputs, items: Sequence[ExplainedItem], with_quotes: bool) -> None:
    """The quotes are those of judges who chose the winning value. An item without any shows the start of its text."""
    votes = votes_on(connection, inputs, [item.item_id for item in items])
    for item in items:
        item.votes = {term: own for term in item.values if (own := votes.get((item.item_id, term)))}
        for term, own in item.votes.items():
            for vote in own:
                vote.quote = vote.quote if with_quotes else None
                if vote.quote and vote.value == item.values[term]:
                    item.quotes.setdefault(term, vote.quote)
    unquoted = [item for item in items if with_quotes and not item.quotes]
    texts = texts_of(connection, inputs, [item.item_id for item in unquoted])
    for item in unquoted:
        item.excerpt = texts.get(item.item_id)


def _is_one_of(item_ids: Sequence[str]) -> str:
    return f"item_id IN (SELECT unnest({literal(list(item_ids))}::VARCHAR[]))"
