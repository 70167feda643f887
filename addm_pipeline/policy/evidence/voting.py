"""From votes to one value per item and term, in SQL."""

from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal

from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.policy.evidence.mapping import Evidence
from addm_pipeline.policy.language.terms import NO_NUMBER
from addm_pipeline.policy.tables import NUMBER_TYPE

TIED = ""  # in the facts: judged, and equal to no value
WEIGHT_TYPE = "DECIMAL(18, 6)"

Choices = Mapping[str, list[str] | None]  # each term's value ids; None for a number


def term_column(term: str) -> str:
    return identifier(f"term:{term}")


def tie_column(term: str) -> str:
    return identifier(f"tie:{term}")


def checked_votes(evidence: Evidence, values: Choices, weights: Mapping[str, Decimal], model_votes: str | None) -> str:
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
    pairs = [(term, value) for term, ids in values.items() for value in ([NO_NUMBER] if ids is None else ids)]
    spelling = "listed_value"
    if numeric := [term for term, ids in values.items() if ids is None]:
        # Written without trailing zeros, so that 30 and 30.0 are votes for the same value.
        number = f"rtrim(rtrim(try_cast(value AS {NUMBER_TYPE})::VARCHAR, '0'), '.')"
        spelling = f"coalesce(listed_value, CASE WHEN list_contains({_texts(numeric)}, lower(term)) THEN {number} END)"
    return f"""
        SELECT item_id, {literal(evidence.topic.name)} AS topic, term, value, judge, quote, weight,
            coalesce(listed_term, lower(term)) AS known_term, {spelling} AS known_value,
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
            SELECT unnest({_texts(term for term, _ in pairs)}) AS listed_term,
                unnest({_texts(value for _, value in pairs)}) AS listed_value
        ) ON lower(term) = listed_term AND lower(value) = lower(listed_value)"""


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
        SELECT item_id, {literal(topic)} AS topic, term, value, 1::DOUBLE AS agreement, NULL::VARCHAR[] AS runners_up,
            false AS overridden
        FROM ballots WHERE unanimous
        UNION ALL
        SELECT item_id, {literal(topic)}, term, CASE WHEN ranks[1].weight > ranks[2].weight THEN ranks[1].value END,
            ranks[1].weight::DOUBLE / total::DOUBLE,
            list_sort([rank.value FOR rank IN ranks IF rank.weight = ranks[2].weight]), false
        FROM disputes"""


def overridden(decided: str, overrides: str, topic: str) -> str:
    return f"""
        FROM {decided} ANTI JOIN {overrides} USING (item_id, term)
        UNION ALL SELECT item_id, {literal(topic)}, term, value, NULL, NULL, true FROM {overrides}"""


def facts(items: str, decided: str, terms: Collection[str], tied_terms: Collection[str]) -> str:
    """One row per item of an entity, with a column per term, NULL where it is unjudged, and the sides of any tie."""
    values, ties = "", ""
    for term in terms:
        values += f", min(coalesce(value, {literal(TIED)})) FILTER (term = {literal(term)}) AS {term_column(term)}"
    for term in tied_terms:
        ties += f", any_value(runners_up) FILTER (term = {literal(term)}) AS {tie_column(term)}"
    sql = f"""
        FROM (SELECT item_id, entity_id, dated FROM {items} WHERE entity_id IS NOT NULL)
        LEFT JOIN (SELECT item_id{values} FROM {decided} GROUP BY item_id) USING (item_id)"""
    if ties:
        sql += f" LEFT JOIN (SELECT item_id{ties} FROM {decided} WHERE value IS NULL GROUP BY item_id) USING (item_id)"
    return sql


def _quote_objection(evidence: Evidence) -> str:
    if not evidence.vote_table or "quote" not in evidence.vote_table.columns:
        return "NULL::VARCHAR"
    quote, text = (rf"regexp_replace(lower({name}), '[\s\p{{Z}}]+', '', 'g')" for name in ("vote.quote", "item.text"))
    occurs = f"CASE WHEN contains(item.text, vote.quote) THEN true ELSE contains({text}, {quote}) END"
    anywhere = f"SELECT bool_or({occurs}) FROM {evidence.rows} AS item WHERE item.item_id = vote.item_id"
    return f"CASE WHEN quote <> '' AND NOT ({anywhere} AND vote.quote <> '') THEN 'quote not in the review' END"


def _texts(values: Iterable[str]) -> str:
    return f"{literal(list(values))}::VARCHAR[]"
