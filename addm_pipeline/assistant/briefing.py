"""What a model is told about the warehouse: the tables that bear on the question, within a budget."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from addm_pipeline.assistant.conversation import Exchange
from addm_pipeline.assistant.describe import warnings_of
from addm_pipeline.assistant.items import join_text
from addm_pipeline.assistant.search import Hit, Index
from addm_pipeline.assistant.values import with_values
from addm_pipeline.catalog.profiles import ColumnProfile, TableProfile
from addm_pipeline.catalog.relationships import TableKeys, join_paths
from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.entropy.reports import column_report

HITS, HITS_PER_TABLE, MAIN_TABLES = 150, 3, 4
MOST_VALUES, MOST_WARNINGS, MOST_NOTES, LINE_WIDTH, VALUE_WIDTH = 8, 4, 8, 300, 40
# Shares of the budget.
NOTES_SHARE, TABLE_SHARE, NAMES_SHARE = 0.2, 0.35, 0.1
VERDICTS = (
    "TABLE meta.verdicts (policy_id VARCHAR, entity_id VARCHAR, verdict VARCHAR, score DECIMAL, status VARCHAR,"
    " fragile BOOLEAN) -- one row per entity and policy; select status with any verdict"
)


def ranked_tables(hits: Sequence[Hit]) -> list[str]:
    """By their best few hits, so that a wide table does not win by its width."""
    scores = defaultdict(list)
    for hit in hits:
        if hit.table_name and hit.kind in ("table", "column", "value", "metric"):
            scores[hit.table_name].append(hit.score)
    return sorted(scores, key=lambda table: -sum(scores[table][:HITS_PER_TABLE]))


class Briefing:
    def __init__(
        self, index: Index, question: str, values: Sequence[Hit] = (), earlier: Sequence[Exchange] = ()
    ) -> None:
        self._index, self._question = index, question
        self._hits = with_values(index.search(question, HITS), list(values) if index.share_values else [])
        # A follow-up may name no table, and still needs those of the query before it.
        last_sql = next((exchange.sql for exchange in reversed(earlier) if exchange.sql), "")
        named_before = set(re.findall(r"\w+", last_sql.lower()))
        self._tables_before = [name for name in index.tables if name.rpartition(".")[2].lower() in named_before]
        self._keys = index.generation.entries("relationships", TableKeys)

    def text(self, budget: int) -> str:
        """Never more than `budget` characters."""
        notes = _fitting(self._notes(), int(budget * NOTES_SHARE))
        room, blocks, tables = int(budget * (1 - NAMES_SHARE)) - len(notes), [], self._tables
        for table in tables:
            block = self._block(table, int(budget * TABLE_SHARE))
            if (room := room - len(block) - 2) < 0:
                break
            blocks.append(block)
        rest = tables[len(blocks) :]
        others = one_line(f"Other tables: {', '.join(rest)}", int(budget * NAMES_SHARE) - 4) if rest else ""
        return "\n\n".join(filter(None, [*blocks, notes, others]))

    @property
    def dialect(self) -> str:
        return SourceTable.model_validate(self._sources[self._tables[0]]).dialect if self._tables else "duckdb"

    @cached_property
    def _tables(self) -> list[str]:
        """The best tables, those that join them, those that they refer to, and then the rest, all on one engine."""
        ranked = ranked_tables(self._hits)
        main = list(dict.fromkeys([*ranked[:1], *self._tables_before[:MAIN_TABLES], *ranked[:MAIN_TABLES]]))
        paths = [found for table in main for found in join_paths(self._keys, table).items()]
        between = [step.to_table for end, ways in paths if end in main for way in ways[:2] for step in way]
        referring = [
            name for name, keys in self._keys.items() if len({r.to_table for r in keys.references} & {*main}) > 1
        ]
        parents = [end for end, ways in paths if len(ways[0]) == 1]
        order = dict.fromkeys([*main, *between, *referring[:MAIN_TABLES], *parents, *ranked, *self._index.tables])
        sources = [SourceTable.model_validate(self._sources[name]) for name in order if name in self._sources]
        present = [source for source in sources if source.is_present]
        return [source.name for source in present if source.variable == present[0].variable]

    @cached_property
    def _sources(self) -> dict[str, dict[str, object]]:
        return self._index.generation.manifest("source_tables").entries

    def _block(self, table: str, room: int) -> str:
        source = SourceTable.model_validate(self._sources[table])
        entry = self._index.generation.manifest("column_entropy").entries.get(table)
        profiles = TableProfile.model_validate(entry).columns if entry else {}
        references = self._keys[table].references if table in self._keys else []
        warnings = warnings_of(list(map(column_report, profiles.values())), self._index.share_values, fixes=False)
        facts = [
            *(f"join: {join_text(reference)}" for reference in references),
            *(f"warning: {w}" for w in warnings[:MOST_WARNINGS]),
        ]
        name = identifier(source.table) if source.schema_name == "main" and not source.server else source.sql_name
        head = one_line(
            f"TABLE {name} -- {counted(source.row_count, 'row')}. {source.comment or ''}", room // 3
        ).strip()
        foot = _fitting((f"  -- {fact}" for fact in facts), room // 3)
        # What does not fit is cut from the end, so the columns that were found, and keys, go first.
        found = [hit.name.removeprefix(f"{table}.") for hit in self._hits if hit.table_name == table]
        keys = [name for name, profile in profiles.items() if profile.role == "key"]
        place = {name: at for at, name in enumerate(dict.fromkeys([*found[:MOST_NOTES], *keys, *found]))}
        columns = sorted(source.columns, key=lambda column: place.get(column.name, len(place)))
        lines = (self._column_line(column, profiles.get(column.name)) for column in columns)
        return "\n".join(filter(None, [head, _fitting(lines, room - len(head) - len(foot) - 2), foot]))

    def _column_line(self, column: SourceColumn, profile: ColumnProfile | None) -> str:
        notes = [column.comment]
        if profile and self._index.share_values and column.type == "VARCHAR" and profile.values:
            values = [literal(value) for value in list(profile.values)[:MOST_VALUES] if len(value) <= VALUE_WIDTH]
            notes.append(", ".join([*values, "…"] if 0 < len(values) < len(profile.values) else values))
        return f"  {identifier(column.name)} {column.own_type or column.type}" + "".join(
            f" -- {note}" for note in notes if note
        )

    def _notes(self) -> Iterator[str]:
        hits = [hit for hit in self._hits if hit.kind == "metric"]  # first, since the SQL must follow them
        hits += [hit for hit in self._hits if hit.kind in ("value", "rule", "assumption", "policy", "verdict")]
        if self._index.generation.manifest("verdicts").entries and any(h.kind in ("policy", "verdict") for h in hits):
            yield VERDICTS
        for hit in hits[:MOST_NOTES]:
            yield f"{hit.kind}: {self._index.with_verdicts(hit, self._question).text}"


def _fitting(lines: Iterator[str], room: int) -> str:
    kept = []
    for line in (one_line(line, LINE_WIDTH) for line in lines):
        if (room := room - len(line) - 1) < 0:
            break
        kept.append(line)
    return "\n".join(kept)
