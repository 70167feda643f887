"""Building `judgments`: each topic's votes are checked, weighed and laid out for the policies."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import partial

from pydantic import BaseModel

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, listed, one_line
from addm_pipeline.policy import tables
from addm_pipeline.policy.evidence import voting
from addm_pipeline.policy.evidence.mapping import Evidence, topic_evidence
from addm_pipeline.policy.judging.votes import model_votes
from addm_pipeline.policy.language.libraries import Library
from addm_pipeline.store.build import Build, Task
from addm_pipeline.store.duck import records
from addm_pipeline.store.manifest import Output, Problem

NAME_WIDTH = 60


class Census(BaseModel):
    """Of a judgments table."""

    topics: list[str]  # of those that read it, the ones that have rows
    judges: list[str]
    strays: str  # the rows of other topics, as quarantined votes
    warning: str | None


class JudgedTopic(BaseModel):
    """The entries of `judgments`, by topic."""

    votes: str  # this and the next three are Parquet objects
    quarantined: str | None
    judgments: str
    facts: str
    terms: list[str]
    vote_count: int
    newest: date | None
    warnings: list[str]


def build_judgments(build: Build) -> Output:
    evidence, problems = topic_evidence(build, build.settings.evidence)
    from_models, censuses = model_votes(build, evidence), list(_censuses(build, evidence))
    wanted = {*from_models.files, *(topic for census in censuses for topic in census.topics)}
    libraries = build.entries("term_libraries", Library).values()
    topics = {
        one.topic.name: _judged(build, one, _values_of(one, libraries), from_models.files.get(one.topic.name))
        for one in evidence
        if one.topic.name in wanted
    }
    judged = topics.values()
    quarantined = [*(one.quarantined for one in judged if one.quarantined), *(census.strays for census in censuses)]
    warnings = [*(census.warning for census in censuses), *(text for one in judged for text in one.warnings)]
    warnings += _unknown_judges(build.settings.evidence.weights, censuses)
    problems += [Problem(message=text, is_error=False) for text in dict.fromkeys(warnings) if text]
    return Output(
        summary=f"{counted(sum(one.vote_count for one in judged), 'vote')} on {counted(len(topics), 'topic')}",
        tables=[
            tables.JUDGMENTS.stored_in([one.judgments for one in judged], large=True),
            tables.VOTES.stored_in([one.votes for one in judged], large=True),
            tables.QUARANTINED_VOTES.stored_in(quarantined, large=True),
            *from_models.tables,
        ],
        entries=topics,
        problems=problems + from_models.problems,
    )


def _unknown_judges(weighted: Iterable[str], censuses: list[Census]) -> list[str]:
    judges = {judge for census in censuses for judge in census.judges}
    return [f"evidence.weights: {unknown_name('judge', name, judges)}" for name in weighted if name not in judges]


def _values_of(evidence: Evidence, libraries: Iterable[Library]) -> dict[str, list[str]]:
    """A term of the topic's own library is known, even while no policy refers to it."""
    own = [library.terms for library in libraries if library.name == evidence.topic.name]
    terms = {name.lower(): term for terms in own for name, term in terms.items()} | evidence.topic.terms
    return {name: term.ids for name, term in sorted(terms.items())}


def _censuses(build: Build, evidence: list[Evidence]) -> Iterator[Census]:
    readers: dict[str, list[Evidence]] = {}
    for one in evidence:
        if one.vote_table:
            readers.setdefault(one.all_votes, []).append(one)
    for votes, group in readers.items():
        table, names = group[0].vote_table, [one.topic.name for one in group]
        assert table
        work = partial(_take_census, build, votes, table.source.name, names)
        yield build.quiet_result_of(Task(table.source.name, (table.version, names), Census, work))


