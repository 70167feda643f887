"""The agreed definition of a business figure."""

from pydantic import field_validator

from addm_pipeline.common.text import counted, listed
from addm_pipeline.rules.evidence import Contradicted, Evidence
from addm_pipeline.rules.rule import Rule
from addm_pipeline.sql.query import Query


class MetricRule(Rule):
    """Defines a named figure, and holds queries that use the name to it."""

    kind = "metric"
    example = """{metric: fee income, table: fees, sql: "sum(fee_amount)", synonyms: [charges]}"""
    leads_with_kind = True

    table: str
    metric: str
    sql: str  # an aggregate over the table's columns
    filter: str | None = None  # the rows that count
    synonyms: list[str] | None = None

    @field_validator("synonyms", mode="before")
    @classmethod
    def _one_name_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @field_validator("metric", "sql", "filter")
    @classmethod
    def _is_not_blank(cls, text: str) -> str:
        if not text.strip():
            raise ValueError(f"A metric's name, sql and filter cannot be blank. Write it like {cls.example}.")
        return text

    @property
    def names(self) -> list[str]:
        return [self.metric, *(self.synonyms or [])]

    def sentence(self) -> str:
        also = f", also called {listed(self.synonyms, 'or')}," if self.synonyms else ""
        where = f" where {self.filter}" if self.filter else ""
        return f"The metric {self.metric}{also} is {self.sql} over {self.table}{where}."

    @property
    def topic(self) -> tuple[str | None, ...]:
        return self.kind, self.metric.casefold()

    def test(self, data: Evidence) -> None:
        table = data.table(self.table)
        data.try_aggregate(table, self.sql)
        if self.filter and table.row_count and not data.try_filter(table, self.filter, []).kept:
            raise Contradicted(f"Its filter leaves none of the {counted(table.row_count, 'row')} of {table.name}.")

    def targets_in(self, query: Query) -> list[str]:
        """None: a faulty metric is no fault of every query that reads its table."""
        return []
