"""Single values: made slightly wrong, or written another way."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_RUSSIAN_MONTHS = (
    *("января", "февраля", "марта", "апреля", "мая", "июня"),
    *("июля", "августа", "сентября", "октября", "ноября", "декабря"),
)
_ENGLISH_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
# More places than this are a calculation's leftovers, not a rounding that anyone asked for.
_MOST_PLACES = 4


def as_number(value: object) -> Decimal | None:
    if isinstance(value, bool) or not _PLAIN_NUMBER.fullmatch(str(value)):
        return None
    return Decimal(str(value))


def as_date(value: object) -> date | None:
    if isinstance(value, datetime):
        return value.date() if value.time() == time() else None
    if isinstance(value, date):
        return value
    try:
        return (
            date.fromisoformat(value)
            if isinstance(value, str) and _ISO_DATE.fullmatch(value)
            else None
        )
    except ValueError:
        return None


def places(values: Iterable[object]) -> int:
    """How finely these numbers are written."""
    numbers = filter(None, map(as_number, values))
    return max((-int(number.as_tuple().exponent) for number in numbers), default=0)


def nudged(number: Decimal, digits: int) -> Decimal:
    """As little wrong as is sure to be wrong. One last digit could be a half rounded otherwise."""
    if digits > _MOST_PLACES:
        return number * Decimal("1.1") + 1
    return number + (Decimal(2).scaleb(-digits) if digits else 1)


def changed(value: object, others: Iterable[object] = ()) -> object:
    """A wrong value of the same kind. `others` are those that stand beside it in its column."""
    column = [value, *others]
    if isinstance(value, bool):
        return not value
    if (number := as_number(value)) is not None:
        wrong = nudged(number, places(column))
        if isinstance(value, Decimal):
            return wrong
        if isinstance(value, str):
            return str(wrong)
        return float(wrong) if places(column) else int(wrong)
    if isinstance(value, date):
        return value + timedelta(days=1)
    if isinstance(value, time):
        return value.replace(hour=(value.hour + 1) % 24)
    if day := as_date(value):
        return (day + timedelta(days=1)).isoformat()
    if isinstance(value, str) and (digits := list(re.finditer(r"\d", value))):
        # In a moment the last digits may be its zone's or its seconds, so change the hour.
        clock = re.search(r"\d(?=:\d\d)", value)
        at = (clock or digits[-1]).start()
        return f"{value[:at]}{int(value[at]) ^ 1}{value[at + 1 :]}"
    rivals = (each for each in column if str(each or "").casefold() != str(value or "").casefold())
    return next((rival for rival in rivals if rival not in (None, "")), "Something else")


def _english_number(number: Decimal) -> str:
    return f"{number:,f}"


def _russian_number(number: Decimal) -> str:
    return _english_number(number).replace(",", " ").replace(".", ",")


def _dotted_date(day: date) -> str:
    return f"{day:%d.%m.%Y}"


def _english_date(day: date) -> str:
    return f"{_ENGLISH_MONTHS[day.month - 1]} {day.day}, {day.year}"


def _russian_date(day: date) -> str:
    return f"{day.day} {_RUSSIAN_MONTHS[day.month - 1]} {day.year} г."


SPELLINGS: dict[str, tuple[Callable[[object], Any], Callable[[Any], str]]] = {
    "numbers as 1,234.50": (as_number, _english_number),
    "numbers as 1 234,50": (as_number, _russian_number),
    "dates as 10.03.2026": (as_date, _dotted_date),
    "dates as Mar 10, 2026": (as_date, _english_date),
    "dates as 10 марта 2026 г.": (as_date, _russian_date),
}
"""For each, how a value that it applies to is read, and how that is written."""


def other_yo(text: str) -> str:
    """With `е` for every `ё`, or else the other way round."""
    plain = text.replace("ё", "е").replace("Ё", "Е")
    return plain if plain != text else text.replace("е", "ё")
