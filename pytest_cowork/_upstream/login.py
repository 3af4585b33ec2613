"""The role that a task's scripts have in the episode's database, and logging in with it."""

import asyncio
import os
import ssl
import struct
from collections.abc import Mapping
from contextlib import closing

from psycopg import sql
from scramp import ScramClient

from cowork_db import Database, restricted_login

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

PROTOCOL, TLS_REQUEST = 196608, 80877103
_OK, _PASSWORD, _SASL, _SASL_CONTINUE, _SASL_FINAL = 0, 3, 10, 11, 12
# No TRIGGER and no ownership: code planted on a table would run with the rights of our servers.
_GRANTS = """
    GRANT USAGE ON SCHEMA {schemas} TO {role};
    GRANT SELECT, INSERT, UPDATE, DELETE, TRUNCATE ON ALL TABLES IN SCHEMA {schemas} TO {role};
    GRANT ALL ON ALL SEQUENCES IN SCHEMA {schemas} TO {role};
    GRANT CREATE ON SCHEMA {products} TO {role};
    GRANT TEMPORARY ON DATABASE {database} TO {role};
"""


class Login:
    """A new role with the rows of every product of this database, and no right anywhere else."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # The embedded server is set to fewer rounds than scramp accepts. 15 has no such setting.
        database.query(
            "SELECT set_config(name, '4096', false) FROM pg_settings"
            " WHERE name = 'scram_iterations'"
        )
        with closing(restricted_login(database, "email", "task")) as connection:
            info = connection.info
            self._user, self._password, self._name = info.user, info.password, info.dbname
            self._host, self._address, self._port = info.host, info.hostaddr, info.port
            # Their scripts were written for PostgreSQL's default order of dates.
            self._options = f"{info.options} -c DateStyle=ISO,MDY"
            self._tls = _tls(info.get_parameters()) if connection.pgconn.ssl_in_use else None
        self.grant()

    def grant(self) -> None:
        """Open to the role all the tables that there are by now."""
        found = self._database.query("SELECT DISTINCT schema FROM cowork.relations")
        names = sorted(row["schema"] for row in found)
        statement = sql.SQL(_GRANTS).format(
            schemas=sql.SQL(", ").join(map(sql.Identifier, names)),
            # A function in `public` could stand in for one that our servers call.
            products=sql.SQL(", ").join(sql.Identifier(n) for n in names if n != "public"),
            role=sql.Identifier(self._user),
            database=sql.Identifier(self._name),
        )
        self._database.query(statement.as_string())

    async def open(self) -> Streams:
        """A connection to where libpq went, as well protected as that was."""
        if self._host.startswith(("/", "@")):
            path = f"{self._host}/.s.PGSQL.{self._port}"
            return await asyncio.open_unix_connection("\0" + path[1:] if path[0] == "@" else path)
        reader, writer = await asyncio.open_connection(self._address or self._host, self._port)
        if self._tls:
            writer.write(struct.pack("!ii", 8, TLS_REQUEST))
            if await reader.readexactly(1) != b"S":
                writer.close()
                raise ConnectionError("PostgreSQL no longer offers TLS.")
            await writer.start_tls(self._tls, server_hostname=self._host)
        return reader, writer

    async def start(self, server: Streams, wishes: Mapping[bytes, bytes]) -> bytes:
        """Start a session with a client's settings. Returns the greeting that it is owed."""
        reader, writer = server
        ours = {"user": self._user, "database": self._name, "options": self._options}
        ours["options"] += " " + wishes.get(b"options", b"").decode(errors="replace")
        fields = {**wishes} | {name.encode(): value.encode() for name, value in ours.items()}
        body = b"".join(b"%b\0%b\0" % pair for pair in fields.items()) + b"\0"
        writer.write(struct.pack("!ii", len(body) + 8, PROTOCOL) + body)
        await self._authenticate(server)
        greeting, kind = _message(b"R", struct.pack("!i", _OK)), b""
        while kind != b"Z":
            kind, body = await _receive(reader)
            greeting += _message(kind, body)
        return greeting

    async def _authenticate(self, server: Streams) -> None:
        reader, writer = server
        scram = ScramClient(["SCRAM-SHA-256"], self._user, self._password)
        while True:
            kind, body = await _receive(reader)
            if kind != b"R":
                continue
            if (step := int.from_bytes(body[:4])) == _OK:
                return
            if step == _PASSWORD:
                writer.write(_message(b"p", self._password.encode() + b"\0"))
            elif step == _SASL:
                first = scram.get_client_first().encode()
                writer.write(_message(b"p", b"SCRAM-SHA-256\0" + len(first).to_bytes(4) + first))
            elif step == _SASL_CONTINUE:
                scram.set_server_first(body[4:].decode())
                writer.write(_message(b"p", scram.get_client_final().encode()))
            elif step == _SASL_FINAL:
                scram.set_server_final(body[4:].decode())
            else:
                raise ConnectionError("pg_hba.conf must let new roles log in with a password.")


def _message(kind: bytes, body: bytes) -> bytes:
    return kind + (len(body) + 4).to_bytes(4) + body


async def _receive(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    kind, length = struct.unpack("!ci", await reader.readexactly(5))
    body = await reader.readexactly(length - 4)
    if kind == b"E":
        said = (field[1:] for field in body.split(b"\0") if field.startswith(b"M"))
        raise ConnectionError(next(said, b"").decode(errors="replace"))
    return kind, body


def _tls(parameters: Mapping[str, str]) -> ssl.SSLContext:
    """With the checks that libpq makes for these parameters."""
    mode, home = parameters.get("sslmode", "prefer"), os.path.expanduser("~/.postgresql")  # noqa: PTH111
    roots = parameters.get("sslrootcert", f"{home}/root.crt")
    own_roots = os.path.isfile(roots)  # noqa: PTH113 - never raises.
    context = ssl.create_default_context(cafile=roots if own_roots else None)
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.check_hostname = mode == "verify-full" or roots == "system"
    if not (own_roots or context.check_hostname):
        context.verify_mode = ssl.CERT_NONE
    if "sslcert" in parameters:
        context.load_cert_chain(
            parameters["sslcert"], parameters.get("sslkey"), parameters.get("sslpassword", "")
        )
    return context
