"""What sets one dialect of SQL apart from another. The compiler's own is ClickHouse's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sqlglot import exp

from cowork_servers._warehouse import functions, parsing
from cowork_servers._warehouse.aggregates import Call
from cowork_servers._warehouse.catalog import StoredType
from cowork_servers._warehouse.library import Library
from cowork_servers._warehouse.values import Value

_WIDTHS = {"int2": "Int16", "int4": "Int32", "float4": "Float32"}


@dataclass(frozen=True)
class Dialect:
    parse: Callable[[str], exp.Expr]
    functions: Library
    spell: Callable[[StoredType], str]
    """Names a column's type."""
    wording: Mapping[str, str]
    """What stands for the names in braces in the tools' descriptions."""
    aggregates: Mapping[str, Callable[[Call], Value]] = field(default_factory=dict)
    """Aggregate and window functions that come before ClickHouse's, by lower-case name."""
    is_standard: bool = False
    """Whether it follows standard SQL where ClickHouse does not.

    Then a comparison is true or false, casts round, a NULL makes NOT IN unknown, a column hides an
    alias, and a name that two tables have is ambiguous.
    """


def _spell(stored: StoredType) -> str:
    name = _WIDTHS.get(stored.postgres, stored.kind.clickhouse)
    if stored.digits:
        name = "Decimal({}, {})".format(*stored.digits)
    if stored.is_array:
        return f"Array({name})"
    return f"Nullable({name})" if stored.nullable else name


CLICKHOUSE = Dialect(
    parsing.parse,
    functions.library,
    _spell,
    {
        "dialect": "ClickHouse",
        "notes": (
            "An outer join fills in NULL, and round() takes halves away from zero. For text that "
            "is not Latin use ILIKE, lowerUTF8, lengthUTF8 and substringUTF8."
        ),
        "writes": "INSERT, UPDATE, DELETE, TRUNCATE, ALTER TABLE ... UPDATE/DELETE or DROP TABLE",
        "columns": "ID UInt32, NOTE String",
    },
)
