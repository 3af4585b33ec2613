"""Between Slack's timestamps, which also name messages, and the world's local time."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from cowork_servers._kit import ToolError

_SECONDS = re.compile(r"\d{1,11}(\.\d{1,9})?", re.ASCII)
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", re.ASCII)
_TICK = Decimal("0.000001")
_DAYS_AGO = {"today": 0, "yesterday": 1}


def readable(ts: str, now: datetime) -> str:
    return f"{datetime.fromtimestamp(int(Decimal(ts)), now.tzinfo):%Y-%m-%d %H:%M %a}"


def as_ts(text: str) -> str:
    """With all six places, of which a JSON number loses the last zeros."""
    if not _SECONDS.fullmatch(text.strip()):
        raise ToolError(f"{text[:200]!r} is no message's ts. One looks like 1767600000.000100.")
    return f"{Decimal(text):.6f}"


def span(text: str, now: datetime) -> tuple[Decimal, Decimal]:
    """The first and last instant of a day, month or year, or one instant twice."""
    text = text.strip()
    try:
        if days := _days(text, now.date()):
            first, following = (_seconds(datetime.combine(day, time()), now) for day in days)
            return first, following - _TICK
        if _SECONDS.fullmatch(text):
            return Decimal(text), Decimal(text)
        instant = _seconds(datetime.fromisoformat(text), now)
    except (ValueError, OverflowError):
        raise ToolError(
            f"{text[:200]!r} is no time. Give a day such as 2026-03-10, a month such as 2026-03, "
            "a time such as 2026-03-10T09:30, or Unix seconds."
        ) from None
    return instant, instant


def _days(text: str, today: date) -> tuple[date, date] | None:
    """A period's first day, and the day after its last."""
    if text.lower() in _DAYS_AGO:
        text = str(today - timedelta(_DAYS_AGO[text.lower()]))
    if not (period := _PERIOD.fullmatch(text)):
        return None
    first = date(*(int(part or 1) for part in period.groups()))
    if period[3]:
        return first, first + timedelta(1)
    return first, (first + timedelta(31 if period[2] else 366)).replace(day=1)


def _seconds(moment: datetime, now: datetime) -> Decimal:
    return Decimal(f"{moment.replace(tzinfo=moment.tzinfo or now.tzinfo).timestamp():.6f}")
