"""Which calls a topic still needs, and `addm policy judge`, which makes them."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from pydantic import BaseModel

from addm_pipeline.common.errors import AddmError, UnknownNameError
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import listed
from addm_pipeline.config.model import Judge
from addm_pipeline.config.settings import Settings
from addm_pipeline.llm.errors import NoModelError
from addm_pipeline.policy.evidence.mapping import Evidence, topic_evidence
from addm_pipeline.policy.judging.calls import Call, Receipts, judges_of
from addm_pipeline.policy.judging.labelling import as_data, labelling_prompt
from addm_pipeline.policy.judging.spending import Budget, Spent, spend, spending_lock
from addm_pipeline.policy.language.terms import NO_NUMBER
from addm_pipeline.policy.tables import NUMBER_TYPE
from addm_pipeline.store.duck import connect
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.journal import Journal

# Sensors watch this kind of entry and not the replies, or each capped refresh would set off the next.
JUDGED_BY_COMMAND = "judging_finished"


class NothingToJudgeError(AddmError):
    code = "nothing_to_judge"


class JudgingReport(BaseModel):
    topics: list[str]
    calls: Spent


def texts_of(evidence: Evidence, only_unjudged: bool = False) -> list[tuple[str, str]]:
    """(item id, text). An item is unjudged while the judgments table lacks a valid value for some term of it."""
    terms = evidence.topic.terms
    valid = [[name, value.lower()] for name, term in terms.items() for value in term.ids or [NO_NUMBER]]
    numeric = [name for name, term in terms.items() if term.type == "number"]
    is_number = f"try_cast(value AS {NUMBER_TYPE}) IS NOT NULL"
    judged = f"""
        SELECT item_id FROM {evidence.votes}
        WHERE list_contains({literal(valid)}::VARCHAR[][], [lower(term), lower(value)])
            OR (list_contains({literal(numeric)}::VARCHAR[], lower(term)) AND {is_number})
        GROUP BY item_id HAVING count(DISTINCT lower(term)) = {len(terms)}"""
    source = f"{evidence.items} ANTI JOIN ({judged}) USING (item_id)" if only_unjudged else evidence.items
    with connect() as connection:
        return connection.execute(
            f"SELECT DISTINCT item_id, text FROM {source} WHERE text <> '' ORDER BY ALL"
        ).fetchall()


def calls_for(evidence: Sequence[Evidence], judges: Sequence[Judge], only_unjudged: bool = True) -> Iterator[Call]:
    """Item by item, so that a capped run leaves whole votes rather than one judge's opinion of many items."""
    for source in evidence:
        prompt = labelling_prompt(source.topic)
        for _, text in texts_of(source, only_unjudged):
            for judge in judges:
                yield from (Call(prompt, as_data(text), judge, repeat + 1) for repeat in range(judge.repeats))


def named_topics(evidence: Sequence[Evidence], names: Sequence[str]) -> list[Evidence]:
    """`G1/allergy` names the topic allergy, as it does for `policy render`."""
    by_name = {source.topic.name.lower(): source for source in evidence}
    wanted = dict.fromkeys(name.lower() if name.lower() in by_name else name.split("/")[-1].lower() for name in names)
    if unknown := [name for name in wanted if name not in by_name]:
        raise UnknownNameError("topic", unknown[0], by_name)
    if unjudged := [name for name in wanted if not by_name[name].topic.terms]:
        raise NothingToJudgeError(f"The topic {unjudged[0]} has nothing to judge: its terms are all read from columns.")
    return [by_name[name] for name in wanted]


def judge(
    generation: Generation, settings: Settings, topics: Sequence[str], only_unjudged: bool, budget: Budget
) -> JudgingReport:
    """Unlike a refresh, this asks again where a reply was of no use."""
    if not (judges := judges_of(settings)):
        raise NoModelError()
    chosen = _chosen_topics(generation, settings, topics or settings.judging.topics)
    for source in chosen:
        source.require_text()
    with spending_lock(generation.layout), closing(Journal(generation.layout.journal)) as journal:
        new, failed = Receipts(journal, "model_judgment").sort(calls_for(chosen, judges, only_unjudged))
        spent = spend([*new, *failed], journal, budget)
        if spent.answered:
            journal.append(JUDGED_BY_COMMAND, "", None)
    return JudgingReport(topics=[source.topic.name for source in chosen], calls=spent)


def _chosen_topics(generation: Generation, settings: Settings, names: Sequence[str]) -> list[Evidence]:
    """With no names: the topics that the judgments table has begun, or else the only one. Never all, unasked."""
    evidence, problems = topic_evidence(generation, settings.evidence)
    if not evidence:
        advice = "Add a policy and a `reviews` table with review_id and text, then run `addm refresh`."
        raise NothingToJudgeError(problems[0].message if problems else f"There is nothing to judge. {advice}")
    if names:
        return named_topics(evidence, names)
    evidence = [source for source in evidence if source.topic.terms]
    if not evidence:
        raise NothingToJudgeError("There is nothing to judge: every term is read from a column.")
    with connect() as connection:
        begun = [source for source in evidence if connection.execute(f"FROM {source.votes} LIMIT 1").fetchone()]
    if not begun and len(evidence) > 1:
        known = listed(sorted(source.topic.name for source in evidence))
        raise NothingToJudgeError(f"Say what to judge, with --topic or `judging.topics`. The topics are {known}.")
    return begun or evidence
