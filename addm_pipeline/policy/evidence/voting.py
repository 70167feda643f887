"""From votes to one value per item and term, in SQL."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.policy.evidence.mapping import Evidence

TIED = ""  # in the facts: judged, and equal to no value
WEIGHT_TYPE = "DECIMAL(18, 6)"


def term_column(term: str) -> str:
    return identifier(f"term:{term}")


def checked_votes(
    evidence: Evidence, values: Mapping[str, list[str]], weights: Mapping[str, Decimal], model_votes: str | None
) -> str:
    """Every vote of the topic, with the value's own spelling in `known_value` and any `reason` to set it aside."""
    cases = " ".join(f"WHEN {literal(judge)} THEN {weight:f}" for judge, weight in weights.items())
    weight = f"CASE judge {cases} ELSE 1 END" if weights else "1"
    given = f"""
        SELECT item_id, term, value, judge, nullif(quote, '') AS quote, ({weight})::{WEIGHT_TYPE} AS weight,
            {_quote_objection(evidence)} AS objection
        FROM {evidence.votes} AS vote"""
    if model_votes:
        given += (
            f" UNION ALL SELECT item_id, term, value, judge, quote, weight::{WEIGHT_TYPE}, reason FROM {model_votes}"
        )
    pairs = [(term, value) for term, ids in values.items() for value in ids]
    return f"""
        SELECT item_id, {literal(evidence.topic.name)} AS topic, term, value, judge, quote, weight,
            known_term, known_value,
            CASE
                WHEN known_item IS NULL THEN 'unknown review'
                WHEN known_value IS NULL AND NOT list_contains({_texts(values)}, coalesce(lower(term), ''))
                    THEN 'unknown term'
                WHEN known_value IS NULL THEN 'unknown value'
                WHEN weight = 0 THEN 'the judge has no weight'
                ELSE objection
            END AS reason
        FROM ({given})
        LEFT JOIN (SELECT DISTINCT item_id AS known_item FROM {evidence.rows}) ON item_id = known_item
        LEFT JOIN (
            SELECT unnest({_texts(term for term, _ in pairs)}) AS known_term,
                unnest({_texts(value for _, value in pairs)}) AS known_value
        ) ON lower(term) = known_term AND lower(value) = lower(known_value)"""


def accepted_votes(checked: str) -> str:
    columns = "item_id, topic, known_term AS term, known_value AS value, judge, quote, weight"
    return f"SELECT {columns} FROM ({checked}) WHERE reason IS NULL"


def quarantined_votes(checked: str) -> str:
    return f"SELECT item_id, topic, term, value, judge, quote, reason FROM ({checked}) WHERE reason IS NOT NULL"


def judgments(votes: str, topic: str) -> str:
    """Most judgments are unanimous, so only the rest are tallied by value."""
    return f"""
        WITH ballots AS MATERIALIZED (
            SELECT item_id, term, min(value) AS value, min(value) = max(value) AS unanimous FROM {votes} GROUP BY ALL
        ),
        tallies AS (
            SELECT item_id, term, value, sum(weight) AS weight
            FROM {votes} SEMI JOIN (FROM ballots WHERE NOT unanimous) USING (item_id, term)
            GROUP BY ALL
        ),
        disputes AS (
            SELECT item_id, term, sum(weight) AS total,
                list_reverse_sort(list({{weight: weight, value: value}})) AS ranks
            FROM tallies GROUP BY ALL
        )
        SELECT item_id, {literal(topic)} AS topic, term, value, 1::DOUBLE AS agreement, NULL::VARCHAR[] AS runners_up
        FROM ballots WHERE unanimous
        UNION ALL
        SELECT item_id, {literal(topic)}, term, CASE WHEN ranks[1].weight > ranks[2].weight THEN ranks[1].value END,
            ranks[1].weight::DOUBLE / total::DOUBLE,
            list_sort([rank.value FOR rank IN ranks IF rank.weight = ranks[2].weight])
        FROM disputes"""


def facts(items: str, decided: str, terms: Iterable[str]) -> str:
    """One row per item of an entity, with a column per term: NULL where it is unjudged."""
    columns = "".join(
        f", min(coalesce(value, {literal(TIED)})) FILTER (term = {literal(term)}) AS {term_column(term)}"
        for term in terms
    )
    return f"""
        FROM (SELECT item_id, entity_id, date FROM {items} WHERE entity_id IS NOT NULL)
        LEFT JOIN (SELECT item_id{columns} FROM {decided} GROUP BY item_id) USING (item_id)"""


def _quote_objection(evidence: Evidence) -> str:
    if not evidence.vote_table or "quote" not in evidence.vote_table.columns:
        return "NULL::VARCHAR"
    quote, text = (rf"regexp_replace(lower({name}), '[\s\p{{Z}}]+', '', 'g')" for name in ("vote.quote", "item.text"))
    occurs = f"CASE WHEN contains(item.text, vote.quote) THEN true ELSE contains({text}, {quote}) END"
    anywhere = f"SELECT bool_or({occurs}) FROM {evidence.rows} AS item WHERE item.item_id = vote.item_id"
    return f"CASE WHEN quote <> '' AND NOT ({anywhere} AND vote.quote <> '') THEN 'quote not in the review' END"


def _texts(values: Iterable[str]) -> str:
    return f"{literal(list(values))}::VARCHAR[]"
