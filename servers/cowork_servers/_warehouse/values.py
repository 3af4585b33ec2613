"""Compiled expressions, their types, and how one type becomes another."""

import enum
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from psycopg import sql

from cowork_servers._kit import ToolError


class Kind(enum.Enum):
    """A family of types, as PostgreSQL and ClickHouse call it."""

    NULL = "text", "Nothing"
    TEST = "boolean", "UInt8"
    """The outcome of a comparison, which shows as 1 or 0."""
    BOOL = "boolean", "Bool"
    INT = "bigint", "Int64"
    DECIMAL = "numeric", "Decimal"
    FLOAT = "double precision", "Float64"
    """What ClickHouse holds as a float. Ratios and averages are computed as `numeric` here."""
    TEXT = "text", "String"
    DATE = "date", "Date"
    DATETIME = "timestamp", "DateTime"
    INTERVAL = "interval", "Interval"
    DAYS = "interval", "IntervalDay"
    """An interval of whole days or months. Added to a Date, it gives a Date."""
    ARRAY = "array", "Array"
    TUPLE = "record", "Tuple"

    def __init__(self, postgres: str, clickhouse: str) -> None:
        self.postgres = postgres
        self.clickhouse = clickhouse


TRUTHS = (Kind.TEST, Kind.BOOL)
NUMBERS = (Kind.INT, Kind.DECIMAL, Kind.FLOAT)
MOMENTS = (Kind.DATE, Kind.DATETIME)
SPANS = (Kind.DAYS, Kind.INTERVAL)
# Each from its narrowest kind to its widest.
_FAMILIES = (TRUTHS + NUMBERS, MOMENTS, SPANS)


@dataclass(frozen=True)
class Value:
    """PostgreSQL's text for an expression. It binds tightly, so it fits anywhere."""

    sql: str
    kind: Kind
    item: Kind = Kind.NULL
    """The kind of an array's elements."""
    constant: str | None = None
    """The text of a literal."""
    parts: tuple["Value", ...] = ()
    """The members of a tuple."""
    is_seconds: bool = False
    """A difference of DateTimes: a number to ClickHouse, and an interval to standard SQL."""

    def __str__(self) -> str:
        return self.sql

    @property
    def postgres(self) -> str:
        return f"{self.item.postgres}[]" if self.kind is Kind.ARRAY else self.kind.postgres

    def at(self, text: str) -> "Value":
        """Another expression of the same type."""
        return Value(text, self.kind, self.item, is_seconds=self.is_seconds)


NULL = Value("NULL", Kind.NULL)


def quoted(*names: str) -> str:
    return sql.Identifier(*(_storable(name) for name in names)).as_string()


def string(text: str) -> Value:
    """Always typed, or PostgreSQL could read 'now' as a date by its own clock."""
    return Value(f"{sql.quote(_storable(text)).strip()}::text", Kind.TEXT, constant=text)


def _storable(text: str) -> str:
    if "\0" in text or any("\ud800" <= each <= "\udfff" for each in text):
        raise ToolError("Text must be valid UTF-8 without zero bytes. Leave that escape out.")
    return text


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def row(parts: Sequence[Value]) -> Value:
    return Value(f"ROW({listed(parts)})", Kind.TUPLE, parts=tuple(parts))


def number(value: Value) -> Value:
    """A value fit for arithmetic, in which a condition is 1 or 0."""
    if value.kind in TRUTHS or value.kind is Kind.NULL:
        return Value(f"{value}::int", Kind.INT)
    if value.kind not in NUMBERS:
        raise ToolError(
            f"A number is needed where a {value.kind.clickhouse} was given. "
            "Convert it first, with CAST or dateDiff."
        )
    return value


def exact(value: Value) -> str:
    """As `numeric`. A float keeps 15 digits, so that 1 / 3 * 3 is 1 before it is cut or rounded."""
    return f"{value}::float8::numeric" if value.kind is Kind.FLOAT else f"{number(value)}::numeric"


def shown(value: Value) -> Value:
    """A value as a result or a new table holds it."""
    if value.kind is Kind.TUPLE or value.item is Kind.TUPLE:
        raise ToolError("A tuple cannot be a result here. Select its members as separate columns.")
    if value.item is Kind.TEST:
        return Value(f"{value}::int[]", Kind.ARRAY, Kind.INT)
    return number(value) if value.kind is Kind.TEST else value


