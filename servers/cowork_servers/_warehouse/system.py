"""The tables in which the warehouse describes itself, and SHOW and DESCRIBE."""

import re
from collections.abc import Sequence

from sqlglot import exp

from cowork_servers._kit import ToolError, not_found
from cowork_servers._warehouse.catalog import Catalog, Table, bare
from cowork_servers._warehouse.scope import Field, Relation
from cowork_servers._warehouse.values import Kind, Value, listed, string

_SHOW = re.compile(
    r"(?:TERSE\s+)?(?P<what>DATABASES|SCHEMAS|TABLES)"
    r"(?:\s+(?:FROM|IN)\s+(?:ACCOUNT|(?:DATABASE\s+|SCHEMA\s+)?(?P<where>\S+))"
    r"|\s+(?P<negated>NOT\s+)?I?LIKE\s+'(?P<pattern>[^']*)'){0,2}",
    re.IGNORECASE,
)
_COUNTS = ("total_rows", "position", "ordinal_position")
_HEADERS = {
    "SYSTEM.DATABASES": "name",
    "SYSTEM.TABLES": "database schema name engine total_rows comment",
    "SYSTEM.COLUMNS": "database schema table name position type comment",
    "INFORMATION_SCHEMA.DATABASES": "database_name",
    "INFORMATION_SCHEMA.SCHEMATA": "catalog_name schema_name",
    "INFORMATION_SCHEMA.TABLES": "table_catalog table_schema table_name table_type table_comment",
    "INFORMATION_SCHEMA.COLUMNS": (
        "table_catalog table_schema table_name column_name ordinal_position data_type"
        " column_comment is_nullable"
    ),
}

_Row = Sequence[object]


def system_table(parts: Sequence[str], catalog: Catalog) -> Relation | None:
    """None if the name is not in `system` or INFORMATION_SCHEMA."""
    names = bare(".".join(parts)).split(".")
    if len(names) < 2 or names[-2] not in ("SYSTEM", "INFORMATION_SCHEMA"):
        return None
    name = ".".join(names[-2:])
    if name not in _HEADERS:
        raise not_found("system table", name, _HEADERS)
    rows = _rows(name, catalog)
    if len(names) > 2:
        database = catalog.database(".".join(names[:-2]))
        rows = [row for row in rows if row[0] == database]
    return _relation(_HEADERS[name], rows)


def _rows(name: str, catalog: Catalog) -> list[_Row]:
    tables = [((t.database, t.schema, t.name), t) for t in catalog.tables]
    match name:
        case "SYSTEM.DATABASES" | "INFORMATION_SCHEMA.DATABASES":
            return [[database] for database in catalog.databases]
        case "INFORMATION_SCHEMA.SCHEMATA":
            return [[database, s] for database, each in catalog.databases.items() for s in each]
        case "SYSTEM.TABLES":
            return [
                [*path, "MergeTree" if t.relation == "TABLE" else "View", _count(t), t.comment]
                for path, t in tables
            ]
        case "INFORMATION_SCHEMA.TABLES":
            return [
                [*path, "BASE TABLE" if t.relation == "TABLE" else "VIEW", t.comment]
                for path, t in tables
            ]
    return [
        [*path, c.name, position, c.type, c.comment, "YES" if c.nullable else "NO"]
        for path, table in tables
        for position, c in enumerate(table.columns, 1)
    ]


def _count(table: Table) -> Value:
    return Value(f"(SELECT count(*) FROM {table.sql})", Kind.INT)


def _relation(header: str, rows: Sequence[_Row]) -> Relation:
    fields = [Field(n, Value("", Kind.INT if n in _COUNTS else Kind.TEXT)) for n in header.split()]
    selects = [
        listed(string(c) if isinstance(c, str) else c for c in r[: len(fields)]) for r in rows
    ]
    if not selects:
        empty = listed(f"NULL::{each.value.postgres}" for each in fields)
        return Relation(f"(SELECT {empty} WHERE false)", fields)
    return Relation(f"(VALUES {listed(f'({each})' for each in selects)})", fields)


def describe(table: Table) -> Relation:
    return _relation("name type comment", [[c.name, c.type, c.comment] for c in table.columns])


def show(command: exp.Command, catalog: Catalog) -> Relation:
    found = _SHOW.fullmatch(command.text("expression").strip())
    if not found:
        raise ToolError(
            "SHOW takes DATABASES, SCHEMAS or TABLES, then optionally FROM name and LIKE 'text'. "
            "For a table's columns, use DESCRIBE."
        )
    database, _, schema = bare(found["where"] or "").partition(".")
    within: tuple[str, ...] = ()
    if database:
        within = catalog.schema(database, schema) if schema else (catalog.database(database),)
    header, name = {
        "DATABASES": ("name", "SYSTEM.DATABASES"),
        "SCHEMAS": ("database name", "INFORMATION_SCHEMA.SCHEMATA"),
        "TABLES": ("database schema name", "SYSTEM.TABLES"),
    }[found["what"].upper()]
    rows = [row for row in _rows(name, catalog) if tuple(row[: len(within)]) == within]
    shown = _relation(header, rows).under("shown")
    pattern = string("%" if found["pattern"] is None else found["pattern"])
    test = f"name {'NOT ' * bool(found['negated'])}ILIKE {pattern}"
    return Relation(f"(SELECT * FROM {shown.sql} WHERE {test})", shown.fields)
