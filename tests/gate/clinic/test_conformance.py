"""The gate's own cases, with the clinic's tables in place on PostgreSQL and on Trino.

Each case must give the same rows, kinds of finding and alternatives there as on the copy. PostgreSQL has the tables
under their own names, which then need quotes. Trino has no capitals, so there `VisitNo` is `visit_no`.
"""

import json
import re
from dataclasses import dataclass

import pytest
import sqlglot
from sqlglot import exp

from addm_pipeline.catalog.sources import SourceTable
from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.common.entropy import MEDIUM
from addm_pipeline.common.errors import AddmError
from addm_pipeline.config.settings import Settings
from addm_pipeline.gate.inspection import Inspector
from addm_pipeline.gate.routing import Servers
from addm_pipeline.rules.file import parse_rule
from addm_pipeline.sql.parsing import parse, parse_as_written
from addm_pipeline.sql.rendering import render
from addm_pipeline.sql.syntax import cte_named_by
from addm_pipeline.store.layout import Layout
from addm_pipeline.store.publish import current_generation
from tests.gate.clinic.portable_queries import QUERIES, bag
from tests.gate.clinic.test_cases import FILES
from tests.helpers import build, write
from tests.servers import execute

pytestmark = pytest.mark.service

# These are about what loading a file did, or about SQL that only DuckDB has.
ONLY_ON_A_COPY = {
    "arbitrary_value",
    "date_order",
    "load_guess",
    "not_analysed",
    "rejected_lines",
    "translation",
    "unparsed",
}
# Probes that an engine cannot run, as kind and a part of the case's SQL. The answer must say so.
CANNOT_PROBE = [("non_additive", "sum(QuantityOnHand) OVER")]  # count(DISTINCT ...) in a window
# A case with one of these is another query once it is translated. The units in Dose are found by loading it.
NO_TRANSLATION = re.compile(r"ANTI JOIN|arg_max\(|any_value\(|first\(|split_part\(Dose")
# Trino has none of these, so there too the translation is another query.
NOT_ON_TRINO = re.compile(r"DISTINCT ON|NATURAL |median\(|quantile_|percentile_")
SETTINGS = Settings(limits={"probe_seconds": 300})
VARIABLE = "CLINIC_URL"


