"""`evidence` in addm.yaml: where the policies' evidence is, and the date that it is judged at."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from addm_pipeline.common.yamlfile import Section


class TableMapping(Section):
    """Each key is a name that policies expect, and its value the name in the data."""

    table: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_name_is_the_table(cls, data: Any) -> Any:
        return {"table": data} if isinstance(data, str) else data


class EntitiesMapping(TableMapping):
    entity_id: str | None = None


class ItemIdMapping(TableMapping):
    review_id: str | None = None
    item_id: str | None = None  # another name for review_id


class ReviewsMapping(ItemIdMapping):
    entity_id: str | None = None
    text: str | None = None
    date: str | None = None
    time: str | None = None  # the time of day, where it has a column of its own


class JudgmentsMapping(ItemIdMapping):
    topic: str | None = None
    term: str | None = None
    value: str | None = None
    judge: str | None = None
    quote: str | None = None


class EvidenceTables(Section):
    entities: EntitiesMapping | None = None
    reviews: ReviewsMapping | None = None
    judgments: JudgmentsMapping | None = None
    items: ReviewsMapping | None = Field(default=None, exclude=True)  # another name for reviews

    @model_validator(mode="after")
    def _items_are_reviews(self) -> Self:
        if self.items and self.reviews and self.items is not self.reviews:
            raise ValueError("`items` is another name for `reviews`. Give only one of them.")
        vars(self).update(reviews=self.reviews or self.items)
        return self


class EvidenceSettings(EvidenceTables):
    as_of: date | Literal["today"] | None = None  # the date of the newest item, up to today, when absent
    weights: dict[str, Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=6)]] = {}  # by judge
    topics: dict[str, EvidenceTables] = {}

    @field_validator("as_of", mode="before")
    @classmethod
    def _is_a_date(cls, value: object) -> object:
        if not isinstance(value, str) or value == "today":
            return value
        try:
            return date.fromisoformat(value if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else "")
        except ValueError:
            raise ValueError(f"as_of should be a date such as 2026-01-31, or today, and is '{value}'.") from None
