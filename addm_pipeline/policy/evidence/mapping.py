"""Finding each topic's evidence among the source tables, and reading it under the names that policies expect."""

from collections.abc import Mapping
from dataclasses import dataclass

from addm_pipeline.catalog.sources import SourceColumn, SourceTable
from addm_pipeline.common.errors import AddmError, unknown_name
from addm_pipeline.common.jsontext import digest
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.common.text import words
from addm_pipeline.config.evidence import EvidenceSettings, EvidenceTables, TableMapping
from addm_pipeline.policy.language.resolved import ResolvedPolicy, Topic, topics_of
from addm_pipeline.store.manifest import Problem
from addm_pipeline.store.outputs import Outputs

REQUIRED = {"entities": ("entity_id",), "reviews": ("review_id",), "judgments": ("review_id", "topic", "term", "value")}
OPTIONAL = {"entities": (), "reviews": ("entity_id", "text", "date", "time"), "judgments": ("judge", "quote")}
NO_TEXT = "NULL::VARCHAR"
VOTE_COLUMNS = ("item_id", "topic", "term", "value", "judge", "quote")
NO_VOTES = f"(SELECT {', '.join(f'{NO_TEXT} AS {name}' for name in VOTE_COLUMNS)} LIMIT 0)"


class MappingError(AddmError):
    def __init__(self, problem: str, is_error: bool = True) -> None:
        super().__init__(problem)
        self.is_error = is_error


@dataclass(frozen=True)
class MappedTable:
    source: SourceTable
    columns: dict[str, SourceColumn]  # by expected name; an optional one may be absent
    outputs: Outputs

    @property
    def version(self) -> str:
        names = {role: column.name for role, column in self.columns.items()}
        return digest(self.source.version, self.source.file, self.source.unparsed_file, names)

    def select(self, /, **expressions: str) -> str:
        """SQL for a FROM clause."""
        assert self.source.file
        columns = ", ".join(f"{sql} AS {identifier(name)}" for name, sql in expressions.items())
        return f"(SELECT {columns} FROM {self.outputs.parquet(self.source.file)} AS source)"

    def text(self, role: str) -> str:
        return self.text_of(self.columns[role]) if role in self.columns else NO_TEXT

    def text_of(self, column: SourceColumn) -> str:
        """As it was written, whatever type it was loaded as: 7.0 is 7, and an A17 among numbers is not lost."""
        sql = f"source.{identifier(column.name)}::VARCHAR"
        if column.type.endswith(("INT", "INTEGER")) and not column.unparsed:
            return sql
        if column.type.startswith(("DECIMAL", "DOUBLE", "FLOAT")):
            sql = rf"regexp_replace({sql}, '(?:\.0+|(\.\d*[1-9])0+)$', '\1')"
        if column.unparsed and self.source.unparsed_file:
            cell = f"cell.column_name = {literal(column.name)} AND cell.row_number = source.file_row_number + 1"
            cells = self.outputs.parquet(self.source.unparsed_file)
            sql = f"coalesce({sql}, (SELECT any_value(cell.value) FROM {cells} AS cell WHERE {cell}))"
        return f"trim({sql})"

    def moment(self) -> str:
        """The date with its time of day, in UTC if it has a zone. A year in the 9000s stands in for a missing date."""
        if not (column := self.columns.get("date")):
            return "NULL::TIMESTAMP"
        cell = f"source.{identifier(column.name)}"
        if not column.type.startswith(("DATE", "TIMESTAMP")):
            cell += "::VARCHAR"
        moment = f"try_cast({cell} AS TIMESTAMP)"
        if "time" in self.columns:
            moment = f"coalesce({moment}::DATE + try_cast({self.text('time')} AS TIME), {moment})"
        return f"CASE WHEN {moment} >= TIMESTAMP '0001-01-01' AND {moment} < TIMESTAMP '9000-01-01' THEN {moment} END"


