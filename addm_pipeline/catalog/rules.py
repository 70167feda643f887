"""Whether the data bears each rule out: the entries of `declared_rules`, by rule id."""

from typing import Any, Literal

from pydantic import BaseModel

from addm_pipeline.common.entropy import Dimension


class CheckedRule(BaseModel):
    rule: dict[str, Any]  # validates as config.rules.Rule
    status: Literal["holds", "contradicted", "unmatched"]  # unmatched: it names a table or column that is not there
    dimension: Dimension | None = None
    message: str = ""
    targets: list[str] = []  # the tables and columns that it is about, as lineage nodes
    filters_out: list[
        str
    ] = []  # for a default filter, the condition of each of the profile's row sets that it deals with
