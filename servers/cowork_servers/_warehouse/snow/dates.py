"""Snowflake's functions on dates, with its default settings: weeks are ISO weeks."""

import re

from cowork_servers._warehouse import dates
from cowork_servers._warehouse.library import Library, constant
from cowork_servers._warehouse.values import MOMENTS, Converter, Kind, Value, string

library = Library()
_INT, _TEXT, _DATE, _MOMENT = Kind.INT, Kind.TEXT, Kind.DATE, Kind.DATETIME
_MONTH = string("month")
# Each element of a format in the patterns of PostgreSQL's to_char, the longest first.
_ELEMENTS = {
    "YYYY": "YYYY",
    "YY": "YY",
    "MMMM": "FMMonth",
    "MON": "Mon",
    "MM": "MM",
    "DD": "DD",
    "DY": "Dy",
    "HH24": "HH24",
    "HH12": "HH12",
    "HH": "HH24",
    "MI": "MI",
    "SS": "SS",
    "AM": "AM",
    "PM": "PM",
    "FF3": "MS",
    "FF6": "US",
}
_PIECE = re.compile(rf'({"|".join(_ELEMENTS)})|"([^"]*)"|([^"])', re.IGNORECASE | re.ASCII)


def _format(value: Value) -> Value:
    """Whatever is not an element is copied, as Snowflake copies the Q of `YYYY-Q`."""

    def piece(found: re.Match[str]) -> str:
        if found[1]:
            return _ELEMENTS[found[1].upper()]
        # Outside quotes PostgreSQL would read letters as patterns of its own.
        text = found[2] or found[3] or ""
        return f'"{text}"' if any(map(str.isalnum, text)) else text

    return string(_PIECE.sub(piece, constant(value, "the format")))


@library.function("to_char to_varchar")
def _to_char(convert: Converter, value: Value, form: Value | None = None) -> Value:
    if form is None:
        return Value(convert.to(_TEXT, value).sql, _TEXT)
    if value.kind in MOMENTS:
        return Value(f"to_char({convert.to(_MOMENT, value)}, {_format(form)})", _TEXT)
    return Value(f"to_char({convert.to(Kind.DECIMAL, value)}, {convert.to(_TEXT, form)})", _TEXT)


@library.function("to_timestamp to_timestamp_ntz to_timestamp_ltz to_timestamp_tz")
def _to_timestamp(convert: Converter, value: Value, form: Value | None = None) -> Value:
    if form is None:
        return convert.to(_MOMENT, value)
    return Value(f"to_timestamp({convert.to(_TEXT, value)}, {_format(form)})::timestamp", _MOMENT)


@library.function("to_date date")
def _to_date(convert: Converter, value: Value, form: Value | None = None) -> Value:
    return convert.to(_DATE, _to_timestamp(convert, value, form))


@library.function("date_trunc")
def _truncated(convert: Converter, unit: Value, moment: Value) -> Value:
    """A date stays a date, and a timestamp a timestamp."""
    start = dates.library.call("date_trunc", convert, [unit, moment])
    return convert.to(_DATE if moment.kind is _DATE else _MOMENT, start)


@library.function("last_day")
def _last_day(convert: Converter, moment: Value, unit: Value = _MONTH) -> Value:
    start = _truncated(convert, unit, convert.to(_DATE, moment))
    return Value(f"({_added(convert, unit, Value('1', _INT), start)}::date - 1)", _DATE)


@library.function("timeadd")
def _added(convert: Converter, unit: Value, count: Value, moment: Value) -> Value:
    return dates.library.call("dateAdd", convert, [unit, count, moment])


@library.function("timediff")
def _difference(convert: Converter, unit: Value, start: Value, end: Value) -> Value:
    return dates.library.call("dateDiff", convert, [unit, start, end])


@library.function("add_months")
def _months_added(convert: Converter, moment: Value, count: Value) -> Value:
    """The last day of a month goes to the last day of another."""
    plain = _added(convert, _MONTH, convert.to(_INT, count), moment)
    is_last = f"{convert.to(_DATE, moment)} = {_last_day(convert, moment)}"
    rest = f"({_last_day(convert, plain)} - {plain}::date) * INTERVAL '1 day'"
    return plain.at(
        f"(CASE WHEN {is_last} THEN {plain} + {rest} ELSE {plain} END)::{plain.postgres}"
    )


@library.function("months_between")
def _months_between(convert: Converter, later: Value, earlier: Value) -> Value:
    """What is left over whole months counts in months of 31 days."""
    ends = [convert.to(_DATE, each) for each in (later, earlier)]
    both_last = " AND ".join(f"{end} = {_last_day(convert, end)}" for end in ends)
    days = " - ".join(f"extract(day FROM {end})" for end in ends)
    part = f"CASE WHEN {both_last} THEN 0 ELSE round(({days}) / 31, 6) END"
    return Value(f"({_difference(convert, _MONTH, earlier, later)} + {part})", Kind.DECIMAL)


@library.function("getdate sysdate systimestamp")
def _now(convert: Converter) -> Value:
    return convert.present


for _names, _field in {
    "dayofweek": "dow",
    "dayofweekiso": "isodow",
    "week weekofyear weekiso": "week",
    "yearofweek yearofweekiso": "isoyear",
}.items():
    library.define(_names, [_MOMENT], _INT, f"extract({_field} FROM {{0}})::int")
library.define("dayname", [_MOMENT], _TEXT, "to_char({0}, 'Dy')")
library.define("monthname", [_MOMENT], _TEXT, "to_char({0}, 'Mon')")
library.define(
    "date_from_parts datefromparts",
    [_INT] * 3,
    _DATE,
    "(make_date({0}::int, 1, 1) + make_interval(0, {1}::int - 1, 0, {2}::int - 1))::date",
)
