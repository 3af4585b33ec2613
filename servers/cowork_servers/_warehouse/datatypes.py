"""Types as statements spell them: in casts and in column definitions."""

from sqlglot import exp

from cowork_servers._kit import ToolError
from cowork_servers._warehouse.parsing import written
from cowork_servers._warehouse.values import NUMBERS, Converter, Kind, Value, exact

_NAMES = {
    Kind.BOOL: "BOOLEAN",
    Kind.INT: "TINYINT SMALLINT INT BIGINT UTINYINT USMALLINT UINT UBIGINT",
    Kind.DECIMAL: "DECIMAL DECIMAL32 DECIMAL64 DECIMAL128 DECIMAL256 INT128 UINT128 INT256 UINT256",
    Kind.FLOAT: "FLOAT DOUBLE",
    Kind.TEXT: "TEXT VARCHAR CHAR FIXEDSTRING UUID ENUM ENUM8 ENUM16",
    Kind.DATE: "DATE DATE32",
    Kind.DATETIME: "DATETIME DATETIME64 TIMESTAMP TIMESTAMPTZ TIMESTAMPLTZ TIMESTAMPNTZ",
    Kind.INTERVAL: "INTERVAL",
}
_KINDS = {exp.DType[name]: kind for kind, names in _NAMES.items() for name in names.split()}
_PRECISIONS = {
    exp.DType.DECIMAL32: 9,
    exp.DType.DECIMAL64: 18,
    exp.DType.DECIMAL128: 38,
    exp.DType.DECIMAL256: 76,
}


def model(declared: exp.Expr) -> Value:
    """A value of the declared type."""
    declared = _unwrapped(declared)
    if declared.this is exp.DType.ARRAY and len(declared.expressions) == 1:
        return Value("", Kind.ARRAY, _kind(_unwrapped(declared.expressions[0])))
    return Value("", _kind(declared))


def column_type(declared: exp.Expr) -> str:
    """The PostgreSQL type that stores a declared one."""
    digits = _digits(_unwrapped(declared))
    return f"numeric({digits[0]}, {digits[1]})" if digits else model(declared).postgres


def cast(convert: Converter, value: Value, declared: exp.Expr) -> Value:
    """ClickHouse cuts off the digits that a Decimal lacks. PostgreSQL's `numeric` rounds them."""
    converted = convert.like(model(declared), value)
    if not (digits := _digits(_unwrapped(declared))):
        return converted
    text = exact(value if value.kind in NUMBERS else converted)
    if declared.meta.get("spelling") != "NUMERIC" and not convert.rounds:
        text = f"trunc({text}, {digits[1]})"
    return converted.at(f"{text}::{column_type(declared)}")


def _unwrapped(declared: exp.Expr) -> exp.Expr:
    if declared.this is exp.DType.LOWCARDINALITY and declared.expressions:
        return _unwrapped(declared.expressions[0])
    return declared


def _kind(declared: exp.Expr) -> Kind:
    if not isinstance(declared, exp.DataType) or declared.this not in _KINDS:
        raise ToolError(
            f"This warehouse has no type {written(declared)}. Use String, Int, Double, "
            "Decimal(p, s), Boolean, Date, DateTime or an Array of one of them."
        )
    return _KINDS[declared.this]


def _digits(declared: exp.Expr) -> tuple[int, int] | None:
    """The precision and scale of a decimal that states them."""
    if _KINDS.get(declared.this) is not Kind.DECIMAL or not declared.expressions:
        return None
    given = [parameter.name for parameter in declared.expressions]
    if not all(each.isdecimal() and len(each) < 4 for each in given):
        raise ToolError(f"Write {written(declared)} with whole numbers, as in Decimal(18, 2).")
    if declared.this in _PRECISIONS:
        return _PRECISIONS[declared.this], int(given[0])
    return int(given[0]), int(given[1]) if given[1:] else 0
