"""Answering HTTP for the pages that a task has stored."""

import html
import socket
import threading
from contextlib import suppress
from email.utils import formatdate
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from string import punctuation
from urllib.parse import quote

import anyio.to_thread
import psycopg

from cowork_db import Row
from cowork_servers._kit import Context, ToolError
from cowork_servers._web import forms, pages

LARGEST_SUBMISSION = 8 * 2**20
MOST_SUBMISSIONS = 1000
_MOST_STORED_BYTES = 64 * 2**20
# What a browser shows as text or a picture. It downloads the rest, a PDF included.
_SHOWN = ("text/html", "text/plain", "image/", "application/json")


class StoredSite:
    """Each connection is one end of a socket pair, with a thread that answers at the other."""

    def __init__(self, context: Context) -> None:
        self.context = context
        # With a connection of its own, so that a submission is in no tool's transaction.
        self._writer = Context(context.workspace, context.database, context.actor)
        self._submissions = self._stored_bytes = 0
        self._answering: dict[threading.Thread, socket.socket] = {}
        self._lock = threading.Lock()
        context.closing.push_async_callback(anyio.to_thread.run_sync, self._close)

    def ports(self) -> list[int]:
        return pages.ports(self.context.database)

    def connect(self, port: int) -> socket.socket:
        ours, theirs = socket.socketpair()
        thread = threading.Thread(target=self._answer, args=(ours, port), daemon=True)
        self._answering[thread] = ours
        thread.start()
        return theirs

    def submit(self, form: Row, media_type: str, body: bytes) -> bytes:
        with self._lock:
            if self._submissions >= MOST_SUBMISSIONS or self._stored_bytes >= _MOST_STORED_BYTES:
                raise ToolError("The site takes no more submissions.")
            reply = forms.submit(self._writer, form, media_type, body)
            self._submissions += 1
            self._stored_bytes += len(body)
            return reply

    def _answer(self, connection: socket.socket, port: int) -> None:
        with connection:
            try:
                with suppress(OSError):
                    _Exchange(connection, self, port)
            except (psycopg.OperationalError, psycopg.InterfaceError) as error:
                self.context.outages.append(error)
            except Exception as error:  # noqa: BLE001 - a failure that follows may not be the agent's.
                self.context.crashes.append(error)
            finally:
                del self._answering[threading.current_thread()]

    def _close(self) -> None:
        """When this returns, nothing more is stored."""
        for thread, connection in self._answering.copy().items():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            thread.join()


class _Exchange(BaseHTTPRequestHandler):
    """One request and its response."""

    def __init__(self, connection: socket.socket, site: StoredSite, port: int) -> None:
        self._site, self._port = site, port
        super().__init__(connection, ("localhost", port), None)  # type: ignore[arg-type]

    def do_GET(self) -> None:
        if not (page := self._page("GET")):
            return
        if page["location"]:
            self._send(HTTPStatus.FOUND, b"", {"Location": quote(page["location"], punctuation)})
            return
        headers = {"Content-Type": page["media_type"]}
        if not page["media_type"].startswith(_SHOWN):
            headers["Content-Disposition"] = "attachment"
        self._send(HTTPStatus.OK, page["content"], headers)

    do_HEAD = do_GET

    def do_POST(self) -> None:
        if (body := self._body()) is None or not (form := self._page("POST")):
            return
        try:
            reply = self._site.submit(form, self.headers.get("Content-Type", ""), body)
        except ToolError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        else:
            self._send(HTTPStatus.OK, reply, {"Content-Type": form["media_type"]})

    def _body(self) -> bytes | None:
        stated = self.headers.get("Content-Length", "")
        if not stated.isdecimal() or len(stated) > 12:
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "Send the Content-Length header.")
        elif (left := int(stated)) > LARGEST_SUBMISSION:
            # A client reads no answer until it has sent everything.
            while left and (chunk := self.rfile.read(min(left, 2**20))):
                left -= len(chunk)
            limit = f"A submission may have {LARGEST_SUBMISSION:,} bytes."
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, limit)
        elif len(body := self.rfile.read(left)) == left:
            return body
        return None

    def _page(self, method: str) -> Row | None:
        found: dict[str, Row] = {}
        with suppress(ValueError, psycopg.DataError):
            target = self.path.encode("latin-1").decode()
            found = pages.find(self._site.context.database, self._port, target)
        if not found:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        elif method not in found:
            self._refuse(HTTPStatus.METHOD_NOT_ALLOWED, f"This address takes only {min(found)}.")
        return found.get(method)

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        page = f"<title>{status.phrase}</title><p>{html.escape(why)}</p>".encode(errors="replace")
        self._send(status, page, {"Content-Type": f"{pages.HTML}; charset=utf-8"})

    def _send(self, status: HTTPStatus, content: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(content))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def date_time_string(self, timestamp: float | None = None) -> str:
        return formatdate(self._site.context.now.timestamp(), usegmt=True)

    def version_string(self) -> str:
        return "httpd"

    def log_message(self, format: str, *arguments: object) -> None:
        pass
