"""Loading plain SQL dumps into one database, with no PostgreSQL client."""

import gzip
import hashlib
import re
import shlex
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BufferedReader
from pathlib import Path

import psycopg
from psycopg.pq import TransactionStatus

from cowork_db._database import Connection
from cowork_db._errors import BadDump
from cowork_db._paths import cache_directory
from cowork_db._portability import Repairs, clears_nothing, may_need_repair, portable
from cowork_db._script import Script, ScriptError, Statement

_BLOCK = 2**17
_LARGE = 2**22
_IDLE_COMMANDS = re.compile(r"\\(RESTRICT|UNRESTRICT|Q?ECHO|TIMING|PSET|SET ON_ERROR_STOP)\b")
_OTHER_PACKINGS = {b"BZh": "bzip2", b"\xfd7zXZ": "xz", b"(\xb5/\xfd": "zstd", b"PK\3\4": "zip"}


def dump_digest(path: Path) -> str:
    """A hash of the file, which must look like a plain dump. A large one is hashed only once."""
    with _opened(path):
        status = path.stat()
        if status.st_size < _LARGE:
            return hashlib.sha256(path.read_bytes()).hexdigest()
        stamp = (path.resolve(), status.st_ino, status.st_size, status.st_mtime, status.st_ctime_ns)
        note = cache_directory() / "dumps" / hashlib.sha256(repr(stamp).encode()).hexdigest()
        with suppress(OSError):
            if len(digest := note.read_text()) == 64:
                return digest
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(digest)
    return digest


def load_dumps(connection: Connection, paths: list[Path]) -> None:
    """Run each file as `psql -v ON_ERROR_STOP=1` would, leaving out owners and rights."""
    repairs = Repairs(connection)
    for path in paths:
        with _opened(path) as stream:
            loader = _Loader(connection, stream, repairs)
            try:
                loader.run()
                # Gzip has its own check of length.
                if loader.script.open_dumps > 0 and not isinstance(stream.raw, gzip.GzipFile):
                    raise ScriptError(loader.script.line, "pg_dump's output is cut short here")
            except ScriptError as error:
                raise BadDump(f"{path}, line {error.line}: {error}") from None
        connection.execute("DISCARD ALL")
    if connection.execute("SELECT FROM pg_namespace WHERE nspname = 'cowork'").rowcount:
        raise BadDump(f"{paths[0]} has a schema named cowork, which is reserved. Rename it.")


@contextmanager
def _opened(path: Path) -> Iterator[BufferedReader]:
    convert = f"pg_restore --file=dump.sql {shlex.quote(str(path))}"
    archive = f"{path} is an archive of pg_dump's, not plain SQL. Convert it with: {convert}"
    if (path / "toc.dat").exists():
        raise BadDump(archive)
    try:
        with path.open("rb", 0) as file:
            stream: BufferedReader = BufferedReader(file, _BLOCK)
            if stream.peek().startswith(b"\x1f\x8b"):
                stream = BufferedReader(gzip.GzipFile(fileobj=stream), _BLOCK)
            if (start := stream.peek()).startswith((b"PGDMP", b"toc.dat\0")):
                raise BadDump(archive)
            _check_start(path, start)
            yield stream
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BadDump(f"{path} is damaged: {error}. Fetch or make it again.") from None
    except OSError as error:
        raise BadDump(f"Cannot read the dump {path}: {error.strerror}.") from None


def _check_start(path: Path, start: bytes) -> None:
    if start.startswith(b"version https://git-lfs."):
        raise BadDump(
            f"{path} is only a Git LFS pointer. Run `git lfs pull` in its repository, or remove "
            "the file to do without its data."
        )
    for signature, packing in _OTHER_PACKINGS.items():
        if start.startswith(signature):
            raise BadDump(f"{path} is packed with {packing}. Unpack it: only gzip is read.")


