"""Link tables, whose rows pair the rows of two other tables."""

from collections.abc import Sequence

from addm_pipeline.catalog.relationships import Relationship
from addm_pipeline.relationships.columns import SurveyedTable
from addm_pipeline.words.names import stems


def linking_pair(table: SurveyedTable, references: Sequence[Relationship]) -> list[str] | None:
    """The two foreign keys of a link table in which one of them happens not to repeat, and so passed for its key.

    Each territory may have one employee today, yet a row of `employee_territories` is a pair and not a territory.
    """
    survey = table.survey
    links = {link.from_columns[0]: link for link in references if len(link.from_columns) == 1}
    if not survey.keys or survey.is_declared or len(survey.keys[0]) > 1 or survey.keys[0][0] not in links:
        return None
    [unique] = survey.keys[0]
    headers = [column.name for column in table.source.columns if not column.added]
    for other in links:
        if other == unique or other not in survey.filled:
            continue
        pair = sorted([unique, other], key=headers.index)
        names_two_tables = links[unique].to_table != links[other].to_table
        if pair == headers or (names_two_tables and all(_is_named_after(table, links[part]) for part in pair)):
            return pair
    return None


def _is_named_after(table: SurveyedTable, link: Relationship) -> bool:
    """Whether the table's name mentions the table that the link leads to."""
    parent = link.to_table.rpartition(".")[2]
    return stems(parent) <= stems(table.source.table)