@dataclass(frozen=True)
class Evidence:
    """One topic's evidence. The properties that give text are SQL for a FROM clause, with ids as text."""

    topic: Topic
    item_table: MappedTable
    entity_table: MappedTable | None
    vote_table: MappedTable | None

    @property
    def tables(self) -> list[MappedTable]:
        return [table for table in (self.entity_table, self.item_table, self.vote_table) if table]

    @property
    def version(self) -> str:
        return digest([table.version for table in self.tables])

    @property
    def cell_files(self) -> list[str | None]:
        """The objects that columns of items and of entities are read from."""
        return [table.source.file for table in (self.item_table, self.entity_table) if table]

    @property
    def rows(self) -> str:
        """item_id, entity_id, dated and text, with any repeats."""
        return self.rows_with({})

    @property
    def items(self) -> str:
        """The same, with only the newest copy of an item that an entity has twice."""
        return self.rows_with({}, without_repeats=True)

    def rows_with(self, more: Mapping[str, str], without_repeats: bool = False) -> str:
        """`more` are further columns, as SQL by name."""
        table = self.item_table
        columns = {"item_id": f"coalesce({self._item_id}, '')", "entity_id": self.entity_id}
        columns |= {"dated": table.moment(), "text": table.text("text"), **more}
        if not without_repeats:
            return table.select(**columns)
        rows = table.select(**columns, position="source.file_row_number")
        copy = "row_number() OVER (PARTITION BY item_id, entity_id ORDER BY dated DESC NULLS LAST, text, position DESC)"
        return f"(SELECT * EXCLUDE (position) FROM {rows} QUALIFY {copy} = 1)"

    @property
    def entity_id(self) -> str:
        """SQL for an item's entity, in `item_table.select`."""
        entity = self.item_table.text("entity_id") if "entity_id" in self.item_table.columns else self._item_id
        return f"nullif({entity}, '')"

    @property
    def entity_cell(self) -> str | None:
        """The same without trimming, which takes a quarter of a query's time. None unless the column is text."""
        column = self.item_table.columns.get("entity_id")
        return f"source.{identifier(column.name)}" if column and column.type == "VARCHAR" else None

    @property
    def has_item_ids(self) -> bool:
        return "review_id" in self.item_table.columns

    @property
    def _item_id(self) -> str:
        return self.item_table.text("review_id") if self.has_item_ids else "(source.file_row_number + 1)::VARCHAR"

    @property
    def lists_entities(self) -> bool:
        return self._describing_table is not None

    @property
    def attributes(self) -> dict[str, SourceColumn]:
        """By lower-cased name. An item that is its own entity has its own columns."""
        columns = self._describing_table.source.columns if self._describing_table else []
        return {column.name.lower(): column for column in columns if column.name.lower() != "entity_id"}

    @property
    def entities(self) -> str:
        """entity_id and the attributes."""
        if not (table := self._describing_table):
            return f"(SELECT DISTINCT entity_id FROM {self.rows} WHERE entity_id IS NOT NULL)"
        key = table.text("entity_id") if self.entity_table else self._item_id
        columns = {"entity_id": key} | {name: table.text_of(column) for name, column in self.attributes.items()}
        return f"(FROM {table.select(**columns)} WHERE entity_id <> '')"

    @property
    def names(self) -> str:
        """entity_id and label: the entity's name, or its id if it has none."""
        names = [name for name in self.attributes if name == "title" or words(name)[-1:] == ["name"]]
        label = f"coalesce({identifier(min(names, key=len))}, entity_id)" if names else "entity_id"
        return f"(SELECT entity_id, {label} AS label FROM {self.entities})"

    @property
    def all_votes(self) -> str:
        """item_id, topic, term, value, judge and quote: every row of the judgments table, unchecked."""
        if not (table := self.vote_table):
            return NO_VOTES
        topic = table.text("topic") if "topic" in table.columns else literal(self.topic.name)
        others = {name: table.text(name) for name in ("term", "value", "judge", "quote")}
        return table.select(item_id=table.text("review_id"), topic=topic, **others)

    @property
    def votes(self) -> str:
        """The rows of this topic."""
        return (
            f"(SELECT * EXCLUDE (topic) FROM {self.all_votes} WHERE lower(topic) = lower({literal(self.topic.name)}))"
        )

    def require_text(self) -> None:
        if "text" not in self.item_table.columns:
            advice = "Add it, or name it in addm.yaml, as `text` under `reviews` in `evidence`."
            raise MappingError(
                f"The table {self.item_table.source.name} has no column text for a model to read. {advice}"
            )

    @property
    def _describing_table(self) -> MappedTable | None:
        return self.entity_table or (None if "entity_id" in self.item_table.columns else self.item_table)


def topic_evidence(outputs: Outputs, settings: EvidenceSettings) -> tuple[list[Evidence], list[Problem]]:
    """The evidence of each topic that has a table of items, and what is wrong with the others' mappings."""
    tables = {name.lower() for name in outputs.manifest("source_tables").entries}
    if tables.isdisjoint(REQUIRED) and not (settings.reviews or settings.judgments or settings.topics):
        return [], []
    topics = topics_of(outputs.entries("resolved_policies", ResolvedPolicy).values())
    finder = _Finder(outputs, outputs.entries("source_tables", SourceTable), settings)
    names, found = [topic.name for topic in topics], []
    problems = {
        f"evidence.topics: {unknown_name('topic', name, names)}": True for name in settings.topics if name not in names
    }
    for topic in topics:
        try:
            found += [evidence] if (evidence := finder.evidence(topic)) else []
        except MappingError as error:
            problems[str(error)] = error.is_error
    return found, [Problem(message=message, is_error=is_error) for message, is_error in problems.items()]


