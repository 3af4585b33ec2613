"""Functions on dates and times. The present is the world's."""

import re
from functools import partial

from cowork_servers._kit import ToolError, not_found
from cowork_servers._warehouse.arithmetic import minus, plus
from cowork_servers._warehouse.library import Library, constant
from cowork_servers._warehouse.values import NUMBERS, SPANS, Converter, Kind, Value, number, string

library = Library()
_INT, _TEXT, _DATE, _MOMENT = Kind.INT, Kind.TEXT, Kind.DATE, Kind.DATETIME

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_UNITS = [*_SECONDS, *_MONTHS]
_SHORT = ("ss s", "mi n", "hh h", "dd d", "wk ww", "mm m", "qq q", "yyyy yy")
UNIT_NAMES = {
    name: unit
    for unit, short in zip(_UNITS, _SHORT, strict=True)
    for name in (unit, f"{unit}s", *short.split())
}
_ADD = "dateAdd date_add timestampAdd timestamp_add"
_SUBTRACT = "dateSub date_sub timestampSub timestamp_sub"
_DIFFERENCE = "dateDiff date_diff timestampDiff timestamp_diff"
TAKE_A_UNIT = f"{_ADD} {_SUBTRACT} {_DIFFERENCE}".lower().split()
"""Functions whose first argument may be a unit without quotes."""


def _unit(value: Value) -> str:
    name = constant(value, "the unit of time").lower()
    if name not in UNIT_NAMES:
        raise not_found("unit of time", name, _UNITS)
    return UNIT_NAMES[name]


def interval(unit: Value, convert: Converter, count: Value) -> Value:
    name = _unit(unit)
    count = number(convert.to(Kind.DECIMAL, count) if count.kind is _TEXT else count)
    one = "3 month" if name == "quarter" else f"1 {name}"
    whole = count.kind is _INT and name not in ("second", "minute", "hour")
    return Value(f"({count} * INTERVAL '{one}')", Kind.DAYS if whole else Kind.INTERVAL)


@library.function("now now64 current_timestamp localtimestamp clock_timestamp")
@library.function("statement_timestamp transaction_timestamp")
def _now(convert: Converter) -> Value:
    return convert.present


@library.function("now64 current_timestamp localtimestamp")
def _now_to_places(convert: Converter, places: Value) -> Value:
    if places.kind is not _INT and places.constant != str(convert.now.tzinfo):
        raise ToolError(f"All times are in {convert.now.tzinfo}. Call now() without a zone.")
    return convert.present


@library.function("today current_date curdate")
def _today(convert: Converter) -> Value:
    return convert.to(_DATE, convert.present)


@library.function("yesterday")
def _yesterday(convert: Converter) -> Value:
    return Value(f"({_today(convert)} - 1)", _DATE)


@library.function("current_time localtime")
def _time_of_day(convert: Converter) -> Value:
    return string(f"{convert.now:%H:%M:%S}")


@library.function("timezone serverTimezone")
def _zone(convert: Converter) -> Value:
    return string(str(convert.now.tzinfo))


@library.function("date_trunc dateTrunc")
def _truncated(convert: Converter, unit: Value, moment: Value) -> Value:
    name = _unit(unit)
    start = Value(f"date_trunc('{name}', {convert.to(_MOMENT, moment)})", _MOMENT)
    return convert.to(_DATE, start) if name == "week" or name in _MONTHS else start


def _shifted(sign: int, unit: Value, convert: Converter, moment: Value, count: Value) -> Value:
    return (plus if sign > 0 else minus)(convert, moment, interval(unit, convert, count))


for _name in _UNITS:
    _word, _title = string(_name), _name.title()
    library.function(f"toInterval{_title}")(partial(interval, _word))
    library.function(f"add{_title}s")(partial(_shifted, 1, _word))
    library.function(f"subtract{_title}s")(partial(_shifted, -1, _word))

library.function(f"{_ADD} addDate")(plus)
library.function(f"{_SUBTRACT} subDate")(minus)


@library.function(_ADD)
def _added(convert: Converter, unit: Value, count: Value, moment: Value) -> Value:
    return _shifted(1, unit, convert, moment, count)