_PLAIN_MOMENT = re.compile(r"[0-9: -]+")
_CONVERSIONS = {
    (Kind.TEST, Kind.TEXT): "{}::int::text",
    (Kind.INT, Kind.TEXT): "trim_scale({}::numeric)::text",
    (Kind.DECIMAL, Kind.TEXT): "trim_scale({}::numeric)::text",
    (Kind.FLOAT, Kind.TEXT): "{}::float8::text",
    (Kind.ARRAY, Kind.TEXT): "to_json({})::text",
    (Kind.DATE, Kind.INT): "({} - DATE '1970-01-01')",
    (Kind.DATETIME, Kind.INT): "floor(extract(epoch FROM {}::timestamptz))::bigint",
    (Kind.INT, Kind.DATETIME): "to_timestamp({})::timestamp",
    (Kind.INT, Kind.DATE): (
        "(CASE WHEN {0} < 65536 THEN DATE '1970-01-01' + {0}::int ELSE to_timestamp({0})::date END)"
    ),
    **{(truth, kind): "{}::int" for truth in TRUTHS for kind in NUMBERS},
    **{(kind, truth): "({} <> 0)" for truth in TRUTHS for kind in NUMBERS},
}


@dataclass(frozen=True)
class Converter:
    """Conversions need the world's present, because text such as 'today' is a date."""

    now: datetime
    rounds: bool = False
    """Whether a conversion rounds the digits that it drops, where ClickHouse cuts them off."""

    @property
    def present(self) -> Value:
        return Value(f"'{self.now:%Y-%m-%d %H:%M:%S}'::timestamp", Kind.DATETIME)

    def to(self, kind: Kind, value: Value) -> Value:
        if value.kind is kind:
            return value
        if kind in (Kind.ARRAY, Kind.TUPLE):
            raise ToolError(f"A {value.kind.clickhouse} was given in place of {kind.clickhouse}.")
        if value.is_seconds and kind is Kind.INTERVAL:
            return Value(f"justify_hours({value} * INTERVAL '1 second')", kind)
        if template := _CONVERSIONS.get((value.kind, kind)):
            return Value(template.format(value), kind)
        if value.kind is Kind.TEXT and kind in MOMENTS:
            return Value(f"{self._moment(value)}::{kind.postgres}", kind)
        if value.kind in NUMBERS and kind is Kind.INT:
            return Value(f"{'round' if self.rounds else 'trunc'}({exact(value)})::bigint", kind)
        if value.kind in NUMBERS and kind is Kind.FLOAT:
            return Value(f"{value}::numeric", kind)
        return Value(f"{value}::{kind.postgres}", kind)

    def like(self, model: Value, value: Value) -> Value:
        """`value` in the type of `model`."""
        if model.kind is not Kind.ARRAY or value.kind not in (Kind.ARRAY, Kind.NULL):
            return self.to(model.kind, value)
        if value.item is Kind.TEXT and model.item in MOMENTS:
            item = self.to(model.item, Value("item", Kind.TEXT))
            return model.at(f"ARRAY(SELECT {item} FROM unnest({value}) AS item)")
        return model.at(f"{value}::{model.postgres}")

    def alike(self, values: Sequence[Value]) -> list[Value]:
        """The values in the one type that holds them all. A string literal takes any type."""
        if values and all(value.parts for value in values):
            if len({len(value.parts) for value in values}) > 1:
                raise ToolError("Tuples that are compared must be of the same length.")
            members = [self.alike(each) for each in zip(*(v.parts for v in values), strict=True)]
            return [row(parts) for parts in zip(*members, strict=True)]
        model = common(values)
        return [self.like(model, value) for value in values]

    def _moment(self, value: Value) -> str:
        if value.constant is not None and _PLAIN_MOMENT.fullmatch(value.constant):
            return f"'{value.constant}'"
        words = {"now": f"{self.now:%Y-%m-%d %H:%M:%S}"}
        for days, word in enumerate(("yesterday", "today", "tomorrow"), -1):
            words[word] = f"{self.now + timedelta(days):%Y-%m-%d}"
        text = f"lower({value})"
        for word, meaning in words.items():
            text = f"replace({text}, '{word}', ' {meaning} ')"
        return f"{text}::timestamptz"


def common(values: Sequence[Value]) -> Value:
    """A value of the type that holds all of `values`."""
    texts = [v.constant for v in values if v.kind is Kind.TEXT and v.constant is not None]
    kinds = {v.kind for v in values if v.kind is not Kind.TEXT or v.constant is None} - {Kind.NULL}
    if not kinds:
        return Value("", Kind.TEXT if texts else Kind.NULL)
    if kinds == {Kind.DATE} and any(":" in text for text in texts):
        return Value("", Kind.DATETIME)
    if kinds & set(SPANS) and any(value.is_seconds for value in values):
        return Value("", Kind.INTERVAL)
    if len(kinds) == 1:
        items = [Value("", value.item) for value in values if value.item is not Kind.NULL]
        return Value("", kinds.pop(), common(items).kind)
    for family in _FAMILIES:
        if kinds <= set(family):
            return Value("", max(kinds, key=family.index))
    raise ToolError(
        f"{' and '.join(sorted(kind.clickhouse for kind in kinds))} have no common type. "
        "Convert one side with CAST."
    )
