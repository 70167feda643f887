"""Ages, in calendar months or in days."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

from pydantic import Field, model_validator

from addm_pipeline.common.yamlfile import Section
from addm_pipeline.policy.language.fields import Days, Years

ANY_DAY = date(2026, 1, 1)  # the `as_of` of made-up cases


@dataclass(frozen=True)
class Age:
    months: int = 0
    days: int = 0

    def before(self, day: date) -> date:
        """The oldest date that is of at most this age on `day`."""
        year, month = divmod(day.year * 12 + day.month - 1 - self.months, 12)
        if year < 1:
            return date.min
        shifted = date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))
        return shifted - timedelta(min(self.days, shifted.toordinal() - 1))


class AgeLimit(Section):
    """Items of at most this age on the `as_of` date."""

    max_age_years: Years | None = Field(default=None, description="Calendar years; the limit is included.")
    max_age_days: Days | None = None

    @property
    def is_limited(self) -> bool:
        return self.max_age_years is not None or self.max_age_days is not None

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if self.max_age_years is not None and self.max_age_days is not None:
            raise ValueError("Give max_age_years or max_age_days, not both.")
        return self


def age_of(limit: AgeLimit) -> Age | None:
    if not limit.is_limited:
        return None
    return Age(int((limit.max_age_years or 0) * 12), limit.max_age_days or 0)