@library.function(_SUBTRACT)
def _subtracted(convert: Converter, unit: Value, count: Value, moment: Value) -> Value:
    return _shifted(-1, unit, convert, moment, count)


@library.function(_DIFFERENCE)
def _boundaries_crossed(convert: Converter, unit: Value, start: Value, end: Value) -> Value:
    name = _unit(unit)
    first, last = (f"date_trunc('{name}', {convert.to(_MOMENT, each)})" for each in (start, end))
    return _whole_units(name, first, last)


@library.function("age")
def _units_elapsed(convert: Converter, unit: Value, start: Value, end: Value) -> Value:
    return _whole_units(_unit(unit), convert.to(_MOMENT, start).sql, convert.to(_MOMENT, end).sql)


def _whole_units(unit: str, start: str, end: str) -> Value:
    if unit in _SECONDS:
        return Value(f"div(extract(epoch FROM {end} - {start}), {_SECONDS[unit]})::bigint", _INT)
    age = f"age({end}, {start})"
    months = f"extract(year FROM {age}) * 12 + extract(month FROM {age})"
    return Value(f"div({months}, {_MONTHS[unit]})::bigint", _INT)


@library.function("age")
def _age(convert: Converter, moment: Value) -> Value:
    return Value(f"age({_today(convert)}::timestamp, {convert.to(_MOMENT, moment)})", Kind.INTERVAL)


@library.function("date_part datePart")
def part(convert: Converter, name: Value, value: Value) -> Value:
    """EXTRACT, with PostgreSQL's fields as well as ClickHouse's."""
    field = constant(name, "the part of the date").lower()
    field = UNIT_NAMES.get(field, field)
    known = [*_UNITS, "epoch", "dow", "isodow", "doy", "isoyear"]
    if field not in known:
        raise not_found("part of a date", field, known)
    if value.is_seconds:
        value = convert.to(Kind.INTERVAL, value)
    if value.kind in NUMBERS:
        raise ToolError(
            "EXTRACT needs a date or an interval. One Date minus another is already a number of "
            "days. For other units, use dateDiff('hour', start, end)."
        )
    if value.kind not in SPANS:
        value = convert.to(_MOMENT, value)
        if field == "epoch":
            return convert.to(_INT, value)
    if field == "epoch":
        return Value(f"extract(epoch FROM {value})", Kind.FLOAT)
    return Value(f"trunc(extract({field} FROM {value}))::bigint", _INT)


@library.function("dateName")
def _name_of_part(convert: Converter, name: Value, moment: Value) -> Value:
    if code := {"weekday": "%W", "month": "%M"}.get(constant(name, "the part of the date").lower()):
        return _formatted(convert, moment, string(code))
    return convert.to(_TEXT, part(convert, name, moment))


# Each code of formatDateTime in the patterns of to_char.
_CODES = {
    "a": "Dy",
    "b": "Mon",
    "c": "MM",
    "d": "DD",
    "D": "MM/DD/YY",
    "e": "FMDD",
    "f": "US",
    "F": "YYYY-MM-DD",
    "g": "IY",
    "G": "IYYY",
    "h": "HH12",
    "H": "HH24",
    "i": "MI",
    "I": "HH12",
    "j": "DDD",
    "k": "HH24",
    "l": "HH12",
    "m": "MM",
    "M": "FMMonth",
    "p": "AM",
    "Q": "Q",
    "r": "HH12:MI AM",
    "R": "HH24:MI",
    "s": "SS",
    "S": "SS",
    "T": "HH24:MI:SS",
    "u": "ID",
    "V": "IW",
    "W": "FMDay",
    "y": "YY",
    "Y": "YYYY",
}
_COMPUTED = {
    "w": "extract(dow FROM {})::text",
    "%": "'%'",
    "n": "chr(10)",
    "t": "chr(9)",
}


