"""What to do with statements that were written for another server, its roles and its extensions."""

import re

import psycopg
from psycopg import errors, sql

from cowork_db._database import Connection
from cowork_db._script import Statement

_LEFT_OUT = re.compile(
    r"""
      (CREATE|ALTER|DROP|COMMENT\ ON)\ (DATABASE|ROLE|USER|GROUP|TABLESPACE|SYSTEM|SUBSCRIPTION
                                       |PUBLICATION|EVENT\ TRIGGER|POLICY)\b
    | (GRANT|REVOKE|ALTER\ DEFAULT\ PRIVILEGES|REASSIGN\ OWNED|DROP\ OWNED|SECURITY\ LABEL)\b
    | ALTER\ (?!.*\ RENAME\ ).*[^,]\ (OWNER\ TO\ [^ ]+|(ENABLE|FORCE)\ ROW\ LEVEL\ SECURITY)$
    | (RE)?SET\ (SESSION\ |LOCAL\ )?(ROLE|SESSION.AUTHORIZATION|DEFAULT_TABLESPACE)\b
    | COMMENT\ ON\ (EXTENSION|COLLATION)\b
    | SELECT\ \*\ FROM\ PG_CATALOG\.PG_RESTORE_\w+_STATS\(
    """,
    re.VERBOSE,
)
_NAME = rb'(?:"(?:[^"]|"")+"|[\w$\x80-\xff]+)'
_AUTHORIZATION = re.compile(
    rb"(CREATE\s+SCHEMA\s+(?:IF\s+NOT\s+EXISTS\s+)?%b)\s+AUTHORIZATION\s+%b" % (_NAME, _NAME), re.I
)
_COLLATE = re.compile(rb"\bCOLLATE\s+((?:%b\.)?%b)" % (_NAME, _NAME), re.I)
_EXTENSION = re.compile(
    rb"EXTENSION\s+(?:IF\s+NOT\s+EXISTS\s+)?(%b)(?:.*\bSCHEMA\s+(%b))?" % (_NAME, _NAME), re.I
)
_UUID_MAKERS = {"uuid-ossp": "uuid_generate_v4", "pgcrypto": "gen_random_uuid"}

_UNDEFINED = (
    errors.UndefinedObject,
    errors.UndefinedTable,
    errors.UndefinedFunction,
    errors.InvalidSchemaName,
)
_NOT_INSTALLED = (errors.FeatureNotSupported, errors.UndefinedFile, errors.InsufficientPrivilege)


def portable(statement: Statement) -> bytes | None:
    """What to run for it: nothing, if it is about owners, rights or the rest of the server."""
    if _LEFT_OUT.match(statement.outline):
        return None
    if statement.outline.startswith("CREATE SCHEMA "):
        return _AUTHORIZATION.sub(rb"\1", statement.text, count=1)
    return statement.text


def may_need_repair(statement: Statement) -> bool:
    """Whether `Repairs` may have an answer to its failure."""
    return statement.outline.startswith(("SET ", "CREATE ", "ALTER ", "DROP ", "COMMENT "))


class Repairs:
    """Second tries for statements that this server refuses, and the dump's own server did not."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.lacking: list[str] = []
        """The extensions that could not be created."""

    def instead_of(self, statement: Statement, error: psycopg.Error) -> bytes | None:
        """What to run in its place, which may be empty. None if the error stands."""
        outline, text = statement.outline, statement.text
        if outline.startswith("SET "):
            unknown = isinstance(error, errors.UndefinedObject | errors.InsufficientPrivilege)
            # Without this one, triggers would fire and change the rows.
            return b"" if unknown and "SESSION_REPLICATION_ROLE" not in outline else None
        if outline.startswith("CREATE EXTENSION ") and isinstance(error, _NOT_INSTALLED):
            return self._stand_in(text)
        if outline.startswith("CREATE COLLATION "):
            # One that makes unlike texts equal decides more than their order.
            return None if "DETERMINISTIC = FALSE" in outline else b""
        if re.match(rb'(?i)CREATE SCHEMA "?public"?;', text):
            return b""
        if re.match(r"ALTER TABLE .* (EN|DIS)ABLE TRIGGER ALL$", outline):
            return re.sub(rb"(?i)ALL(\s*;?\s*)$", rb"USER\1", text)
        if not isinstance(error, _UNDEFINED):
            return None
        if (collated := _COLLATE.sub(self._known_collation, text)) != text:
            return collated
        # An index that is not unique changes no answer.
        if self.lacking and outline.startswith(("CREATE INDEX ", "COMMENT ON INDEX ")):
            return b""
        return None

    def _stand_in(self, text: bytes) -> bytes | None:
        if not (found := _EXTENSION.search(text)):
            return None
        self.lacking.append(name := found[1].decode(errors="replace").strip('"'))
        if name not in _UUID_MAKERS:
            return b""
        return b"CREATE OR REPLACE FUNCTION %b.%b() RETURNS uuid RETURN %b" % (
            found[2] or b"public",
            sql.Identifier(_UUID_MAKERS[name]).as_bytes(),
            b"pg_catalog.gen_random_uuid()",
        )

    def _known_collation(self, clause: re.Match[bytes]) -> bytes:
        name = clause[1].decode(self._connection.info.encoding, errors="replace")
        query = "SELECT pg_catalog.to_regcollation(%s) AS id"
        [found] = self._connection.execute(query, [name], prepare=False)
        return clause[0] if found["id"] else b'COLLATE pg_catalog."default"'


def clears_nothing(statement: Statement, error: psycopg.Error) -> bool:
    """Whether it failed to drop what is not there, as --clean does in an empty database."""
    drops = re.match(r"DROP |ALTER .* DROP |SELECT PG_CATALOG\.LO_UNLINK\(", statement.outline)
    return bool(drops) and isinstance(error, _UNDEFINED)