def snake_case(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


@dataclass
class InPlace:
    dialect: str
    names: dict[str, str]  # of the tables and columns, by their own in lower case
    servers: Servers
    generation: object

    def inspect(self, sql, question=None, rules=()):
        inspector = Inspector(self.generation, list(map(self._rule, rules)), SETTINGS, server=VARIABLE)
        with self.servers.engine(VARIABLE).session() as session:
            return inspector.inspect(sql, session, question)

    def translations(self, sql, copies):
        """As near as may be to how it is written, and then with DuckDB's shorthand spelled out."""
        for tree in (parse_as_written(sql, "duckdb"), parse(sql, copies, "duckdb")):
            for name in tree.find_all(exp.Identifier):
                name.set("this", self.names.get(name.name.lower(), snake_case(name.name)))
            for table in tree.find_all(exp.Table):
                if table.name in self.names.values() and not cte_named_by(table):
                    table.set("db", exp.to_identifier("clinic"))
            yield render(tree, self.dialect, catalog=Catalog(self.generation, [], {}, VARIABLE))

    def _rule(self, rule):
        text = re.sub(r"\w+", lambda word: self._in_rule(word[0]), json.dumps(rule))
        return parse_rule(
            json.loads(re.sub(r'("(?:column|table|rates|references)": "|"(?:column|table):)', r"\1clinic.", text))
        )

    def _in_rule(self, word):
        stored = self.names.get(word.lower(), word)
        return stored if "_" in stored else word


@pytest.fixture(scope="session")
def in_place(engine, clinic, tmp_path_factory):
    dialect, url = engine
    tables = [table for table in clinic.generation.entries("source_tables", SourceTable).values() if table.file]
    own_names = [name for table in tables for name in (table.path[5:-4], *(column.name for column in table.columns))]
    names = {name.lower(): name for name in own_names}
    if dialect == "trino":
        names = {key: snake_case(name) for key, name in names.items()}
    execute(url, "CREATE SCHEMA IF NOT EXISTS clinic")
    for table in tables:
        execute(url, *_statements_to_copy(table, clinic, names, dialect))
    root = write(
        tmp_path_factory.mktemp(dialect),
        {"addm.yaml": f"sources: [{{url_env: {VARIABLE}, in_place: true, include: clinic.*}}]"},
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, url)
        build(root, "column_entropy", "relationships", "declared_rules")
        generation = current_generation(Layout(root.resolve()))
        servers = Servers(generation, SETTINGS.limits)
        yield InPlace(dialect, names, servers, generation)
        servers.close()


def _statements_to_copy(table, clinic, names, dialect):
    """The rows go as one JSON text, which both engines take far sooner than VALUES."""
    columns = table.columns
    texts = ", ".join(f"{column.sql}::VARCHAR" for column in columns)
    rows = json.dumps(clinic.rows(f"SELECT {texts} FROM {table.sql_name}")).replace("'", "''")
    cell, source = "r ->> {0}", f"json_array_elements('{rows}') AS t(r)"
    if dialect == "trino":
        rows = re.sub(r'(:\d\d)\+00"', r'\1 UTC"', rows)
        cell, source = "r[{0} + 1]", f"UNNEST(CAST(JSON '{rows}' AS array(array(varchar)))) AS t(r)"
    outputs = []
    for place, column in enumerate(columns):
        type_ = sqlglot.parse_one(column.type, into=exp.DataType, read="duckdb").sql(dialect)
        outputs.append(f'CAST({cell.format(place)} AS {type_}) AS "{names[column.name.lower()]}"')
    target = f'clinic."{names[table.path[5:-4].lower()]}"'
    return f"DROP TABLE IF EXISTS {target}", f"CREATE TABLE {target} AS SELECT {', '.join(outputs)} FROM {source}"


def doubts(inspection):
    return {finding.kind for finding in inspection.findings if finding.entropy >= MEDIUM} - ONLY_ON_A_COPY


def figures(rows):
    """To three figures, since Trino rounds the average of decimals."""
    return bag(
        [[float(f"{value:.3g}") if hasattr(value, "as_integer_ratio") else value for value in row] for row in rows]
    )


def on_engine(in_place, copies, case, wanted_rows):
    """None for a case whose SQL cannot be put so that it gives DuckDB's rows."""
    try:
        for sql in in_place.translations(case["sql"], copies):
            try:
                inspection = in_place.inspect(sql, case.get("question"), case.get("rules", ()))
            except AddmError:
                continue
            if figures(inspection.result.rows) == figures(wanted_rows):
                return inspection
    except AddmError:
        pass
    return None


def differences(kind, on_copy, there, is_excused):
    gaps = [finding.message for finding in there.findings if finding.kind == "not_analysed"]
    if is_excused:
        return [] if any(kind in gap for gap in gaps) else ["It is listed as an exception, and the answer names none."]
    found = gaps if not any(finding.kind == "not_analysed" for finding in on_copy.findings) else []
    if doubts(there) != doubts(on_copy):
        found.append(f"{doubts(there)} instead of {doubts(on_copy)}")
    own, theirs = (
        [other for f in side.findings if f.kind == kind for other in f.alternatives] for side in (on_copy, there)
    )
    is_comparable = kind != "time_zone"  # the copy tries the zones that its file was written in
    if own and theirs and is_comparable and figures(own[0].rows) != figures(theirs[0].rows):
        found.append(f"other rows from {theirs[0].sql}")
    return found


@pytest.mark.parametrize("kind", sorted(set(FILES) - ONLY_ON_A_COPY))
def test_the_cases_give_the_same_findings_in_place(clinic, in_place, kind):
    copies = Catalog(clinic.generation, [], {})
    cases = [case if isinstance(case, dict) else {"sql": case} for case in FILES[kind]["wrong"] + FILES[kind]["right"]]
    cases = [case for case in cases if not NO_TRANSLATION.search(case["sql"])]
    cases = [case for case in cases if in_place.dialect == "postgres" or not NOT_ON_TRINO.search(case["sql"])]
    if not cases:
        pytest.skip(f"{in_place.dialect} has no SQL that gets this finding.")
    left_out, faults = [], []
    for case in cases:
        on_copy = clinic.inspect(case["sql"], case.get("question"), case.get("rules", ()))
        there = on_engine(in_place, copies, case, on_copy.result.rows)
        if there is None:
            left_out.append(case["sql"])
            continue
        is_excused = any(kind == name and part in case["sql"] for name, part in CANNOT_PROBE)
        faults += [f"{there.sql}\n  {fault}" for fault in differences(kind, on_copy, there, is_excused)]

    print(f"{kind}: {len(cases) - len(left_out)} of {len(cases)} cases ran")
    assert not faults, "\n".join(faults)
    assert len(left_out) <= len(cases) / 2, "\n".join(left_out)


@pytest.mark.parametrize("sql", QUERIES)
def test_each_portable_form_gives_duckdbs_rows(clinic, in_place, engine, sql):
    *_, portable = in_place.translations(sql, Catalog(clinic.generation, [], {}))

    assert bag(execute(engine[1], portable)) == bag(clinic.rows(sql)), portable
