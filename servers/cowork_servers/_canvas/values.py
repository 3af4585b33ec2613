"""Times, names and figures as the tools take and give them."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from statistics import mean, median
from typing import Annotated, Any

from pydantic import Field

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, choose
from cowork_servers._kit.zones import zone_names

MAX_POINTS = 10**6
Points = Annotated[float, Field(ge=0, le=MAX_POINTS)]


def opening(context: Context, text: str | None) -> datetime | None:
    """A time in ISO 8601, or the start of a day."""
    return _moment(context, text, time.min)


def closing(context: Context, text: str | None) -> datetime | None:
    """A time in ISO 8601, or the last second of a day."""
    return _moment(context, text, time(23, 59, 59))


def zone(name: str | None) -> str | None:
    return None if name is None else choose("time zone", name, zone_names())


def filled(field: str, text: str | None) -> str | None:
    if text is not None and not text.strip():
        raise ToolError(f"{field} must not be blank.")
    return text


def number(value: object) -> Decimal:
    """A stored figure, whatever its column's type. None is 0."""
    return Decimal(str(value or 0))


def rounded(value: Decimal) -> Decimal:
    return value.quantize(Decimal("0.01"), ROUND_HALF_UP)


def spread(values: Iterable[Any]) -> Row:
    """Statistics of those values that are not None."""
    figures = [number(value) for value in values if value is not None]
    found: Row = {"count": len(figures), "mean": None, "median": None}
    if figures:
        found |= {"mean": rounded(mean(figures)), "median": rounded(median(figures))}
    return found | {"min": min(figures, default=None), "max": max(figures, default=None)}


def _moment(context: Context, text: str | None, time_of_day: time) -> datetime | None:
    if text is None:
        return None
    with suppress(ValueError):
        text = f"{date.fromisoformat(text.strip())}T{time_of_day}"
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.strip().upper())
        if 1900 <= moment.year <= 2999:
            return moment.replace(tzinfo=moment.tzinfo or context.now.tzinfo)
    raise ToolError(
        f"{text[:60]!r} is not a time in the years 1900 to 2999. Write it as 2026-03-12, "
        "2026-03-12T18:00:00 or 2026-03-12T15:00:00Z."
    )
