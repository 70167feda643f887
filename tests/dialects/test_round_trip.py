"""Rewriting a DuckDB query starts by parsing and rendering it, which must leave its values and types alone."""

import pytest

from addm_pipeline.sql.parsing import parse
from addm_pipeline.sql.rendering import render


@pytest.mark.parametrize(
    "expression",
    [
        "log2(id * 7), log(2, id * 7), log(id)",
        "date_add(born, 3), date_trunc('month', born), date_diff('week', born, due)",
        "units // 2 * 3, 2 ^ 3 ^ 2, units NOT IN (1, 2) IS NULL",
        "label[2:3], label ~ 'oak', label.upper().replace('L', 'x'), regexp_extract(label, '(\\d)(.)', 2)",
        "percentile_disc(0.3) WITHIN GROUP (ORDER BY units), first(label ORDER BY id DESC), count_if(paid)",
    ],
)
def test_a_query_keeps_its_meaning(catalog, copies, expression):
    sql = f"SELECT {expression} FROM things"
    written, rendered = copies.sql(sql), copies.sql(render(parse(sql, catalog, "duckdb"), "duckdb"))

    assert rendered.types == written.types
    assert rendered.fetchall() == written.fetchall()
