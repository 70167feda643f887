"""Questions about the warehouse itself, which need no SQL. Each function gives Markdown, or None if it is not one."""

import re
from collections.abc import Sequence

from addm_pipeline.assistant.asked import Asked
from addm_pipeline.assistant.briefing import ranked_tables
from addm_pipeline.assistant.describe import MOST_LISTED, bullets, describe_table, warnings_of
from addm_pipeline.assistant.items import join_text
from addm_pipeline.catalog.relationships import Relationship, TableKeys, join_paths
from addm_pipeline.common.entropy import DIMENSIONS, Dimension
from addm_pipeline.common.text import markdown_text
from addm_pipeline.entropy.reports import table_reports
from addm_pipeline.llm.errors import NoModelError
from addm_pipeline.words.prose import topic_words

MOST_DESCRIBED, MOST_RELEVANT = 3, 3
TRUST = re.compile(
    r"\b(i|we|one|you|to) (\w+ )?(trust|rely)\b|\b(trust(worthy|ed)|(un)?reliable|reliability|entropy|data quality)\b"
    r"|\b(what('s| is) wrong|(any|the|there) (problems|issues)) with\b"
    r"|\bquality of\b|\bsafe to (use|sum|add)\b|\bhow (good|clean|complete) is\b"
    r"|\b(what|which) (currency|unit) (is|are) .+ in$|\b(vertrauen|zuverlässig|confiance|fiable|confiar|fidarmi)\b"
)
DESCRIBE = re.compile(
    r"^(please )?(describe|tell me about|what('s| is) in)\b|\b(what|which) (columns|fields)\b|\bschema\b"
)
TABLES = re.compile(
    r"\b(what|which|list|show|how many)( me)?( all)?( the)? tables\b|\bwhat data (is there|do (we|you) have)\b"
    r"|^what (\w+ ){0,3}(can i ask( you)?( about)?|can you (do|answer|see)|do you know|have you got)$"
)
JOINS = re.compile(r"\b(how|what|which)\b.*\b(join|relate|related|link|linked|connect|connected)\b|\bforeign keys?\b")
RULES = re.compile(r"\b(what|which|list|show)( me)?( all)?( the)? (rules|waivers)\b")
READINESS = re.compile(r"\b(ready for|readiness|meets? the \w+ contract)\b")
OF_THE_WAREHOUSE = re.compile(r"\b(data|warehouse|tables?|columns?|fields?|schema|readiness)\b")
UNNAMED = re.compile(r"\b(numbers?|figures?|this|that|it(?! safe to))\b")
FAULTS: dict[str, Dimension] = {
    r"missing|nulls?|empty|sentinels?": "value.nulls",
    r"duplicate[sd]?|orphans?": "structural.relations",
    r"outliers?": "value.outliers",
    r"mix(ed|es)? (units|currencies)": "semantic.units",
    r"spellings?|typos?": "value.categories",
}


def trust(asked: Asked) -> str | None:
    is_about_trust = TRUST.search(asked.query)
    if not is_about_trust and not DESCRIBE.search(asked.query):
        return None
    if asked.named("verdict", "policy") or (asked.has_model and _is_about_rows(asked, bool(is_about_trust))):
        return None
    if unknown := _unknown_column(asked):
        return describe_table(asked.index.generation, unknown, share_values=True)  # raises, with the nearest name
    near = [hit.name for hit in asked.hits if hit.kind in ("table", "column")][:1] if is_about_trust else []
    if names := (asked.subjects or near)[:MOST_DESCRIBED]:
        return "\n\n".join(describe_table(asked.index.generation, name, share_values=True) for name in names)
    if OF_THE_WAREHOUSE.search(asked.query) or UNNAMED.search(asked.query):
        return _worst_columns(asked, DIMENSIONS) if is_about_trust else _table_list(asked)
    return f"No table or column has such a name.\n\n{_table_list(asked)}" if is_about_trust else None


def faults(asked: Asked) -> str | None:
    """'Which columns have missing values?' A model can answer about rows too, so it is left all but columns."""
    meant = [dimension for words, dimension in FAULTS.items() if re.search(rf"\b({words})\b", asked.query)]
    about_what = r"\b(columns|tables)\b" if asked.has_model else r"\b(columns|tables|(are|is) there|any)\b"
    return _worst_columns(asked, meant) if meant and re.search(about_what, asked.query) else None


