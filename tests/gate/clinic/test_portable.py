"""What only DuckDB has is written another way for other engines. Read back into DuckDB, it gives the same rows."""

import re

import pytest
import sqlglot

from addm_pipeline.catalog.tables import Catalog
from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.portable import UnportableError
from addm_pipeline.sql.rendering import render
from tests.gate.clinic.portable_queries import JOINED, QUERIES, bag, once

ONLY_DUCKDB = r"REPLACE \(|EXCLUDE|QUALIFY|BY NAME|LIST_|MEDIAN|PERCENTILE_CONT\([^0]"


def written(clinic, sql, dialect):
    catalog = Catalog(clinic.generation, [], {})
    return render(parse(sql, catalog, "duckdb"), dialect, catalog=catalog)


@pytest.mark.parametrize("dialect", ["postgres", "trino"])
@pytest.mark.parametrize("sql", QUERIES)
def test_the_portable_form_gives_the_same_rows(clinic, sql, dialect):
    portable = written(clinic, sql, dialect)

    assert not re.search(ONLY_DUCKDB, portable), portable
    back = sqlglot.transpile(portable.replace("AS DECIMAL)", "AS DOUBLE)"), read=dialect, write="duckdb")[0]
    assert bag(clinic.rows(back)) == bag(clinic.rows(sql)), portable


def test_rows_are_counted_as_text_where_an_engine_has_no_row_values(clinic):
    sql = "SELECT count(DISTINCT (BloodGroup, CoverType)) FROM Patient"
    portable = written(clinic, sql, "sqlite")

    assert "||" in portable
    assert clinic.rows(portable) == clinic.rows(sql)


def test_what_has_no_portable_form_is_refused(clinic):
    sliding = once("sum", " OVER (ORDER BY TreatmentNo ROWS BETWEEN 3 PRECEDING AND CURRENT ROW)")

    with pytest.raises(UnportableError, match="sliding"):
        written(clinic, f"SELECT {sliding} {JOINED}", "postgres")
