"""Fresh databases on demand, from whichever backend the user chose."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Self

import psycopg

from cowork_db._blueprint import Blueprint
from cowork_db._database import Database
from cowork_db._docker import clean_docker, docker_server
from cowork_db._embedded import clean_embedded, embedded_server
from cowork_db._errors import DatabaseUnavailable
from cowork_db._server import Server


class Pool:
    """Hands out clones. `backend` is "embedded", "docker" or a URL; nothing starts until needed.

    Any thread may ask for a clone.
    """

    def __init__(self, backend: str = "embedded") -> None:
        self._backend = backend
        self._sources: dict[str, _Source] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock, ExitStack() as stack:
            while self._sources:
                stack.callback(self._sources.popitem()[1].close)

    @contextmanager
    def clone(self, blueprint: Blueprint) -> Iterator[Database]:
        """A database that nobody else has seen, dropped afterwards."""
        try:
            source, database = self._take(blueprint)
        except psycopg.OperationalError:
            # The server may have died or restarted since the last clone. One more try is worth it.
            self._close_if_dead(blueprint)
            source, database = self._take(blueprint)
        try:
            yield database
        finally:
            source.discard(database)

    def _take(self, blueprint: Blueprint) -> tuple["_Source", Database]:
        with self._lock:
            if blueprint.key not in self._sources:
                self._sources[blueprint.key] = _Source(self._backend, blueprint)
            source = self._sources[blueprint.key]
            ordered = source.take()
        database = ordered.result()
        try:
            database.query("SELECT")
        except psycopg.OperationalError:
            source.discard(database)
            raise
        return source, database

    def _close_if_dead(self, blueprint: Blueprint) -> None:
        """A server that still answers is kept, since other threads' clones may be on it."""
        with self._lock:
            if (source := self._sources.get(blueprint.key)) and not source.answers():
                self._sources.pop(blueprint.key).close()


class _Source:
    """One template's clones. The next is made, and the last dropped, while an episode runs."""

    def __init__(self, backend: str, blueprint: Blueprint) -> None:
        self._blueprint = blueprint
        with ExitStack() as stack:
            address = stack.enter_context(_address(backend, blueprint))
            self._server = stack.enter_context(closing(Server(address)))
            self._server.sweep()
            self._template = self._server.template(blueprint)
            self._thread = stack.enter_context(ThreadPoolExecutor(1, "cowork-database"))
            self._next = self._order()
            self._stack = stack.pop_all()

    def take(self) -> Future[Database]:
        ready, self._next = self._next, self._order()
        return ready

    def answers(self) -> bool:
        try:
            self._thread.submit(self._server.template, self._blueprint).result()
        except psycopg.OperationalError:
            return False
        return True

    def discard(self, database: Database) -> None:
        # Should the drop fail, the next session's sweep does it. So it does for a closed source.
        with suppress(RuntimeError):
            self._thread.submit(self._server.drop, database)

    def close(self) -> None:
        with self._stack, suppress(psycopg.OperationalError):
            self.discard(self._next.result())

    def _order(self) -> Future[Database]:
        return self._thread.submit(self._server.clone, self._template, self._blueprint)


@contextmanager
def _address(backend: str, blueprint: Blueprint) -> Iterator[str]:
    if backend == "embedded":
        with embedded_server(blueprint) as address:
            yield address
    else:
        with _shared_address(backend) as address:
            yield address


@contextmanager
def _shared_address(backend: str) -> Iterator[str]:
    if backend == "docker":
        with docker_server() as address:
            yield address
    elif backend.startswith(("postgresql://", "postgres://")):
        yield backend
    else:
        raise DatabaseUnavailable("The database must be embedded, docker or a postgresql:// URL.")


def clean(backend: str) -> list[str]:
    """Remove the backend's cached worlds and whatever dead runs left. Returns what was removed."""
    if backend == "embedded":
        return clean_embedded()
    if backend == "docker":
        return clean_docker()
    with _shared_address(backend) as address, closing(Server(address)) as server:
        return server.sweep(templates=True)
