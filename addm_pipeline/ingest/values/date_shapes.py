"""What one shape says as a date or a time: the strptime format that reads it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from addm_pipeline.common.sql import literal
from addm_pipeline.words.vocabulary import groups, synonyms

MONTHS = synonyms("loading.months")
ZONES = {name.upper(): offset for offset, names in groups("loading.zones").items() for name in names}

CLOCK = r"(?P<clock>99?(?P<colon>[:.])99(?P<seconds>(?P=colon)99(?P<fraction>[.,]9{1,9})?)?)(?P<half> ?[AaPp][Mm])?"
ZONE = rf"(?P<gap> ?(?:(?:GMT|UTC)(?=[-+]))?)(?P<zone>[-+]99(?::?99)?|(?<=GMT|UTC)[-+]9(?::99)?|{'|'.join(ZONES)})"
WEEKDAY = r"(?P<weekday>(?i:mon|tue|wed|thu|fri|sat|sun)[A-Za-z]*\.?,? +)?"
MOMENT = re.compile(rf"{WEEKDAY}(?P<date>.+?)(?:(?P<joint>T|,? +(?:at |- )?|:){CLOCK}(?:{ZONE})?)?")
TIME_OF_DAY = re.compile(CLOCK)

MONTH = r"(?P<month>[^\W\d]{3,10})"
DAY = r"(?P<day>99?)(?P<ordinal>st|nd|rd|th)?"
YEAR = r"(?P<year>9999|99)"
# The group `first` is the day or the month; the file has to tell which.
DATES = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>9999)(?P<a>[-/.年])(?P<number>99?)(?:(?P=a)|月)(?P<day>99?)日?",
        rf"(?P<first>99?)(?P<a>[-/])(?P<second>99?)(?P=a){YEAR}",
        r"(?P<first>99?)\. ?(?P<second>99?)\. ?(?P<year>9999)",
        r"(?P<first>99)\.(?P<second>99)\.(?P<year>99)",
        rf"{DAY}(?:[-/.]|\.? | of | de )?{MONTH}(?:[-/.]|\.?,? | de )?{YEAR}",
        rf"{MONTH}(?:[-/]|\.? +){DAY}(?:[-/]|,? |,){YEAR}",
        rf"(?P<year>9999)[-/ ]{MONTH}[-/ ]{DAY}",
    )
]
FIRST, SECOND = "{first}", "{second}"
DIRECTIVES = {"day": "%d", "number": "%m", "month": "%b", "first": FIRST, "second": SECOND}


@dataclass(frozen=True)
class DateShape:
    date: str  # the format of the date, with FIRST and SECOND where the order is open; '' for a time of day
    time: str = ""  # the format of the rest
    rewrites: tuple[tuple[str, str], ...] = ()  # replacements that make the text fit the format
    zone: str | None = None  # as written; digits are hidden

    @property
    def is_open(self) -> bool:
        return FIRST in self.date

    def date_format(self, order: str | None) -> str:
        if order == "year_first" and self.is_open and "%y" in self.date:
            return self.date.replace("%y", "%d").format(first="%y", second="%m")
        first, second = ("%m", "%d") if order == "month_first" else ("%d", "%m")
        return self.date.format(first=first, second=second)

    def sql(self, cell: str, order: str | None) -> str:
        for old, new in self.rewrites:
            cell = f"replace({cell}, {literal(old)}, {literal(new)})"
        return f"try_strptime({cell}, {literal(self.date_format(order) + self.time)})"


@lru_cache(maxsize=2**14)
def parse_date(shape: str) -> DateShape | None:
    text = shape.replace("0", "9").strip()
    rewrites = [(space, " ") for space in "\u00a0\u202f" if space in shape]
    moment = MOMENT.fullmatch(text.replace("\u00a0", " ").replace("\u202f", " "))
    date = moment and next((found for pattern in DATES if (found := pattern.fullmatch(moment["date"]))), None)
    if not moment or not date:
        return None
    if month := date.groupdict().get("month"):
        if month.lower() not in MONTHS:
            return None
        if month.lower() != MONTHS[month.lower()]:
            rewrites.append((month, MONTHS[month.lower()]))
    if moment["weekday"]:
        rewrites.insert(0, (moment["weekday"].rstrip(), ""))
    time = moment["joint"] + _clock_format(moment) if moment["clock"] else ""
    if zone := moment["zone"]:
        time += moment["gap"] + "%z"
        rewrites += [(zone, ZONES[zone])] if zone in ZONES else []
        if zone[1:].partition(":")[0] == "9":  # GMT+1
            rewrites.append((moment["gap"] + zone[0], f"{moment['gap']}{zone[0]}0"))
    return DateShape(_date_format(date), time, tuple(rewrites), zone)


def parse_time(shape: str) -> DateShape | None:
    clock = TIME_OF_DAY.fullmatch(shape.replace("0", "9").strip())
    # With dots, only 18.30.00 is unlike a number or a version.
    if not clock or (clock["colon"] == "." and clock["clock"] != "99.99.99"):
        return None
    return DateShape("", _clock_format(clock))


def _date_format(date: re.Match[str]) -> str:
    directives = DIRECTIVES | {"year": "%Y" if date["year"] == "9999" else "%y"}
    text = date.string
    for group in sorted(directives.keys() & date.groupdict().keys(), key=date.start, reverse=True):
        text = text[: date.start(group)] + directives[group] + text[date.end(group) :]
    return text


def _clock_format(clock: re.Match[str]) -> str:
    fields = ["%I" if clock["half"] else "%H", "%M", *(["%S"] if clock["seconds"] else [])]
    fraction = clock["fraction"] and clock["fraction"][0] + ("%f" if len(clock["fraction"]) <= 7 else "%n")
    return clock["colon"].join(fields) + (fraction or "") + (clock["half"][:-2] + "%p" if clock["half"] else "")
