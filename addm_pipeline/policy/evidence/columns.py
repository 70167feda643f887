"""Terms that are read straight from a column of the items."""

from decimal import Decimal

from addm_pipeline.catalog.sources import SourceColumn
from addm_pipeline.common.errors import unknown_name
from addm_pipeline.common.sql import identifier, literal
from addm_pipeline.policy.evidence.mapping import MappedTable, MappingError
from addm_pipeline.policy.language.terms import Term
from addm_pipeline.policy.tables import NUMBER_TYPE
from addm_pipeline.words.vocabulary import groups, synonyms

FLOATS = ("DOUBLE", "FLOAT")


def column_for(table: MappedTable, name: str, term: Term) -> SourceColumn:
    by_name = {column.name.lower(): column for column in table.source.columns}
    wanted = term.column or name
    if wanted.lower() not in by_name:
        problem = unknown_name(f"{table.source.name} column", wanted, (column.name for column in by_name.values()))
        raise MappingError(f"The term {name} cannot be read. {problem}")
    return by_name[wanted.lower()]


def is_float(column: SourceColumn) -> bool:
    return column.type in FLOATS


def read_term(table: MappedTable, name: str, term: Term) -> str:
    """SQL for the term's value, in `table.select`. NULL for a cell that is no value of it, or empty with no default."""
    column = column_for(table, name, term)
    if term.type == "number":
        value = _number(table, column)
    elif term.type == "text":
        value = f"nullif({table.text_of(column)}, '')"
    else:
        value = _choice(table, column, term)
    default = term.default and term.spelling_of(term.default)
    if not default:
        return value
    constant = f"{Decimal(default):f}" if term.type == "number" else literal(default)
    return f"CASE WHEN {is_empty(table, column)} THEN {constant} ELSE {value} END"


def is_empty(table: MappedTable, column: SourceColumn) -> str:
    if column.type == "VARCHAR" or column.unparsed:
        return f"coalesce({table.text_of(column)}, '') = ''"
    return f"{_cell(column)} IS NULL"


def _cell(column: SourceColumn) -> str:
    return f"source.{identifier(column.name)}"


def _number(table: MappedTable, column: SourceColumn) -> str:
    """A numeric column keeps its type, which is the fastest to compare."""
    if is_float(column):
        return f"CASE WHEN isfinite({_cell(column)}) THEN {_cell(column)} END"
    if column.type.startswith("DECIMAL") or column.type.endswith(("INT", "INTEGER")):
        return _cell(column)
    if column.type == "BOOLEAN":
        return f"{_cell(column)}::INTEGER"
    return f"try_cast({table.text_of(column)} AS {NUMBER_TYPE})"


def _choice(table: MappedTable, column: SourceColumn, term: Term) -> str:
    ids = _ids_by_spelling(term, takes_truth_words=term.type == "boolean" or column.type == "BOOLEAN")
    if column.type == "BOOLEAN" and not column.unparsed:
        if_true, if_false = literal(ids.get("true")), literal(ids.get("false"))
        return f"CASE WHEN {_cell(column)} THEN {if_true} WHEN NOT {_cell(column)} THEN {if_false} END::VARCHAR"
    whens = " ".join(f"WHEN {literal(spelling)} THEN {literal(name)}" for spelling, name in ids.items())
    otherwise = f"CASE lower({table.text_of(column)}) {whens} END"
    if column.type != "VARCHAR":
        return otherwise
    # Most cells are spelt just as their value is, and comparing costs less than trimming and lower-casing.
    return (
        f"CASE WHEN {_cell(column)} IN ({', '.join(map(literal, term.ids))}) THEN {_cell(column)} ELSE {otherwise} END"
    )


def _ids_by_spelling(term: Term, takes_truth_words: bool) -> dict[str, str]:
    ids: dict[str, str] = {}
    for name in term.ids if takes_truth_words else ():
        if truth := synonyms("policies.truth").get(name.lower()):
            ids |= dict.fromkeys([truth, *groups("policies.truth")[truth]], name)
    return ids | {name.lower(): name for name in term.ids}