class _Loader:
    """One file. Statements commit as they run, unless the file opens a transaction."""

    def __init__(self, connection: Connection, stream: BufferedReader, repairs: Repairs) -> None:
        self._connection, self._repairs = connection, repairs
        self.script = Script(stream, self._escapes)
        self._inserts: list[Statement] = []
        self._waiting_bytes = 0
        self._connected: bytes | None = None
        self._filled: set[bytes | None] = set()
        """The databases, as `\\connect` names them, in which the file has created something."""

    def run(self) -> None:
        for statement in self.script:
            if statement.outline.startswith("INSERT INTO"):
                self._inserts.append(statement)
                self._waiting_bytes += len(statement.text)
                if self._waiting_bytes > _BLOCK:
                    self._flush()
                continue
            self._flush()
            if statement.outline.startswith("\\"):
                self._command(statement)
            elif text := portable(statement):
                self._note_database(statement)
                self._execute(statement, text)
        self._flush()
        if self._in_transaction():
            raise ScriptError(self.script.line, "the file ends inside a transaction. Add COMMIT;")

    def _command(self, command: Statement) -> None:
        name, *arguments = command.text.split()
        if name in (b"\\connect", b"\\c"):
            self._connected = b" ".join(arguments)
        elif name == b"\\encoding" and arguments:
            self._execute(command, b"SET client_encoding = %b" % arguments[0])
        elif not _IDLE_COMMANDS.match(command.outline):
            problem = f"psql's {name.decode(errors='replace')} is not supported. Write it as SQL."
            raise ScriptError(command.line, problem)

    def _note_database(self, statement: Statement) -> None:
        if statement.outline.startswith("CREATE "):
            self._filled.add(self._connected)
            if len(self._filled - {None}) > 1:
                problem = "a second database starts here. Dump only one, with pg_dump."
                raise ScriptError(statement.line, problem)

    def _flush(self) -> None:
        """Inserts go in one message. If it fails it is undone, and they go singly to find why."""
        inserts, self._inserts, self._waiting_bytes = self._inserts, [], 0
        if len(inserts) > 1:
            with suppress(psycopg.DatabaseError), self._connection.transaction():
                self._connection.execute(b"".join(each.text for each in inserts), prepare=False)
                return
        for each in inserts:
            self._execute(each, each.text)

    def _execute(self, statement: Statement, text: bytes) -> None:
        try:
            self._send(statement, text)
        except psycopg.Error as error:
            # A full disk, a shutdown and the like are no fault of the file's.
            if self._connection.broken or (error.sqlstate or "").startswith(("53", "57", "580")):
                raise
            if not self._filled and clears_nothing(statement, error):
                return
            repaired = self._repairs.instead_of(statement, error)
            if repaired is None or text != portable(statement):
                raise self._explained(statement, error) from None
            if repaired:
                self._execute(statement, repaired)

    def _send(self, statement: Statement, text: bytes) -> None:
        if statement.outline.startswith("COPY "):
            if not re.search(r"\bFROM STDIN\b", statement.outline):
                raise ScriptError(statement.line, "only COPY ... FROM stdin is supported")
            with self._connection.cursor().copy(text) as copy:
                for block in self.script.rows():
                    copy.write(block)
            return
        # Within the file's own transaction, only a savepoint lets a refused statement be replaced.
        guarded = self._in_transaction() and may_need_repair(statement)
        with self._connection.transaction() if guarded else nullcontext():
            self._connection.execute(text, prepare=False)

    def _explained(self, statement: Statement, error: psycopg.Error) -> ScriptError:
        line, said = statement.line, error.diag
        row = re.search(r"^COPY .*?, \w+ (\d+)", said.context or "", re.MULTILINE)
        if row and statement.outline.startswith("COPY "):
            line += statement.text.count(b"\n") + int(row[1])
        elif said.statement_position:
            text = statement.text.decode(self._connection.info.encoding, errors="replace")
            line += text.count("\n", 0, int(said.statement_position) - 1)
        problem = ". ".join(filter(None, [said.message_primary or str(error), said.message_detail]))
        if self._repairs.lacking and (error.sqlstate or "").startswith("42"):
            problem += (
                f"\nThis PostgreSQL could not create the extensions {self._repairs.lacking}. If "
                "the statement needs one, use --cowork-db=docker or the URL of a server with it."
            )
        return ScriptError(line, problem)

    def _in_transaction(self) -> bool:
        return self._connection.pgconn.transaction_status != TransactionStatus.IDLE

    def _escapes(self) -> bool:
        return self._connection.pgconn.parameter_status(b"standard_conforming_strings") == b"off"
