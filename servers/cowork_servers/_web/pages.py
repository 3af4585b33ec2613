"""The table of a task's pages. As rows, they are part of its scene like any other."""

from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from cowork_db import Database, Row, schema_sql
from cowork_servers._kit import media_type_of
from cowork_servers._web.network import port_of

HTML = "text/html"

# Code in the sandbox has no right to a lower port, so nothing could listen there for it.
_LOWEST_PORT = 1024
_STORE = """
    INSERT INTO web.pages
    VALUES (%(port)s, %(path)s, %(method)s, %(media_type)s, %(content)s, %(location)s, %(target)s)
    ON CONFLICT (port, path, method) DO UPDATE SET (media_type, content, location, target)
        = (excluded.media_type, excluded.content, excluded.location, excluded.target)
"""


class Unservable(ValueError):
    """The message tells a task's author what to change."""


def add_page(database: Database, url: str, content: str | bytes) -> None:
    kind = media_type_of(_key(url).partition("?")[0], otherwise="")
    if isinstance(content, str):
        kind, content = f"{kind or HTML}; charset=utf-8", content.encode()
    _add(database, url, "GET", media_type=kind or "application/octet-stream", content=content)


def add_redirect(database: Database, url: str, to: str) -> None:
    _add(database, url, "GET", location=to)


def add_form(database: Database, url: str, table: str, reply: str) -> None:
    table = table.replace('"', "")
    if not database.query(
        "SELECT 1 FROM cowork.relations WHERE is_table AND schema || '.' || name = %s", [table]
    ):
        raise Unservable(
            f"There is no table {table!r}. Create it first, and name it with its schema, such as "
            "public.orders."
        )
    kind = f"{HTML}; charset=utf-8"
    _add(database, url, "POST", media_type=kind, content=reply.encode(), target=table)


def ports(database: Database) -> list[int]:
    if not _exists(database):
        return []
    return [row["port"] for row in database.query("SELECT DISTINCT port FROM web.pages ORDER BY 1")]


def find(database: Database, port: int, target: str) -> dict[str, Row]:
    """What is served there, by method: for that very query if anything is, or else for the path."""
    exact = _key(f"http://localhost{target}")
    path = exact.partition("?")[0]
    paths = [exact, path, *([f"{path}index.html"] if path.endswith("/") else [])]
    found = database.query(
        "SELECT * FROM web.pages WHERE port = %s AND path = ANY(%s)", [port, paths]
    )
    found.sort(key=lambda row: -paths.index(row["path"]))
    return {row["method"]: row for row in found}


def _add(database: Database, url: str, method: str, **columns: object) -> None:
    if (port := port_of(url)) is None or port < _LOWEST_PORT:
        raise Unservable(
            f"{url!r} cannot be served. Give http://localhost:PORT/PATH, with a port from "
            f"{_LOWEST_PORT} to 65535."
        )
    if not _exists(database):
        database.query(schema_sql("web"))
    blank = dict.fromkeys(("media_type", "content", "location", "target"))
    database.query(_STORE, blank | columns | {"port": port, "path": _key(url), "method": method})


def _key(url: str) -> str:
    """The same for every way to spell one address."""
    parts = urlsplit(url)
    query = urlencode(sorted(parse_qsl(parts.query, keep_blank_values=True)))
    return (unquote(parts.path) or "/") + (query and f"?{query}")


def _exists(database: Database) -> bool:
    return database.query("SELECT to_regclass('web.pages') AS at")[0]["at"] is not None
