"""What the warehouse holds, and which table a name means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from cowork_db import Connection, Row
from cowork_servers._kit import ToolError, choose, not_found
from cowork_servers._warehouse.values import Kind, Value, quoted

SEPARATOR = "__"

_COLUMNS = """
    SELECT c.relname AS stored, c.relkind, obj_description(c.oid, 'pg_class') AS about,
           a.attname AS name, NOT a.attnotnull AS nullable, a.atttypmod AS modifier,
           t.typcategory = 'A' AS is_array, coalesce(item.typname, t.typname) AS type,
           col_description(c.oid, a.attnum) AS comment
    FROM pg_class c
    JOIN pg_namespace n ON n.oid = c.relnamespace
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    JOIN pg_type t ON t.oid = a.atttypid
    LEFT JOIN pg_type item ON item.oid = t.typelem AND t.typcategory = 'A'
    WHERE n.nspname = %s AND c.relkind IN ('r', 'p', 'v', 'm')
    ORDER BY c.relname, a.attnum
"""
_RELATIONS = {"v": "VIEW", "m": "MATERIALIZED VIEW"}
# A column of any other type is read as text.
_KINDS = {
    "bool": Kind.BOOL,
    **dict.fromkeys(("int2", "int4", "int8"), Kind.INT),
    "numeric": Kind.DECIMAL,
    **dict.fromkeys(("float4", "float8"), Kind.FLOAT),
    "date": Kind.DATE,
    **dict.fromkeys(("timestamp", "timestamptz"), Kind.DATETIME),
    "interval": Kind.INTERVAL,
}


@dataclass(frozen=True)
class StoredType:
    """A column's type, or that of its items if it is an array."""

    postgres: str
    kind: Kind
    digits: tuple[int, int] | None
    is_array: bool
    nullable: bool


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    """As the dialect spells it."""
    nullable: bool
    comment: str
    value: Value
    """How to read it, once its table's alias is put in front."""


@dataclass(frozen=True)
class Table:
    database: str
    schema: str
    name: str
    sql: str
    relation: str
    comment: str
    columns: tuple[Column, ...]

    def __str__(self) -> str:
        return f"{self.database}.{self.schema}.{self.name}"

    def column(self, name: str) -> Column:
        columns = {column.name: column for column in self.columns}
        return columns[choose(f"column of {self} called", name, columns)]


class Catalog:
    """One store as it is at the start of a call. Names are in upper case."""

    def __init__(self, db: Connection, store: str, spell: Callable[[StoredType], str]) -> None:
        self.store = store
        self.tables = [
            _table(store, stored, list(columns), spell)
            for stored, columns in groupby(db.execute(_COLUMNS, [store]), lambda c: c["stored"])
            if stored.count(SEPARATOR) >= 2
        ]
        declared = db.execute("SELECT * FROM warehouse.namespaces WHERE store = %s", [store])
        pairs = {(each["database"], each["schema"]) for each in declared}
        pairs |= {(table.database, table.schema) for table in self.tables}
        self.databases: dict[str, list[str]] = {
            database: sorted(schema for owner, schema in pairs if owner == database and schema)
            for database in sorted({database for database, _ in pairs})
        }
        """The schemas of each database."""

    def database(self, name: str) -> str:
        return choose("database", bare(name), self.databases)

    def schema(self, database: str, name: str) -> tuple[str, str]:
        database = self.database(database)
        name = bare(name).removeprefix(f"{database}.")
        return database, choose(f"schema in {database} called", name, self.databases[database])

    def within(self, *namespace: str) -> list[Table]:
        """The tables of a database, or of one of its schemas."""
        return [t for t in self.tables if (t.database, t.schema)[: len(namespace)] == namespace]

    def matching(self, parts: Sequence[str]) -> list[Table]:
        """Every table that a full, shortened or stored name could mean."""
        name = bare(".".join(parts)).removeprefix(f"{self.store.upper()}.")
        return [table for table in self.tables if name in _spellings(table)]

    def table(self, parts: Sequence[str]) -> Table:
        found, name = self.matching(parts), ".".join(parts)
        if not found:
            raise not_found("table", name, map(str, self.tables))
        if len(found) > 1:
            raise ToolError(f"{name} could be {' or '.join(map(str, found))}. Give the full name.")
        return found[0]


def bare(name: str) -> str:
    """A name without its quotes, in upper case."""
    return name.replace('"', "").replace("`", "").strip().upper()


def _spellings(table: Table) -> set[str]:
    full = (table.database, table.schema, table.name)
    return {".".join(parts) for parts in (full, full[1:], full[::2], full[2:])} | {
        SEPARATOR.join(full)
    }


def _table(
    store: str, stored: str, columns: list[Row], spell: Callable[[StoredType], str]
) -> Table:
    database, schema, name = stored.upper().split(SEPARATOR, 2)
    relation, about = _RELATIONS.get(columns[0]["relkind"], "TABLE"), columns[0]["about"] or ""
    typed = tuple(_column(each, spell) for each in columns)
    return Table(database, schema, name, quoted(store, stored), relation, about, typed)


def _column(found: Row, spell: Callable[[StoredType], str]) -> Column:
    kind = _KINDS.get(found["type"], Kind.TEXT)
    is_sized = kind is Kind.DECIMAL and found["modifier"] >= 0
    digits = divmod(found["modifier"] - 4, 2**16) if is_sized else None
    spelled = spell(StoredType(found["type"], kind, digits, found["is_array"], found["nullable"]))
    value = Value(quoted(found["name"]), kind)
    if found["is_array"]:
        value = Value(value.sql, Kind.ARRAY, kind)
    if found["type"] == "timestamptz" or (kind is Kind.TEXT and found["type"] != "text"):
        value = value.at(f"{value}::{value.postgres}")
    return Column(found["name"], spelled, found["nullable"], found["comment"] or "", value)
