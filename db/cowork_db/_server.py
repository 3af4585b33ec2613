"""Templates and clones on one running PostgreSQL server, which may be the user's own."""

import hashlib
import itertools
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from cowork_db._blueprint import Blueprint
from cowork_db._catalog import Catalog, watch_tables
from cowork_db._database import MARK, Database, connect, pinned
from cowork_db._errors import DatabaseUnavailable

_OLDEST = 15
_TEMPLATE = re.compile(r"cowork_world_[0-9a-f]{16}")
_TEMPORARY = re.compile(r"(?P<session>cowork_[0-9a-f]{16})(_\d+){1,2}")
_REMEDY = "Correct the URL given to --cowork-db, or leave it out to use the embedded PostgreSQL."


class Server:
    """An administrative session.

    What it creates is named after the session, whose name is also its `application_name`. So any
    later session can tell what a dead one left behind.
    """

    def __init__(self, conninfo: str) -> None:
        self._session = f"cowork_{secrets.token_hex(8)}"
        self._numbers = itertools.count()
        self._catalogs: dict[str, Catalog] = {}
        try:
            parts = conninfo_to_dict(conninfo)
        except psycopg.ProgrammingError:
            # libpq's own message quotes the URL, password and all.
            raise DatabaseUnavailable(f"The database URL is malformed. {_REMEDY}") from None
        self._conninfo = make_conninfo(conninfo, connect_timeout=parts.get("connect_timeout", 10))
        try:
            self._admin = connect(self._conninfo, application_name=self._session)
        except psycopg.Error as error:
            cause = str(error).splitlines()[0]
            raise DatabaseUnavailable(f"Cannot reach PostgreSQL: {cause}. {_REMEDY}") from None
        self.version = self._admin.info.server_version // 10000
        if problem := self._unsuitable():
            self.close()
            raise DatabaseUnavailable(problem)

    def close(self) -> None:
        self._admin.close()

    def template(self, blueprint: Blueprint) -> str:
        """The name of the blueprint's template, which is built unless the server has it."""
        key = hashlib.sha256(f"{blueprint.key} {self._admin.info.user}".encode()).hexdigest()[:16]
        name = f"cowork_world_{key}"
        with self._lock(int(key[:15], 16)):
            if name not in self._databases():
                self._build(blueprint, name)
        return name

    def clone(self, template: str, blueprint: Blueprint) -> Database:
        name = self._create(sql.SQL("TEMPLATE {}").format(sql.Identifier(template)))
        address = pinned(self._conninfo, name, blueprint.now)
        database = Database(address, blueprint.now, real_time=blueprint.real_time)
        database._watched = self._catalogs.get(template)
        # Also has the new connection load the catalogs, while nobody is waiting for it.
        self._catalogs[template] = watch_tables(database)
        return database

    def drop(self, database: Database) -> None:
        database._disconnect()
        name = str(conninfo_to_dict(database._conninfo)["dbname"])
        self._let_sessions_end(name)
        self._drop_database(name)
        for role in database._roles:
            self._run("DROP ROLE IF EXISTS {}", role)

    def sweep(self, *, templates: bool = False) -> list[str]:
        """Drop what dead sessions left and, if asked, the templates. Returns their names."""
        databases = self._databases()
        roles = self._names(
            "SELECT rolname FROM pg_roles WHERE rolconnlimit = %s AND pg_has_role(oid, 'MEMBER')",
            MARK,
        )
        # Read last: a session that made any of the above was already connected by then.
        alive = self._names("SELECT application_name FROM pg_stat_activity")

        def abandoned(name: str) -> bool:
            match = _TEMPORARY.fullmatch(name)
            return match is not None and match["session"] not in alive

        databases = [n for n in databases if abandoned(n) or (templates and _TEMPLATE.fullmatch(n))]
        roles = [name for name in roles if abandoned(name)]
        for name in databases:
            self._drop_database(name)
        for name in roles:
            self._run("DROP ROLE IF EXISTS {}", name)
        return databases + roles

    def _unsuitable(self) -> str | None:
        if self.version < _OLDEST:
            return f"PostgreSQL {self.version} is too old: {_OLDEST} or later is needed. {_REMEDY}"
        if not self._names(
            "SELECT rolname FROM pg_roles"
            " WHERE rolname = current_user AND (rolsuper OR rolcreatedb AND rolcreaterole)"
        ):
            role = sql.Identifier(self._admin.info.user).as_string()
            return (
                f"The PostgreSQL role {role} may not create databases and roles, which every "
                f"episode needs. Have an administrator run: ALTER ROLE {role} CREATEDB CREATEROLE"
            )
        return None

    def _build(self, blueprint: Blueprint, name: str) -> None:
        """Build under a temporary name, so that a template that exists is whole."""
        # Under plain C, lower() and ILIKE leave Cyrillic alone. Both of these sort by code point.
        if self.version >= 17:
            locale = "LOCALE_PROVIDER builtin BUILTIN_LOCALE 'C.UTF-8' LOCALE 'C'"
        else:
            locale = "LOCALE_PROVIDER libc LC_COLLATE 'C' LC_CTYPE 'C.UTF-8'"
        draft = self._create(sql.SQL(f"TEMPLATE template0 ENCODING 'UTF8' {locale}"))
        try:
            with connect(pinned(self._conninfo, draft, blueprint.now)) as connection:
                blueprint.build(connection)
            self._run("ALTER DATABASE {} ALLOW_CONNECTIONS false", draft)
            self._run("ALTER DATABASE {} RENAME TO {}", draft, name)
        except psycopg.errors.DuplicateDatabase:
            # Advisory locks are per database, so a run whose URL names another may have been first.
            if name not in self._databases():
                raise
        finally:
            self._drop_database(draft)

    def _create(self, options: sql.Composable) -> str:
        name = f"{self._session}_{next(self._numbers)}"
        self._admin.execute(
            sql.SQL("CREATE DATABASE {} {} STRATEGY file_copy CONNECTION LIMIT {}").format(
                sql.Identifier(name), options, MARK
            )
        )
        self._run("REVOKE ALL ON DATABASE {} FROM PUBLIC", name)
        return name

    def _let_sessions_end(self, name: str) -> None:
        """They take a millisecond or two. DROP DATABASE would sleep for 100 if it found one."""
        for _ in range(10):
            if not self._names("SELECT datname FROM pg_stat_activity WHERE datname = %s", name):
                return
            time.sleep(0.002)

    def _drop_database(self, name: str) -> None:
        self._run("DROP DATABASE IF EXISTS {} WITH (FORCE)", name)

    def _databases(self) -> list[str]:
        return self._names(
            "SELECT datname FROM pg_database"
            " WHERE datconnlimit = %s AND pg_get_userbyid(datdba) = current_user",
            MARK,
        )

    @contextmanager
    def _lock(self, number: int) -> Iterator[None]:
        self._admin.execute("SELECT pg_advisory_lock(%s)", [number])
        try:
            yield
        finally:
            self._admin.execute("SELECT pg_advisory_unlock(%s)", [number])

    def _names(self, query: str, *parameters: object) -> list[str]:
        return [name for row in self._admin.execute(query, parameters) for name in row.values()]

    def _run(self, statement: str, *names: str) -> None:
        self._admin.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))
