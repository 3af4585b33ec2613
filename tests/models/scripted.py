"""A model's endpoint on loopback that answers from a script, and keeps what it was sent."""

import contextlib
import json
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from . import wire


@dataclass
class Status:
    """An answer that is not a stream."""

    code: int
    body: object = field(default_factory=lambda: {"error": {"message": "No."}})
    headers: dict = field(default_factory=dict)


@dataclass
class Altered:
    """A reply whose events pass through `change`. A number among them is a pause in seconds."""

    reply: wire.Reply
    change: Callable[[list[str]], Iterable[str | float]]
    hang_up: bool = False


@dataclass
class Request:
    path: str
    headers: Message
    body: dict

    def results(self):
        """The tool results in a request of the chat format."""
        return [m["content"] for m in self.body["messages"] if m["role"] == "tool"]

    def tools(self):
        return {tool["function"]["name"]: tool["function"] for tool in self.body["tools"]}


class Scripted(ThreadingHTTPServer):
    """Each request takes the script's next answer, which may be a function of the request.

    The last answer repeats.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests = [], []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def answer(self, request):
        self.requests.append(request)
        answer = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return answer(request) if callable(answer) else answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer(Request(self.path, self.headers, body))
        self.close_connection = True
        with contextlib.suppress(ConnectionError):
            if isinstance(answer, Status):
                self._send_status(answer)
            else:
                self._stream(answer if isinstance(answer, Altered) else Altered(answer, list), body)

    def _begin(self, code, headers):
        self.send_response(code)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()

    def _send_status(self, status):
        is_page = isinstance(status.body, str)
        data = (status.body if is_page else json.dumps(status.body)).encode()
        kind = "text/html" if is_page else "application/json"
        self._begin(
            status.code, {"Content-Type": kind, "Content-Length": len(data)} | status.headers
        )
        self.wfile.write(data)

    def _stream(self, answer, body):
        path = urlsplit(self.path).path
        model = body.get("model") or path.rpartition("/")[2].partition(":")[0]
        events = list(_format(path)(answer.reply, model, len(self.server.requests)))
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for event in answer.change(events):
            if isinstance(event, str):
                self.wfile.write(b"%x\r\n%s\r\n" % (len(event.encode()), event.encode()))
            elif self.server.closing.wait(event):
                return
        if not answer.hang_up:
            self.wfile.write(b"0\r\n\r\n")


def _format(path):
    if path.endswith(":streamGenerateContent"):
        return wire.gemini
    return {
        "/v1/chat/completions": wire.chat,
        "/v1/responses": wire.responses,
        "/v1/messages": wire.anthropic,
        "/chat/completions": wire.deepseek,
        "/api/v1/chat/completions": wire.openrouter,
    }[path]
