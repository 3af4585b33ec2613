"""Snowflake's conditionals, and its functions on numbers and arrays."""

from functools import partial

from cowork_servers._kit import ToolError
from cowork_servers._warehouse import functions
from cowork_servers._warehouse.functions import choice, compare, is_null
from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.values import NULL, Converter, Kind, Value, exact, number

library = Library()
_ARRAY, _DECIMAL, _INT, _TEXT = Kind.ARRAY, Kind.DECIMAL, Kind.INT, Kind.TEXT
_ZERO = Value("0", _INT)
_NUMERAL = "'^ *([-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,3})?) *$'"


def _known_as(name: str, convert: Converter, *arguments: Value) -> Value:
    return functions.library.call(name, convert, arguments)


for _names, _known in {
    "nvl": "coalesce",
    "greatest_ignore_nulls": "greatest",
    "least_ignore_nulls": "least",
    "to_boolean": "toBool",
    "to_double": "toFloat64",
    "array_construct": "array",
    "array_size": "cardinality",
    "array_sort": "arraySort",
    "array_distinct": "arrayDistinct",
}.items():
    library.function(_names)(partial(_known_as, _known))
library.function("equal_null")(partial(compare, "IS NOT DISTINCT FROM"))


@library.function("iff")
def _either(convert: Converter, test: Value, then: Value, otherwise: Value) -> Value:
    return choice(convert, [test], [then, otherwise])


@library.function("nvl2")
def _by_presence(convert: Converter, value: Value, present: Value, absent: Value) -> Value:
    return choice(convert, [is_null(convert, value)], [absent, present])


@library.function("zeroifnull")
def _zero_if_null(convert: Converter, value: Value) -> Value:
    return _known_as("coalesce", convert, value, _ZERO)


@library.function("nullifzero")
def _null_if_zero(convert: Converter, value: Value) -> Value:
    return _known_as("nullIf", convert, value, _ZERO)


@library.function("decode")
def _decode(convert: Converter, subject: Value, *cases: Value) -> Value:
    """Unlike CASE, it matches a NULL with a NULL."""
    if len(cases) < 2:
        raise ToolError("DECODE takes a value, pairs of a match and a result, then a default.")
    tests = [compare("IS NOT DISTINCT FROM", convert, subject, each) for each in cases[:-1:2]]
    return choice(convert, tests, [*cases[1::2], cases[-1] if len(cases) % 2 else NULL])


def _extreme(name: str, convert: Converter, first: Value, *rest: Value) -> Value:
    """NULL if any argument is."""
    missing = " OR ".join(f"{each} IS NULL" for each in (first, *rest))
    extreme = _known_as(name, convert, first, *rest)
    return extreme.at(f"(CASE WHEN NOT ({missing}) THEN {extreme} END)")


for _name in ("greatest", "least"):
    library.function(_name)(partial(_extreme, _name))


@library.function("divide")
def _divide(_: Converter, left: Value, right: Value) -> Value:
    return Value(f"trim_scale({number(left)}::numeric / {number(right)}::numeric)", _DECIMAL)


@library.function("try_to_double")
def _parsed(convert: Converter, value: Value) -> Value:
    return Value(f"substring({convert.to(_TEXT, value)}, {_NUMERAL})::numeric", _DECIMAL)


@library.function("to_number to_decimal to_numeric")
def _to_number(
    convert: Converter, value: Value, digits: Value = _ZERO, scale: Value = _ZERO
) -> Value:
    if _TEXT in (digits.kind, scale.kind):
        raise ToolError("TO_NUMBER takes no format here. Clean the text with REPLACE first.")
    parsed = convert.to(_DECIMAL, value) if value.kind is _TEXT else value
    return Value(f"round({exact(parsed)}, {convert.to(_INT, scale)}::int)", _DECIMAL)


@library.function("try_to_number try_to_decimal try_to_numeric")
def _try_to_number(
    convert: Converter, value: Value, digits: Value = _ZERO, scale: Value = _ZERO
) -> Value:
    return _to_number(convert, _parsed(convert, value), digits, scale)


@library.function("arrayElement get")
def _element(convert: Converter, values: Value, index: Value) -> Value:
    """Indexes start at 0."""
    values = convert.to(_ARRAY, values)
    return Value(f"(({values})[{convert.to(_INT, index)} + 1])", values.item)


@library.function("array_contains")
def _contains(convert: Converter, wanted: Value, values: Value) -> Value:
    return functions.has(convert, values, wanted)


_QUOTIENT = "CASE WHEN {} THEN {{0}} * 0 ELSE trim_scale({{0}} / {{1}}) END"
library.define("div0", [_DECIMAL] * 2, _DECIMAL, _QUOTIENT.format("{1} = 0"))
library.define("div0null", [_DECIMAL] * 2, _DECIMAL, _QUOTIENT.format("coalesce({1}, 0) = 0"))
library.define("square", [_DECIMAL], _DECIMAL, "{0} * {0}")
library.define(
    "width_bucket", [*[_DECIMAL] * 3, _INT], _INT, "width_bucket({0}, {1}, {2}, {3}::int)"
)