@library.function("formatDateTime date_format")
def _formatted(convert: Converter, moment: Value, pattern: Value) -> Value:
    moment = convert.to(_MOMENT, moment)
    pieces = [f"to_char({moment}, '\"\"')"]
    for code, text in re.findall("%(.?)|([^%]+)", constant(pattern, "the format"), re.DOTALL):
        if text:
            pieces.append(string(text).sql)
        elif code in _CODES:
            pieces.append(f"to_char({moment}, '{_CODES[code]}')")
        elif code in _COMPUTED:
            pieces.append(_COMPUTED[code].format(moment))
        else:
            raise ToolError(f"The format has no %{code}. It has %{' %'.join(_CODES | _COMPUTED)}.")
    return Value(f"({' || '.join(pieces)})", _TEXT)


for _names, _field in {
    "toYear year": "year",
    "toQuarter quarter": "quarter",
    "toMonth month": "month",
    "toDayOfMonth day dayOfMonth": "day",
    "toDayOfWeek dayOfWeek": "isodow",
    "toDayOfYear dayOfYear": "doy",
    "toHour hour": "hour",
    "toMinute minute": "minute",
    "toSecond second": "second",
    "toISOWeek": "week",
    "toISOYear": "isoyear",
}.items():
    library.define(_names, [_MOMENT], _INT, f"floor(extract({_field} FROM {{0}}))::int")
for _names, _pattern in {
    "toYYYYMM": "YYYYMM",
    "toYYYYMMDD": "YYYYMMDD",
    "toYYYYMMDDhhmmss": "YYYYMMDDHH24MISS",
}.items():
    library.define(_names, [_MOMENT], _INT, f"to_char({{0}}, '{_pattern}')::bigint")
for _name in ("Second", "Minute", "Hour", "Day"):
    library.define(f"toStartOf{_name}", [_MOMENT], _MOMENT, f"date_trunc('{_name}', {{0}})")
for _name in ("Month", "Quarter", "Year"):
    library.define(f"toStartOf{_name}", [_MOMENT], _DATE, f"date_trunc('{_name}', {{0}})::date")

# Weeks start on Sunday in even modes, and on Monday in odd ones.
_WEEK_START = "{0} - (extract(dow FROM {0})::int + 7 - {1}::int % 2) % 7"
library.define("toStartOfWeek", [_DATE], _DATE, _WEEK_START.format("{0}", 0))
library.define("toStartOfWeek", [_DATE, _INT], _DATE, _WEEK_START)
library.define("toMonday", [_DATE], _DATE, _WEEK_START.format("{0}", 1))
library.define(
    "toDayOfWeek",
    [_MOMENT, _INT],
    _INT,
    "(extract(isodow FROM {0})::int - 1 + {1}::int / 2 % 2) % 7 + ({1}::int % 4 IN (0, 3))::int",
)
library.define(
    "toLastDayOfMonth last_day",
    [_MOMENT],
    _DATE,
    "(date_trunc('month', {0}) + INTERVAL '1 month -1 day')::date",
)
library.define(
    "toWeek week",
    [_DATE],
    _INT,
    "(extract(doy FROM {0})::int + 6 - extract(dow FROM {0})::int) / 7",
)
library.define("monthName", [_MOMENT], _TEXT, "to_char({0}, 'FMMonth')")
library.define("toUnixTimestamp", [_MOMENT], _INT, "floor(extract(epoch FROM {0}::timestamptz))")
library.define("makeDate make_date", [_INT] * 3, _DATE, "make_date({0}::int, {1}::int, {2}::int)")
library.define("age", [_MOMENT, _MOMENT], Kind.INTERVAL, "age({0}, {1})")
library.define("toDate toDate32 date to_date", [_DATE], _DATE, "{0}")
library.define("to_date", [_TEXT, _TEXT], _DATE, "to_date({0}, {1})")
library.define("to_timestamp", [_TEXT, _TEXT], _MOMENT, "to_timestamp({0}, {1})::timestamp")
library.define("toDateTime64", [_MOMENT, _INT], _MOMENT, "{0}")
library.define(
    "toDateTime toTimezone parseDateTimeBestEffort fromUnixTimestamp to_timestamp",
    [_MOMENT],
    _MOMENT,
    "{0}",
)
