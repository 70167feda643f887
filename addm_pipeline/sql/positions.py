"""Where a node stands in the SQL that the user wrote, and how they spelled it."""

from sqlglot import exp

from addm_pipeline.common.text import one_line

LONGEST_QUOTE = 90


def line_of(node: exp.Expr) -> int | None:
    """The line of the node's first name or constant, from 1."""
    for inner in node.walk(bfs=False):
        is_qualifier = isinstance(inner.parent, exp.Column) and inner.arg_key != "this"
        if not is_qualifier and (line := inner.meta_get("line")):
            return int(line)
    return None


def as_written(node: exp.Expr, text: str, dialect: str) -> str:
    """An expression for a message: with the user's spelling of each name, and no qualifier that they left out."""
    quoted = node.copy()
    for column in quoted.find_all(exp.Column):
        if not _is_written_before(column.args.get("table"), column.this, text):
            column.set("table", None)
    for table in quoted.find_all(exp.Table):  # what the parser added to a subquery
        for part in ("catalog", "db"):
            if (qualifier := table.args.get(part)) and not _spelling(qualifier, text):
                table.set(part, None)
        if table.alias == table.name:
            table.set("alias", None)
    for alias in list(quoted.find_all(exp.Alias)):
        is_added = alias.alias == alias.this.name or alias.alias.startswith("_col_")
        if is_added and alias.parent:
            alias.replace(alias.this)
    for name in quoted.find_all(exp.Identifier):
        spelling = _spelling(name, text)
        if spelling.lower() == name.name.lower():
            name.set("this", spelling)
    calls = [spelling for call in quoted.find_all(exp.Func) if (spelling := _spelling(call, text))]
    case = "upper" if calls and calls[0].isupper() else "lower"
    return one_line(quoted.sql(dialect, copy=False, comments=False, normalize_functions=case), LONGEST_QUOTE)


def _spelling(node: exp.Expr, text: str) -> str:
    start, end = node.meta_get("start"), node.meta_get("end")
    return "" if start is None or end is None else text[start : end + 1].strip('"`[]')


def _is_written_before(qualifier: exp.Expr | None, name: exp.Expr, text: str) -> bool:
    if qualifier is None or qualifier.meta_get("end") is None or name.meta_get("start") is None:
        return False
    return text[qualifier.meta["end"] + 1 : name.meta["start"]].strip() == "."