def evidence_of(outputs: Outputs, settings: EvidenceSettings, topic: str) -> Evidence | None:
    return next((found for found in topic_evidence(outputs, settings)[0] if found.topic.name == topic), None)


def evidence_for(outputs: Outputs, settings: EvidenceSettings, resolved: ResolvedPolicy) -> Evidence | None:
    """Quicker than `evidence_of`, as it reads no other policy. Its topic has only this policy's terms."""
    (topic,) = topics_of([resolved])
    return _Finder(outputs, outputs.entries("source_tables", SourceTable), settings).evidence(topic)


@dataclass(frozen=True)
class _Finder:
    outputs: Outputs
    sources: Mapping[str, SourceTable]
    settings: EvidenceSettings

    def evidence(self, topic: Topic) -> Evidence | None:
        own = self.settings.topics.get(topic.name, EvidenceTables())
        votes = self._table("judgments", topic, own)
        try:
            items = self._table("reviews", topic, own)
        except MappingError as error:
            if votes or error.is_error:
                raise MappingError(str(error)) from None
            return None  # a table that happens to be called reviews
        if votes and not items:
            advice = "Add one, or name it in addm.yaml as evidence.reviews."
            raise MappingError(f"The table {votes.source.name} has judgments, but there is no table reviews. {advice}")
        if not items:
            return None
        # A topic with items of its own is not about the other topics' entities.
        is_apart = own.reviews and own.reviews.table and not own.entities
        has_entities = not is_apart and ("entity_id" in items.columns or own.entities or self.settings.entities)
        entities = self._table("entities", topic, own) if has_entities else None
        if entities and "entity_id" not in items.columns:
            raise MappingError(_missing_column(items.source, "entity_id", self._key("reviews", topic, own)))
        return Evidence(topic, items, entities, votes)

    def _key(self, kind: str, topic: Topic, own: EvidenceTables) -> str:
        section, prefix = (own, f"evidence.topics.{topic.name}") if getattr(own, kind) else (self.settings, "evidence")
        return f"{prefix}.{'items' if kind == 'reviews' and section.items else kind}"

    def _table(self, kind: str, topic: Topic, own: EvidenceTables) -> MappedTable | None:
        mapping: TableMapping | None = getattr(own, kind) or getattr(self.settings, kind)
        names, key = mapping.model_dump(exclude_none=True) if mapping else {}, self._key(kind, topic, own)
        name = names.pop("table", kind)
        source = next((table for table in self.sources.values() if table.name.lower() == name.lower()), None)
        if mapping and not source:
            raise MappingError(f"{key}: {unknown_name('table', name, self.sources)}")
        if mapping and source and source.server:
            raise MappingError(f"{key}: {source.name} is in place, and policies read only tables that are copied.")
        if not source or not source.file:
            return None  # the source's own failure has been reported
        if "item_id" in names:
            names["review_id"] = names.pop("item_id")
        dispensable = ["topic"] if own.judgments else []
        if kind == "reviews" and mapping and not topic.terms:  # no judgment will refer to an item
            dispensable.append("review_id")
        by_name, columns = {column.name.lower(): column for column in source.columns}, {}
        for role in (*REQUIRED[kind], *OPTIONAL[kind]):
            guesses = [names[role]] if role in names else _usual_names(role)
            if column := next((by_name[guess.lower()] for guess in guesses if guess.lower() in by_name), None):
                columns[role] = column
            elif role in names:
                raise MappingError(f"{key}.{role}: {unknown_name(f'{source.name} column', names[role], by_name)}")
            elif role in REQUIRED[kind] and role not in dispensable:
                raise MappingError(_missing_column(source, role, key), is_error=bool(mapping))
        return MappedTable(source, columns, self.outputs)


def _usual_names(role: str) -> list[str]:
    """A column that happens to be called time may hold anything, so it is used only when the settings name it."""
    return [] if role == "time" else [role, role.replace("review_", "item_")]


def _missing_column(source: SourceTable, role: str, key: str) -> str:
    advice = f"Add it, or name it in addm.yaml as {key}.{role}."
    return f"The table {source.name} cannot serve as evidence for policies: it has no column {role}. {advice}"
