"""The name that an engine gives a column that has no alias."""

from itertools import count

from sqlglot import exp

from addm_pipeline.sql.syntax import function_name


def output_names(select: exp.Select, dialect: str) -> list[str]:
    names, unnamed = [], count()
    for position, output in enumerate(select.expressions):
        if isinstance(output, exp.Alias | exp.Column | exp.Star):
            names.append(str(output.alias_or_name))
        elif dialect == "postgres":
            names.append(_postgres_name(output))
        elif dialect == "trino":
            names.append(f"_col{position}")
        elif dialect == "bigquery":
            names.append(f"f{next(unnamed)}_")
        else:
            names.append(output.sql(dialect, comments=False, normalize_functions=False))
    return names


def _postgres_name(node: exp.Expr) -> str:
    while isinstance(node, exp.Cast | exp.Paren | exp.Window | exp.Filter | exp.WithinGroup):
        node = node.this
    if isinstance(node, exp.Column):
        return node.name
    if isinstance(node, exp.GroupConcat):
        return "string_agg"
    return "?column?" if isinstance(node, exp.Binary) else function_name(node) or "?column?"
