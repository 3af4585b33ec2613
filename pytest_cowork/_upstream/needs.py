"""What upstream tasks need of the machine, and which of them need the dump's data."""

import importlib.util
from collections.abc import Iterable

from psycopg import sql

from cowork_db import Database
from cowork_servers._sandbox import available
from pytest_cowork._errors import SetupError

NO_DUMP = (
    "There is no db/init.sql.gz in the checkout, so the schema is empty and the tasks that need "
    "its data are skipped. Give a dump with --cowork-dump=FILE, or run them anyway with "
    "--cowork-without-dump."
)
RUN_WITHOUT_DUMP = (
    "There is no db/init.sql.gz in the checkout, so the schema is empty and the tasks that need "
    "its data cannot be solved. Give a dump with --cowork-dump=FILE."
)

_EXTRA = ("psycopg2", "PyPDF2", "scramp")
# Patterns of LIKE for the tables that a server is of no use without.
_MAIN_TABLES = {
    "canvas": ["canvas.courses"],
    "clickhouse": ["sf_data.%"],
    "hr1c": ["hr1c_data.%"],
    "insales": ["wc.products", "wc.orders"],
    "moex-finance": ["moex.stock_prices"],
    "rail_12306": ["train.trains"],
    "rzd": ["rzd.trains"],
    "snowflake": ["sf_data.%"],
    "woocommerce": ["wc.products", "wc.orders"],
    "yahoo-finance": ["yf.stock_prices"],
    "youtube": ["youtube.videos"],
    "youtube-transcript": ["youtube.transcripts"],
}


def lack() -> str | None:
    """What must be installed before a task's scripts can run, and how."""
    lacks = []
    if not all(map(importlib.util.find_spec, _EXTRA)):
        lacks.append("Upstream tasks need an extra. Run: pip install 'pytest-cowork[upstream]'")
    if available() != "bubblewrap":
        lacks.append(
            "Upstream tasks need bubblewrap, because their scripts kill processes and open ports. "
            "Run `apt install bubblewrap` or `dnf install bubblewrap`, and allow it user "
            "namespaces. On macOS, run in a Linux container or virtual machine."
        )
    return "\n".join(lacks) or None


def require_programs() -> None:
    if remedy := lack():
        raise SetupError(remedy)


def without_data(servers: Iterable[str], database: Database) -> list[str]:
    """Those of the servers whose main tables are all empty."""
    return [s for s in servers if s in _MAIN_TABLES and not _has_rows(_MAIN_TABLES[s], database)]


def _has_rows(patterns: list[str], database: Database) -> bool:
    tables = database.query(
        "SELECT schema, name FROM cowork.relations"
        " WHERE is_table AND schema || '.' || name LIKE ANY (%s)",
        [patterns],
    )
    names = (sql.Identifier(table["schema"], table["name"]).as_string() for table in tables)
    return any(database.query(f"SELECT 1 FROM {name} LIMIT 1") for name in names)
