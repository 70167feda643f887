"""Building `judgments`: each topic's votes are checked, weighed and laid out for the policies."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from pydantic import BaseModel

from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.sql import literal
from addm_pipeline.common.text import counted, listed, one_line
from addm_pipeline.policy import tables
from addm_pipeline.policy.evidence import voting
from addm_pipeline.policy.evidence.mapping import Evidence, topic_evidence
from addm_pipeline.policy.evidence.overrides import applicable, in_force, overrides_relation, read_overrides
from addm_pipeline.policy.evidence.survey import kept_survey
from addm_pipeline.policy.judging.votes import model_votes
from addm_pipeline.policy.language.libraries import Library
from addm_pipeline.policy.language.terms import Term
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
    warnings: list[str]
    tied_terms: list[str] = []  # those whose ties have a column in the facts
    has_times: bool = False  # the facts of release 0.1 have only dates


class StoredFile(BaseModel):
    file: str


def build_judgments(build: Build) -> Output:
    found, problems = topic_evidence(build, build.settings.evidence)
    from_models, censuses = model_votes(build, found), list(_censuses(build, found))
    wanted = {*from_models.files, *(topic for census in censuses for topic in census.topics)}
    libraries = build.entries("term_libraries", Library).values()
    topics, judgments, quarantined = {}, [], []
    warnings = [census.warning for census in censuses]
    for evidence in found:
        if (name := evidence.topic.name) in wanted:
            terms = _judged_terms(evidence, libraries)
            topics[name] = topic = _judged(build, evidence, terms, from_models.files.get(name))
            judgments.append(_with_overrides(build, evidence, topic, terms))
            quarantined += [topic.quarantined] if topic.quarantined else []
            warnings += topic.warnings
    warnings += _unknown_judges(build.settings.evidence.weights, censuses)
    problems += [Problem(message=text, is_error=False) for text in dict.fromkeys(warnings) if text]
    votes = sum(topic.vote_count for topic in topics.values())
    return Output(
        summary=f"{counted(votes, 'vote')} on {counted(len(topics), 'topic')}",
        tables=[
            tables.JUDGMENTS.stored_in(judgments, large=True),
            tables.VOTES.stored_in([topic.votes for topic in topics.values()], large=True),
            tables.QUARANTINED_VOTES.stored_in([*quarantined, *(census.strays for census in censuses)], large=True),
            *from_models.tables,
        ],
        entries=topics,
        problems=problems + from_models.problems,
    )


def _with_overrides(build: Build, evidence: Evidence, topic: JudgedTopic, terms: Mapping[str, Term]) -> str:
    """The judgments as users see them. The vote's own outcome is kept apart, so that an override costs no new vote."""
    name = evidence.topic.name
    if not (overrides := applicable(in_force(read_overrides(build.journal, name)), terms)):
        return topic.judgments

    def work() -> StoredFile:
        present = f"(FROM {overrides_relation(overrides)} SEMI JOIN {evidence.rows} USING (item_id))"
        with build.objects.connect() as connection:
            sql = voting.overridden(build.parquet(topic.judgments), present, name)
            return StoredFile(file=build.objects.add_query(connection, sql))

    inputs = (topic.judgments, evidence.version, overrides)
    return build.result_of(Task(f"overrides on {name}", inputs, StoredFile, work)).file


def _unknown_judges(weighted: Iterable[str], censuses: list[Census]) -> list[str]:
    judges = {judge for census in censuses for judge in census.judges}
    return [f"evidence.weights: {unknown_name('judge', name, judges)}" for name in weighted if name not in judges]


def _judged_terms(evidence: Evidence, libraries: Iterable[Library]) -> dict[str, Term]:
    """A term of the topic's own library is known, even while no policy refers to it."""
    terms: dict[str, Term] = {}
    for library in libraries:
        if library.name == evidence.topic.name:
            terms |= {name.lower(): term for name, term in library.terms.items() if not term.column}
    return dict(sorted((terms | evidence.topic.terms).items()))


def _censuses(build: Build, found: list[Evidence]) -> Iterator[Census]:
    readers: dict[str, list[Evidence]] = {}
    for evidence in found:
        if evidence.vote_table:
            readers.setdefault(evidence.all_votes, []).append(evidence)
    for votes, group in readers.items():
        table, names = group[0].vote_table, [evidence.topic.name for evidence in group]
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


def _judged(build: Build, evidence: Evidence, terms: Mapping[str, Term], model_file: str | None) -> JudgedTopic:
    """The wording of terms and the rules of policies are no inputs, so editing them costs nothing here."""
    values = {name: term.ids if term.has_choices else None for name, term in terms.items()}
    inputs = (evidence.version, values, build.settings.evidence.weights, model_file)
    work = partial(_put_to_the_vote, build, evidence, values, model_file)
    return build.result_of(Task(f"votes on {evidence.topic.name}", inputs, JudgedTopic, work))


def _put_to_the_vote(build: Build, evidence: Evidence, values: voting.Choices, model_file: str | None) -> JudgedTopic:
    topic, from_models = evidence.topic.name, model_file and build.parquet(model_file)
    checked = voting.checked_votes(evidence, values, build.settings.evidence.weights, from_models)
    with build.objects.connect(preserve_insertion_order=False) as connection:
        store = partial(build.objects.add_query, connection)

        def count(relation: str | None) -> int:
            return records(connection, f"SELECT count(*) AS n FROM {relation}")[0]["n"] if relation else 0

        survey = kept_survey(build, evidence, lambda: connection)
        votes = store(voting.accepted_votes(checked))
        vote_count, quarantined, warnings = count(build.parquet(votes)), None, []
        if vote_count < count(evidence.votes) + count(from_models):
            quarantined = store(voting.quarantined_votes(checked))
            sql = f"SELECT reason, count(*) FROM {build.parquet(quarantined)} GROUP BY ALL ORDER BY ALL"
            warnings.append(_quarantine_warning(topic, dict(connection.execute(sql).fetchall())))
        judgments = store(voting.judgments(build.parquet(votes), topic))
        ties = f"SELECT DISTINCT term FROM {build.parquet(judgments)} WHERE value IS NULL ORDER BY term"
        tied_terms = [row["term"] for row in records(connection, ties)]
        items = evidence.items if survey.repeats else evidence.rows
        facts = store(voting.facts(items, build.parquet(judgments), values, tied_terms))
    return JudgedTopic(
        votes=votes,
        quarantined=quarantined,
        judgments=judgments,
        facts=facts,
        terms=list(values),
        vote_count=vote_count,
        warnings=[*warnings, *survey.warnings(evidence)],
        tied_terms=tied_terms,
        has_times=True,
    )


def _quarantine_warning(topic: str, reasons: Mapping[str, int]) -> str:
    causes = listed(f"{reason} ({count:,})" for reason, count in reasons.items())
    return f"{topic}: {counted(sum(reasons.values()), 'vote')} quarantined: {causes}. See meta.quarantined_votes."
