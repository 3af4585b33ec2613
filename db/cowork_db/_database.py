"""One episode's database, and the connections to it."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import dict_row

if TYPE_CHECKING:
    from cowork_db._catalog import Catalog

Row = dict[str, Any]
Connection = psycopg.Connection[Row]
Parameters = Sequence[Any] | Mapping[str, Any] | None

# The connection limit of every database and role that we create. Unlike a comment it is set by the
# statement that creates the object, so no crash leaves one of ours unmarked.
MARK = 26957

_SETTINGS = {
    "DateStyle": "ISO,YMD",
    "IntervalStyle": "postgres",
    "jit": "off",
    "max_parallel_workers_per_gather": "0",
    "search_path": "public",
    "synchronous_commit": "off",
}
_RIGHTS = sql.SQL("SELECT, INSERT, UPDATE, DELETE, TRUNCATE")


def connect(conninfo: str, **overrides: Any) -> Connection:
    """An autocommitting connection whose rows are dicts."""
    return psycopg.connect(
        conninfo, autocommit=True, row_factory=dict_row, client_encoding="UTF8", **overrides
    )


def pinned(conninfo: str, name: str, now: datetime) -> str:
    """The address of database `name`, with the settings that must not depend on the server's."""
    options = " ".join(f"-c {k}={v}" for k, v in {**_SETTINGS, "TimeZone": now.tzinfo}.items())
    return make_conninfo(conninfo, dbname=name, options=options)


class Database:
    """A private copy of the world. Statements commit as they run."""

    def __init__(self, conninfo: str, now: datetime, *, real_time: bool = False) -> None:
        self._conninfo = conninfo
        self._connections: list[Connection] = []
        self._roles: dict[str, str] = {}
        """The schema of each restricted role."""
        self._watched: Catalog | None = None
        """Its tables, as they were when all were last known to have their triggers."""
        self._own = self.connect()
        self._now, self._real_time = now, real_time

    def __repr__(self) -> str:
        return f"<Database {conninfo_to_dict(self._conninfo)['dbname']}>"

    @property
    def now(self) -> datetime:
        """The world's present, in its time zone. It is fixed, except in an upstream task."""
        return datetime.now(self._now.tzinfo) if self._real_time else self._now

    @now.setter
    def now(self, moment: datetime) -> None:
        self._now, self._real_time = moment, False

    @property
    def url(self) -> str:
        """A libpq URL for this database. It holds a password."""
        parts = {key: str(value) for key, value in conninfo_to_dict(self._conninfo).items()}
        name = quote(parts.pop("dbname"))
        return f"postgresql:///{name}?{urlencode(parts, quote_via=quote)}"

    def connect(self) -> Connection:
        """A new psycopg connection, which is closed when the database is dropped."""
        return self._keep(connect(self._conninfo))

    def query(self, statement: str, parameters: Parameters = None) -> list[Row]:
        """Run a statement and return its rows as dicts: none, if it yields none."""
        cursor = self._own.execute(statement, parameters)
        return cursor.fetchall() if cursor.description is not None else []

    def _keep(self, connection: Connection) -> Connection:
        self._connections.append(connection)
        return connection

    def _disconnect(self) -> None:
        for connection in self._connections:
            connection.close()


def restricted_login(database: Database, schema: str, actor: str) -> Connection:
    """Log in as a new role that can read and write the rows of one schema, and add tables to it.

    It is a login of its own because SQL can undo `SET ROLE`. It owns none of the world's tables, so
    it cannot alter them or switch off their change log. Tables that the database's owner adds to
    the schema later are open to it too, and so are those that the schema's other logins add.
    """
    own = database._own
    name = f"{own.info.dbname}_{len(database._roles)}"
    password = secrets.token_hex(16)
    # Hashed here, so that a server that logs statements does not log the password.
    verifier = own.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256")
    peers = [role for role, its in database._roles.items() if its == schema]
    database._roles[name] = schema
    own.execute(
        sql.SQL("""
            CREATE ROLE {role} LOGIN PASSWORD {verifier} CONNECTION LIMIT {mark};
            GRANT {role} TO CURRENT_USER;
            GRANT CONNECT ON DATABASE {database} TO {role};
            GRANT USAGE, CREATE ON SCHEMA {schema} TO {role};
            GRANT {rights} ON ALL TABLES IN SCHEMA {schema} TO {role};
            GRANT USAGE ON ALL SEQUENCES IN SCHEMA {schema} TO {role};
            ALTER DEFAULT PRIVILEGES IN SCHEMA {schema} GRANT {rights} ON TABLES TO {role};
            INSERT INTO cowork.logins VALUES ({name}, {actor});
        """).format(
            role=sql.Identifier(name),
            verifier=verifier.decode(),
            mark=MARK,
            database=sql.Identifier(own.info.dbname),
            schema=sql.Identifier(schema),
            rights=_RIGHTS,
            name=name,
            actor=actor,
        )
    )
    for peer in peers:
        _share(own, schema, peer, name)
        _share(own, schema, name, peer)
    return database._keep(connect(database._conninfo, user=name, password=password))


def _share(own: Connection, schema: str, maker: str, user: str) -> None:
    statement = sql.SQL(
        "ALTER DEFAULT PRIVILEGES FOR ROLE {} IN SCHEMA {} GRANT {} ON TABLES TO {}"
    )
    own.execute(
        statement.format(
            sql.Identifier(maker), sql.Identifier(schema), _RIGHTS, sql.Identifier(user)
        )
    )
