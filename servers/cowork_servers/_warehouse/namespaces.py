"""Creating and dropping databases and schemas, and dropping tables. No agent's SQL runs here."""

import re
from collections.abc import Sequence
from itertools import groupby

from psycopg import errors

from cowork_db import Connection
from cowork_servers._kit import ToolError
from cowork_servers._warehouse.catalog import Catalog, Table, bare
from cowork_servers._warehouse.values import listed

_NAME = re.compile(r"[^\W_]+(_[^\W_]+)*")
_RESERVED = ("SYSTEM", "INFORMATION_SCHEMA")
MAX_NAME_BYTES = 63
# The views by which another store shows these tables. They go when the tables go.
_SHOWN_ELSEWHERE = """
    SELECT DISTINCT v.oid::regclass::text AS name FROM pg_class t
    JOIN pg_depend d ON d.refobjid = t.oid AND d.classid = 'pg_rewrite'::regclass
    JOIN pg_rewrite r ON r.oid = d.objid
    JOIN pg_class v ON v.oid = r.ev_class AND v.relnamespace <> t.relnamespace
    WHERE t.oid = ANY (%s::regclass[]) AND v.relkind = 'v'
"""


def new_name(what: str, given: str) -> str:
    name = bare(given)
    if not _NAME.fullmatch(name) or len(name.encode()) > MAX_NAME_BYTES - len("A__B__"):
        raise ToolError(
            f"{given[:200]!r} cannot name a {what}. Use a short name of letters and digits, "
            "with single underscores between them."
        )
    if name in _RESERVED and what != "table":
        raise ToolError(f"{name} is where the warehouse describes itself. Choose another name.")
    return name


def declare(db: Connection, catalog: Catalog, database: str, schema: str | None = None) -> None:
    """Record a database or schema, so that it exists with no table in it."""
    db.execute(
        "INSERT INTO warehouse.namespaces (store, database, schema) SELECT %s, %s, %s::text"
        " EXCEPT SELECT store, database, schema FROM warehouse.namespaces",
        [catalog.store, database, schema],
    )


def drop_tables(db: Connection, catalog: Catalog, tables: Sequence[Table]) -> None:
    """Their schemas stay, even if they are left empty."""
    _drop(db, tables)
    for namespace in sorted({(table.database, table.schema) for table in tables}):
        if set(catalog.within(*namespace)) <= set(tables):
            declare(db, catalog, *namespace)


def drop_schemas(db: Connection, catalog: Catalog, database: str, schemas: Sequence[str]) -> None:
    _drop(db, [table for schema in schemas for table in catalog.within(database, schema)])
    db.execute(
        "DELETE FROM warehouse.namespaces WHERE store = %s AND database = %s AND schema = ANY (%s)",
        [catalog.store, database, list(schemas)],
    )
    if set(catalog.databases[database]) <= set(schemas):
        declare(db, catalog, database)


def drop_databases(db: Connection, catalog: Catalog, databases: Sequence[str]) -> None:
    _drop(db, [table for database in databases for table in catalog.within(database)])
    db.execute(
        "DELETE FROM warehouse.namespaces WHERE store = %s AND database = ANY (%s)",
        [catalog.store, list(databases)],
    )


def _drop(db: Connection, tables: Sequence[Table]) -> None:
    views_first = sorted(tables, key=lambda table: (table.relation == "TABLE", table.relation))
    try:
        for view in db.execute(_SHOWN_ELSEWHERE, [[table.sql for table in tables]]).fetchall():
            db.execute(f"DROP VIEW {view['name']}")
        for relation, group in groupby(views_first, lambda table: table.relation):
            db.execute(f"DROP {relation} {listed(table.sql for table in group)}")
    except errors.DependentObjectsStillExist as error:
        raise ToolError(
            f"Other tables depend on this: {error.diag.message_detail}. Drop them with it."
        ) from None
