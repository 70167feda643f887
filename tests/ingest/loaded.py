"""A project's source tables, as the tests look at them."""

import io

import openpyxl

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.config.settings import load_settings
from addm_pipeline.ingest.stages import STAGES
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.run import Run
from tests.helpers import build, write


class Loaded:
    def __init__(self, root, files=None):
        self.root = write(root, files or {})
        self.generation = build(root, "source_tables")
        self.manifest = self.generation.manifest("source_tables")
        self.tables = self.generation.entries("source_tables", SourceTable)
        self.errors = [problem.message for problem in self.manifest.problems if problem.is_error]
        self.warnings = [problem.message for problem in self.manifest.problems if not problem.is_error]
        self._connection = self.generation.connect()

    def select(self, sql, *parameters):
        return self._connection.execute(sql, parameters).fetchall()

    def names(self, table):
        return [column.name for column in self.tables[table].columns]

    def column(self, table, name):
        return next(column for column in self.tables[table].columns if column.name == name)

    def text(self, table):
        """The header and the rows, with each value as DuckDB writes it."""
        assert self.tables[table].file, self.tables[table].message
        rows = self.select(f"SELECT COLUMNS(*)::VARCHAR FROM {self.tables[table].sql_name}")
        return [self.names(table), *map(list, rows)]


def workbook(**sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def worked_on(root):
    """The sources that a refresh would read now."""
    [stage] = STAGES
    with stage.start(Run(Layout(root), "trial"), load_settings(root)) as started:
        stage.materialize(started)
    return started.worked_on
