"""PostgreSQL for episodes: backends, cached templates, clones and the change log.

Internal to pytest-cowork. The supported names are those that `pytest_cowork` exports.
"""

from cowork_db._blueprint import Blueprint, schema_sql
from cowork_db._changes import Change, ChangeLog, net_changes, row_change
from cowork_db._database import Connection, Database, Row, restricted_login
from cowork_db._dumps import dump_digest, load_dumps
from cowork_db._errors import BadDump, DatabaseUnavailable
from cowork_db._paths import cache_directory
from cowork_db._pool import Pool, clean
from cowork_db._scratch import Scratch
from cowork_db._supposing import supposing
from cowork_db._upstream import add_upstream_tables

__all__ = [
    "BadDump",
    "Blueprint",
    "Change",
    "ChangeLog",
    "Connection",
    "Database",
    "DatabaseUnavailable",
    "Pool",
    "Row",
    "Scratch",
    "add_upstream_tables",
    "cache_directory",
    "clean",
    "dump_digest",
    "load_dumps",
    "net_changes",
    "restricted_login",
    "row_change",
    "schema_sql",
    "supposing",
]
