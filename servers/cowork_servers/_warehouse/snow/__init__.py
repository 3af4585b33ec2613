"""Snowflake's SQL, as what it adds to the compiler's and where it differs."""

from cowork_servers._warehouse import functions
from cowork_servers._warehouse.catalog import StoredType
from cowork_servers._warehouse.dialect import Dialect
from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.snow import aggregates, dates, scalars, strings, syntax
from cowork_servers._warehouse.values import Kind

_TYPES = {
    Kind.BOOL: "BOOLEAN",
    Kind.INT: "NUMBER(38,0)",
    Kind.DECIMAL: "DECIMAL",
    Kind.FLOAT: "FLOAT",
    Kind.TEXT: "VARCHAR",
    Kind.DATE: "DATE",
    Kind.DATETIME: "TIMESTAMP_NTZ",
    Kind.INTERVAL: "INTERVAL",
}


def _spell(stored: StoredType) -> str:
    name = "NUMBER({},{})".format(*stored.digits) if stored.digits else _TYPES[stored.kind]
    if stored.is_array:
        name = f"ARRAY({name})"
    return name if stored.nullable else f"{name} NOT NULL"


SNOWFLAKE = Dialect(
    syntax.parse,
    Library(scalars.library, dates.library, strings.library).before(functions.library),
    _spell,
    {
        "dialect": "Snowflake",
        "notes": "There is no USE, PIVOT, FLATTEN or VARIANT.",
        "writes": "INSERT, UPDATE, DELETE, TRUNCATE or DROP TABLE",
        "columns": "ID INT, NOTE VARCHAR",
    },
    aggregates.DEFINED,
    is_standard=True,
)
