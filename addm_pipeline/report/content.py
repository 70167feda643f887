"""Everything that the page shows, read from one generation and the journal."""

from collections import Counter, defaultdict
from typing import Any

from addm_pipeline.catalog.relationships import Relationship, TableKeys
from addm_pipeline.common.entropy import level_of
from addm_pipeline.common.errors import AddmError
from addm_pipeline.entropy.reports import RISEN
from addm_pipeline.report import graph, leftovers
from addm_pipeline.report.fixes import LEVELS, ranked_fixes
from addm_pipeline.report.heatmap import table_rows
from addm_pipeline.report.queries import Queries, recent_queries
from addm_pipeline.report.verdicts import Share, policy_rows
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.outputs import Entry

MOST_ASSUMPTIONS, MOST_LINKS = 15, 1000

RISKS = """
FROM meta.compound_risks
ORDER BY list_position(['critical', 'high', 'medium'], risk_level), score DESC, table_name, column_name"""
CONTRACTS = """
SELECT contract, count_if(ready) AS ready, count(*) AS tables FROM meta.readiness
GROUP BY contract ORDER BY ready, min(rowid)"""
RIVALS = """
SELECT from_table, to_table, list(path ORDER BY len(steps), path) AS paths FROM meta.join_paths
GROUP BY ALL HAVING count(DISTINCT steps[1]) > 1 AND count(DISTINCT steps[-1]) > 1 ORDER BY from_table, to_table"""
ASSUMPTIONS = f"""
SELECT assumption_id, assumption, target, can_promote, kind = 'unit_unknown' AS needs_value,
    count(*) OVER alike AS answers, count(promoted_at) OVER alike > 0 AS is_promoted
FROM meta.assumptions JOIN meta.executions USING (execution_id) WINDOW alike AS (PARTITION BY subject)
QUALIFY row_number() OVER (alike ORDER BY executed_at DESC) = 1
ORDER BY answers DESC, target, assumption LIMIT {MOST_ASSUMPTIONS}"""
WATCHED = "FROM meta.watched_findings ORDER BY ignored_because IS NOT NULL, severity, file, line"


class ParsedOnce(Generation):
    """Explaining a policy's verdicts reads every policy, so the parsed entries are kept. The report changes none."""

    def __init__(self, generation: Generation) -> None:
        super().__init__(generation.layout, generation.number, generation.run_id)
        self._parsed: dict[tuple[str, type], dict[str, Any]] = {}

    def entries(self, asset: str, model: type[Entry]) -> dict[str, Entry]:
        if (asset, model) not in self._parsed:
            self._parsed[asset, model] = super().entries(asset, model)
        return self._parsed[asset, model]


def content_of(generation: Generation, most_explained: int) -> dict[str, object]:
    with generation.connect():  # while one connection is open, the others need not open the file again
        return _content(ParsedOnce(generation), most_explained)


def _content(generation: Generation, most_explained: int) -> dict[str, object]:
    tables = table_rows(generation)
    levels = Counter(level_of(column.score) for table in tables.values() for column in table.columns.values())
    links = [link for keys in generation.entries("relationships", TableKeys).values() for link in keys.references]
    links.sort(key=lambda link: (-link.orphan_rate, -link.parent_duplicates))
    by_pair: dict[graph.Pair, list[Relationship]] = defaultdict(list)
    for link in links[:MOST_LINKS]:
        by_pair[link.from_table, link.to_table].append(link)
    readiness: dict[str, dict[str, object]] = defaultdict(dict)
    for row in generation.records("FROM meta.readiness"):
        readiness[row["table_name"]][row["contract"]] = row
    is_watched = "watched_queries" in generation.assets  # release 0.1 had no such asset
    return {
        "project": generation.layout.root.name,
        "generation": generation,
        "tables": tables,
        "levels": [Share(level, levels[level], level) for level in reversed(LEVELS)],
        "fixes": ranked_fixes(generation, tables),
        "links": links,
        "most_links": MOST_LINKS,
        "links_by_pair": by_pair,
        "drawing": graph.draw(list(by_pair)),
        "rivals": generation.records(RIVALS),
        "risks": generation.records(RISKS),
        "contracts": generation.records(CONTRACTS),
        "readiness": readiness,
        "worse": generation.records(RISEN),
        "policies": policy_rows(generation, most_explained),
        "assumptions": generation.records(ASSUMPTIONS),
        "queries": _queries(generation),
        "watched": generation.records(WATCHED) if is_watched else [],
        "watched_files": generation.records("SELECT file FROM meta.watched_queries") if is_watched else [],
        "warnings": leftovers.warnings_of(generation),
        "rejected": leftovers.rejected_lines(generation),
        "unparsed": leftovers.unparsed_cells(generation),
        "set_aside": leftovers.set_aside_votes(generation),
    }


def _queries(generation: Generation) -> Queries:
    try:
        return recent_queries(generation)
    except AddmError as error:  # a damaged journal should not cost the rest of the page
        return Queries(error=str(error))
