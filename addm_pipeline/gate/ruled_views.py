"""A view of each table under its rules, so that a dashboard shows the same figures as the gate."""

from collections.abc import Iterator, Sequence

import duckdb
from sqlglot import exp

from addm_pipeline.catalog.rules import RULED_SCHEMAS, CheckedRule
from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.tables import Catalog, Table
from addm_pipeline.common.errors import AddmError
from addm_pipeline.common.sql import identifier
from addm_pipeline.common.text import counted, one_line
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.rules.kinds.convert import ConvertRule, convert_value
from addm_pipeline.rules.ruled import RuledQuery
from addm_pipeline.sql.draft import Draft
from addm_pipeline.sql.parsing import parse_as_written
from addm_pipeline.sql.query import Query
from addm_pipeline.sql.syntax import cte_named_by
from addm_pipeline.store.build import Build
from addm_pipeline.store.duck import Connection, connect
from addm_pipeline.store.manifest import Output, Problem, StoredView
from addm_pipeline.store.publish import create_table

NAME = "ruled_views"


def build_views(build: Build) -> Output:
    sources = [source for source in build.entries("source_tables", SourceTable).values() if source.file]
    rules = [parse_rule(checked.rule) for checked in build.entries("declared_rules", CheckedRule).values()]
    catalog = Catalog(build, rules, {})
    schema = RULED_SCHEMAS[any(source.schema_name.lower() == RULED_SCHEMAS[0] for source in sources)]
    views, problems, changed = [], [], 0
    with connect(enable_external_access=False) as connection:
        if rules:
            _add_empty_tables(connection, build)
        for source, name in zip(sources, _view_names(sources), strict=True):
            view = StoredView(
                schema_name=schema, name=name, sql=f"SELECT * FROM {source.sql_name}", comment=source.comment
            )
            table = catalog.named(source.name) if rules else None
            try:
                changed += bool(table and _apply_rules(view, table, connection))
            except (AddmError, duckdb.Error) as error:
                cause = one_line(str(error).partition("\n")[0], 200)
                problems.append(
                    Problem(
                        message=f"{schema}.{name} is left out. Mend the rules of {source.name}: {cause}", is_error=False
                    )
                )
            else:
                views.append(view)
    return Output(
        summary=f"{counted(len(views), 'view')}, {changed:,} changed by rules", views=views, problems=problems
    )


def _view_names(sources: Sequence[SourceTable]) -> Iterator[str]:
    """`sales.orders` becomes `sales__orders`."""
    taken = {source.table.lower() for source in sources if source.schema_name == "main"}
    for source in sources:
        name = source.table
        if source.schema_name != "main":
            name = f"{source.schema_name}__{source.table}"
            while name.lower() in taken:
                name += "_"
            taken.add(name.lower())
        yield name


def _add_empty_tables(connection: Connection, build: Build) -> None:
    for table in build.manifest("source_tables").tables:
        empty = build.relation(table.model_copy(update={"files": []}))
        connection.execute(create_table(table, empty, as_view=False))


def _apply_rules(view: StoredView, table: Table, connection: Connection) -> bool:
    """False if no rule changes the table. The view is tried here, since one that fails would stop the publishing."""
    if not table.rules and not any(column.rules for column in table.columns.values()):
        return False
    query, conversions = _converted(table)
    ruled = RuledQuery(query, query.columns, session=None)
    applied = [*conversions, *ruled.written]
    if not applied:
        return False
    names = [column.name for column in table.columns.values()]
    originals = [f"{column.name}_original" for column in table.columns.values() if column.rule(ConvertRule)]
    view.sql = _with_schemas(ruled.render(query.tree.copy(), [*names, *originals]))
    view.comment = " ".join(filter(None, [view.comment, *dict.fromkeys(rule.sentence() for rule in applied)]))
    connection.execute(f"CREATE OR REPLACE TEMP VIEW tried AS {view.sql}")
    return True


def _with_schemas(sql: str) -> str:
    """Inside a view, a bare table name is looked for in the view's own schema first."""
    tree = parse_as_written(sql, "duckdb")
    for table in tree.find_all(exp.Table):
        if table.name and not table.db and not cte_named_by(table):
            table.set("db", exp.to_identifier("main"))
    return tree.sql("duckdb")


def _converted(table: Table) -> tuple[Query, list[ConvertRule]]:
    """All of the table, with each amount that a rule converts in its one unit, and its original after the rest."""
    rules = {column: rule for column in table.columns.values() if (rule := column.rule(ConvertRule))}
    outputs = [column.sql for column in table.columns.values()]
    outputs += [f"{column.sql} AS {identifier(column.name + '_original')}" for column in rules]
    query = Query.of(f"SELECT {', '.join(outputs)} FROM {table.source.sql_name}", table.catalog, "duckdb")
    draft = Draft(query)
    assert isinstance(query.tree, exp.Select)
    for column, output in zip(table.columns.values(), query.tree.expressions, strict=False):
        if column in rules:
            convert_value(draft, query.trails(output.unalias())[0], rules[column].convert)
    return query.with_tree(draft.tree), list(rules.values())
