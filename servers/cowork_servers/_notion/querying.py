"""The filters and sorts of a database query."""

import operator
from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any

from cowork_db import Row
from cowork_servers._kit import Context, ToolError, choose
from cowork_servers._notion.arguments import malformed
from cowork_servers._notion.content import COMPUTED, KINDS, LISTS
from cowork_servers._notion.properties import Property, Schema, moment
from cowork_servers._notion.store import USERS

_Test = Callable[[Any], bool]
_Comparisons = dict[str, Callable[[Any, Any], bool]]

_TIMESTAMPS = ("created_time", "last_edited_time")
_DATES = ("date", *_TIMESTAMPS)
_OPPOSITES = {
    "does_not_equal": "equals",
    "does_not_contain": "contains",
    "is_not_empty": "is_empty",
}
_OF_TEXTS: _Comparisons = {
    "equals": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}
_OF_NUMBERS: _Comparisons = {
    "equals": operator.eq,
    "greater_than": operator.gt,
    "less_than": operator.lt,
    "greater_than_or_equal_to": operator.ge,
    "less_than_or_equal_to": operator.le,
}
_OF_DATES: _Comparisons = {
    "equals": operator.eq,
    "after": operator.gt,
    "before": operator.lt,
    "on_or_after": operator.ge,
    "on_or_before": operator.le,
}
_SPANS = {"week": 7, "month": 30, "year": 365}
_PERIODS = ("this_week", *(f"{side}_{span}" for side in ("past", "next") for span in _SPANS))


def row_test(context: Context, schema: Schema, given: Any) -> _Test:
    """A filter as a test of a row. It is checked in full, whatever rows there are."""
    match given:
        case {"and": list(parts)} | {"or": list(parts)} if len(given) == 1:
            tests = [row_test(context, schema, part) for part in parts]
            join = all if "and" in given else any
            return lambda row: join(test(row) for test in tests)
        case {"property": _} | {"timestamp": _}:
            target = _target(schema, given)
            conditions = [given[kind] for kind in KINDS if kind in given]
            if len(conditions) == 1 and isinstance(conditions[0], dict) and conditions[0]:
                tests = [_test(context, target, *each) for each in conditions[0].items()]
                return lambda row: all(test(_comparable(context, target, row)) for test in tests)
    example = '{"property": "Due", "date": {"before": "2026-03-12"}}, or a list under "and" or "or"'
    raise malformed("A filter", given, example)


def ordered(context: Context, schema: Schema, rows: list[Row], sorts: list[Row]) -> list[Row]:
    """The first sort matters most. Empty values come last either way."""
    for sort in reversed(sorts):
        target = _target(schema, sort)
        rank = _ranking(context, target)
        pairs = [(_comparable(context, target, row), row) for row in rows]
        filled = [(rank(value), row) for value, row in pairs if value is not None]
        filled.sort(key=operator.itemgetter(0), reverse=descends(sort, "ascending"))
        rows = [row for _, row in filled] + [row for value, row in pairs if value is None]
    return rows


def descends(sort: Row, default: str) -> bool:
    direction = str(sort.get("direction") or default)
    return choose("direction", direction, ("ascending", "descending")) == "descending"


def folded(text: object) -> str:
    return str(text).strip().casefold().replace("ё", "е")


def _target(schema: Schema, given: Row) -> Property:
    if "timestamp" in given and "property" not in given:
        kind = choose("timestamp", str(given["timestamp"]), _TIMESTAMPS)
        return Property(kind, kind, kind)
    return schema.pick(given.get("property"))


def _is_list(target: Property) -> bool:
    return target.kind in (*LISTS, *COMPUTED) and target.kind not in _TIMESTAMPS


def _comparable(context: Context, target: Property, row: Row) -> Any:
    value = target.value(row)
    if value is None or target.kind == "checkbox":
        return value
    if target.kind in _DATES:
        return moment(context, value)
    if target.kind == "number":
        return value if isinstance(value, int | float) else None
    if _is_list(target):
        return [folded(each) for each in (value if isinstance(value, list) else [value])]
    return folded(value)


def _ranking(context: Context, target: Property) -> Callable[[Any], Any]:
    """Options stand in the order of their definition, and people in that of their names."""
    if target.kind in ("select", "status"):
        options = [*map(folded, target.options)]
        return lambda name: (options.index(name) if name in options else len(options), name)
    if _is_list(target):
        names = {user["id"]: folded(user["name"]) for user in USERS.select(context)}
        return lambda items: [names.get(item, item) for item in items]
    return lambda value: value


def _test(context: Context, target: Property, condition: str, operand: Any) -> _Test:
    if condition in _OPPOSITES:
        opposite = _test(context, target, _OPPOSITES[condition], operand)
        return lambda value: not opposite(value)
    if condition == "is_empty":
        return lambda value: (value is None) == (operand is not False)
    test = _comparison(context, target, condition, operand)
    return lambda value: value is not None and test(value)


def _comparison(context: Context, target: Property, condition: str, operand: Any) -> _Test:
    def among(*known: str) -> str:
        return choose(f"{target.kind} condition", condition, known)

    if target.kind in _DATES:
        return _date_comparison(context, among(*_OF_DATES, *_PERIODS), operand)
    if target.kind == "checkbox":
        compare, fits = _OF_TEXTS[among("equals")], isinstance(operand, bool)
    elif target.kind == "number":
        compare, fits = _OF_NUMBERS[among(*_OF_NUMBERS)], type(operand) in (int, float)
    else:
        compare = _OF_TEXTS[among("contains") if _is_list(target) else among(*_OF_TEXTS)]
        fits = isinstance(operand, str)
    if not fits:
        raise malformed(f"{target.name}: {condition}", operand, f"a bare {target.kind} value")
    wanted = folded(operand) if isinstance(operand, str) else operand
    return lambda value: compare(value, wanted)


def _date_comparison(context: Context, condition: str, operand: Any) -> _Test:
    def day(value: datetime) -> date:
        return value.astimezone(context.now.tzinfo).date()

    if condition in _PERIODS:
        first, last = _period(context.now.date(), condition)
        return lambda value: first <= day(value) <= last
    if not (wanted := moment(context, operand)):
        raise ToolError(f"{condition} needs a date or a time in ISO 8601, such as 2026-03-12.")
    if len(operand) <= len("2026-03-12"):
        return lambda value: _OF_DATES[condition](day(value), day(wanted))
    return lambda value: _OF_DATES[condition](value, wanted)


def _period(today: date, name: str) -> tuple[date, date]:
    side, span = name.split("_")
    if side == "this":
        monday = today - timedelta(today.weekday())
        return monday, monday + timedelta(6)
    length = timedelta(_SPANS[span])
    return (today - length, today) if side == "past" else (today, today + length)
