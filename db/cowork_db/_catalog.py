"""Which tables a database has. They are listed again only after PostgreSQL's catalogs changed."""

from dataclasses import dataclass

from cowork_db._database import Database, Row

_RELATIONS = """
    SELECT r.oid, r.schema, r.name, r.is_table,
           (SELECT jsonb_object_agg(attname, format_type(atttypid, atttypmod)) FROM pg_attribute
            WHERE attrelid = r.oid AND attnum > 0 AND NOT attisdropped) AS columns,
           ARRAY(SELECT attname::text FROM pg_index i JOIN pg_attribute a
                 ON a.attrelid = i.indrelid AND a.attnum = ANY (i.indkey)
                 WHERE i.indrelid = r.oid AND i.indisprimary ORDER BY attnum) AS key
    FROM cowork.relations r ORDER BY r.schema, r.name
"""
# How many rows of the catalogs that matter each transaction wrote. A definition that is added or
# changed brings in a new transaction, and one that is dropped lowers a count.
_VERSION = """
    SELECT string_agg(tally, ' ' ORDER BY tally) AS version FROM (
        SELECT xmin::text || ':' || count(*) AS tally FROM (
            SELECT xmin FROM pg_namespace
            UNION ALL SELECT xmin FROM pg_trigger
            UNION ALL SELECT xmin FROM pg_class WHERE oid >= 16384
            UNION ALL SELECT xmin FROM pg_type WHERE oid >= 16384
            UNION ALL SELECT xmin FROM pg_index WHERE indrelid >= 16384
            UNION ALL SELECT xmin FROM pg_attribute WHERE attrelid >= 16384 AND attnum > 0
        ) written GROUP BY xmin
    ) tallies
"""


@dataclass(frozen=True)
class Catalog:
    """A template's clones share one, so nothing in it may be changed or handed out."""

    version: str
    relations: dict[int, Row]

    def refreshed(self, database: Database) -> "Catalog":
        """`database` is the one that this was read from, or a clone of the same template."""
        return self if _version(database) == self.version else _read(database)


def watch_tables(database: Database) -> Catalog:
    """Have the changes to every table logged, and return what tables there are."""
    known = database._watched
    if known is None or known.version != _version(database):
        database.query("SELECT cowork.watch_tables()")
        known = database._watched = _read(database)
    return known


def _read(database: Database) -> Catalog:
    return Catalog(_version(database), {row["oid"]: row for row in database.query(_RELATIONS)})


def _version(database: Database) -> str:
    return str(database.query(_VERSION)[0]["version"])
