"""Every scalar function: conditionals, conversions and arrays here, the rest from their modules."""

from collections.abc import Sequence
from functools import partial

from cowork_servers._kit import ToolError
from cowork_servers._warehouse import arithmetic, dates, strings
from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.values import (
    NULL,
    NUMBERS,
    Converter,
    Kind,
    Value,
    exact,
    listed,
    row,
)

library = Library(arithmetic.library, dates.library, strings.library)
_ARRAY, _INT, _TEST, _TEXT = Kind.ARRAY, Kind.INT, Kind.TEST, Kind.TEXT


def compare(operator: str, convert: Converter, left: Value, right: Value) -> Value:
    left, right = convert.alike([left, right])
    return Value(f"({left} {operator} {right})", _TEST)


def choice(convert: Converter, tests: Sequence[Value], outcomes: Sequence[Value]) -> Value:
    """The outcome of the first test that holds, or else the last outcome."""
    *chosen, otherwise = convert.alike(outcomes)
    cases = [f"WHEN {convert.to(_TEST, t)} THEN {o}" for t, o in zip(tests, chosen, strict=True)]
    return otherwise.at(f"(CASE {' '.join(cases)} ELSE {otherwise} END)")


@library.function("multiIf")
def _multi_if(convert: Converter, *arguments: Value) -> Value:
    if len(arguments) < 3 or len(arguments) % 2 == 0:
        raise ToolError("multiIf takes pairs of a condition and its value, then a value for else.")
    return choice(convert, arguments[:-1:2], [*arguments[1::2], arguments[-1]])


def _of_one_type(function: str, convert: Converter, first: Value, *rest: Value) -> Value:
    values = convert.alike([first, *rest])
    return values[0].at(f"{function}({listed(values)})")


for _name in ("coalesce", "greatest", "least"):
    library.function(_name)(partial(_of_one_type, _name))
library.function("ifNull")(partial(_of_one_type, "coalesce"))
for _name, _operator in {
    "equals": "=",
    "notEquals": "<>",
    "less": "<",
    "greater": ">",
    "lessOrEquals": "<=",
    "greaterOrEquals": ">=",
}.items():
    library.function(_name)(partial(compare, _operator))


@library.function("nullIf")
def _null_if(convert: Converter, value: Value, unwanted: Value) -> Value:
    return _of_one_type("nullif", convert, value, unwanted)


@library.function("isNull")
def is_null(_: Converter, value: Value) -> Value:
    return Value(f"({value} IS NULL)", _TEST)


@library.function("isNotNull")
def _is_not_null(_: Converter, value: Value) -> Value:
    return Value(f"({value} IS NOT NULL)", _TEST)


@library.function("toNullable assumeNotNull toLowCardinality")
def _unchanged(_: Converter, value: Value) -> Value:
    return value


@library.function("tuple row")
def _tuple(_: Converter, first: Value, *rest: Value) -> Value:
    return row([first, *rest])


def _converted(kind: Kind, convert: Converter, value: Value) -> Value:
    converted = convert.to(kind, value)
    return converted.at(converted.sql)


def _parsed_or(kind: Kind, otherwise: Value, convert: Converter, value: Value) -> Value:
    text = convert.to(_TEXT, value)
    shape = "[0-9]{1,18}" if kind is _INT else "([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?"
    valid = f"substring({text}, '^([-+]?{shape})$')::{kind.postgres}"
    return Value(f"(CASE WHEN {text} IS NOT NULL THEN coalesce({valid}, {otherwise}) END)", kind)


for _kind, _names in {
    _INT: [f"to{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)],
    Kind.FLOAT: ["toFloat32", "toFloat64"],
}.items():
    for _name in _names:
        library.function(_name)(partial(_converted, _kind))
        library.function(f"{_name}OrNull")(partial(_parsed_or, _kind, NULL))
        library.function(f"{_name}OrZero")(partial(_parsed_or, _kind, Value("0", _INT)))
library.function("toBool")(partial(_converted, Kind.BOOL))


@library.function("toDecimal32 toDecimal64 toDecimal128 toDecimal256")
def _to_decimal(convert: Converter, value: Value, scale: Value) -> Value:
    text = exact(value if value.kind in NUMBERS else convert.to(Kind.DECIMAL, value))
    return Value(f"trunc({text}, {convert.to(_INT, scale)}::int)", Kind.DECIMAL)


@library.function("array")
def array(convert: Converter, *items: Value) -> Value:
    values = convert.alike(items)
    kind = values[0].kind if values else Kind.NULL
    if kind in (_ARRAY, Kind.TUPLE):
        raise ToolError("Arrays here hold plain values, not arrays or tuples.")
    return Value(f"(ARRAY[{listed(values)}]::{kind.postgres}[])", _ARRAY, kind)


@library.function("arrayElement")
def element(convert: Converter, values: Value, index: Value) -> Value:
    """Indexes start at 1, or at -1 from the end. A missing string is empty."""
    values, index = convert.to(_ARRAY, values), convert.to(_INT, index)
    place = f"CASE WHEN {index} < 0 THEN cardinality({values}) + 1 + {index} ELSE {index} END"
    found = f"(({values})[{place}])"
    if values.item is _TEXT:
        missing = f"({place}) NOT BETWEEN 1 AND cardinality({values})"
        found = f"(CASE WHEN {missing} THEN '' ELSE {found} END)"
    return Value(found, values.item)


@library.function("indexOf")
def _index_of(convert: Converter, values: Value, wanted: Value) -> Value:
    values = convert.to(_ARRAY, values)
    item, wanted = convert.alike([Value("", values.item), wanted])
    values = convert.like(Value("", _ARRAY, item.kind), values)
    return Value(f"coalesce(array_position({values}, {wanted}::{item.postgres}), 0)", _INT)


@library.function("has")
def has(convert: Converter, values: Value, wanted: Value) -> Value:
    return Value(f"({_index_of(convert, values, wanted)} > 0)", _TEST)


def _rearranged(how: str, convert: Converter, values: Value) -> Value:
    items = f"unnest({convert.to(_ARRAY, values)}) WITH ORDINALITY AS items(item, place)"
    return values.at(f"ARRAY(SELECT item FROM {items} {how})")


for _name, _how in {
    "arraySort": "ORDER BY item",
    "arrayReverseSort": "ORDER BY item DESC NULLS LAST",
    "arrayReverse": "ORDER BY place DESC",
    "arrayDistinct": "WHERE item IS NOT NULL GROUP BY item ORDER BY min(place)",
}.items():
    library.function(_name)(partial(_rearranged, _how))

library.define("length cardinality", [_ARRAY], _INT, "cardinality({0})")
library.define("empty", [_ARRAY], _TEST, "cardinality({0}) = 0")
library.define("notEmpty", [_ARRAY], _TEST, "cardinality({0}) > 0")
library.define("arrayStringConcat", [_ARRAY], _TEXT, "array_to_string({0}, '')")
library.define(
    "arrayStringConcat array_to_string", [_ARRAY, _TEXT], _TEXT, "array_to_string({0}, {1})"
)
