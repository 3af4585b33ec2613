"""Dates and times as people write them in English and Russian. Every function takes folded text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

_MONTHS = [
    "jan(?:uary)?|янв(?:ар[ья])?",
    "feb(?:ruary)?|фев(?:р|рал[ья])?",
    "mar(?:ch)?|мар(?:та?)?",
    "apr(?:il)?|апр(?:ел[ья])?",
    "may|ма[йя]",
    "june?|июн[ья]?",
    "july?|июл[ья]?",
    "aug(?:ust)?|авг(?:уста?)?",
    "sep(?:t|tember)?|сен(?:т|тябр[ья])?",
    "oct(?:ober)?|окт(?:ябр[ья])?",
    "nov(?:ember)?|ноя(?:б|бр[ья])?",
    "dec(?:ember)?|дек(?:абр[ья])?",
]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})(?![^\W\d])\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|-?го|-е)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?: ?(?:года|г\b\.?))?"
_WEEKDAY = re.compile(
    r"^(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|пн|вт|ср|чт|пт|сб|вс"
    r"|понедельник|вторник|среда|четверг|пятница|суббота|воскресенье)\.?,? "
)
_END = r"(?![.,:/]?\d)"
_DATES = [
    re.compile(rf"(?<![\w./]){pattern}{_END}")
    for pattern in (
        r"(?<!\w-)(?P<year>\d{4})(?P<by>[-/.])(?P<month>\d{1,2})(?P=by)(?P<day>\d{1,2})",
        r"(?P<day>\d{1,2})\.(?P<month>\d{1,2})\.(?P<year>\d{4}|\d\d)(?: ?г\b\.?)?",
        r"(?<!\w-)(?P<first>\d{1,2})(?P<by>[-/])(?P<second>\d{1,2})(?P=by)(?P<year>\d{4}|\d\d)",
        rf"{_DAY}-{_MONTH}-(?P<year>\d{{4}}|\d\d)",
        rf'"?{_DAY}"? (?:of )?{_MONTH},? {_YEAR}',
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_DAY} (?:of )?{_MONTH}",
        rf"{_MONTH} {_DAY}(?!\w)",
    )
]
_TIME = re.compile(
    r"(?:(?<=\dt)|(?<![\w.:+]))(?P<hour>\d{1,2})(?=:\d\d| ?[ap]\.?m\b)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.0+)?)?)?(?: ?(?P<half>[ap])\.?m\b\.?)?"
    r"(?P<zone>z\b| utc\b(?![-+])|(?: utc| )?\+\d\d?(?::?\d\d)?|(?<=:\d\d:\d\d)-\d\d:\d\d)?(?!\d)"
)
_BETWEEN = re.compile(r"t|,? (?:at |в )?")
# A leap year, for dates written without one.
_ANY_YEAR = 4


@dataclass(frozen=True)
class Mention:
    """A date or a time found in prose, and where. `01/02/2026` has two readings."""

    readings: tuple[date | time, ...]
    start: int
    end: int

    def means(self, value: date | time) -> bool:
        if len(self.readings) != 1:
            return False
        [reading] = self.readings
        if isinstance(reading, date) and isinstance(value, date) and reading.year == _ANY_YEAR:
            return (reading.month, reading.day) == (value.month, value.day)
        return reading == value


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether dates like `01/02/2026` put the day first, if one such as `13/02/2026` shows it."""
    orders = {
        int(match["first"]) > 12
        for text in texts
        for match in _DATES[2].finditer(text)
        if max(int(match["first"]), int(match["second"])) > 12
    }
    return orders.pop() if len(orders) == 1 else None


def find_dates(text: str, day_first: bool | None) -> list[Mention]:
    found = []
    for pattern in _DATES:
        for match in pattern.finditer(text):
            if readings := _date_readings(match, day_first):
                found.append(Mention(readings, *match.span()))
        text = blank_out(text, [(mention.start, mention.end) for mention in found])
    return sorted(found, key=lambda mention: mention.start)


def find_times(text: str) -> Iterator[Mention]:
    for match in _TIME.finditer(text):
        hour = int(match["hour"])
        if match["half"] and hour <= 12:
            hour = hour % 12 + (12 if match["half"] == "p" else 0)
        try:
            zone = _zone(match["zone"])
            clock = time(hour, int(match["minute"] or 0), int(match["second"] or 0), tzinfo=zone)
        except ValueError:
            continue
        yield Mention((clock,), *match.span())


def read_moment(text: str, day_first: bool | None) -> tuple[datetime | time, ...]:
    """What a cell that holds one date, date and time, or time may mean. A date is its midnight."""
    text = _WEEKDAY.sub("", text)
    times = [mention for mention in find_times(text) if mention.end == len(text)]
    clock = times[0].readings[0] if times else time()
    assert isinstance(clock, time)
    if times and times[0].start == 0:
        return (clock,)
    for mention in find_dates(text, day_first)[:1]:
        rest = text[mention.end : times[0].start if times else None]
        if mention.start == 0 and (_BETWEEN.fullmatch(rest) if times else not rest):
            days = [day for day in mention.readings if isinstance(day, date)]
            return tuple(datetime.combine(day, clock) for day in days if day.year != _ANY_YEAR)
    return ()


def blank_out(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with those spans made unreadable, and everything else where it was."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "\0" * (end - start)
    return "".join(characters)


def _date_readings(match: re.Match[str], day_first: bool | None) -> tuple[date, ...]:
    parts = match.groupdict()
    year = int(parts.get("year") or _ANY_YEAR) + (2000 if len(parts.get("year", "")) == 2 else 0)
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        both = [(second, first), (first, second)]
        pairs = both if day_first is None else [both[0] if day_first else both[1]]
    elif parts["month"].isdigit():
        pairs = [(int(parts["month"]), int(parts["day"]))]
    else:
        month = next(n for n, names in enumerate(_MONTHS, 1) if re.fullmatch(names, parts["month"]))
        pairs = [(month, int(parts["day"]))]
    readings = set()
    for month, day in pairs:
        try:
            readings.add(date(year, month, day))
        except ValueError:
            continue
    return tuple(sorted(readings))


def _zone(text: str | None) -> tzinfo | None:
    if not text:
        return None
    if not (offset := re.search(r"([-+])(\d\d?):?(\d\d)?", text)):
        return UTC
    sign = -1 if offset[1] == "-" else 1
    return timezone(sign * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