def _take_census(build: Build, votes: str, table: str, topics: list[str]) -> Census:
    lowered = [topic.lower() for topic in topics]
    with build.objects.connect() as connection:
        sql = f"SELECT coalesce(lower(topic), ''), count(*) FROM {votes} GROUP BY ALL ORDER BY ALL"
        counts = dict(connection.execute(sql).fetchall())
        judges = records(connection, f"SELECT DISTINCT judge FROM {votes} WHERE judge IS NOT NULL ORDER BY ALL")
        unknown = {topic: count for topic, count in counts.items() if topic not in lowered}
        is_stray = f"NOT list_contains({literal(lowered)}, coalesce(lower(topic), ''))" if unknown else "false"
        strays = build.objects.add_query(
            connection, f"SELECT *, 'unknown topic' AS reason FROM {votes} WHERE {is_stray}"
        )
    example = unknown_name("topic", one_line(next(iter(unknown), ""), NAME_WIDTH), topics)
    warning = f"{table}: {counted(sum(unknown.values()), 'vote')} quarantined, as no policy reads them. {example}"
    present = [topic for topic in topics if topic.lower() in counts]
    return Census(
        topics=present, judges=[row["judge"] for row in judges], strays=strays, warning=warning if unknown else None
    )


def _judged(build: Build, evidence: Evidence, values: dict[str, list[str]], model_file: str | None) -> JudgedTopic:
    """The wording of terms and the rules of policies are no inputs, so editing them costs nothing here."""
    inputs = (evidence.version, values, build.settings.evidence.weights, model_file)
    work = partial(_put_to_the_vote, build, evidence, values, model_file)
    return build.result_of(Task(f"votes on {evidence.topic.name}", inputs, JudgedTopic, work))


def _put_to_the_vote(
    build: Build, evidence: Evidence, values: dict[str, list[str]], model_file: str | None
) -> JudgedTopic:
    topic, from_models = evidence.topic.name, model_file and build.parquet(model_file)
    checked = voting.checked_votes(evidence, values, build.settings.evidence.weights, from_models)
    with build.objects.connect(preserve_insertion_order=False) as connection:
        store = partial(build.objects.add_query, connection)

        def count(*relations: str | None) -> int:
            return sum(records(connection, f"SELECT count(*) AS n FROM {one}")[0]["n"] for one in relations if one)

        votes = store(voting.accepted_votes(checked))
        vote_count, reasons, quarantined = count(build.parquet(votes)), [], None
        if vote_count < count(evidence.votes, from_models):
            quarantined = store(voting.quarantined_votes(checked))
            sql = f"SELECT reason, count(*) FROM {build.parquet(quarantined)} GROUP BY ALL ORDER BY ALL"
            reasons = connection.execute(sql).fetchall()
        items = records(connection, ITEM_FACTS.format(rows=evidence.rows))[0]
        judgments = store(voting.judgments(build.parquet(votes), topic))
        facts = store(
            voting.facts(evidence.items if items["repeats"] else evidence.rows, build.parquet(judgments), values)
        )
    return JudgedTopic(
        votes=votes,
        quarantined=quarantined,
        judgments=judgments,
        facts=facts,
        terms=list(values),
        vote_count=vote_count,
        newest=items["newest"],
        warnings=list(_warnings(evidence, dict(reasons), items["repeats"], items["ownerless"])),
    )


ITEM_FACTS = """
    SELECT count(*) - count(DISTINCT item_id) AS repeats, count(*) - count(entity_id) AS ownerless,
        max(date) AS newest
    FROM {rows}"""


def _warnings(evidence: Evidence, reasons: Mapping[str, int], repeats: int, ownerless: int) -> Iterator[str]:
    table = evidence.item_table.source.name
    if reasons:
        causes = listed(f"{reason} ({count:,})" for reason, count in reasons.items())
        total = counted(sum(reasons.values()), "vote")
        yield f"{evidence.topic.name}: {total} quarantined: {causes}. See meta.quarantined_votes."
    if repeats:
        effect = "Such rows share their judgments, and of those of one entity only the newest counts."
        yield f"{table}: {counted(repeats, 'row')} with the id of another. {effect}"
    if ownerless:
        yield f"{table}: {counted(ownerless, 'row')} without an entity, which no verdict takes into account."