def readiness(asked: Asked) -> str | None:
    if not READINESS.search(asked.query):
        return None
    rows = asked.index.records("FROM meta.readiness ORDER BY contract, table_name")
    contracts = {row["contract"] for row in rows if row["contract"].lower() in asked.query}
    if not contracts and not OF_THE_WAREHOUSE.search(asked.query):
        return None
    named = asked.named("table")
    rows = [row for row in rows if not contracts or row["contract"] in contracts]
    meant = [row for row in rows if not named or row["table_name"] in named]
    failing = [f"{r['table_name']}, for {r['contract']}: {' '.join(r['reasons'][:1])}" for r in meant if not r["ready"]]
    return bullets("Not ready", failing) or ("Yes, it is ready." if meant else _table_list(asked))


def tables(asked: Asked) -> str | None:
    return _table_list(asked) if TABLES.search(asked.query) else None


def joins(asked: Asked) -> str | None:
    named = asked.named("table")
    if not JOINS.search(asked.query) or "aggregate" in asked.cues or not (len(named) > 1 or "schema" in asked.cues):
        return None
    keys = asked.index.generation.entries("relationships", TableKeys)
    paths = [path for start in named for end, ways in join_paths(keys, start).items() if end in named for path in ways]
    lines = [", then ".join(map(join_text, path)) for path in paths]
    around = [join_text(key) for own in keys.values() for key in own.references if _touches(key, named)]
    return bullets("Joins", lines or around, MOST_LISTED) or "No relationship was found between those tables."


def _touches(reference: Relationship, tables: list[str]) -> bool:
    return not tables or reference.from_table in tables or reference.to_table in tables


def rules(asked: Asked) -> str | None:
    if not RULES.search(asked.query) or asked.named("policy") or "policy" in asked.cues:
        return None
    lines = [hit.text for hit in asked.about_subjects(asked.index.listed("rule"))]
    return (
        bullets("Rules, as of the last refresh", lines, MOST_LISTED)
        or "rules.yaml had no such rule at the last refresh."
    )


def without_sql(asked: Asked, why: str | None) -> str:
    """For a question that needs SQL when none can be had: where the answer would be, and what to look out for."""
    parts = [markdown_text(why) if why else "That needs SQL."]
    relevant = ranked_tables(asked.hits)[:MOST_RELEVANT]
    listed = {hit.name: hit.text for hit in asked.index.listed("table")}
    parts.append(bullets("Relevant tables", [listed[name] for name in relevant]) or _table_list(asked))
    reports = [table_reports(asked.index.generation, name)[0][0] for name in relevant]
    warnings = [
        f"{report.table_name}.{line}" for report in reports for line in warnings_of(report.columns, True, fixes=False)
    ]
    parts += [
        bullets("Their warnings", warnings),
        "" if why else f"{NoModelError()} Or run your own SQL: `addm query`.",
    ]
    return "\n\n".join(filter(None, parts))


def _is_about_rows(asked: Asked, is_about_trust: bool) -> bool:
    """'Which suppliers are reliable?' and 'Tell me about orders in March' are for SQL."""
    if OF_THE_WAREHOUSE.search(asked.query):
        return False
    if is_about_trust:
        return asked.query.startswith(("which", "who", "list", "show", "find", "how many"))
    named = topic_words(" ".join(mention.typed for mention in asked.mentions if mention.kind != "value"))
    return not set(named).issuperset(topic_words(DESCRIBE.sub("", asked.query)))


def _unknown_column(asked: Asked) -> str | None:
    """A dotted name that is not there is a slip, and must not be answered with some other column's entropy."""
    known = [name.lower() for name in asked.named("column", "table")]
    dotted = re.findall(r"\b[a-z_]\w+\.[a-z_]\w*", asked.query)
    return next((name for name in dotted if not any(other.startswith(name) or name in other for other in known)), None)


def _table_list(asked: Asked) -> str:
    lines = [hit.text for hit in asked.index.listed("table")]
    return (
        bullets("Tables", sorted(lines), MOST_LISTED) or "The warehouse has no tables. Put files in data/ and refresh."
    )


def _worst_columns(asked: Asked, dimensions: Sequence[Dimension]) -> str:
    named = asked.named("table")
    reports = [
        report for report in table_reports(asked.index.generation, None)[0] if not named or report.table_name in named
    ]
    columns = [
        column.model_copy(
            update={
                "column_name": f"{table.table_name}.{column.column_name}",
                "scores": [score for score in column.scores if score.dimension in dimensions],
            }
        )
        for table in reports
        for column in table.columns
    ]
    worst = bullets("The most doubtful columns", warnings_of(columns, share_values=True, fixes=False))
    unknown = bullets("Not measured", [f"{table.table_name}: {note}" for table in reports for note in table.notes])
    return f"{worst or 'No column scores 0.3 or more on that. See `addm profile`.'}\n\n{unknown}".strip()
