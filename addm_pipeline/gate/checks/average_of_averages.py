"""The query averages the averages of groups of different sizes.

Before: SELECT avg(pay) FROM (SELECT avg(salary) AS pay FROM staff GROUP BY team)
After:  SELECT sum(pay * n) / sum(n) FROM (SELECT avg(salary) AS pay, count(salary) AS n FROM staff GROUP BY team)
"""

from collections.abc import Iterator

from addm_pipeline.gate.probes import Rewrite
from addm_pipeline.gate.suspicion import Kind, Suspicion
from addm_pipeline.sql.aggregates import Aggregate
from addm_pipeline.sql.definitions import aggregate_behind
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.ratios import weighted_mean
from addm_pipeline.sql.syntax import group_keys
from addm_pipeline.sql.wording import says, wording
from addm_pipeline.words.names import KEY_WORDS, stems

KIND = Kind(
    "average_of_averages",
    dimension="computational.aggregations",
    nature="error",
    finds="An average of a subquery's averages. It stops the query if an alias or the question asks for the overall "
    "figure, or the question does not speak of the groups. Otherwise it is disclosed.",
    offers="The average over all the rows.",
    spares='Groups of one size, and wording such as "unweighted" or "the average of the averages".',
    needs=("aggregate",),
)


def suspect(query: Query) -> Iterator[Suspicion]:
    sites = []
    for outer in query.aggregates:
        behind = aggregate_behind(query, outer) if outer.family == "average" else None
        if not behind or behind[0].family != "average" or behind[0].window or not behind[0].trails:
            continue
        if not says(wording(query, outer.call), "sums.unweighted"):
            sites.append((outer, *behind))
    if not sites:
        return
    draft = Draft(query)
    for site in sites:
        weighted_mean(draft, *site)
    outer, inner, _ = sites[0]
    yield Suspicion(
        kind=KIND,
        target=inner.trails[0].column.target,
        problem=f"{query.quote(outer.call)} averages {query.quote(inner.call)}, so a small group weighs as much as "
        "a large one.",
        rewrites=[Rewrite("weighted", "Over all the rows", draft, is_repair=True)],
        assumption="Each group has the same weight, whatever its size.",
        question="Is the average over the rows meant, or over the groups?",
        fix="Average the rows themselves, or weight each group by its count.",
        at=outer.call,
        only_disclose=not _asks_for_rows(query, outer, inner),
    )


def _asks_for_rows(query: Query, outer: Aggregate, inner: Aggregate) -> bool:
    said = wording(query, outer.call)
    kept = {trail.column for key in outer.partition for trail in query.trails(key)}
    for key in group_keys(inner.select):
        for trail in query.trails(key):
            if trail.column not in kept and (stems(trail.column.name) - KEY_WORDS) & stems(said):
                return False
            if trail.column.is_time and says(said, "periods.units"):
                return False
    return bool(query.question) or says(said, "sums.overall")
