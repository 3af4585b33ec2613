"""Operators and functions on numbers, and the operators that dates share with them."""

from functools import partial

from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.values import (
    MOMENTS,
    SPANS,
    Converter,
    Kind,
    Value,
    common,
    exact,
    number,
)

library = Library()
_ZERO = Value("0", Kind.INT)
_INT, _FLOAT = Kind.INT, Kind.FLOAT


@library.function("plus")
def plus(convert: Converter, left: Value, right: Value) -> Value:
    if right.kind in MOMENTS or (left.kind in SPANS and right.kind is Kind.TEXT):
        left, right = right, left
    return _sum(convert, "+", left, right)


@library.function("minus")
def minus(convert: Converter, left: Value, right: Value) -> Value:
    """Two Dates differ by days, and two DateTimes by seconds."""
    if right.kind in MOMENTS or (left.kind in MOMENTS and right.kind is Kind.TEXT):
        left, right = convert.alike([left, right])
        if left.kind is Kind.DATE:
            return Value(f"({left} - {right})", _INT)
        return Value(f"extract(epoch FROM {left} - {right})::bigint", _INT, is_seconds=True)
    return _sum(convert, "-", left, right)


def _sum(convert: Converter, sign: str, left: Value, right: Value) -> Value:
    if left.kind is Kind.TEXT and right.kind in SPANS:
        left = convert.to(Kind.DATETIME, left)
    if left.kind in SPANS:
        left, right = convert.alike([left, right])
        return left.at(f"({left} {sign} {right})")
    if left.kind not in MOMENTS:
        return _numeric(sign, left, right)
    if right.kind not in SPANS:
        unit, kind = ("day", Kind.DAYS) if left.kind is Kind.DATE else ("second", Kind.INTERVAL)
        right = Value(f"({number(right)} * INTERVAL '1 {unit}')", kind)
    if left.kind is Kind.DATE and right.kind is Kind.DAYS:
        return left.at(f"({left} {sign} {right})::date")
    return Value(f"({left} {sign} {right})", Kind.DATETIME)


@library.function("multiply")
def multiply(_: Converter, left: Value, right: Value) -> Value:
    for span, factor in (left, right), (right, left):
        if span.kind in SPANS:
            whole = number(factor).kind is _INT
            return Value(f"({span} * {number(factor)})", span.kind if whole else Kind.INTERVAL)
    return _numeric("*", left, right)


def _numeric(operator: str, left: Value, right: Value) -> Value:
    left, right = number(left), number(right)
    kind = common([left, right]).kind
    return Value(f"({left}{'::bigint' if kind is _INT else ''} {operator} {right})", kind)


@library.function("divide")
def divide(_: Converter, left: Value, right: Value) -> Value:
    """As in ClickHouse, only a Decimal fails on zero. NULL stands in for the NaN of 0 / 0."""
    left, right = number(left), number(right)
    quotient = f"trim_scale({left}::numeric / {right}::numeric)"
    kind = Kind.DECIMAL if common([left, right]).kind is Kind.DECIMAL else _FLOAT
    if kind is Kind.DECIMAL or (right.constant and float(right.constant)):
        return Value(quotient, kind)
    infinite = f"nullif({left}, 0) * 'Infinity'::numeric"
    return Value(f"(CASE WHEN {right} = 0 THEN {infinite} ELSE {quotient} END)", kind)


@library.function("modulo mod")
def modulo(_: Converter, left: Value, right: Value) -> Value:
    kind = common([number(left), number(right)]).kind
    return Value(f"mod({exact(left)}, {exact(right)})", kind)


@library.function("negate")
def negate(_: Converter, value: Value) -> Value:
    value = value if value.kind in SPANS else number(value)
    return value.at(f"(- {value})")


@library.function("abs")
def _absolute(_: Converter, value: Value) -> Value:
    return number(value).at(f"abs({number(value)})")


def _rounded(how: str, convert: Converter, value: Value, places: Value = _ZERO) -> Value:
    digits = f"{convert.to(_INT, places)}::int"
    return number(value).at(how.format(x=exact(value), n=digits, scale=f"10::numeric ^ {digits}"))


for _names, _how in {
    "round": "round({x}, {n})",
    "trunc truncate": "trunc({x}, {n})",
    "floor": "round(floor({x} * {scale}) / {scale}, {n})",
    "ceil ceiling": "round(ceil({x} * {scale}) / {scale}, {n})",
    "roundBankers": (
        "(CASE WHEN abs(mod({x} * {scale}, 2)) = 0.5 THEN trunc({x}, {n}) ELSE round({x}, {n}) END)"
    ),
}.items():
    library.function(_names)(partial(_rounded, _how))

_DECIMALS = [Kind.DECIMAL, Kind.DECIMAL]
library.define("intDiv div", _DECIMALS, _INT, "div({0}, {1})")
library.define("intDivOrZero", _DECIMALS, _INT, "CASE WHEN {1} = 0 THEN 0 ELSE div({0}, {1}) END")
library.define("sign", [_FLOAT], _INT, "sign({0})::int")
library.define("pow power", [_FLOAT, _FLOAT], _FLOAT, "power({0}::float8, {1}::float8)")
library.define("log ln", [_FLOAT], _FLOAT, "ln({0}::float8)")
library.define("log2", [_FLOAT], _FLOAT, "log(2, {0}::numeric)")
library.define("log", [_FLOAT, _FLOAT], _FLOAT, "log({0}::numeric, {1}::numeric)")
for _name in ("sqrt", "cbrt", "exp", "log10", "sin", "cos", "tan", "asin", "acos", "atan"):
    library.define(_name, [_FLOAT], _FLOAT, _name + "({0}::float8)")
library.define("pi", [], _FLOAT, "pi()")
library.define("isNaN", [_FLOAT], Kind.TEST, "{0} = 'NaN'")
library.define("isFinite", [_FLOAT], Kind.TEST, "abs({0}) < 'Infinity'")
library.define("isInfinite", [_FLOAT], Kind.TEST, "abs({0}) = 'Infinity'")
library.define("random randCanonical", [], _FLOAT, "random()")
library.define("rand rand32", [], _INT, "floor(random() * 4294967296)::bigint")
