"""The ways of writing dates and numbers that a file can leave open."""

from typing import Literal

DateOrder = Literal["day_first", "month_first"]
DecimalMark = Literal[".", ","]
