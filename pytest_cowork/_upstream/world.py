"""The database that a checkout's tasks start from: its dump, or else the empty schema."""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from cowork_db import Blueprint, Connection, add_upstream_tables
from pytest_cowork._errors import SetupError


def dumps_of(checkout: Path, given: Path | None) -> list[Path]:
    """The files that seed the database, in order. There are none without a dump."""
    if given is not None:
        return [given]
    dump = checkout / "db" / "init.sql.gz"
    return [dump, *sorted(dump.parent.glob("*.sql"))] if dump.exists() else []


def upstream_blueprint(checkout: Path, given: Path | None) -> Blueprint:
    """The recipe for that database."""
    if dumps_of(checkout, given):
        raise SetupError("Dumps cannot be loaded yet.")

    def fill(connection: Connection) -> None:
        add_upstream_tables(connection)
        connection.execute("INSERT INTO cowork.products VALUES ('upstream', 'empty')")

    return Blueprint("upstream", datetime(2026, 1, 1, tzinfo=ZoneInfo("UTC")), fill)
