"""From a dbt model's compiled SQL to a query that runs on the warehouse, and back to its template."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from sqlglot import exp

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.common.errors import AddmError, FileError
from addm_pipeline.ingest.dbt.manifest import DbtManifest, Node
from addm_pipeline.lint.files import read_sql
from addm_pipeline.lint.incremental import as_full_refresh
from addm_pipeline.lint.linter import Linter
from addm_pipeline.lint.origins import JINJA, Inclusion, Origin, Span, SqlFile
from addm_pipeline.lint.statements import on_one_line, statements_in
from addm_pipeline.sql.table_names import replace_tables

EPHEMERAL_PREFIX = "__dbt__cte__"


class MissingInputError(AddmError):
    def __init__(self, node: Node) -> None:
        super().__init__(f"It needs the {node.resource_type} {node.name}, which is not in the warehouse.")
        self.node = node


@dataclass(frozen=True)
class ModelQuery:
    sql: str
    included: list[Node]  # the models whose SQL is in it
    is_whole: bool  # False if it may read only an increment


@dataclass
class Models:
    """A model reads its parents as they were built. One that is new, or lacks a column as built, is written in."""

    manifest: DbtManifest
    folder: Path  # of the dbt project
    tables: dict[str, SourceTable]  # by unique id
    linter: Linter
    _queries: dict[tuple[str, bool], ModelQuery] = field(default_factory=dict)

    @cached_property
    def own(self) -> list[Node]:
        """Without those of installed packages."""
        project = self.manifest.metadata.project_name
        models = [node for node in self.manifest.nodes.values() if node.is_sql_model and node.package_name == project]
        return sorted(models, key=lambda model: model.file)

    def file_of(self, model: Node) -> tuple[SqlFile, bool]:
        """Its template, and whether the file has been edited since. The manifest's copy lacks leading blank lines."""
        path, text, is_edited = self.folder / model.file, _lines(model.raw_code), False
        with suppress(FileError):
            on_disk = read_sql(path, model.file)
            is_edited = on_disk.split() != text.split()
            text = text if is_edited else on_disk
        return SqlFile(model.file, path, text, is_template=True), is_edited

    def query(self, model: Node, with_new_parents: bool = False) -> ModelQuery:
        """Raises MissingInputError."""
        key = (model.unique_id, with_new_parents)
        if key not in self._queries:
            self._queries[key] = self._query(model, with_new_parents)
        return self._queries[key]

    def origin(self, model: Node, file: SqlFile, query: ModelQuery) -> Origin:
        spellings: dict[str, str] = {}
        inclusions = []
        ephemeral_at = 0  # stands in for an ephemeral model that only another one refers to
        for parent in self.manifest.parents(model):
            if tag := _reference_to(parent, file.text):
                names = [EPHEMERAL_PREFIX + parent.name] if parent.is_ephemeral else self._names_of(parent)
                spellings |= dict.fromkeys(names, tag[0])
                if parent.is_ephemeral and any(node.is_ephemeral for node in self.manifest.parents(parent)):
                    ephemeral_at = tag.start()
        for cte in model.extra_ctes:
            parent = self.manifest.nodes[cte.id]
            header, *lines = _lines(cte.sql).strip().split("\n")  # its names have changed since, but not its lines
            if match := re.search(rf"{re.escape(header)}(.*\n){{{len(lines)}}}\)", query.sql):
                tag = _reference_to(parent, file.text)
                inclusions.append(Inclusion(Span(*match.span()), tag.start() if tag else ephemeral_at))
        for parent in query.included:
            if not parent.is_ephemeral and (tag := _reference_to(parent, file.text)):
                subquery = self._subquery(parent)
                spellings[subquery] = tag[0]
                for match in re.finditer(re.escape(subquery), query.sql):
                    inclusions.append(Inclusion(Span(*match.span()), tag.start()))
        return Origin(file, Span(0, len(file.text)), query.sql, inclusions, spellings)

    def _query(self, model: Node, with_new_parents: bool) -> ModelQuery:
        if model.compiled_code is None or not model.is_sql_model:
            raise MissingInputError(model)
        sql, is_whole = _lines(model.compiled_code), True
        if model.config.materialized == "incremental":
            full = as_full_refresh(sql, _lines(model.raw_code))
            sql = full or sql
            is_whole = full is not None and model.relation_name not in sql
        if (statements := statements_in(sql, self.linter.dialect)) and (last := statements[-1].query):
            sql = sql[last.start if len(statements) > 1 else 0 : last.end]  # it goes in brackets later

        written_in = []
        for parent in self.manifest.relations_read(model):
            if parent.relation_name not in sql:  # it only sets the order of the build
                continue
            if parent.unique_id not in self.tables or (with_new_parents and self._has_new_columns(parent)):
                written_in.append(parent)
        if written_in:
            sql = replace_tables(sql, self.linter.dialect, partial(self._stand_in, written_in))
        for node in (model, *self.manifest.relations_read(model)):
            if node.unique_id in self.tables and node not in written_in and node.relation_name:
                sql = re.sub(rf"{re.escape(node.relation_name)}(?!\w)", partial(self._name_for, node), sql)
        ephemerals = [self.manifest.nodes[cte.id] for cte in model.extra_ctes]
        return ModelQuery(sql, [*ephemerals, *written_in], is_whole)

    def _has_new_columns(self, parent: Node) -> bool:
        with suppress(AddmError):
            built = {column.name.casefold() for column in self.tables[parent.unique_id].columns}
            now = self.linter.run(f"SELECT * FROM {self._subquery(parent)} AS model LIMIT 0").columns
            return not built.issuperset(name.casefold() for name in now)
        return False

    def _stand_in(self, parents: Sequence[Node], table: exp.Table) -> str | None:
        for parent in parents:
            if (parent.schema_name.lower(), parent.table.lower()) == (table.db.lower(), table.name.lower()):
                return self._subquery(parent)
        return None

    def _subquery(self, model: Node) -> str:
        return f"({on_one_line(self.query(model, with_new_parents=True).sql, self.linter.dialect)})"

    def _name_for(self, node: Node, _: re.Match[str]) -> str:
        return self._names_of(node)[0]

    def _names_of(self, node: Node) -> list[str]:
        """As we name its table, and then as a repair may."""
        if not (table := self.tables.get(node.unique_id)):
            return []
        return [
            self.linter.name_of(table),
            f"{table.schema_name}.{table.table}",
            table.table,
            self.linter.quoted(table.table),
        ]


def _lines(text: str) -> str:
    return text.replace("\r\n", "\n")


def _reference_to(parent: Node, template: str) -> re.Match[str] | None:
    call = re.compile(rf"""\{{\{{-?\s*(ref|source)\(.*['"]{re.escape(parent.name)}['"]\s*(,\s*v\w*\s*=.*)?\)""")
    return next((tag for tag in JINJA.finditer(template) if call.match(tag[0])), None)
