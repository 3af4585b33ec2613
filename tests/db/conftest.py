import signal
import socket
import subprocess
import time
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import psycopg
import pytest

from cowork_db import Blueprint, Scratch
from cowork_db._embedded import _programs
from cowork_db._scratch import unprivileged_user


def fill(connection):
    connection.execute("""
        CREATE SCHEMA shop;
        CREATE TABLE shop.stock (id int PRIMARY KEY, name text, price numeric);
        INSERT INTO shop.stock VALUES (1, 'Стул', 10.50), (2, 'Desk', 20);
        CREATE TABLE shop.tags (tag text);
        INSERT INTO shop.tags VALUES ('a'), ('a');
        CREATE SCHEMA private;
        CREATE TABLE private.notes (note text);
    """)


@pytest.fixture(scope="session")
def blueprint():
    return Blueprint("a small shop", datetime(2026, 3, 10, 9, tzinfo=ZoneInfo("Asia/Tokyo")), fill)


class OwnServer:
    """Somebody's server, in the C locale. `url` is of a role that is no superuser."""

    def __init__(self, port):
        self.port = port
        self.admin_url = f"postgresql://admin:admin@127.0.0.1:{port}/postgres"
        self.url = f"postgresql://tester:sesame@127.0.0.1:{port}/postgres"

    def run(self, statement):
        with psycopg.connect(self.admin_url, autocommit=True, client_encoding="UTF8") as connection:
            cursor = connection.execute(statement)
            return {row[0] for row in cursor} if cursor.description else None

    def names(self):
        return self.run("SELECT datname FROM pg_database UNION SELECT rolname FROM pg_roles")


@pytest.fixture(scope="session")
def own_server():
    """The system's oldest supported PostgreSQL if it has one, or else the bundled one."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = OwnServer(probe.getsockname()[1])
    installed = sorted(Path("/usr/lib/postgresql").glob("1[5-9]/bin/initdb"))
    with Scratch(unprivileged_user()) as scratch:
        programs = installed[0].parent if installed else _programs(scratch)
        (scratch.path / "password").write_text("admin")
        scratch.hand_over(scratch.path / "password")
        options = ["-U", "admin", "--pwfile=password", "-A", "scram-sha-256", "--no-sync", "data"]
        assert scratch.start([programs / "initdb", *options], stdout=subprocess.DEVNULL).wait() == 0
        where = ["-h", "127.0.0.1", "-p", str(server.port), "-k", ""]
        process = scratch.start(
            [programs / "postgres", "-F", "-D", "data", *where], stderr=subprocess.DEVNULL
        )
        while psycopg.pq.PGconn.ping(server.admin_url.encode()) != psycopg.pq.Ping.OK:
            assert process.poll() is None
            time.sleep(0.02)
        server.run("CREATE ROLE tester LOGIN PASSWORD 'sesame' CREATEDB CREATEROLE")
        yield server
        process.send_signal(signal.SIGQUIT)
        process.wait()
