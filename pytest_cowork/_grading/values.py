"""Whether a value that was found is the one expected. The expected value's type sets the rule."""

import math
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

from pytest_cowork._errors import TaskError
from pytest_cowork._grading.dates import read_moment
from pytest_cowork._grading.numbers import read_number
from pytest_cowork._grading.text import squash

_TRUTHS = dict.fromkeys(["true", "yes", "да", "истина"], True) | dict.fromkeys(
    ["false", "no", "нет", "ложь"], False
)
# Binary floating point gets about 15 digits right, and long sums lose a few.
_SIGNIFICANT = Context(prec=13)
_WIDE = Context(prec=400)
_SHOWN = 80
# Every date and time is short, and has a digit that something other than a digit follows.
_MAYBE_MOMENT = re.compile(r"(?=.{,60}$).*\d\D.*")


@dataclass(frozen=True)
class Rounded:
    """A figure that the prompt asks to round: `Rounded(exact_value, places)`.

    Whatever rounds to the same passes. An exact half may go either way.
    """

    value: Decimal | float
    places: int = 0

    def __str__(self) -> str:
        return f"{_round(_decimal(self.value), self.places, ROUND_HALF_UP):f}"

    def accepts(self, found: Decimal) -> bool:
        exact = _decimal(self.value)
        ends = {_round(exact, self.places, mode) for mode in (ROUND_HALF_UP, ROUND_HALF_DOWN)}
        return _round(found, self.places, ROUND_HALF_UP) in ends


Number = int | float | Decimal | Rounded
Value = str | bool | Number | date | time | None


class Percentage(float):
    """A cell's number that its format shows a hundred times larger."""


@dataclass(frozen=True)
class Reader:
    """Reads found values: in the world's time zone, and with the day first or not if that shows."""

    zone: tzinfo | None
    day_first: bool | None = None

    def matches(self, expected: object, found: object) -> bool:
        if is_number(expected):
            return any(accepts(expected, reading) for reading in _numbers(found))
        return self.identity(expected) in self.identities(found)

    def identity(self, expected: object) -> Hashable:
        """A form that is among the `identities` of every found value equal to `expected`."""
        match expected:
            case None:
                return ""
            case str():
                return squash(expected)
            case bool():
                return ("truth", expected)
            case int() | float() | Decimal() | Rounded():
                return magnitude(expected)
            case date() | time():
                return self._local(expected)
        raise TaskError(
            f"{expected!r} cannot be an expected value. Use text, a number, Rounded, a bool, "
            "a date, a time or None."
        )

    def identities(self, found: object, roundings: Iterable[int] = ()) -> set[Hashable]:
        """With `roundings`, also those of the figures, at so many places, that it may pass for."""
        forms: set[Hashable] = set(numbers := _numbers(found))
        for digits in roundings:
            step = Decimal(1).scaleb(-digits)
            nearest = {_round(number, digits, ROUND_HALF_UP) for number in numbers}
            forms |= {_WIDE.add(near, away) for near in nearest for away in (-step, 0, step)}
        match found:
            case None:
                forms.add("")
            case bool():
                forms.add(("truth", found))
            case int() | float() | Decimal():
                forms |= {f"{number.normalize(_WIDE):f}" for number in numbers}
            case date() | time():
                forms.add(self._local(found))
            case str():
                forms.add(text := squash(found))
                if text in _TRUTHS:
                    forms.add(("truth", _TRUTHS[text]))
                if len(moments := self._moments(text)) == 1:
                    forms.add(self._local(moments[0]))
        return forms

    def describe(self, found: object) -> str:
        """A found value for a message, with the reason if it could not be read."""
        if isinstance(found, str) and len(self._moments(squash(found))) > 1:
            return f"{show(found)}, where it is unclear which part is the month (use YYYY-MM-DD)"
        return show(found)

    def _moments(self, text: str) -> tuple[datetime | time, ...]:
        return read_moment(text, self.day_first) if _MAYBE_MOMENT.fullmatch(text) else ()

    def _local(self, moment: date | time) -> datetime | time:
        if isinstance(moment, time):
            return moment
        if not isinstance(moment, datetime):
            return datetime.combine(moment, time())
        if moment.tzinfo and date.min < moment.date() < date.max:
            moment = moment.astimezone(self.zone)
        return moment.replace(tzinfo=None, microsecond=0)


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal | Rounded) and not isinstance(value, bool)


def is_exact(value: object) -> bool:
    """Whether only one value passes for this one, so that it can be looked up."""
    return not isinstance(value, Rounded) and places(value) == 0


def places(value: object) -> int:
    """The decimal places to which a found number is rounded before it is compared with this one."""
    if isinstance(value, Rounded):
        return value.places
    return max(0, -int(value.as_tuple().exponent)) if isinstance(value, Decimal) else 0


def magnitude(expected: object) -> Decimal:
    """The expected number itself, rounded if it is to be."""
    return Decimal(str(expected)) if isinstance(expected, Rounded) else _decimal(expected)


def accepts(expected: object, found: Decimal) -> bool:
    """A `Decimal` with a fraction is rounded to its own places. Other numbers are exact."""
    if isinstance(expected, Rounded):
        return expected.accepts(found)
    if digits := places(expected):
        return found == _decimal(expected) or _round(found, digits, ROUND_HALF_UP) == expected
    return found == _decimal(expected)


def show(value: object) -> str:
    match value:
        case None | "":
            return "nothing"
        case str():
            return repr(value if len(value) <= _SHOWN else f"{value[:_SHOWN]}…")
        case datetime():
            return value.isoformat(" ")
        case list() | tuple() | set() | frozenset():
            return ", ".join(map(show, value)) or "none"
    return str(value)[:_SHOWN]


def _numbers(found: object) -> frozenset[Decimal]:
    if isinstance(found, str):
        return frozenset(map(_decimal, read_number(squash(found))))
    if not is_number(found) or (isinstance(found, float) and not math.isfinite(found)):
        return frozenset()
    number = _decimal(found)
    if not number.is_finite() or number.adjusted() > 100:
        return frozenset()
    return frozenset([number, number * 100] if isinstance(found, Percentage) else [number])


def _decimal(number: object) -> Decimal:
    """Without the noise of floating point: 0.1 + 0.2 is 0.3, in a cell or written out."""
    exact = Decimal(str(number))
    return exact if exact == exact.to_integral_value() else _SIGNIFICANT.plus(exact)


def _round(number: Decimal, places: int, mode: str) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), mode, _WIDE)
